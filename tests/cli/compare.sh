#!/bin/bash
# clgauge compare, on made-up runs. tests/bench/compare.sh tries it on real ones.
# shellcheck source=tests/data/results.sh
. "$(dirname "$0")/../data/results.sh"

# versus STATUS OLD_RECORDS NEW_RECORDS [OPTION...]
versus() {
    results old.jsonl "$2"
    results new.jsonl "$3"
    exits "$1" clgauge compare old.jsonl new.jsonl "${@:4}"
}

test_changed_verdicts() {
    versus 1 'pass("p/a", "p/b", "p/gone"), fail("p/c", "p/d"; "old")' \
        'fail("p/a"; "wrong bytes"), item("p/b"; "skip"), pass("p/c"), fail("p/d"; "old")'
    has out 'pass -> fail +p: wrong bytes \(1 case\)'
    has out 'replay +clgauge run --case p/a$'
    has out 'pass -> skip'
    has out 'fail -> pass'
    lacks out p/d
    has out '^REGRESSED: 1 case newly failed; 4 cases in both, 1 only in the old file'
}

test_what_counts_as_a_regression() {
    versus 0 'fail("p/a", "p/b"; "old")' 'pass("p/a"), fail("p/b"; "old")'
    has out '^NOTHING GOT WORSE'
    versus 0 'pass("p/a")' 'fail("p/a"; "race") + {expected: {as: "flake"}}'
    versus 1 'pass("p/a")' 'fail("p/a"; "bad") | known("excused")'
    versus 1 'pass("p/a")' 'pass("p/a"), item("p/b"; "crash")'
    has out 'new -> crash'
}

test_too_little_to_compare() {
    versus 3 'pass("p/a")' 'pass("p/b")'
    has out '^NOTHING COMPARED'
    head -n 2 old.jsonl >cut.jsonl
    exits 3 clgauge compare old.jsonl cut.jsonl
    has out 'cut.jsonl is unfinished'
}

test_other_devices_drivers_and_configs_are_named() {
    exits 0 clgauge compare "$FROZEN" "$FROZEN"
    lacks out differ
    sed '1 { s/Model X/Model Z/; s/"2.0"/"2.1"/; s/"f1"/"f2"/; s/"seed":7/"seed":8/ }' "$FROZEN" >new.jsonl
    exits 0 clgauge compare "$FROZEN" new.jsonl
    has out 'the device differs: Model X, then Model Z'
    has out 'the driver differs: Acme 2.0, then Acme 2.1'
    has out 'the config differs'
    has out 'the seed differs: 7, then 8'
}

STEADY='sweep("buffer_copy/throughput"; "", ",method=kernel"; 5e-6; 1500),
    sweep("fill/throughput"; ""; 5e-6; 900)'

test_slower_copies() {
    versus 1 "$STEADY" "$STEADY | if .id | test(\"copy.*[0-9]$\") then slowed(1.2) else . end"
    has out 'slower \(time +\+20%\) +buffer_copy/throughput from 1 MiB up, over 5 figures'
    lacks out 'fill|kernel'
    exits 0 clgauge compare old.jsonl new.jsonl --threshold 25%
    exits 0 clgauge compare new.jsonl old.jsonl
    has out 'faster \(time +-17%\)'
}

test_one_slower_figure() {
    versus 1 "$STEADY" "$STEADY | if .id | test(\"fill.*=67108864\") then slowed(1.2) else . end"
    has out 'slower .* fill/throughput/size=67108864: 843 -> 703 GB/s'
    has out '^REGRESSED: 1 figure slowed'
    local one='figure("p/t"; 268435456; ""; 1500)'
    versus 1 "$one" "$one | slowed(1.2)"
    versus 0 "$one" "$one | slowed(1.05)"
    versus 0 "$one" "$one | slowed(1.2) | .time.high *= 1.3"
    has out '1 moved further, but within the noise'
    versus 1 "$one" "$one | slowed(4)"
    versus 0 "$one | .time.p99 *= 3" "$one | slowed(4)"
}

test_the_hosts_cores_may_explain_a_change() {
    local one='figure("p/t"; 268435456; ""; 1500)'
    local near='.time += {nearest_cores: 5e-8, furthest_cores: 5e-8}'
    local apart='.time += {nearest_cores: 4e-7, furthest_cores: 4e-7}' shared='.on_several_cores = true'
    versus 0 "$one | $near" "$one | slowed(2) | $apart"
    has out '1 figure moved in a way that'
    versus 1 "$one | $near" "$one | slowed(8) | $apart"
    versus 1 "$one | $apart" "$one | slowed(2) | $near"
    versus 1 "$one | $apart" "$one | slowed(2) | $apart"
    versus 0 "$one | $apart | $shared" "$one | slowed(2) | $apart | $shared"
    versus 1 "$one | $near | $shared" "$one | slowed(2) | $near | $shared"
}

# 252 figures with intervals of 1%. From run to run, each test drifts by up to 8%, and each figure
# by up to 12% on top of that; one in twenty takes half as long again.
# shellcheck disable=SC2016
NOISY='def chance($n): ($n * 12.9898 + $seed * 78.233 | sin) * 43758.5453 | . - floor;
    finished(run, (range(6) as $test
        | [sweep("p\($test)/throughput"; ",k=\(range(3))"; 5e-6; 20)] | to_entries[]
        | ($test * 100 + .key + 10) as $n | .value
        | slowed((1 + 0.08 * chance($test)) * (1 + 0.12 * chance($n))
            * if chance(-$n) < 0.05 then 1.5 else 1 end * if $test == 0 then $copies else 1 end)))'

test_noise_between_runs_is_no_regression() {
    local seed alarms=0
    for seed in {0..20}; do
        records "$NOISY" --argjson seed "$seed" --argjson copies 1 >"$seed.jsonl"
        ((seed == 0)) || clgauge compare $((seed - 1)).jsonl "$seed.jsonl" >out || alarms=$((alarms + 1))
    done
    ((alarms <= 1)) || die "$alarms false alarms"
    records "$NOISY" --argjson seed 21 --argjson copies 1.2 >slow.jsonl
    exits 1 clgauge compare 20.jsonl slow.jsonl
    has out 'slower .* p0/throughput'
}

test_a_wrong_threshold() {
    exits 2 clgauge compare "$FROZEN" "$FROZEN" --threshold 0.1
    has err 'ambiguous: write 10% or 0.1%'
    exits 2 clgauge compare "$FROZEN" "$FROZEN" --threshold nan
}

run_tests
