#!/bin/bash
# Runs in which some of what was asked for is not checked, and nothing fails.
# shellcheck source=tests/plugins/unruly.sh
. "$(dirname "$0")/../plugins/unruly.sh"

# ends_as STATUS VERDICT [OPTION...]: for both the run and a report of it.
ends_as() {
    rm -f r.jsonl
    run "$1" "${@:3}"
    has out "^$2"
    exits "$1" clgauge report r.jsonl
    has out "^$2"
}

test_skips_alone_are_no_pass() {
    job act 'deed = skip'
    ends_as 3 'NOTHING CHECKED'
    exits 3 clgauge report r.jsonl --format tap
    has out '^not ok 2 - no case checked anything'
    exits 3 clgauge report r.jsonl --format junit
    has out '<error type="incomplete" message="no case checked anything"'
}

test_known_errors_are_no_checks() {
    job act 'deed = error'
    printf '%s\n' '[bug all]' 'id = *' 'status = error, pass' 'reason = x' >x.expect
    ends_as 3 'NOTHING CHECKED' --expect x.expect
    job nothing
    ends_as 0 'NO NEW FAILURES: .*; 1 known error checked nothing' --expect x.expect
}

test_a_job_may_need_what_the_device_lacks() {
    job act 'deed = skip'
    job nothing
    ends_as 0 PASSED
}

test_a_named_case_must_be_checked() {
    job nothing
    ends_as 3 INCOMPLETE --case unruly/nothing --case unruly/act/deed=skip
    has out '1 case that --case named came to a skip, such as unruly/act/deed=skip'
    ends_as 0 PASSED --case unruly/act --set deed=pass,skip
}

test_each_filter_must_have_a_case_checked() {
    job act 'deed = pass, skip'
    job nothing
    ends_as 0 PASSED --filter unruly/nothing --filter unruly/act
    ends_as 3 INCOMPLETE --filter unruly/nothing --filter '*=skip'
    has out "nothing was checked for --filter '\*=skip'"
    run 3 --filter unruly/nothing --filter '*=skip' --resume
}

add_job_without_a_case() {
    printf '%s\n' '[job overlap]' 'plugin = buffer_copy' 'test = range' 'size = 8' 'same = object' \
        "dst = $1" >>job.ini
}

test_a_job_whose_parameters_make_no_case() {
    job nothing
    add_job_without_a_case 1..4
    ends_as 3 INCOMPLETE
    has out 'nothing was checked for \[job overlap\] of job.ini'
}

# shards STATUS [OPTION...]: runs three shards, and merges them.
shards() {
    local shard
    rm -f ./?.jsonl
    for shard in 1 2 3; do
        run 0 --shard $shard/3 -o $shard.jsonl "${@:2}"
    done
    exits "$1" clgauge report ./?.jsonl
}

test_shards_are_judged_together() {
    job nothing 'n = 1..30'
    add_job_without_a_case 1..8
    shards 0
    shards 3 --filter unruly --filter '*dst=[1-7]*'
    has out 'nothing was checked for --filter'
    sed -i 's/1\.\.8/1..7/' job.ini
    shards 3
    has out 'nothing was checked for \[job overlap\]'
}

test_each_device_must_have_a_case_checked() {
    printf '%s\n' '[device a]' '[device b]' >job.ini
    job nothing 'device = a'
    job act 'device = b' 'deed = skip'
    ends_as 3 INCOMPLETE
    has out 'nothing was checked on b'
    ends_as 0 PASSED --filter unruly/nothing
}

test_a_device_without_the_formats_is_not_checked() {
    printf '%s\n' '[device a]' '[device b]' >job.ini
    job nothing 'device = a'
    job threshold 'device = b' 'format = sRGBx-*'
    ends_as 3 INCOMPLETE
    has out 'nothing was checked for the device b'
}

run_tests
