# shellcheck shell=bash
# For the scripts that test the runner with unruly.so.
# shellcheck source=tests/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

UNRULY=$BUILD/tests/plugins
RUN=(clgauge run job.ini --plugin-path "$UNRULY" -o r.jsonl)

# job TEST [LINE...]: adds a job to job.ini.
job() {
    touch job.ini
    printf '%s\n' "[job $(wc -l <job.ini)]" 'plugin = unruly' "test = $1" "${@:2}" >>job.ini
}

# run STATUS [OPTION...]: runs job.ini into r.jsonl.
run() {
    exits "$1" "${RUN[@]}" "${@:2}"
}

# record TYPE FILTER: applies a jq filter to the records of that type in r.jsonl.
record() {
    jq -r "select(.type == \"$1\") | $2" r.jsonl
}

# metric NAME [ID_PART]: its distinct values. Without the sum, jq 1.7 would print 1.0 for 1.
metric() {
    cases r.jsonl "select(.id | contains(\"${2:-}\")) | .metrics[] | select(.name == \"$1\").value + 0" |
        sort -u | xargs
}

# The counts of the statuses, as "1 crash 9 pass".
tally() {
    cases r.jsonl .status | sort | uniq -c | xargs
}

# Checks that r.jsonl holds each case of job.ini once.
each_case_once() {
    diff <(cases r.jsonl .id | sort) <(clgauge list job.ini --plugin-path "$UNRULY" | sort)
}

# eventually COMMAND...: waits for it to succeed.
eventually() {
    local try
    for ((try = 0; try < 1500; try++)); do
        "$@" && return
        sleep 0.02
    done
    die "never true: $*"
}

# Prints the pids of the live clgauge processes in this test's folder.
our_processes() {
    local path
    for path in /proc/[0-9]*; do
        if [[ $path/cwd -ef . && $path/exe -ef $BUILD/clgauge ]]; then
            echo "${path#/proc/}"
        fi
    done
}

no_process_is_left() {
    [ -z "$(our_processes)" ]
}
