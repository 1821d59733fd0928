#!/bin/bash
# A conformant device with the least that the specification allows gets no failure of its own.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

LAYERS=$BUILD/tests/layers
OCLGRIND=/usr/lib/oclgrind/liboclgrind-rt-icd.so
RUN=(clgauge run --expect pocl --shrink 0 --time-cap 1ms -o r.jsonl)
# These are all the kernels that clgauge has, but for those that check data.
KERNELS=(--case 'r8_read/read/format=RGBA-UNSIGNED_INT8,width=33,height=9'
    --case 'r8_read/query/format=RGBA-UNORM_INT8'
    --case 'r8_read/throughput/format=RGBA-FLOAT,size=4KiB'
    --case 'buffer_copy/throughput/size=4097,src=1,method=kernel'
    --case 'buffer_copy/rect_throughput/size=4KiB,width=100,method=kernel'
    --case 'events/sequence/first=fill,second=kernel_read,type=2d'
    --case 'events/sequence/first=fill,second=kernel_read,type=buffer'
    --case 'image_copy/square/writer=kernel')
# Each set of limits builds its kernels anew, which would take most of the time.
FEW_BUILDS=(--filter '!r8_read/*' --filter '!*kernel*')

# modest LIMITS COMMAND...: other layers go in $below, nearer to the driver, or in $above.
modest() {
    rm -f r.jsonl
    CLGAUGE_MODEST=$1 OPENCL_LAYERS=${below:+$below:}$LAYERS/modest.so${above:+:$above} "${@:2}"
}

needs_known_pocl() {
    [[ $(clgauge devices) =~ driver\ (3\.1|6\.0|7\.1) ]] || skip "this PoCL's bugs are not known"
}

count() {
    jq -s "map(select(.type == \"case\" and ($1))) | length" r.jsonl
}

# A benchmark may warn of the timer, or of a busy machine.
CHECKED='(.status == "pass" or .status == "warn")'

# copes LIMITS PERCENT ARGUMENT...: the run shows only PoCL's own bugs, no legal call meets a limit,
# and that share of the cases is checked.
copes() {
    modest "$1" exits 0 "${RUN[@]}" "${@:3}"
    equal "$(cases r.jsonl 'select((.output // "" | contains("modest: "))
        and (.id | contains("/illegal") | not)).id')" ''
    local checked all
    checked=$(count "$CHECKED") all=$(count true)
    [ $((100 * checked)) -ge $(($2 * all)) ] || die "$1, ${*:3}: $checked of $all were checked"
}

test_the_layer_enforces_each_limit() {
    local code what
    while read -r code what; do
        equal "$what: $("$LAYERS/modest/overstep" "$what")" "$what: CL_SUCCESS"
        equal "$what: $(modest "${what% *}" "$LAYERS/modest/overstep" "$what")" "$what: CL_$code"
    done <<END
INVALID_WORK_GROUP_SIZE group_size
INVALID_WORK_GROUP_SIZE kernel_group_size
INVALID_WORK_ITEM_SIZE item_sizes
OUT_OF_RESOURCES kernel_resources
INVALID_BUFFER_SIZE allocation
MEM_OBJECT_ALLOCATION_FAILURE memory
MISALIGNED_SUB_BUFFER_OFFSET alignment
INVALID_IMAGE_SIZE image_sizes
IMAGE_FORMAT_NOT_SUPPORTED formats
BUILD_PROGRAM_FAILURE no_int64
INVALID_VALUE no_int64 fill
BUILD_PROGRAM_FAILURE no_extensions
INVALID_VALUE opencl_1_2
BUILD_PROGRAM_FAILURE opencl_1_2 macro
INVALID_QUEUE_PROPERTIES in_order
INVALID_OPERATION no_3d_images
INVALID_OPERATION no_images
COMPILER_NOT_AVAILABLE no_compiler
END
}

test_every_stock_suite_fits_the_small_device() {
    needs_known_pocl
    copes small 90 quick
    copes small 50 bench --shard 1/2
    copes small 70 conformance --shard 1/12 --filter '!r8_read/*'
    copes small 75 conformance --filter 'r8_read/*type=2d_array,format=RGBA-*INT8,*' \
        --filter 'r8_read/illegal/*' --filter 'r8_read/random/type=2d,format=RGBA-UNORM_INT8,*'
    copes small 80 cts-default cts-copy cts-fill cts-read-write
    copes small 100 cts-small --shard 1/20
    above=$LAYERS/extensions.so copes small,opencl_1_2=0 90 extensions --shard 1/3
}

test_every_stock_suite_fits_a_device_that_lacks_more() {
    needs_known_pocl
    local sample=(quick conformance extensions bench cts-copy cts-fill cts-read-write --shard 1/30)
    copes all 25 "${sample[@]}"
    copes small,no_3d_images 50 "${sample[@]}" "${FEW_BUILDS[@]}"
    equal "$(count "$CHECKED"' and (.id | test("=3d"))')" 0
    copes small,no_images 25 "${sample[@]}"
    copes small,no_compiler 50 "${sample[@]}" --verify device
    copes small,big_endian 50 "${sample[@]}" --verify device
}

