#!/bin/bash
# A device that stays dead, and a worker that cannot be killed. These mostly sleep.
# shellcheck source=tests/plugins/unruly.sh
. "$(dirname "$0")/../plugins/unruly.sh"

test_a_dead_device_ends_the_run() {
    job act 'n = 1..1000' 'deed = hang' 'timeout = 50ms'
    touch dead
    OPENCL_LAYERS=$BUILD/tests/layers/faults.so CLGAUGE_FAULT=dead_device CLGAUGE_FAULT_FILE=dead \
        run 1 -j 1
    has err 'device .* is dead'
    equal "$(tally) $(record summary .ending)" "3 timeout aborted"
    exits 1 clgauge report r.jsonl
}

test_a_lost_queue_costs_one_case() {
    OPENCL_LAYERS=$BUILD/tests/layers/faults.so CLGAUGE_FAULT=lost_queue \
        exits 1 clgauge run --case buffer_copy/range --set size=11..20 -j 1 -o r.jsonl
    equal "$(tally)" "1 error 9 pass"
}

test_a_live_device_on_which_all_hangs_is_given_up() {
    job act 'n = 1..1000' 'deed = hang' 'timeout = 20ms'
    run 1 -j 1
    has err 'gave up on device .* --filter'
    equal "$(tally) $(record summary .ending)" "16 timeout aborted"
    printf '%s\n' '[bug hangs]' 'id = *' 'status = timeout' 'reason = known' >known.expect
    rm r.jsonl
    run 3 -j 1 --expect known.expect
}

test_an_unkillable_worker_ends_the_run() {
    job act 'n = 1..1000' 'deed = stick' 'to = 1' 'timeout = 500ms'
    "${RUN[@]}" -j 1 >out 2>err || echo $? >status
    [ -s tracer ] || skip "ptrace is not allowed here"
    kill "$(cat tracer)"
    has err 'cannot be killed'
    equal "$(cat status) $(tally)" "1 1 timeout"
}

run_tests
