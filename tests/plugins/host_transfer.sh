#!/bin/bash
# The host_transfer plugin: what its benchmarks claim, and that its own cases are legal.
# shellcheck source=tests/plugins/planted.sh
. "$(dirname "$0")/planted.sh"

# run_case STATUS ID [OPTION...]
run_case() {
    rm -f r.jsonl
    exits "$1" clgauge run --case "host_transfer/$2" --set time_cap=10ms --shrink 0 -o r.jsonl "${@:3}"
}

test_both_directions_get_a_rate_with_each_kind_of_memory() {
    for host in pageable pinned use_host_ptr; do
        run_case 0 "throughput/size=65537,op=both,host=$host,align=3,in_flight=2"
        equal "$(cases r.jsonl '.gbps > 0')" true
    done
}

test_a_zero_copy_map_gets_no_rate() {
    run_case 0 throughput/size=4096,op=map_read
    equal "$(cases r.jsonl .gbps)" null
    has out zero-copy
}

test_a_map_that_copies_gets_a_rate() {
    for op in map_read map_write; do
        with padded_maps run_case 0 "throughput_image/width=256,height=256,op=$op"
        equal "$(cases r.jsonl '.gbps > 0')" true
    done
}

test_a_map_that_loses_writes_gets_no_figure() {
    with unmap_no_write_back run_case 1 throughput/size=4096,op=map_write,host=use_host_ptr
    equal "$(cases r.jsonl '[.status, .gbps] | @tsv')" $'fail\t'
}

test_blocking_calls_that_do_not_wait_are_caught() {
    for id in rect/op=write image/op=read map/type=2d; do
        run_case 0 "$id,blocking=yes,delayed=yes"
        with never_blocks run_case 1 "$id,blocking=yes,delayed=yes"
    done
}

test_a_failing_map_shrinks_to_one_map() {
    with map_offset_rounded exits 1 clgauge run --case host_transfer/random_map/flags=read -o r.jsonl
    has r.jsonl '"minimal_id":"host_transfer/map/'
    has out 'clEnqueueMapBuffer: the host sees wrong bytes'
}

test_mip_levels_pass() {
    OPENCL_LAYERS=$BUILD/tests/layers/mipmap.so exits 0 clgauge run conformance \
        --filter 'host_transfer/*mipmaps=yes*' -o r.jsonl
    equal "$(cases r.jsonl .status | sort -u)" pass
}

run_tests
