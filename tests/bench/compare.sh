#!/bin/bash
# Counts the answers of compare on real runs: unchanged ones, then with a layer that slows copies,
# then beside processes that keep every core busy. It fails if more than 1 in 20 of a kind are wrong.
# The arguments go to `clgauge run`. RUNS is the number of each kind, and KEEP names a new folder in
# which to leave their results. It needs a quiet machine.
#
#     make -C build all tests/layers/faults.so && BUILD=build bash tests/bench/compare.sh [bench]
set -eu -o pipefail
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

runs=${RUNS:-20}
folder=${KEEP:-$(mktemp -du)}
mkdir "$folder"
trap 'jobs -p | xargs -r kill; [ -n "${KEEP:-}" ] || rm -r "$folder"' EXIT
[ $# -gt 0 ] || set -- bench
selection=("$@")

measure() {
    clgauge run "${selection[@]}" -o "$folder/$1.jsonl" >"$folder/log" 2>&1 ||
        die "the run failed: $(tail -n 20 "$folder/log")"
}

# slowed NAME FACTOR [BYTES]: copies of that size, or of all.
slowed() {
    CLGAUGE_FAULT=slow CLGAUGE_SLOW_FACTOR=$2 CLGAUGE_SLOW_FROM=${3:-0} CLGAUGE_SLOW_TO=${3:-inf} \
        OPENCL_LAYERS=$BUILD/tests/layers/faults.so measure "$1"
}

# answer KIND OLD NEW
answer() {
    local status=0
    clgauge compare "$folder/$2.jsonl" "$folder/$3.jsonl" >"$folder/$3.txt" || status=$?
    ((status != 2)) || die "compare exited $status"
    echo $status >>"$folder/$1.answers"
}

# tell KIND WRONG_STATUSES TITLE
tell() {
    awk -v wrong="$2" -v title="$3" '{ count[$1]++; errors += index(wrong, $1) > 0 }
        END { printf "%s: %d regressed, %d inconclusive, %d no regression shown\n", title, count[1],
                  count[3], count[0]
              exit errors * 20 > NR }' "$folder/$1.answers"
}

measure plain0
mapfile -t sizes < <(cases "$folder/plain0.jsonl" 'select(.id | test("copy/throughput")).bytes' | sort -nu)
for ((i = 1; i <= runs; i++)); do
    measure plain$i
    answer plain plain$((i - 1)) plain$i
    slowed one$i 2 "${sizes[i % ${#sizes[@]}]}"
    answer one plain$i one$i
    slowed all$i 1.3
    answer all plain$i all$i
done

for ((i = 0; i < $(nproc); i++)); do
    while :; do :; done &
done
for ((i = 1; i <= (runs + 4) / 5; i++)); do
    measure busy$i
    answer busy plain$i busy$i
done

status=0
tell plain 1 unchanged || status=1
tell one 03 'copies of one size take twice as long' || status=1
tell all 03 'all copies take 30% longer' || status=1
tell busy 01 'a busy machine' || status=1
exit $status
