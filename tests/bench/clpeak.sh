#!/bin/bash
# Runs the bench suite and clpeak's transfer test in turn, and compares their time and their number
# of figures. Both must see the same one device: set OCL_ICD_VENDORS to its .icd file.
#
#     bash tests/bench/clpeak.sh PATH/TO/clgauge PATH/TO/clpeak
set -eu -o pipefail

clgauge=${1:?usage: clpeak.sh PATH/TO/clgauge PATH/TO/clpeak} clpeak=${2:?give the path of clpeak}
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

# seconds NAME COMMAND...: keeps the command's output in the file NAME.
seconds() {
    local name=$1 TIMEFORMAT=%R
    shift
    { time "$@" >"$folder/$name" 2>&1; } 2>&1 || { tail -n 40 "$folder/$name" >&2 && exit 1; }
}

cold=$(seconds ours "$clgauge" run bench -o "$folder/first.jsonl")
theirs=$(seconds theirs "$clpeak" --transfer-bandwidth)
ours=$(seconds ours "$clgauge" run bench -o "$folder/r.jsonl")
figures=$(grep -c '"samples":' "$folder/r.jsonl")

cat "$folder/theirs" "$folder/ours"
echo
echo "clgauge: $figures verified figures in $ours s ($cold s on the first run, which builds kernels)"
echo "clpeak: $(grep -Ec '^ +(enqueue|memcpy).*:' "$folder/theirs") figures in $theirs s"
awk -v n="$figures" -v ours="$ours" -v theirs="$theirs" 'BEGIN { exit n < 200 || ours >= theirs }'
