#!/bin/bash
# Counts the false alarms of compare in pairs of identical runs, and how often it catches a layer
# that slows copies by 20%. The arguments go to `clgauge run`. PAIRS and SLOW set the numbers of
# runs, and KEEP names a new folder in which to leave their results.
#
#     make -C build all tests/layers/faults.so && BUILD=build bash tests/bench/compare.sh [bench]
set -eu -o pipefail
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

pairs=${PAIRS:-20} slow_runs=${SLOW:-5}
if [ -n "${KEEP:-}" ]; then
    mkdir "$KEEP"
    folder=$KEEP
else
    folder=$(mktemp -d)
    trap 'rm -r "$folder"' EXIT
fi
[ $# -gt 0 ] || set -- bench
selection=("$@")

measure() {
    clgauge run "${selection[@]}" -o "$folder/$1.jsonl" >"$folder/log" 2>&1 ||
        die "the run failed: $(tail -n 20 "$folder/log")"
}

# is_slower OLD NEW
is_slower() {
    local status=0
    clgauge compare "$folder/$1.jsonl" "$folder/$2.jsonl" >"$folder/log" || status=$?
    ((status <= 1)) || die "compare exited $status"
    ((status == 1))
}

# Each run is the new one of a pair, and then the old one of the next.
alarms=0 caught=0
measure run0
for ((i = 1; i <= pairs; i++)); do
    measure run$i
    if is_slower run$((i - 1)) run$i; then
        alarms=$((alarms + 1))
        grep -E '^  (slower|pass ->)' "$folder/log"
    fi
done
echo "false alarms: $alarms in $pairs pairs of $(grep -c '"samples"' "$folder/run0.jsonl") figures"

for ((i = 0; i < slow_runs; i++)); do
    CLGAUGE_FAULT=slow OPENCL_LAYERS=$BUILD/tests/layers/faults.so measure slow$i
    ! is_slower run$((pairs - i % (pairs + 1))) slow$i || caught=$((caught + 1))
done
echo "slowed copies: caught $caught times in $slow_runs"
((alarms * 20 <= pairs && caught == slow_runs))
