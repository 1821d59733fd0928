#!/bin/bash
# The timing loop against planted faults, the copy kernels, and the stock benchmark suite.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

readonly COPY=buffer_copy/throughput
readonly CARELESS=$BUILD/tests/cli/careless
readonly OCLGRIND=/usr/lib/oclgrind/liboclgrind-rt-icd.so

# measure STATUS FAULT OPTION...: runs benchmarks briefly into r.jsonl.
measure() {
    local status=$1 fault=$2
    shift 2
    rm -f r.jsonl
    CLGAUGE_FAULT=$fault OPENCL_LAYERS=$BUILD/tests/layers/faults.so exits "$status" \
        clgauge run --time-cap 2ms --timing-rounds 2 --set shrink=0 -o r.jsonl "$@"
    lacks r.jsonl '[:[,] *-?(inf|nan|Inf|NaN)'
    lacks out '\<(inf|nan|NaN)\>'
}

# all FILTER WANTED: every case of r.jsonl gives that.
all() {
    equal "$(cases r.jsonl "$1" | sort -u)" "$2"
}

kernel_job() {
    printf '[job kernels]\nplugin = buffer_copy\ntest = kernels\ntuning = gpu, cpu\n' >job.ini
    printf '%s\n' "$@" >>job.ini
}

test_a_figure_is_whole_and_in_order() {
    measure 0 none --case $COPY/size=4 --case $COPY/size=4194304,src=1,in_flight=3,queues=2 \
        --case $COPY/size=65536,dst=3,method=kernel \
        --case buffer_copy/rect_throughput/size=65536,width=100,pitch=131 \
        --case image_copy/throughput/from=buffer,to=3d,size=65536 \
        --case image2d_array/throughput/direction=from_array,size=65536
    all '.time | 0 < .minimum and .minimum <= .low and .low <= .median and .median <= .high
         and .median <= .p99 and .wall_median > 0' true
    all '(.gbps * .time.median * 1e9 / .bytes - 1 | fabs) < 1e-3' true
    all '.samples >= 6 and .checked_bytes >= 2 * .bytes and .on_device' true
    all 'select(.clock == "event") | .time.running == .time.median and .time.submitted > 0' true
    equal "$(cases r.jsonl .bytes | sort -n | xargs)" '4 65500 65536 65536 65536 4194304'
}

test_wrong_data_give_a_failure_and_no_rate() {
    local fault
    for fault in noop lazy tiring corrupt; do
        measure 1 $fault --case $COPY/size=1 --case $COPY/size=8388608 \
            --case $COPY/size=4096,in_flight=4,queues=2 --case image_copy/throughput/size=4096 \
            --case buffer_copy/rect_throughput/size=8192 --case image2d_array/throughput/size=4096
        all .status fail
        all 'has("gbps") or has("time")' false
    done
}

