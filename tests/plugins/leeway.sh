#!/bin/bash
# What the specification allows or leaves open is no failure, and hides none.
# shellcheck source=tests/plugins/planted.sh
. "$(dirname "$0")/planted.sh"

RELAY=(--plugin-path "$BUILD/tests/plugins/chains")

# Sets CHAINS to chains from an image of this format: short and long, with whole and cut pixels.
chains() {
    local id=relay/chain/format=$1
    # shellcheck disable=SC2054 # the commas are those of ids
    CHAINS=("${RELAY[@]}" --case="$id,hops="{1,4}",cut="{0,1,"2,pieces=99"}",reused="{no,yes}
        --case="$id,detour=yes,reused="{no,yes})
}

test_a_value_that_changes_on_leaving_an_image_is_one_warning() {
    local fault format cause
    while read -r fault format cause; do
        chains "$format"
        run_with "$fault" 0 "${CHAINS[@]}"
        equal "$(verdicts)" "warn: $cause"
    done <<END
quiet_nans RGBA-FLOAT a NaN became another NaN
quiet_nans R-HALF_FLOAT a NaN became another NaN
flush_denormals R-FLOAT a denormal became zero
flush_denormals RGBA-HALF_FLOAT a denormal became zero
snorm_lowest R-SNORM_INT16 one SNORM code for -1 became the other
END
}

test_spare_bits_stay_spare_in_later_copies() {
    chains RGB-UNORM_SHORT_555
    run_with clears_spare_bits 0 "${CHAINS[@]}"
    equal "$(verdicts)" pass
}

test_a_later_copy_has_no_leeway_of_its_own() {
    local id=relay/chain/format=R-FLOAT wrong='fail: clEnqueueCopyBuffer: wrong bytes inside the region'
    run_with chain_changes_nan 1 "${RELAY[@]}" --case=$id,hops={1,4},detour={no,yes}
    equal "$(verdicts)" "$wrong"
    run_with chain_corrupts 1 "${RELAY[@]}" --case=$id,reused={no,yes}
    equal "$(verdicts)" "$wrong"
}

test_a_buffer_under_an_image_has_no_leeway_in_a_buffer_copy() {
    run_with chain_changes_nan 1 "${RELAY[@]}" --case relay/parents
    equal "$(verdicts)" 'fail: clEnqueueCopyBuffer: wrong bytes inside the region'
}

test_an_image_refused_for_its_alignment_is_made_again_and_checked() {
    local id=image_copy/region/dst_align=4,dst_memory
    run_with aligned_images 0 --case=$id={use_host_ptr,copy_host_ptr} \
        --case=host_transfer/own_pointer/op=read,type=2d,draw=2
    equal "$(verdicts)" 'warn: clCreateImage refused host memory that is aligned only to a pixel'
    equal "$(cases r.jsonl '.commands > 0 and .checked_bytes > 0' | sort -u)" true
    run_with aligned_images 0 --case=host_transfer/image/type={2d,1d_buffer},dst_memory=use_host_ptr
    equal "$(verdicts)" pass
    run_with refuses_host_images 1 --case $id=use_host_ptr
    equal "$(verdicts)" 'fail: clCreateImage returned CL_INVALID_IMAGE_FORMAT_DESCRIPTOR'
}

test_layers_need_not_be_paired_with_rows_or_slices() {
    local pairs=(--case=image_copy/region/{from=1d_array,to=1d_array,from=3d\,to=2d_array})
    run_with keeps_layers_apart 0 "${pairs[@]}"
    equal "$(verdicts)" 'warn: clEnqueueCopyImage refused to pair layers with rows or slices'
    run_with keeps_layers_apart 0 --case image_copy/illegal/rule=format_mismatch,from=1d_array,to=2d
    run_with refuses_one_layer 1 --case image_copy/region/from=1d_array,height=1
    run_with corrupt 1 "${pairs[@]}"
    equal "$(verdicts)" 'fail: clEnqueueCopyImage: wrong bytes inside the region'
    run_with listed_pairs_only 3 "${pairs[@]}" --case image_copy/region/from=1d_array,height=1
    equal "$(verdicts)" 'skip: no OpenCL 2.0'
}

test_an_accepted_call_is_said_to_have_been_held() {
    run_with accepts_one_past_end 1 --case buffer_copy/illegal/rule=past_end
    has r.jsonl 'the call was held behind a user event'
    run_with hides_buffer_flags 1 --case host_transfer/illegal_buffer/rule=kernel_flags
    lacks r.jsonl 'held behind'
}

run_tests
