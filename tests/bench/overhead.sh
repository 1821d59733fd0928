#!/bin/bash
# Measures the runner's own cost, with cases that do nothing: the CPU time of the supervisor and
# its workers for each case, and the supervisor's peak memory.
#
#     make -C build tests/plugins/unruly.so && BUILD=build bash tests/bench/overhead.sh [CASES...]
set -eu -o pipefail
# shellcheck source=tests/plugins/unruly.sh
. "$(dirname "$0")/../plugins/unruly.sh"

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

# measure CASES: prints wall seconds, CPU seconds and the supervisor's peak KiB.
measure() {
    rm -f job.ini r.jsonl
    job nothing "n = 1..$1"
    # The runner waits for its workers to die when a benchmark follows, so their time is counted.
    job alone
    local TIMEFORMAT='%R %U %S' peak=0 key value
    { time {
        "${RUN[@]}" >out 2>err &
        while kill -0 $! 2>/dev/null; do
            while read -r key value _; do
                [ "$key" != VmHWM: ] || peak=$value
            done 2>/dev/null <"/proc/$!/status" || true
            read -rt 0.02 <>idle || true
        done
        wait $!
    }; } 2>spent || die "the run failed: $(cat err)"
    awk -v peak="$peak" '{ print $1, $2 + $3, peak }' spent
}

mkfifo idle
[ $# -gt 0 ] || set -- 100000 1000000
read -r _ start_cpu _ < <(measure 100)
echo "$(nproc) cores of$(sed -n '/^model name/ { s/.*://p; q }' /proc/cpuinfo); cases that do nothing"
printf '%10s %8s %18s %20s\n' cases 'wall s' 'CPU us per case' 'supervisor peak MB'
for count; do
    measure "$count" | awk -v n="$count" -v start="$start_cpu" \
        '{ printf "%10d %8.2f %18.2f %20.1f\n", n, $1, ($2 - start) / n * 1e6, $3 * 1024 / 1e6 }'
done
