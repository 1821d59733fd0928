#!/bin/bash
# The text summary and its advice.
# shellcheck source=tests/data/results.sh
. "$(dirname "$0")/../data/results.sh"

# on_terminal COMMAND: runs it on a pseudo-terminal, with what it shows in ./out.
on_terminal() {
    TERM=xterm script -qc "$1" /dev/null | tr -d '\r' >out
}

test_each_cause_is_shown_once() {
    results r.jsonl '(range(44) | fail("image_copy/pair/format=f\(.)"; "wrong bytes")),
        fail("image_copy/pair/format=f"; "source changed"), (range(9) | pass("fill/range/size=\(.)"))'
    exits 1 clgauge report r.jsonl
    has out '^  fill +9 +0 +9.00 ms'
    has out '^  image_copy +0 +45 +45.0 ms'
    has out 'fail image_copy: wrong bytes \(44 cases\)'
    equal "$(grep -c replay out)" 2
    has out '^FAILED: of 54 cases, 45 failed \(2 causes\), 9 passed'
}

test_many_causes_are_brief() {
    results r.jsonl 'range(30) | fail("p/t/n=\(.)"; "cause \(.)")'
    exits 1 clgauge report r.jsonl
    equal "$(grep -c '^    replay' out) $(grep -c '^    message' out)" '30 4'
    exits 1 clgauge report r.jsonl --all
    equal "$(grep -c '^    message' out)" 30
}

test_a_known_bug_is_shown_and_is_no_pass() {
    results r.jsonl 'pass("p/t"), (fail("p/u"; "wrong alpha") | known("alpha reads as 0"))'
    exits 0 clgauge report r.jsonl
    has out 'reason +alpha reads as 0'
    has out '^NO NEW FAILURES: .*known driver bugs'
    lacks out 'PASSED|onformant'
}

test_a_sweep_is_a_bar_chart() {
    results r.jsonl 'sweep("buffer_copy/throughput"; ""; 1e-5; 100)'
    LC_ALL=C.UTF-8 exits 0 clgauge report r.jsonl
    has out '4 B ▁▁▁▁▁▁▁▁▂▅▇███ 256 MiB +peak 99.6 GB/s at 256 MiB, half of it from 1 MiB'
    exits 0 clgauge report r.jsonl
    has out '4 B ________.=%### 256 MiB'
}

test_wrong_data_have_no_rate() {
    results r.jsonl 'figure("p/throughput"; 1000000; ""; 777) + {status: "fail"}'
    exits 1 clgauge report r.jsonl
    lacks out 777
}

test_colour_is_for_terminals_that_want_it() {
    NO_COLOR='' on_terminal "clgauge report '$FROZEN'"
    has out $'\e\\[1;31mFAILED'
    on_terminal "clgauge report '$FROZEN'"
    has out '^FAILED'
    lacks out $'\e'
    NO_COLOR='' exits 1 clgauge report "$FROZEN"
    lacks out $'\e'
}

test_progress_is_a_bar_only_on_a_terminal() {
    local run="clgauge run --plugin-path $BUILD/tests/plugins --case unruly/observe/nap"
    on_terminal "$run=300"
    has out $'\\.{10} +0% 0/1, .*\e\\[K'
    has out '^PASSED'
    # The first plain line comes after two seconds.
    exits 0 bash -c "$run=2500"
    has err '^ +0% 0/1, [0-9]+ s +unruly/observe'
    lacks err $'\e|\r'
}

# Ids and commands stay whole, to be pasted.
fits() {
    grep -Ev 'replay|[^ ]{25}' out >wrapped
    lacks wrapped "^.{$1}."
}

test_the_terminals_width_is_kept() {
    local width
    for width in 40 60 80 100; do
        COLUMNS=$width exits 1 clgauge report "$FROZEN"
        fits $width
        has out 'replay +clgauge run --case image_copy/region/from=2d,to=3d,width=1$'
    done
    on_terminal "stty cols 50; clgauge report '$FROZEN'"
    has out FAILED
    fits 50
}

# advice RECORDS: leaves the advice on these figures in ./advice.
advice() {
    results r.jsonl "def copy(\$params; \$gbps): figure(\"buffer_copy/throughput\"; 268435456; \$params; \$gbps);
        def move(\$params; \$gbps): figure(\"host_transfer/throughput\"; 268435456; \$params; \$gbps); $1"
    exits 0 clgauge report r.jsonl
    sed -n 's/^  - //p' out >advice
}

test_advice_names_an_offset_and_the_way_round_it() {
    advice 'copy(""; 1500), copy(",src=1"; 1120), copy(",method=kernel"; 1490),
        copy(",src=1,method=kernel"; 1480), copy(",dst=1"; 1495)'
    has advice 'at 256 MiB: src=1 is 25% slower than .* \(1120 against 1500 GB/s\); method=kernel does not pay it'
    equal "$(wc -l <advice)" 1
}

test_advice_names_pinned_memory_once() {
    advice 'move(""; 12), move(",host=pinned"; 54), move(",op=read"; 8), move(",op=read,host=pinned"; 54)'
    has advice 'op=read at 256 MiB: host=pinned is 6.8 times faster .*; 4.5 to 6.8 times in 2 settings'
    equal "$(wc -l <advice)" 1
}

test_advice_names_the_two_sides_of_a_cliff() {
    advice 'move(",align=\(1, 4, 16)"; 5), move(",align=\(64, 256, 4096)"; 20)'
    has advice 'align=64..4096 is 4.0 times faster than align=1..16'
}

test_advice_names_no_range_that_may_hold_the_other_side() {
    advice 'move(""; 5), move(",pattern=\(1, 16, 128)"; 20)'
    has advice 'pattern=1, 16 or 128 is 4.0 times faster than the default pattern'
}

test_advice_gives_the_defaults_value() {
    results r.jsonl 'figure("p/t"; 268435456; ""; 5), figure("p/t"; 268435456; ",k=1"; 20)' \
        'defaults: {"p/t": {k: "4"}}'
    exits 0 clgauge report r.jsonl
    has out 'k=1 is 4.0 times faster than the default k=4 '
}

test_no_advice_from_a_busy_machine() {
    advice '(copy(""; 3), copy(",src=1"; 9), copy(",dst=1"; 8)) | .time.minimum = .time.median / 1.5'
    has advice '^none, since the machine was too busy'
    equal "$(wc -l <advice)" 1
}

test_no_advice_without_a_cliff() {
    advice 'move(",align=1"; 19), move(",align=64"; 20), move(",align=64,op=read"; 5),
        (copy(",src=1"; 10) | .time.high *= 2 | .time.minimum /= 2), copy(""; 14),
        (figure("fill/throughput"; 256; ""; 3), figure("fill/throughput"; 256; ",pattern=1"; 0.5)
            | .time.wall_median = 3e-5)'
    equal "$(cat advice)" ''
}

run_tests
