#!/bin/bash
# The stock expectation files, against the conformance suite.
# shellcheck source=tests/plugins/planted.sh
. "$(dirname "$0")/planted.sh"

# The two cases past 4 GiB are slow, and hit no known bug.
SHARD=(conformance --shard 1/40 --shrink 0 --filter '!buffer_copy/far*' --filter '!*size=4294967301*')

test_a_shard_of_conformance_shows_only_known_bugs() {
    [[ $(clgauge devices) =~ driver\ (3\.1|6\.0|7\.1) ]] ||
        skip "pocl.expect is for PoCL 3.1, 6.0 and 7.1"
    exits 0 clgauge run "${SHARD[@]}" --expect pocl -o r.jsonl
    has out 'Known bugs'
    equal "$(cases r.jsonl '.expected.as // empty' | sort -u)" known_bug
}

# The planted fault is one that intel.expect lists, with this id and this cause.
test_the_files_of_other_drivers_excuse_nothing() {
    local id=(--case buffer_copy/illegal/rule=wrapped_origin)
    run_with accepts_wrapped_copy 1 "${id[@]}" --expect={rusticl,intel,oclgrind,nvidia}
    grep -Ev '^(platform|driver) =' "$SOURCE/conf/intel.expect" >anywhere.expect
    run_with accepts_wrapped_copy 0 "${id[@]}" --expect anywhere.expect
}

run_tests
