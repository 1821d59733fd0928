#!/bin/bash
# Holds clgauge's figures against bare_copy.c, in turns: a large copy by its event (within 2%, and
# repeating within 1%), and a 4-byte enqueue and wait by the host's clock (at most 5% more).
# It needs only an installed clgauge, awk and a C compiler. Run it on a quiet machine:
#
#     [TURNS=5] [BYTES=1073741824] [CFLAGS=-I...] bash tests/bench/accuracy.sh PATH/TO/clgauge
set -eu -o pipefail

clgauge=${1:?usage: accuracy.sh PATH/TO/clgauge}
turns=${TURNS:-5} bytes=${BYTES:-1073741824}
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
# So that the bare program has the huge pages that clgauge asks for.
export GLIBC_TUNABLES=${GLIBC_TUNABLES-glibc.malloc.hugetlb=1}
read -ra flags <<<"${CFLAGS:-}"
"${CC:-cc}" -O2 "${flags[@]}" "$(dirname "$0")/bare_copy.c" -l:libOpenCL.so.1 -o "$folder/bare"

# ours BYTES FIELD NAME: appends that time to the file NAME, and the process's to NAME.process.
ours() {
    local TIMEFORMAT=%R
    rm -f "$folder/r.jsonl"
    { time "$clgauge" run --case "buffer_copy/throughput/size=$1" -o "$folder/r.jsonl" \
        >"$folder/log" 2>&1; } 2>>"$folder/$3.process" || true
    grep -o "\"$2\":[^,}]*" "$folder/r.jsonl" | cut -d: -f2 >>"$folder/$3" ||
        { cat "$folder/log" >&2 && exit 1; }
}

median() {
    sort -g "$folder/$1" | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}

for ((turn = 0; turn < turns; turn++)); do
    "$folder/bare" "$bytes" 15 | cut -d' ' -f2 >>"$folder/bare_large"
    ours "$bytes" median large
    "$folder/bare" 4 5000 | cut -d' ' -f1 >>"$folder/bare_small"
    ours 4 wall_median small
done

sort -g "$folder/large" | awk -v bytes="$bytes" -v large="$(median large)" \
    -v bare_large="$(median bare_large)" -v process="$(median large.process)" \
    -v small="$(median small)" -v bare_small="$(median bare_small)" '
    NR == 1 { least = $1 }
    { most = $1 }
    END {
        off = bare_large / large - 1; range = (most - least) / large; added = small / bare_small - 1
        printf "%.0f bytes: clgauge %.2f GB/s, bare %.2f GB/s (%+.2f%%)\n", bytes,
            bytes / large / 1e9, bytes / bare_large / 1e9, 100 * off
        printf "  %d runs span %.2f%%, and a process takes %.2f s\n", NR, 100 * range, process
        printf "4 bytes: clgauge %.2f us, bare %.2f us (%+.1f%%)\n", small * 1e6, bare_small * 1e6,
            100 * added
        exit off > 0.02 || off < -0.02 || range > 0.01 || added > 0.05
    }'
