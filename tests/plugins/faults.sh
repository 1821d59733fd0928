#!/bin/bash
# The conformance suite catches every planted fault, and fails no legal oddity.
# shellcheck source=tests/plugins/planted.sh
. "$(dirname "$0")/planted.sh"

LARGE='_3[12]_bits$' # these need buffers of 4 GiB

faults() {
    CLGAUGE_FAULT=list LD_PRELOAD="$(sanitizer_runtime)$LAYER" "$BUILD/clgauge" --version
}

sanitizer_runtime() {
    ldd "$LAYER" | awk '/libasan|clang_rt/ { printf "%s:", $3 }'
}

table() {
    grep -v '^#' "$SOURCE/tests/faults.tsv"
}

# Runs the cases of the table lines in ./lines, with no fault.
run_clean() {
    local name filter filters=()
    while read -r name filter; do
        filters+=(--filter "$filter")
    done <lines
    clgauge run conformance "${filters[@]}" "$@" --shrink 0 -o clean.jsonl >out 2>err || true
    cases clean.jsonl 'select(.status == "pass").id' >passing
}

# Each fault in ./lines must turn a case that passed without it into the status that the layer
# names, and a legal one must add no failure. The options are those of every run.
each_is_caught() {
    local name filter kind wanted status
    [ -s passing ] || die "no case passes without a fault: $(tail out err)"
    clgauge expect clean.jsonl -o known.expect
    faults >listed
    while read -r name filter; do
        read -r _ kind wanted _ <<<"$(grep "^$name\s" listed)"
        status=0
        with "$name" clgauge run conformance --filter "$filter" "$@" --expect known.expect \
            --fail-fast --shrink 0 -o "$name.jsonl" >out 2>err || status=$?
        cases "$name.jsonl" "select(.status == \"$wanted\").id" >caught
        grep -qxFf passing caught && [[ $kind != legal || $status = 0 ]] || echo "$name" >>missed
    done <lines
    [ ! -e missed ] || die "missed: $(xargs <missed)"
}

# The same, for the table lines on standard input.
catches() {
    cat >lines
    run_clean "$@"
    each_is_caught "$@"
}

test_the_table_has_every_subtle_fault() {
    faults | awk '$2 != "plain" && $2 != "claim" { print $1 }' >subtle
    [ "$(wc -l <subtle)" -ge 30 ] || die "the layer lists too few faults"
    equal "$(grep -vxFf <(table | cut -f1) subtle || true)" ''
}

test_each_fault_is_caught_on_the_host() {
    local every=1
    [ -z "${CLGAUGE_TEST_SANITIZED-}" ] || every=3 # for time; the plain build tries them all
    table | awk "\$1 !~ /$LARGE/ && NR % $every == 0" | catches --verify host
}

test_each_fault_is_caught_on_the_device() {
    [ -z "${CLGAUGE_TEST_SANITIZED-}" ] || skip "left to the plain build, for time"
    table | awk "\$1 !~ /$LARGE/" | catches --verify device
}

test_faults_past_31_and_32_bits_are_caught() {
    [ -z "${CLGAUGE_TEST_SANITIZED-}" ] || skip "left to the plain build, for memory"
    table | awk "\$1 ~ /$LARGE/" >lines
    run_clean -j 1
    if cases clean.jsonl .cause | grep -E "^over the (memory budget|device's limits)$" >too_large; then
        skip "these cases are $(head -1 too_large)"
    fi
    each_is_caught -j 1
}

test_times_that_were_never_taken_are_a_warning_in_any_test() {
    run_with stamps_zero_for_fills 0 --case fill/buffer/size=128
    equal "$(verdicts)" 'warn: clEnqueueFillBuffer: all timestamps are 0'
}

test_a_failure_narrows_to_the_same_style_of_call() {
    with rect_unwatched_origin \
        exits 1 clgauge run --case buffer_copy/random_rect/copies=64,call=random -o r.jsonl
    has out 'replay .*buffer_copy/rect/.*call=.*no_event'
}

# Those about error codes touch only the illegal calls that the table names.
test_legal_oddities_add_no_failure_elsewhere() {
    local shards=24
    [ -z "${CLGAUGE_TEST_SANITIZED-}" ] || shards=120 # for time
    local name run=(clgauge run conformance --shard "1/$shards" --shrink 0 --memory 256MiB)
    "${run[@]}" -o clean.jsonl >out 2>err || true
    clgauge expect clean.jsonl -o known.expect
    faults | awk '$2 == "legal" && $1 !~ /_codes$/ { print $1 }' >oddities
    has oddities quiet_nans
    while read -r name; do
        with "$name" exits 0 "${run[@]}" --expect known.expect --expect pocl -o "$name.jsonl"
    done <oddities
}

run_tests
