#!/bin/bash
# A driver that says it is out of memory, for cases that fit the budget and its own limits.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

readonly CHECK=buffer_copy/range/size=2097152 BENCHMARK=buffer_copy/throughput/size=2097152

# with_fault NAME STATUS OPTION...
with_fault() {
    rm -f r.jsonl
    CLGAUGE_FAULT=$1 OPENCL_LAYERS=$BUILD/tests/layers/faults.so exits "$2" \
        clgauge run --shrink 0 --time-cap 2ms --timing-rounds 2 -o r.jsonl "${@:3}"
}

test_a_refusal_that_stays_is_an_error() {
    local fault jobs
    for fault in refuses_large_copies loses_large_copies; do
        for jobs in 1 2; do
            with_fault $fault 1 -j $jobs --case $CHECK --case $BENCHMARK --case buffer_copy/range/size=9
            equal "$(cases r.jsonl '.status + " " + .cause' | sort | xargs)" \
                'error out of memory error out of memory pass'
            has out 'again when the case ran alone'
        done
    done
}

test_the_stock_expectations_do_not_excuse_it() {
    with_fault loses_large_copies 1 quick --filter buffer_copy
    has out '^FAILED'
    lacks r.jsonl '"status":"skip"'
}

test_a_refusal_that_passes_is_a_warning() {
    local id
    for id in $CHECK $BENCHMARK; do
        rm -f refused
        CLGAUGE_FAULT_FILE=$PWD/refused with_fault short_of_memory_once 0 --case "$id"
        equal "$(cases r.jsonl '.status + ": " + .cause')" 'warn: out of memory at first'
    done
    equal "$(cases r.jsonl '.rounds | length')" 2
}

run_tests
