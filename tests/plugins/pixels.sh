#!/bin/bash
# The r8_read and fill plugins: what they keep apart, and what they say about a colour.
# shellcheck source=tests/plugins/planted.sh
. "$(dirname "$0")/planted.sh"

test_a_wrong_component_hides_neither_the_first_nor_the_speed() {
    run_with kernel_green_is_red 1 quick --expect none --filter 'r8_read/read/width=33,height=17,*' \
        --filter 'r8_read/throughput/*'
    equal "$(cases r.jsonl 'select(.id | endswith("first")).status')" pass
    equal "$(cases r.jsonl 'select(.id | endswith("others")).cause')" \
        'read_image: wrong second component for a channel that the image lacks'
    equal "$(cases r.jsonl 'select(.id | contains("throughput")).gbps > 0')" true
}

test_a_read_that_the_device_or_opencl_lacks_is_a_skip() {
    run_with no_r8 3 --case r8_read/read/format=R-UNORM_INT8 \
        --case r8_read/read/format=RGBA-UNORM_INT8,coords=int,addressing=repeat \
        --case r8_read/read/format=RGBA-UNORM_INT8,type=1d_buffer,coords=float
    equal "$(verdicts)" $'skip: no such format\nskip: these parameters make no case'
}

test_a_colour_is_judged_by_its_distance_and_the_version_under_any_seed() {
    local seed colour=(--case 'fill/image/red=0x3f004189,green=0,blue=0,alpha=0')
    local wrong='fail: clEnqueueFillImage: a colour between codes is stored wrongly'
    for seed in 1 2; do
        run_with fill_one_code_down 0 "${colour[@]}" --seed $seed
        equal "$(verdicts)" 'warn: clEnqueueFillImage: a colour is not stored as a kernel would write it'
        run_with fill_low_in_1_2 1 "${colour[@]}" --seed $seed
        equal "$(verdicts)" "$wrong"
        run_with fill_two_codes_up 1 "${colour[@]}" --seed $seed
        equal "$(verdicts)" "$wrong"
        has out 'with the colour \(0\.50'
    done
}

test_a_drawn_colour_is_in_the_replay() {
    with fill_two_codes_up exits 1 clgauge run --case fill/colour/format=R-UNORM_INT8,colours=between
    has out 'replay .* --case fill/image/.*red=[0-9]+,green=[0-9]+,blue=[0-9]+,alpha=[0-9]+'
}

run_tests
