#!/bin/bash
# The memory budget, and limits that come from outside.
# shellcheck source=tests/plugins/unruly.sh
. "$(dirname "$0")/../plugins/unruly.sh"

need_plain_build() {
    [ -z "${CLGAUGE_TEST_SANITIZED-}" ] || skip "sanitizers change the use of memory"
}

# peak_mib LINE...: the most that one worker, with a budget of 128 MiB, holds while it runs that job.
peak_mib() {
    rm -f r.jsonl go
    printf '%s\n' '[job measured]' "$@" >job.ini
    job act 'n = 1' 'deed = wait'
    job nothing
    "${RUN[@]}" -j 1 --memory 128MiB >out 2>err &
    local worker count
    count=$(clgauge list job.ini --plugin-path "$UNRULY" | wc -l)
    eventually holds_cases $((count - 2))
    read -r worker _ <"/proc/$!/task/$!/children" || true
    awk '$1 == "VmHWM:" { print int($2 / 1024) }' "/proc/$worker/status"
    touch go
    wait $!
}

holds_cases() {
    [ -f r.jsonl ] && [ "$(wc -l <r.jsonl)" -gt "$1" ]
}

# stays_within_the_budget LINE...
stays_within_the_budget() {
    local fixed peak
    need_plain_build
    fixed=$(peak_mib 'case = buffer_copy/range')
    peak=$(peak_mib "$@")
    # It must also have used a good part of it, or this would show nothing.
    ((peak - fixed > 64 && peak - fixed < 128 + 16)) || die "$peak MiB, of which $fixed are fixed"
}

test_freed_memory_counts_against_the_budget() {
    stays_within_the_budget 'plugin = buffer_copy' 'test = range' 'size = 30MiB..52MiB+2MiB'
}

test_pinned_blocks_count_against_the_budget() {
    stays_within_the_budget 'plugin = host_transfer' 'test = range' 'pinned = yes' \
        'size = 30MiB..52MiB+2MiB'
}

test_a_limit_on_address_space_lowers_the_budget() {
    need_plain_build
    printf '%s\n' '[job copies]' 'plugin = buffer_copy' 'test = range' \
        'size = 60MiB..100MiB+4MiB, 700MiB' >job.ini
    (ulimit -v $((1400 << 10)) && POCL_MAX_PTHREAD_COUNT=2 run 0)
    equal "$(tally)" '11 pass 1 skip'
    has out '^PASSED: .*; 1 case did not fit the memory budget'
}

# in_cgroup FILE TEXT COMMAND...: runs it where the root group of version 2 has only that file.
in_cgroup() {
    # shellcheck disable=SC2016 # the inner shell expands these
    unshare --map-root-user --mount sh -ec \
        'mount -t tmpfs none /sys/fs/cgroup; echo "$2" >"/sys/fs/cgroup/$1"; shift 2; exec "$@"' - "$@"
}

need_cgroup() {
    in_cgroup a b grep -q '^0::' /proc/self/cgroup 2>/dev/null ||
        skip "cannot stand in for the control groups"
}

test_a_cpu_quota_limits_the_workers() {
    need_cgroup
    job observe 'n = 1..40' 'nap = 10'
    exits 0 in_cgroup cpu.max '50000 100000' "${RUN[@]}"
    equal "$(metric workers)" 1
}

test_a_small_budget_has_few_workers() {
    job observe 'n = 1..40' 'nap = 10'
    run 0 --memory 8MiB
    equal "$(metric workers) $(metric budget)" "1 $((8 << 20))"
}

test_a_small_machine_passes_and_says_what_it_left_out() {
    local format
    need_cgroup
    job observe 'bytes = 1, 2, 900000000'
    exits 0 in_cgroup memory.high $((400 << 20)) "${RUN[@]}"
    equal "$(metric budget bytes=1)" $((300 << 20))
    has out '^PASSED: .*; 1 case did not fit the memory budget'
    for format in text tap junit html csv; do
        exits 0 clgauge report r.jsonl --format $format
        [ $format != csv ] || mv err out
        has out '1 case did not fit the memory budget'
    done
    rm r.jsonl
    exits 3 in_cgroup memory.high $((400 << 20)) "${RUN[@]}" --set bytes=1,800000000,900000000
    has out 'most cases did not fit'
}

test_a_budget_that_was_set_may_cost_no_case() {
    job observe 'bytes = 1, 2, 900000000'
    run 2 --memory 512
    has err "'512' is under 1 MiB"
    run 3 --memory 512MiB
    has out '^INCOMPLETE: .*; 1 case did not fit the memory budget'
    exits 3 clgauge report r.jsonl --format tap
    has out '^not ok 4 - the memory budget that was set cost 1 case, such as unruly/observe/bytes=9'
    run 3 --resume

    # No expectation excuses it, but one may leave the case out.
    printf '%s\n' '[bug x]' 'id = *' 'status = skip, pass' 'reason = x' >x.expect
    run 3 --memory 512MiB --expect x.expect -o /dev/null
    printf '%s\n' '[never x]' 'id = *=900000000' 'reason = x' >x.expect
    run 0 --memory 512MiB --expect x.expect -o /dev/null
    has out '^PASSED: .*; expectations left out 1 case'
}

test_what_the_device_cannot_hold_is_not_the_budgets_doing() {
    job observe 'bytes = 1'
    printf '%s\n' '[job copies]' 'plugin = buffer_copy' 'test = throughput' 'size = 16MiB' \
        'in_flight = 50' >>job.ini
    POCL_MEMORY_LIMIT=1 run 0 --memory 2GiB
    has out 'the device can spare 768 MiB'
}

run_tests
