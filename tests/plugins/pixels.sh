#!/bin/bash
# The r8_read and fill plugins, on PoCL and its known bugs.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

test_a_wrong_alpha_hides_neither_the_first_component_nor_the_speed() {
    exits 0 clgauge run quick --filter 'r8_read/read/width=33,height=17,*' \
        --filter 'r8_read/throughput/*' -o r.jsonl
    equal "$(cases r.jsonl 'select(.id | endswith("first")).status')" pass
    equal "$(cases r.jsonl 'select(.id | endswith("others")).cause')" \
        'read_image: wrong fourth component for a channel that the image lacks'
    equal "$(cases r.jsonl 'select(.id | contains("throughput")).gbps > 0')" true
    has out 'Known bugs'
}

test_a_read_that_the_device_or_opencl_lacks_is_a_skip() {
    exits 3 clgauge run -o r.jsonl --case r8_read/read/format=sRGBx-UNORM_INT8 \
        --case r8_read/read/coords=int,addressing=repeat \
        --case r8_read/read/type=1d_buffer,coords=float
    equal "$(cases r.jsonl .status | uniq -c | xargs)" '3 skip'
}

test_a_truncated_colour_fails_under_any_seed() {
    local id=fill/image/red=0x3f7fdf3b,green=0,blue=0,alpha=0 seed
    for seed in 1 2; do
        exits 1 clgauge run --case $id --seed $seed -o $seed.jsonl
        equal "$(cases $seed.jsonl .cause)" \
            'clEnqueueFillImage: a colour between codes is stored wrongly'
        has out 'with the colour \(0\.999499'
    done
}

test_a_drawn_colour_is_in_the_replay() {
    exits 1 clgauge run --case fill/colour/format=R-UNORM_INT8,colours=between -o r.jsonl
    has out 'replay .* --case fill/image/.*red=[0-9]+,green=[0-9]+,blue=[0-9]+,alpha=[0-9]+'
}

run_tests
