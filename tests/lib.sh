# shellcheck shell=bash
# Shared by the test scripts. A script defines functions named test_*, then calls run_tests.
# Each function runs in an empty folder of its own and stops at its first failing command.
#
# To run one script, or some of its functions:  BUILD=build bash tests/cli/NAME.sh [test_x ...]

SOURCE=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD=$(cd "${BUILD:?set BUILD to the build folder}" && pwd)
export SOURCE BUILD PATH="$BUILD:$PATH" NO_COLOR=1
# The tests plant faults and know PoCL's bugs, so they never touch another driver.
export OCL_ICD_VENDORS=${CLGAUGE_TEST_ICD:-/etc/OpenCL/vendors/pocl.icd}
export POCL_CACHE_DIR=${POCL_CACHE_DIR:-$BUILD/tests/kernel-cache}
chosen_tests=("$@")
readonly SKIPPED=77

die() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "$*" >skip-reason
    exit $SKIPPED
}

# exits STATUS COMMAND...: runs the command with its output in ./out and ./err.
exits() {
    local wanted=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    [ "$status" = "$wanted" ] || die "$* exited $status, not $wanted: $(tail -n 40 out err)"
}

# has FILE REGEX
has() {
    grep -Eq -- "$2" "$1" || die "no /$2/ in $1: $(head -n 40 "$1")"
}

# lacks FILE REGEX
lacks() {
    [ -f "$1" ] || die "no file $1"
    ! grep -E -m 5 -- "$2" "$1" || die "/$2/ is in $1"
}

# equal FOUND WANTED
equal() {
    [ "$1" = "$2" ] || die "found '$1', wanted '$2'"
}

# cases RESULTS FILTER: applies a jq filter to each case record.
cases() {
    jq -r "select(.type == \"case\") | $2" "$1"
}

run_tests() {
    local name folder status number=0 failed=0
    [ ${#chosen_tests[@]} -gt 0 ] || mapfile -t chosen_tests < <(compgen -A function test_)
    echo "1..${#chosen_tests[@]}"
    for name in "${chosen_tests[@]}"; do
        number=$((number + 1))
        folder=$(mktemp -d)
        (
            set -Eeu -o pipefail
            # A command that fails inside "$(...)" stops only that subshell, and its missing output
            # may be just what the test wanted. So every failing command leaves a mark.
            trap 'echo "line $LINENO: $BASH_COMMAND failed" >>"$folder/.broken"' ERR
            cd "$folder"
            export TMPDIR=$folder
            "$name"
        ) >"$folder/.log" 2>&1 </dev/null
        status=$?
        [ ! -f "$folder/.broken" ] || { cat "$folder/.broken" >>"$folder/.log" && status=1; }
        case $status in
        0) echo "ok $number - $name" ;;
        "$SKIPPED") echo "ok $number - $name # SKIP $(cat "$folder/skip-reason")" ;;
        *)
            echo "not ok $number - $name"
            sed 's/^/# /' "$folder/.log"
            failed=1
            ;;
        esac
        chmod -R u+w "$folder"
        rm -rf "$folder"
    done
    return $failed
}
