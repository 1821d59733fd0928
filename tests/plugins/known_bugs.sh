#!/bin/bash
# The stock expectation files, against the conformance suite.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# The two cases past 4 GiB are slow, and hit no known bug.
SHARD=(conformance --shard 1/40 --shrink 0 --filter '!buffer_copy/far*' --filter '!*size=4294967301*')

test_a_shard_of_conformance_shows_only_known_bugs() {
    [[ $(clgauge devices) =~ driver\ (3\.1|6\.0) ]] || skip "the driver is not PoCL 3.1 or 6.0"
    exits 0 clgauge run "${SHARD[@]}" --expect pocl -o r.jsonl
    has out 'Known bugs'
    equal "$(cases r.jsonl '.expected.as // empty' | sort -u)" known_bug
}

test_the_files_of_other_drivers_excuse_nothing() {
    exits 1 clgauge run --case buffer_copy/rect/width=1,height=1,depth=1,dst_x=1,same=object \
        --expect rusticl --expect intel --expect oclgrind --expect nvidia --shrink 0 -o r.jsonl
}

run_tests