test_no_limit_hides_another() {
    needs_known_pocl
    local limit
    for limit in allocation memory alignment discrete,allocation image_sizes formats no_int64 \
        no_extensions opencl_1_2 in_order timer; do
        copes $limit 60 conformance --shard 1/150 "${FEW_BUILDS[@]}" \
            --filter '!*far*' --filter '!*size=4294967301*' --filter '!*sizes=max*'
    done
}

test_kernels_run_in_work_groups_of_any_size() {
    local limit
    for limit in group_size kernel_group_size item_sizes; do
        copes $limit 100 "${KERNELS[@]}" --verify device
    done
    POCL_MAX_WORK_GROUP_SIZE=3 copes embedded 100 "${KERNELS[@]}"
}

test_a_read_of_an_image_fits_the_largest_allocation() {
    local id=r8_read/read/format=RGBA-UNSIGNED_INT8,width=500,height=500 # 4 MB of colours
    copes small 100 --case $id
    equal "$(count '.checked_bytes > 2000000')" 1
}

# The host reads all of an object that the kernels did not check, or found wrong; else only a part.
test_kernels_check_data_without_64_bit_integers() {
    local ids=(--case 'buffer_copy/rect/width=300,height=70,depth=3,src_x=1,dst_row_pitch=333'
        --case 'fill/buffer/size=96000,pattern=32' --case image_copy/square -j 1) on_host on_device
    copes small 100 "${ids[@]}" --verify host
    on_host=$(cases r.jsonl .checked_bytes)
    copes small,no_int64=0 100 "${ids[@]}" --verify device
    on_device=$(cases r.jsonl .checked_bytes)
    [ "$on_host" != "$on_device" ] || die "the kernels were not used"
    copes small 100 "${ids[@]}" --verify device
    equal "$(cases r.jsonl .checked_bytes)" "$on_device"
    copes small 100 --case=buffer_copy/kernels/src=1,dst=18,tuning={gpu,cpu}
}

test_a_big_endian_device_skips_what_would_be_misjudged() {
    modest big_endian exits 3 "${RUN[@]}" "${KERNELS[@]}" \
        --case=fill/image/format=RGBA-{UNORM_INT8,UNSIGNED_INT16} \
        --case=image_copy/region/format=RGBA-{UNSIGNED_INT16,FLOAT,SNORM_INT16}
    equal "$(cases r.jsonl 'select(.cause != "a big-endian device") | .status + " " + .id' | sort)" \
        'pass fill/image/format=RGBA-UNORM_INT8
pass image_copy/region/format=RGBA-UNSIGNED_INT16
pass image_copy/square/writer=kernel'
}

test_a_program_reads_its_image_with_one_function() {
    local function
    for function in read_imagef read_imagei read_imageui; do
        cpp -x c -DIMAGE=image2d_t -DAXES=2 -DSAMPLED -DIN_SOURCE -DFUNCTION=$function \
            "$SOURCE/kernels/read_image.cl" -o program
        equal "$(grep -ow 'read_image[fiu]\+' program | sort -u)" $function
    done
}

test_planted_faults_are_still_caught() {
    local fault verify id
    while read -r fault verify id; do
        copes small 100 --case "$id" --verify "$verify"
        CLGAUGE_FAULT=$fault below=$LAYERS/faults.so \
            modest small exits 1 "${RUN[@]}" --case "$id" --verify "$verify"
        equal "$fault $(cases r.jsonl .status)" "$fault fail"
    done <<END
copy_chunk_source device buffer_copy/range/size=65537,src=1
copy_rounds_up host buffer_copy/small
array_to_volume_rows device image_copy/random/from=2d_array,to=3d,format=RGBA-UNSIGNED_INT32,traits=random
clear_unseen_by_kernel host events/sequence/first=fill,second=kernel_read,whole=first,type=2d
kernel_odd_width host r8_read/read/format=RGBA-UNSIGNED_INT8,width=499,height=499
stamps_in_microseconds host events/timestamps
accepts_one_past_end host buffer_copy/illegal/rule=past_end
END
}

# Oclgrind prints each call that it refuses, and each bad access or race in a kernel. It cannot run
# all that its compiler's optimizer makes.
test_oclgrind_reports_nothing() {
    [ -e $OCLGRIND ] || skip "Oclgrind is not installed"
    [ -z "${CLGAUGE_TEST_SANITIZED-}" ] || skip "left to the plain build, for time"
    export OCLGRIND_CHECK_API=1 OCLGRIND_DATA_RACES=1 OCLGRIND_BUILD_OPTIONS=-cl-opt-disable
    RUN=(clgauge run --icd "$OCLGRIND" --expect oclgrind --shrink 0 --time-cap 1ms -o r.jsonl)
    copes small 100 "${KERNELS[@]}" --verify host
    equal "$(cases r.jsonl '.output // empty')" ''
    copes small 100 --verify device --case buffer_copy/rect/src_x=1,dst_row_pitch=33 \
        --case fill/buffer/size=96 --case image_copy/region
    equal "$(cases r.jsonl '.output // empty')" ''
    copes small 60 quick conformance cts-copy --shard 1/40 --filter '!*/illegal*' --verify host \
        --filter '!r8_read/*' --filter '!*throughput*'
    equal "$(cases r.jsonl '.output // empty')" ''
}

run_tests
