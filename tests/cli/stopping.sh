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

test_resume_says_when_nothing_ran() {
    job act
    run 0 --resume
    lacks out 'no case ran'
    run 0 --resume
    has out 'no case ran now'
}

# rebuild FILE VERSION: builds a library that differs in nothing but a number.
rebuild() {
    echo "int version = $2;" | "${CC:-cc}" -shared -Wl,--build-id -fPIC -x c - -o "$1"
}

test_resume_refuses_another_build() {
    [ -z "${CLGAUGE_TEST_SANITIZED-}" ] || skip "the sanitizers' library must be loaded first"
    local layer=$BUILD/tests/layers/mipmap.so
    # In the worker, as a part of the driver would be.
    printf '%s\n' '[device d]' "env = LD_PRELOAD=$PWD/part.so" >job.ini
    job act
    rebuild part.so 1
    run 0
    sed -i '$d' r.jsonl
    cp r.jsonl before
    rebuild part.so 2
    run 2 --resume
    has err 'it is from another build of part.so'
    rebuild part.so 1
    OPENCL_LAYERS=$layer run 2 --resume
    has err 'a run without mipmap.so'
    mkdir rebuilt
    cat "$UNRULY/unruly.so" - >rebuilt/unruly.so <<<more
    exits 2 clgauge run job.ini --plugin-path rebuilt -o r.jsonl --resume
    has err 'another build of unruly.so'
    cat "$BUILD/clgauge" - >rebuilt/clgauge <<<more
    chmod +x rebuilt/clgauge
    PATH=$PWD/rebuilt:$PATH run 2 --resume
    has err 'another build of clgauge'
    cmp before r.jsonl
    run 0 --resume
}

test_resume_refuses_expectations_that_judge_a_record_otherwise() {
    local bug=('[bug a]' 'id = *deed=fail' 'reason = a') never=('[never b]' 'id = *=skip' 'reason = b')
    job act 'deed = fail, skip'
    job act 'deed = hang'
    printf '%s\n' "${bug[@]}" "${never[@]}" '[never c]' 'id = *=hang' 'reason = c' >x.expect
    run 0 --expect x.expect
    run 2 --resume --expect none
    has err 'other expectations, which judged unruly/act/deed=.* otherwise'
    printf '%s\n' "${bug[@]}" '[never c]' 'id = *=hang' 'reason = c' >x.expect
    run 2 --resume --expect x.expect
    has err 'judged unruly/act/deed=skip otherwise'

    # What bears only on cases that are still to run may change.
    sed -i '/"id":"[^"]*hang/d; $d' r.jsonl
    printf '%s\n' "${bug[@]}" "${never[@]}" '[never d]' 'id = *hang' 'reason = d' >x.expect
    run 0 --resume --expect x.expect
    each_case_once
}

test_hangs_on_a_live_device_do_not_end_the_run() {
    job act 'n = 1..9' 'deed = hang' 'to = 4' 'timeout = 200ms'
    run 1 -j 1 --shrink 0
    equal "$(tally)" "5 pass 4 timeout"
}

run_tests
