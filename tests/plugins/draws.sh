#!/bin/bash
# A case's id fixes its commands and their data, in every release and under every compiler.
# draws.tsv holds ids, each with a checksum of what trace.so prints for it.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

test_each_id_draws_what_it_always_has() {
    local layers=$BUILD/tests/layers table=$SOURCE/tests/plugins/draws.tsv ids id trace
    mapfile -t ids < <(cut -f1 "$table")
    # Sizes are drawn within the device's limits, so those are fixed.
    CLGAUGE_MODEST=allocation=0x8000000,image_sizes,formats,alignment \
        OPENCL_LAYERS=$layers/mipmap.so:$layers/modest.so:$layers/extensions.so:$layers/trace.so \
        exits 0 clgauge run "${ids[@]/#/--case=}" --verify host -o r.jsonl
    cases r.jsonl '[.id, .output] | @tsv' | LC_ALL=C sort | while read -r id trace; do
        printf '%s\t%s\n' "$id" "$(cksum <<<"$trace")"
    done >found
    diff "$table" found
}

run_tests
