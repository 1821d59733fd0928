# shellcheck shell=bash
# For the scripts that test reports on made-up results files.
# shellcheck source=tests/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

DATA=$SOURCE/tests/data
# Written in format 1, with every kind of record and every field. Never edit it.
FROZEN=$DATA/format-1.jsonl
export FROZEN LC_ALL=C
unset COLUMNS

# records PROGRAM [JQ_OPTION...]: prints what a program in the words of results.jq gives.
records() {
    jq -nc -L "$DATA" "${@:2}" "include \"results\"; $1"
}

# results FILE RECORDS [RUN_FIELDS]: writes a finished run.
results() {
    records "finished(run({${3:-}}), ($2))" >"$1"
}

# fleet: prints the runs of 12 like hosts. node5 has a slow bus, and node9 a failure of its own.
fleet() {
    # shellcheck disable=SC2016
    records 'range(1; 13) as $n | finished(run({host: "node\($n)"}),
        (sweep("host_transfer/throughput"; ""; 5e-6; if $n == 5 then 12 else 50 end),
         sweep("buffer_copy/throughput"; ""; 3e-6; 1500) | slowed(1 + $n / 300)),
        if $n == 9 then fail("fill/range/size=3"; "wrong bytes") else pass("fill/range/size=3") end)'
}

# browse PAGE: prints the page's elements after its scripts have run in headless Chromium.
browse() {
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
        --disable-background-networking --disable-component-update --user-data-dir="$PWD/profile")
    [ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
    timeout 60 chromium "${flags[@]}" --dump-dom "file://$PWD/$1" 2>browser.log
}

# A text that would act in a spreadsheet, a page, a shell, a terminal or a TAP stream.
HOSTILE=$'=1+1 </script><img src=x onerror=alert(1)> ]]> &amp; \'a\',"b" $(false) %s \\ # TODO '
HOSTILE+=$'\e[31m\a\t\r\nnot ok 1 \x7f \xc3\xa9 \xef\xbf\xbf \xe2\x80\xae'

# hostile_results FILE: that text is in every field that holds text.
hostile_results() {
    # shellcheck disable=SC2016
    records 'finished(run({host: $t, suite: $t, version: $t,
            devices: [{label: $t, name: $t, platform: $t, driver_version: $t}]}),
        (((item($t; "fail", "crash", "warn", "skip") | .variant = .status + $t),
          (item("p/t/format=\($t)"; "fail") | known($t))
            | . + {message: $t, cause: $t, rule: $t, output: $t, replay: $t, narrow_id: $t,
                   picture: $t, metrics: [{name: $t, unit: $t, value: -1}]}),
         sweep("p/t"; ",k=\($t)"; 1e-6; 10), sweep("p/t"; ""; 1e-6; 90) | .device = $t))' \
        --arg t "$HOSTILE" >"$1"
}

# Valid UTF-8 with no control character but tab and newline.
is_clean_text() {
    iconv -f UTF-8 -t UTF-8 "$1" >/dev/null
    lacks "$1" $'[\x01-\x08\x0b-\x1f\x7f]|\xe2\x80\xae|\xef\xbf\xbf'
}

# versus STATUS OLD_RECORDS NEW_RECORDS [OPTION...]: compares two finished runs.
versus() {
    results old.jsonl "$2"
    results new.jsonl "$3"
    exits "$1" clgauge compare old.jsonl new.jsonl "${@:4}"
}
