#!/bin/bash
# clgauge compare, on the verdicts of made-up runs and of planted faults.
# shellcheck source=tests/data/results.sh
. "$(dirname "$0")/../data/results.sh"

test_each_kind_of_change_has_its_list() {
    versus 1 'pass("p/a", "p/b", "p/gone"), fail("p/c", "p/d", "p/e"; "old"), item("p/f"; "skip")' \
        'fail("p/a"; "wrong bytes"), item("p/b"; "skip"), pass("p/c"), fail("p/d"; "old"),
         fail("p/e", "p/f", "p/g"; "other")'
    has out '^Newly failing: 1 case'
    has out 'pass -> fail +p: wrong bytes \(1 case\)'
    has out 'replay +clgauge run --case p/a$'
    has out 'pass -> skip'
    has out 'pass -> absent'
    has out '^Fixed: 1 case'
    lacks out p/d
    equal "$(tail -n 1 out)" "REGRESSED: 1 case newly failed; 1 case failed in another way; 2 cases \
no longer checked; 2 cases failed that the old run did not check; 1 case fixed; 1 case only in the \
new run; 6 cases in both"
}

test_what_counts_as_a_regression() {
    versus 0 'fail("p/a"; "old")' 'fail("p/a"; "old")'
    has out '^NO CHANGE SHOWN'
    versus 0 'fail("p/a", "p/b"; "old")' 'pass("p/a"), fail("p/b"; "old")'
    has out '^NO REGRESSION SHOWN: 1 case fixed'
    versus 0 'pass("p/a")' 'fail("p/a"; "race") + {expected: {as: "flake"}}'
    versus 0 'pass("p/a")' 'item("p/a"; "warn")'
    versus 1 'pass("p/a")' 'fail("p/a"; "bad") | known("excused")'
    versus 0 'pass("p/a")' 'pass("p/a"), (fail("p/b"; "bad") | known("excused"))'
    versus 1 'pass("p/a")' 'pass("p/a"), item("p/b"; "crash")'
    has out 'absent -> crash'
    lacks out 'newly failed'
}

test_a_failure_that_changes_is_a_regression() {
    local refusal='fail("p/a"; "refused") | known("listed")'
    versus 1 "$refusal" 'fail("p/a"; "wrong bytes") | known("listed")'
    has out 'fail -> fail +p: wrong bytes'
    has out 'was +refused'
    versus 1 "$refusal" 'item("p/a"; "crash")'
    versus 1 "pass(\"p/b\"), ($refusal)" 'pass("p/b"), item("p/a"; "error")'
    versus 0 'item("p/a"; "crash") + {cause: "SIGSEGV"}' 'item("p/a"; "crash") + {cause: "SIGABRT"}'
}

test_variants_and_seeds_of_one_id_are_told_apart() {
    local other
    for other in '{variant: "queue=out_of_order"}' '{seed: 9}'; do
        versus 1 "pass(\"p/a\"), fail(\"p/a\"; \"bad\") + $other" \
            "fail(\"p/a\"; \"bad\"), pass(\"p/a\") + $other"
        has out '^REGRESSED: 1 case newly failed; 1 case fixed'
    done
    has out 'case +p/a \[seed=9\]'
}

test_lost_coverage_is_a_regression() {
    local lost
    for lost in empty 'item("i/b"; "skip")' 'item("i/b"; "warn") + {commands: 0, checked_bytes: 0}'; do
        versus 1 'pass("p/a", "i/b")' "pass(\"p/a\"), ($lost)"
        has out '^No longer checked: 1 case'
        has out 'case +i/b'
    done
    versus 1 'pass("p/a"), fail("i/b"; "bad")' 'pass("p/a"), item("i/b"; "skip")'
    lacks out '[Ff]ixed'
    versus 0 'pass("p/a"), item("i/b"; "skip")' 'pass("p/a")'
}

test_a_driver_that_drops_images_has_regressed() {
    local run=(clgauge run quick --filter '!*throughput*' --shard 1/8 --shrink 0)
    exits 0 "${run[@]}" -o old.jsonl
    CLGAUGE_MODEST=no_images OPENCL_LAYERS=$BUILD/tests/layers/modest.so \
        exits 0 "${run[@]}" -o new.jsonl
    exits 1 clgauge compare old.jsonl new.jsonl
    has out '^No longer checked'
    has out 'pass -> (absent|skip) +image_copy'
}

test_a_device_that_is_gone_has_regressed() {
    local two='devices: [{label: "gpu", name: "X"}, {label: "other", name: "Y"}]'
    results old.jsonl 'pass("p/a"), pass("p/a") + {device: "other"}' "$two"
    results new.jsonl 'pass("p/a")'
    exits 1 clgauge compare old.jsonl new.jsonl
    has out 'pass -> absent +p \(1 case on other\)'
}

test_a_new_run_that_left_cases_out_is_inconclusive() {
    local shard
    for shard in 1 2 3; do
        results $shard.jsonl "pass(\"p/$shard\")" "shard: $shard, shards: 3"
    done
    cat [123].jsonl >all.jsonl
    cat [12].jsonl >two.jsonl
    exits 0 clgauge compare all.jsonl all.jsonl
    exits 0 clgauge compare 1.jsonl 1.jsonl
    exits 3 clgauge compare all.jsonl two.jsonl
    has out 'shard 3 of 3 is missing'
    has out '^INCONCLUSIVE: 1 case missing from the new run'
    exits 3 clgauge compare two.jsonl two.jsonl
    exits 3 clgauge compare all.jsonl 1.jsonl
    results filtered.jsonl 'pass("p/1")' 'fingerprint: "f2"'
    exits 3 clgauge compare all.jsonl filtered.jsonl
    has out 'another config or shard'
}

test_too_little_to_compare() {
    versus 3 'item("p/a"; "skip")' 'pass("p/b")'
    has out 'the files have no case in common'
    versus 3 'item("p/a"; "skip")' 'item("p/a"; "skip")'
    has out 'the new run checked nothing'
    versus 0 'pass("p/a", "p/b")' 'pass("p/a", "p/b")'
    head -n 2 old.jsonl >cut.jsonl
    exits 3 clgauge compare old.jsonl cut.jsonl
    has out 'cut.jsonl is unfinished'
    exits 3 clgauge compare cut.jsonl old.jsonl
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

test_a_wrong_threshold() {
    exits 2 clgauge compare "$FROZEN" "$FROZEN" --threshold 0.1
    has err 'ambiguous: write 10% or 0.1%'
    exits 2 clgauge compare "$FROZEN" "$FROZEN" --threshold nan
}

run_tests
