#!/bin/bash
# The conformance suite catches every planted fault, and fails no legal oddity.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

LAYER=$BUILD/tests/layers/faults.so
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

# Each fault of the table on standard input must turn a case that passes without it into the status
# that the layer names. The options are those of every run.
catches() {
    local name filter wanted filters=() lines
    lines=$(cat)
    while read -r name filter; do
        filters+=(--filter "$filter")
    done <<<"$lines"
    clgauge run conformance "${filters[@]}" "$@" --shrink 0 -o clean.jsonl >out 2>err || true
    cases clean.jsonl 'select(.status == "pass").id' >passing
    [ -s passing ] || skip "none of these cases can run here: $(cases clean.jsonl .message | head -1)"
    clgauge expect clean.jsonl -o known.expect
    faults >listed
    while read -r name filter; do
        wanted=$(awk -v name="$name" '$1 == name { print $3 }' listed)
        CLGAUGE_FAULT=$name OPENCL_LAYERS=$LAYER clgauge run conformance --filter "$filter" "$@" \
            --expect known.expect --fail-fast --shrink 0 -o "$name.jsonl" >out 2>err || true
        cases "$name.jsonl" "select(.status == \"${wanted:-fail}\").id" >caught
        grep -qxFf passing caught || echo "$name" >>missed
    done <<<"$lines"
    [ ! -e missed ] || die "missed: $(xargs <missed)"
}

test_the_table_has_every_subtle_fault() {
    faults | awk '$2 != "plain" && $2 != "legal" { print $1 }' >subtle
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
    table | awk "\$1 ~ /$LARGE/" | catches -j 1
}

test_times_that_were_never_taken_are_a_warning_in_any_test() {
    CLGAUGE_FAULT=stamps_zero_for_fills OPENCL_LAYERS=$LAYER \
        exits 0 clgauge run --case fill/buffer/size=128 -o r.jsonl
    equal "$(cases r.jsonl '.status + ": " + .cause')" 'warn: clEnqueueFillBuffer: all timestamps are 0'
}

test_a_failure_narrows_to_the_same_style_of_call() {
    export CLGAUGE_FAULT=rect_unwatched_origin OPENCL_LAYERS=$LAYER
    exits 1 clgauge run --case buffer_copy/random_rect/copies=64,call=random -o r.jsonl
    has out 'replay .*buffer_copy/rect/.*call=.*no_event'
}

test_legal_oddities_add_no_failure() {
    local name status run=(clgauge run conformance --shard 1/24 --shrink 0 --memory 256MiB)
    "${run[@]}" -o clean.jsonl >out 2>err || true
    clgauge expect clean.jsonl -o known.expect
    faults | awk '$2 == "legal" { print $1, $3 }' >oddities
    while read -r name status; do
        CLGAUGE_FAULT=$name OPENCL_LAYERS=$LAYER \
            exits 0 "${run[@]}" --expect known.expect -o "$name.jsonl"
        cases "$name.jsonl" .status >statuses
        has statuses "^$status\$"
    done <oddities
}

run_tests
