#!/bin/bash
# clgauge compare, on the figures of made-up runs. tests/bench/compare.sh tries it on real ones.
# shellcheck source=tests/data/results.sh
. "$(dirname "$0")/../data/results.sh"

WITHOUT_ROUNDS='(sweep("buffer_copy/throughput"; "", ",method=kernel"; 5e-6; 1500),
    sweep("fill/throughput"; ""; 5e-6; 900))'
STEADY="($WITHOUT_ROUNDS | in_rounds)"
ONE='figure("p/t"; 268435456; ""; 1500)'

# only REGEX FILTER: a filter for the figures whose ids match.
only() {
    echo "if .id | test(\"$1\") then $2 else . end"
}

test_a_change_counts_beyond_the_threshold() {
    versus 1 "$STEADY" "$STEADY | $(only 'copy.*[0-9]$' 'slowed(1.3)')"
    has out 'slower +184 us +239 us +1.30 +204 us +265 us +1.30 +buffer_copy/throughput/size=268435456$'
    has out '^REGRESSED: 14 figures slower'
    lacks out 'fill|kernel'
    exits 0 clgauge compare old.jsonl new.jsonl --threshold 35%
    exits 0 clgauge compare new.jsonl old.jsonl
    has out '^NO REGRESSION SHOWN: 14 figures faster'
    versus 0 "$STEADY" "$STEADY | slowed(1.08)"
    has out '^NO CHANGE SHOWN'
}

test_one_slower_figure() {
    versus 1 "$STEADY" "$STEADY | $(only 'fill.*=64$' 'slowed(2)')"
    has out 'slower .* fill/throughput/size=64$'
    has out '^REGRESSED: 1 figure slower'
    versus 1 "$ONE | in_rounds" "$ONE | in_rounds | slowed(1.25)"
    # One stalled round hides nothing, and shows nothing.
    versus 1 "$ONE | in_rounds([1, 1, 9, 1, 1, 1, 1, 1])" "$ONE | in_rounds | slowed(2)"
    versus 0 "$ONE | in_rounds" "$ONE | in_rounds([1, 1, 9, 1, 1, 1, 1, 1])"
}

test_latency_and_time_each_count() {
    versus 1 "$STEADY" "$STEADY | (.time, .rounds[]).wall_median += 2e-4"
    has out 'slower +5.00 us +5.00 us +1.00 +25.0 us +225 us +9.00 '
    versus 1 "$STEADY" "$STEADY | $(only 'fill.*=4$' '(.time, .rounds[]).median *= 2')"
}

test_times_by_different_clocks_are_not_compared() {
    versus 0 "$STEADY" "$STEADY | .clock = \"wall\" | (.time, .rounds[]) |= (.median = .wall_median)"
}

test_every_figure_five_times_slower() {
    versus 1 "$STEADY" "$STEADY | slowed(5)"
    has out '^REGRESSED: 42 figures slower'
    local apart='.on_several_cores = true | .time += {nearest_cores: 4e-7, furthest_cores: 4e-7}'
    versus 1 "$WITHOUT_ROUNDS | $apart" "$WITHOUT_ROUNDS | slowed(5) | $apart"
    versus 1 "$WITHOUT_ROUNDS" "$STEADY | slowed(5)"
}

test_without_rounds_a_lesser_change_is_inconclusive() {
    versus 0 "$WITHOUT_ROUNDS" "$WITHOUT_ROUNDS | slowed(1.05)"
    versus 3 "$WITHOUT_ROUNDS" "$WITHOUT_ROUNDS | $(only '=67108864' 'slowed(2)')"
    has out 'unclear .* fill/throughput/size=67108864$'
    has out '3 figures may be slower, but a run has too few rounds'
    versus 3 "$ONE | in_rounds([1, 1, 1])" "$ONE | in_rounds([2, 2, 2])"
}

test_rounds_that_could_hide_a_doubling_are_inconclusive() {
    local wild='in_rounds([1, 30, 2, 100, 1, 9, 3, 50])'
    versus 3 "$WITHOUT_ROUNDS | $wild" "$WITHOUT_ROUNDS | $wild"
    has out '42 figures could have doubled unseen'
    has out '^INCONCLUSIVE'
    # One such figure among many is listed, and is a doubt only if it does look doubled.
    local mostly_steady
    mostly_steady="$WITHOUT_ROUNDS | if .id == \"fill/throughput/size=4\" then $wild else in_rounds end"
    versus 0 "$mostly_steady" "$mostly_steady"
    has out 'unclear .* fill/throughput/size=4$'
    versus 3 "$mostly_steady" "$mostly_steady | $(only 'fill.*=4$' 'slowed(2)')"
}

