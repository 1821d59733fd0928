#!/bin/bash
# Runs that end early, and resuming them.
# shellcheck source=tests/plugins/unruly.sh
. "$(dirname "$0")/../plugins/unruly.sh"

# Starts a run whose last case hangs, and waits until the others are in the file.
start_stuck_run() {
    job act 'n = 1..10' 'deed = hang' 'from = 10'
    "${RUN[@]}" "$@" >stuck.log 2>&1 &
    supervisor=$!
    eventually grep -qs 'n=9,' r.jsonl
}

test_a_signal_leaves_a_summary_and_no_process() {
    local signal status
    for signal in INT TERM; do
        rm -f r.jsonl job.ini
        start_stuck_run -j 1
        kill "-$signal" "$supervisor"
        wait "$supervisor" || status=$?
        equal "$status $(tally) $(record summary .ending)" "3 9 pass interrupted"
        no_process_is_left
    done
}

test_a_signal_to_the_whole_job_is_no_crash() {
    start_stuck_run -j 1
    our_processes | sort -rn | xargs kill -TERM
    wait "$supervisor" || true
    equal "$(tally)" "9 pass"
}

test_workers_die_with_the_supervisor() {
    start_stuck_run -j 1 --resume
    run 3 --resume
    has err 'another run is writing'
    kill -KILL "$supervisor"
    eventually no_process_is_left
    run 1 --resume --timeout 200ms --shrink 0
    equal "$(tally)" "9 pass 1 timeout"
}

test_resume_from_any_byte() {
    job act 'n = 1..200' 'deed = fail' 'from = 7' 'to = 7'
    job nothing 'n = 1..100' 'seed = 9'
    run 1 --resume
    mv r.jsonl whole
    local size cut
    size=$(wc -c <whole)
    for cut in 10 $((size / 3)) $((size * 9 / 10)) $((size - 20)); do
        head -c "$cut" whole >r.jsonl
        run 1 --resume
        each_case_once
        equal "$(jq -r .type r.jsonl | uniq | xargs)" "run case triage summary"
        equal "$(record triage .id | wc -l)" 1
    done
    cp whole r.jsonl
    run 1 --resume
    cmp <(sed '$d' whole) <(sed '$d' r.jsonl)
}

test_resume_mends_a_lost_line_and_refuses_a_doubled_one() {
    job nothing 'n = 1..9'
    run 0
    sed -i 5d r.jsonl
    run 0 --resume
    each_case_once
    sed -i 5p r.jsonl
    run 3 --resume
    has err 'it holds unruly/nothing/n=. twice'
}

test_resume_after_a_full_disk() {
    job nothing 'n = 1..2000'
    (ulimit -f 64 && run 3)
    has err 'r.jsonl'
    run 0 --resume
    each_case_once
}

test_resume_refuses_another_run() {
    job act
    run 0
    cp r.jsonl before
    run 2 --resume --seed 2
    has err 'another seed'
    run 2 --resume --set n=4
    has err 'another config'
    cmp before r.jsonl
    sed -i '1s/"driver_version":"/&0/' r.jsonl
    run 2 --resume
    has err 'another driver'
}

test_hangs_on_a_live_device_do_not_end_the_run() {
    job act 'n = 1..9' 'deed = hang' 'to = 4' 'timeout = 200ms'
    run 1 -j 1 --shrink 0
    equal "$(tally)" "5 pass 4 timeout"
}

run_tests
