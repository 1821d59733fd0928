#!/bin/bash
# Times each report and compare on made-up runs, and how long Chromium takes to draw the page.
# One case in a hundred fails; the rest are spread over 44 formats and 36 pairs of image types.
#
#     BUILD=build bash tests/bench/reports.sh [CASES...]
set -eu -o pipefail
# shellcheck source=tests/data/results.sh
. "$(dirname "$0")/../data/results.sh"

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

# Cases are spelled as the runner spells them, which jq cannot do.
make_run() {
    records run
    awk -v cases="$1" 'BEGIN {
        for (i = 0; i < cases; i++) {
            id = sprintf("image_copy/pair/from=t%d,to=t%d,format=f%d,width=%d",
                i % 6, i / 6 % 6, i / 36 % 44, i)
            printf "{\"type\":\"case\",\"id\":\"%s\",\"device\":\"gpu\",\"status\":", id
            if (i % 100)
                printf "\"pass\",\"message\":\"\""
            else
                printf "\"fail\",\"message\":\"byte %d is wrong\",\"cause\":\"cause %d\"", i, i % 7
            print ",\"seconds\":0.000123,\"commands\":9,\"checked_bytes\":4096}"
        }
        printf "{\"type\":\"summary\",\"pass\":%d,\"fail\":%d}\n",
            cases - int((cases + 99) / 100), (cases + 99) / 100
    }'
}

# seconds STATUS COMMAND...
seconds() {
    local TIMEFORMAT=%R spent
    spent=$({ time exits "$@"; } 2>&1) || die "$spent"
    printf ' %8.2f' "$spent"
}

[ $# -gt 0 ] || set -- 100000 1000000
formats=(text junit tap csv html)
printf '%8s ' cases "${formats[@]}" compare 'page KB' chromium
echo '(seconds)'
for count; do
    make_run "$count" >r.jsonl
    printf %8d "$count"
    for format in "${formats[@]}"; do
        seconds 1 clgauge report r.jsonl --format "$format" -o "report.$format"
    done
    seconds 0 clgauge compare r.jsonl r.jsonl
    printf ' %8d' $(($(wc -c <report.html) / 1000))
    if command -v chromium >/dev/null; then
        seconds 0 browse report.html
        has out '<body data-drawn'
    fi
    echo
done
