# shellcheck shell=bash
# For the scripts that test plugins against planted faults.
# shellcheck source=tests/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

LAYER=$BUILD/tests/layers/faults.so

# with FAULT COMMAND...
with() {
    CLGAUGE_FAULT=$1 OPENCL_LAYERS=$LAYER "${@:2}"
}

# run_with FAULT STATUS OPTION...: runs into a new r.jsonl.
run_with() {
    rm -f r.jsonl
    with "$1" exits "$2" clgauge run --shrink 0 -o r.jsonl "${@:3}"
}

# The distinct verdicts in r.jsonl, as "warn: CAUSE" or "pass".
verdicts() {
    cases r.jsonl '[.status, .cause // empty] | join(": ")' | sort -u
}