# catches FAULT ID...: with no precision to reach, sampling goes on until the fault is caught.
catches() {
    local id ids=()
    for id in "${@:2}"; do
        ids+=(--case "$id")
    done
    measure 1 "$1" --precision 0% --time-cap 100s --timing-rounds 1 "${ids[@]}"
    all '[.status, has("time")] | @tsv' $'fail\tfalse'
    equal "$(cases r.jsonl .id | wc -l)" $(($# - 1))
}

test_one_wrong_command_in_a_hundred_gives_a_failure() {
    local kind op
    for kind in wrong lost; do
        catches rare_${kind}_copy $COPY/size={1,4,1048576} $COPY/size=9000,src=1,in_flight=3,queues=2 \
            buffer_copy/rect_throughput/size=8192,width=100 image2d_array/throughput/size=4096 \
            image_copy/throughput/size={4,4096} image_copy/throughput/from=3d,to=buffer,size=4096
        catches rare_${kind}_fill fill/throughput/size={4,65536} \
            fill/image_throughput/format={R-UNORM_INT8,RGBA-FLOAT},size=4096
        for op in read write; do
            catches rare_${kind}_$op host_transfer/throughput/size={1,65536},op=$op \
                host_transfer/throughput_rect/size=8192,width=100,op=$op \
                host_transfer/throughput_image/width=9,height=9,op=$op
        done
    done
    catches rare_short_command $COPY/size=65536 fill/throughput/size=65536 \
        host_transfer/throughput/size=65536,op=write
    catches rare_wrong_kernel $COPY/size=4096,method=kernel r8_read/throughput/size=4096
    catches rare_lost_copy $COPY/size=4096,method=kernel r8_read/throughput/size=4096
    catches rare_stale_map host_transfer/throughput/size=4096,op=map_read
    catches rare_short_unmap host_transfer/throughput/size=4096,op=map_write
}

test_a_plugin_of_abi_1_0_has_every_sample_verified() {
    measure 1 rare_lost_read --plugin-path "$BUILD/tests/abi" --case frozen/speed \
        --precision 0% --time-cap 100s --timing-rounds 1
    all .status fail
}

test_a_wait_that_was_not_for_the_command_gives_no_figure() {
    measure 1 none --plugin-path "$CARELESS" --case careless/own_queue --case careless/no_event
    all '[.status, .cause, has("time")] | @tsv' $'error\ta bad benchmark\tfalse'
    has out 'its command gave (an event of another queue|no event)'
    measure 1 hasty_finish --case $COPY/size=4096
    all .cause 'clFinish returned before the timed command ended'
}

test_a_benchmark_that_verifies_nothing_gives_no_figure() {
    measure 1 none --plugin-path "$CARELESS" --case careless/unverified
    all '[.status, .cause, has("time")] | @tsv' $'error\tnothing was checked\tfalse'
}

test_a_case_that_checks_nothing_is_no_pass() {
    measure 1 none --plugin-path "$CARELESS" --case careless/idle
    all '[.status, .cause] | @tsv' $'error\tnothing was checked'
    measure 3 none --plugin-path "$CARELESS" --case careless/only_warns
    has out '^NOTHING CHECKED'
    exits 3 clgauge report r.jsonl
}

test_each_round_is_stored_and_has_a_fresh_worker() {
    measure 0 none --plugin-path "$CARELESS" --case careless/sound/n=1 --case careless/sound/n=2 \
        --timing-rounds 7
    all '(.rounds | length) == 7 and .interference >= 0' true
    all '([.rounds[].median] | sort | [.[3], .[0], .[6]]) == (.time | [.median, .low, .high])' true
    # Each worker had each case once.
    equal "$(cut -d' ' -f1 rounds.log | uniq -c | awk '{ print $1 }' | xargs)" '2 2 2 2 2 2 2'
    equal "$(sort -u rounds.log | wc -l)" 14
}

test_a_failure_in_a_late_round_gives_no_figure() {
    measure 1 none --plugin-path "$CARELESS" --case careless/sound/fails_in=3 --timing-rounds 5
    all '[.status, has("time")] | @tsv' $'fail\tfalse'
    equal "$(wc -l <rounds.log)" 3
}

test_a_wrong_kernel_gives_no_rate() {
    measure 1 corrupt --case $COPY/size=4096,method=kernel
    all '[.status, has("gbps")] | @tsv' $'fail\tfalse'
}

test_bad_timestamps_give_a_warning_and_wall_time() {
    local fault
    for fault in stamps_constant stamps_reversed stamps_in_microseconds stamps_too_fast coarse_timer; do
        measure 0 $fault --case $COPY/size=1048576
        all '[.status, .clock, .gbps > 0, .time.median == .time.wall_median] | @tsv' \
            $'warn\twall\ttrue\ttrue'
        all .cause 'event times disagree with the wall clock'
    done
}

test_sampling_says_why_it_stopped() {
    measure 0 none --case $COPY/size=1048576 --set precision=0%
    all .converged false
    exits 0 clgauge run --case $COPY/size=4096 --precision 50% --time-cap 1h --timing-rounds 2 -o long.jsonl
    equal "$(cases long.jsonl .converged)" true
}

test_sampling_does_not_count_as_a_hang() {
    exits 0 clgauge run --case $COPY/size=1048576 --precision 0 --time-cap 4s --timeout 3s \
        --timing-rounds 1 -o r.jsonl
    all '.gbps > 0' true
}

test_a_cached_working_set_is_marked() {
    measure 0 none --case $COPY/size=4096
    all .fits_cache true
}

test_a_fill_is_weighed_at_half_a_copy() {
    measure 0 none --case $COPY/size=1048576 --case fill/throughput/size=1048576
    equal "$(cases r.jsonl '"\(.id) \(.write_only)"' | sort | xargs)" \
        "$COPY/size=1048576 false fill/throughput/size=1048576 true"
    jq -c 'if .type == "case" then .time |= map_values(1e-4) else . end' r.jsonl >same.jsonl
    exits 0 clgauge report same.jsonl
    has out ' 50%'
    has out ' 100%'
}

test_impossible_benchmarks_are_skips() {
    measure 3 none --case $COPY/size=1099511627776 --case $COPY/in_flight=1,queues=2 \
        --case buffer_copy/rect_throughput/pitch=1 \
        --case buffer_copy/rect_throughput/size=1099511627776,width=1,pitch=1073741824 \
        --case image_copy/throughput/from=buffer,to=buffer
    all .status skip
}

test_copy_kernels_at_every_pair_of_offsets() {
    kernel_job 'src = 0..16' 'dst = 0..15, 127'
    exits 0 clgauge run job.ini -o r.jsonl
    all .status pass
}

test_copy_kernels_stay_inside_their_buffers() {
    [ -f $OCLGRIND ] || skip 'Oclgrind is not installed'
    kernel_job 'src = 0, 1, 15' 'dst = 0, 9'
    exits 0 clgauge run job.ini --icd $OCLGRIND -o r.jsonl
    all '[.status, .output // ""] | @tsv' $'pass\t'
}

test_the_stock_suite_times_every_plugin() {
    exits 0 clgauge list bench
    (($(sort -u out | wc -l) >= 200)) || die "only $(wc -l <out) cases"
    equal "$(cut -d/ -f1 out | sort -u | xargs)" \
        'buffer_copy fill host_transfer image2d_array image_copy r8_read'
}

run_tests
