#!/bin/bash
# Times clgauge and the Khronos conformance suite in turn, on the same work and the same device.
#
#     bash tests/bench/cts.sh CTS_BUILD [WORK...]
#
# CTS_BUILD is a folder that holds its test_cl_* programs. WORK is `default`, `small`, or copy, fill
# or read-write with a type as CTS names it (copy:2Dto3D, fill:3D). Without any, all of them run.
# clgauge comes from PATH; choose the driver with OCL_ICD_VENDORS and CL_PLATFORM_INDEX.
#
#     ORDER=RGBA    compare on one channel order
#     THREADS=N     CTS's worker threads for `default` and `small` (it runs one test on each); 2
#     MEMORY=1      run each again, to sample the memory of all its processes
set -eu -o pipefail

cts_build=${1:?usage: cts.sh CTS_BUILD [WORK...]}
shift
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

# seconds COMMAND...: its wall time. Its exit status goes to $folder/status.
seconds() {
    local TIMEFORMAT=%R status=0
    { time "$@" >"$folder/out" 2>&1 || status=$?; } 2>&1
    echo $status >"$folder/status"
}

# megabytes COMMAND...: the peak of the memory of it and its children, with a page that they share
# counted once.
megabytes() {
    local peak=0 now
    [ -n "${MEMORY-}" ] || { echo - && return; }
    "$@" >/dev/null 2>&1 &
    while kill -0 $! 2>/dev/null; do
        now=$(ps -o pss= -p $! --ppid $! | awk '{ sum += $1 } END { print sum + 0 }') || break
        [ "$now" -le "$peak" ] || peak=$now
        sleep 0.02
    done
    echo $((peak * 1024 / 1000000))
}

# Writes a suite with one job of an installed one.
one_job() {
    awk -v wanted="[job $2]" '/^\[/ { inside = $0 == wanted } inside' \
        "$(dirname "$0")/../../conf/$1.ini" >"$folder/job.ini"
    echo "$folder/job.ini"
}

compare() {
    local work=$1 program=test_cl_copy_images suite arguments
    local pair=(--num-worker-threads "${THREADS:-2}" 2Dto2Darray 2Darrayto2D)
    case $work in
    default) suite=cts-default arguments=("${pair[@]}") ;;
    small) suite=cts-small arguments=("${pair[@]}" small_images) ;;
    *)
        program=test_cl_${work%:*}_images
        suite=$(one_job "cts-${work%:*}" "${work#*:}") arguments=("${work#*:}")
        ;;
    esac
    local theirs=("$(find "$cts_build" -type f -name "${program//-/_}" -print -quit)"
        "${arguments[@]}" ${ORDER:+"CL_$ORDER"})
    local ours=(clgauge run "$suite" --shrink 0 ${ORDER:+--set "format=$ORDER-*"})
    local their_time their_status our_time our_status
    their_time=$(seconds "${theirs[@]}") their_status=$(<"$folder/status")
    our_time=$(TMPDIR=$folder seconds "${ours[@]}") our_status=$(<"$folder/status")
    awk -v work="$work" -v theirs="$their_time" -v ours="$our_time" \
        -v exits="$their_status, $our_status" \
        -v memory="$(megabytes "${theirs[@]}"), $(TMPDIR=$folder megabytes "${ours[@]}")" \
        'BEGIN { printf "%-22s %8.2f %10.2f %7.1f %12s %8s\n", work, theirs, ours, theirs / ours,
                        memory, exits }'
}

if [ $# = 0 ]; then
    set -- default small
    for kind in copy fill read-write; do
        while read -r type; do
            set -- "$@" "$kind:$type"
        done < <(sed -n 's/^\[job \(.*\)\]/\1/p' "$(dirname "$0")/../../conf/cts-$kind.ini")
    done
fi
# A time counts only where both exit 0: either may stop early at a driver's bug.
printf '%-22s %8s %10s %7s %12s %8s\n' work 'CTS s' 'clgauge s' ratio 'peak MB' exits
for work; do
    compare "$work"
done
