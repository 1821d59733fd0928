#!/bin/bash
# Rerunning and shrinking failures.
# shellcheck source=tests/plugins/unruly.sh
. "$(dirname "$0")/../plugins/unruly.sh"

test_a_group_shrinks_to_its_threshold() {
    job threshold 'size = 5000, 70000' 'offset = 36, 37' 'n = 9' 'format = RG-FLOAT' 'deed = fail'
    run 1 --seed 5
    equal "$(record triage .minimal_id)" unruly/threshold/size=1000,offset=1,deed=fail
    equal "$(record triage '.message == .minimal_id')" true
    exits 1 sh -c "$(record triage .replay) -o replayed.jsonl"
    equal "$(cases replayed.jsonl .id)" "$(record triage .minimal_id)"
    equal "$(jq 'select(.type == "run").seed' replayed.jsonl)" 5
}

test_shrinking_runs_no_case_that_must_never_run() {
    job threshold 'size = 5000' 'offset = 37' 'deed = fail'
    printf '%s\n' '[never x]' 'id = */size=1000,*' 'reason = x' >x.expect
    run 1 --expect x.expect
    equal "$(record triage .minimal_id)" unruly/threshold/size=1001,offset=1,deed=fail
}

test_a_crash_is_traced_to_its_step() {
    job steps 'deed = crash'
    run 1 --shrink 60s
    equal "$(record triage .minimal_id)" unruly/threshold/size=1000,offset=1,deed=crash
    equal "$(record triage .cut_short)" null
    eventually no_process_is_left
}

test_a_case_that_fails_only_after_another_is_not_minimal() {
    job act 'deed = poison' 'n = 5' 'from = 3'
    run 1 --shrink 60s
    equal "$(record triage '.minimal_id == .id')" true
}

test_a_drivers_fault_shrinks_to_its_threshold() {
    export OPENCL_LAYERS=$BUILD/tests/layers/faults.so CLGAUGE_FAULT=copy_chunk_source
    exits 1 clgauge run --case buffer_copy/range/size=1000003,src=77,dst=5 --shrink 60s -o r.jsonl
    record triage .minimal_id >minimal
    has minimal '^buffer_copy/range/size=65537,src=1(,|$)'
    lacks minimal ',dst='
    exits 1 sh -c "$(record triage .replay)"
}

test_a_failure_that_does_not_recur_is_marked() {
    job act 'deed = flaky'
    run 1
    equal "$(record triage '[.rerun, .minimal_id] | @json')" '["pass",null]'
}

test_hangs_keep_to_the_budget() {
    job act 'deed = hang' 'n = 1000000' 'from = 333333' 'timeout = 1s'
    job act 'deed = fail'
    run 1 --shrink 2s
    equal "$(record triage .rerun | xargs)" "fail timeout"
    has r.jsonl '"type":"triage".*--timeout 250ms'
    equal "$(record triage 'select(.status == "timeout").cut_short')" true
    has out 'shrinking ran out of time'
}

run_tests