test_on_an_unsteady_machine_a_regression_must_stand_out() {
    local spell="$WITHOUT_ROUNDS | if .id | test(\"fill\") then in_rounds([1, 3, 1, 4, 1.1, 3, 2, 2])
        else in_rounds end"
    versus 3 "$STEADY" "$spell | $(only 'copy.*=64$' 'slowed(1.5)')"
    has out 'unclear .* buffer_copy/throughput/size=64$'
    versus 1 "$STEADY" "$spell | $(only 'copy.*=64$' 'slowed(3)')"
    versus 1 "$STEADY" "$spell | $(only copy 'slowed(1.5)')"
}

test_a_busy_machine_is_inconclusive() {
    versus 3 "$STEADY" "$STEADY | slowed(2) | .interference = 0.5"
    has out 'the machine was busy: other processes took 50%'
    exits 3 clgauge compare new.jsonl old.jsonl
    versus 1 "$STEADY" "$STEADY | slowed(2) | .interference = 0.02"
    versus 1 "pass(\"p/a\"), $STEADY" "fail(\"p/a\"; \"bad\"), ($STEADY | .interference = 0.5)"
}

test_other_processes_on_the_cores_are_measured() {
    [ -r /proc/self/schedstat ] || skip 'the kernel keeps no account of waiting threads'
    local core spinner
    core=$(taskset -pc $$ | grep -o '[0-9]*$')
    taskset -c "$core" timeout 60 sh -c 'while :; do :; done' &
    spinner=$!
    exits 0 taskset -c "$core" clgauge run --case buffer_copy/throughput/size=4194304 -o r.jsonl
    kill $spinner
    exits 3 clgauge compare r.jsonl r.jsonl
    has out 'the machine was busy'
}

test_two_drivers_stand_side_by_side() {
    results old.jsonl "$STEADY"
    results new.jsonl "$STEADY | $(only kernel 'slowed(0.25)')" \
        'devices: [{label: "gpu", name: "Model X", platform: "Other", driver_version: "7"}]'
    exits 0 clgauge compare old.jsonl new.jsonl
    equal "$(grep -c ' 1.00 .*/throughput/' out) $(grep -c 'faster .* 0.250 .*kernel' out)" '28 14'
    exits 0 clgauge compare old.jsonl old.jsonl --all
    equal "$(grep -c '/throughput/' out)" 42
}

# 252 figures. Each round of each is up to 12% slower, one in fifty stalls, and in one round of
# ten the whole machine takes half as long again.
# shellcheck disable=SC2016
NOISY='def chance($n): ($n * 12.9898 + $seed * 78.233 | sin) * 43758.5453 | . - floor;
    finished(run, ([sweep("p\(range(6))/throughput"; ",k=\(range(3))"; 5e-6; 20)] | to_entries[]
        | (.key * 8 + 10) as $n | .value
        | in_rounds([range(8) | (1 + 0.12 * chance($n + .))
            * (if chance(-$n - .) < 0.02 then 3 else 1 end) * if chance(.) < 0.1 then 1.5 else 1 end])))'

test_noise_raises_few_alarms_and_hides_few_regressions() {
    local seed status alarms=0 doubts=0 lone=0 broad=0
    records "$NOISY" --argjson seed 0 >0.jsonl
    for seed in {1..20}; do
        records "$NOISY" --argjson seed "$seed" >"$seed.jsonl"
        jq -c -L "$DATA" "include \"results\"; if .id == \"p0/throughput/size=$((4 ** (seed % 14 + 1))),k=0\"
            then slowed(2) else . end" "$seed.jsonl" >lone.jsonl
        jq -c -L "$DATA" 'include "results"; if .rounds then slowed(1.3) else . end' "$seed.jsonl" >broad.jsonl
        clgauge compare $((seed - 1)).jsonl "$seed.jsonl" >out && status=0 || status=$?
        alarms=$((alarms + (status == 1))) doubts=$((doubts + (status == 3)))
        clgauge compare $((seed - 1)).jsonl lone.jsonl >out || lone=$((lone + ($? == 1)))
        clgauge compare $((seed - 1)).jsonl broad.jsonl >out || broad=$((broad + ($? == 1)))
    done
    ((alarms <= 1 && doubts <= 1 && lone >= 19 && broad >= 19)) ||
        die "$alarms false alarms, $doubts inconclusive, and caught $lone and $broad"
}

run_tests
