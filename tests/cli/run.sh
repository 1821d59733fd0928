#!/bin/bash
# Running cases: isolation, exit statuses, expectations, shards, workers and memory.
# shellcheck source=tests/plugins/unruly.sh
. "$(dirname "$0")/../plugins/unruly.sh"

test_every_case_runs_once() {
    job nothing 'n = 1..5000'
    job act 'n = 1..12' 'nap = 0, 20'
    run 0 -j 3
    each_case_once
    equal "$(jq -r .type r.jsonl | uniq | xargs)" "run case summary"
    equal "$(record run .planned)" 5024
    eventually no_process_is_left
}

test_jobs_that_differ_only_in_how_they_run_all_run() {
    local how
    for how in '' 'timeout = 9s' 'queue = profiling, out_of_order' 'verify = host' 'seed = 2'; do
        job nothing 'n = 1, 2' "$how"
    done
    run 0
    mv r.jsonl whole
    head -n 4 whole >r.jsonl
    run 0 --resume
    equal "$(tally)" '8 pass'
    exits 0 clgauge report r.jsonl --format tap
    equal "$(sed -n 's/^ok .*n=1\(.*\) on .*/[\1]/p' out | LC_ALL=C sort | xargs)" \
        '[ (queue=profiling+out_of_order)] [ (seed=2)] [ (verify=host)] []'
}

test_a_lost_worker_costs_one_case() {
    job act 'n = 1..300' 'deed = crash, exit, abandon' 'from = 200' 'to = 200'
    job act 'n = 1..300' 'deed = spawn' 'from = 200' 'to = 200' 'timeout = 500ms'
    run 1 --shrink 0
    each_case_once
    equal "$(tally)" "2 crash 1 fail 1196 pass 1 timeout"
    equal "$(cases r.jsonl 'select(.status != "pass") | .id' | grep -c n=200,)" 4
    equal "$(cases r.jsonl 'select(.status == "crash").cause' | LC_ALL=C sort | xargs)" \
        "SIGSEGV exit status 0"
    equal "$(cases r.jsonl 'select(.cause == "SIGSEGV") | .output == "last words of " + .id')" true
    eventually no_process_is_left
}

test_output_stays_with_its_case_and_is_bounded() {
    job act 'n = 1..50' 'deed = print, flood' 'from = 20' 'to = 21'
    run 0
    equal "$(cases r.jsonl 'select(.output) | .id' | wc -l)" 4
    equal "$(cases r.jsonl 'select(.output and (.id | test("print"))) |
        .output == "out \(.id)\nerr \\x1b[31m\\xff\n"' | xargs)" "true true"
    [ "$(cases r.jsonl '.output | length' | sort -n | tail -n 1)" -lt 17000 ]
    lacks out 'out unruly'
}

test_exit_statuses() {
    local deed
    for deed in warn:0 skip:3 error:1 fail:1; do
        exits "${deed#*:}" clgauge run --case "unruly/act/deed=${deed%:*}" --plugin-path "$UNRULY"
    done
    job act
    run 3 -o no/such/folder.jsonl
    has err 'cannot write no/such'
    run 3 --filter 'unruly/act/n=1' --shard 1/1000
    has out '^NOTHING CHECKED'
    has err 'no case is selected in this shard'
    cp r.jsonl before
    run 3
    cmp r.jsonl before
}

test_a_wrong_config_loads_no_driver() {
    job act 'm = 1'
    run 2 --icd "$UNRULY/loading/unloadable.so"
    has err 'job.ini:4'
    [ ! -e r.jsonl ]
}

test_expectations() {
    job act 'n = 1..3' 'deed = fail' 'to = 1'
    job act 'deed = hang'
    printf '%s\n' '[bug known]' 'id = unruly/act/n=[12],*' 'status = fail' 'reason = known' \
        '[never hangs]' 'id = *deed=hang' 'reason = it hangs' >known.expect
    run 0 --expect known.expect --fail-fast
    equal "$(tally)" "1 fail 2 pass 1 skip"
    equal "$(cases r.jsonl 'select(.expected) | .id' | wc -l)" 2
    equal "$(record triage .id)" ""
    rm r.jsonl
    run 1 --expect known.expect --expect none --filter '*deed=fail*' --shrink 0
}

test_a_never_entry_finds_its_case_however_it_is_spelled() {
    local id
    job act 'n = 4096' 'deed = fail'
    job nothing
    for id in unruly/act/deed=fail,n=4KiB unruly/act; do
        printf '%s\n' '[never x]' "id = $id" 'id = absent_plugin/test' 'reason = x' >x.expect
        rm -f r.jsonl
        run 0 --expect x.expect
        equal "$(cases r.jsonl 'select(.status == "skip").id')" unruly/act/n=4096,deed=fail
    done
    for id in 'unrully/*' unruly/acts unruly/act/m=1 '*n=4k*'; do
        printf '%s\n' '[never x]' "id = $id" 'reason = x' >x.expect
        run 2 --expect x.expect
        has err 'x.expect:[12]: '
    done
}

test_a_written_baseline_covers_known_failures_alone() {
    job act 'n = 1..6' 'deed = fail, crash' 'from = 4' 'to = 4'
    job act 'deed = flaky'
    run 1
    exits 0 clgauge expect r.jsonl -o known.expect
    exits 2 clgauge expect r.jsonl -o known.expect
    has err 'known.expect exists'
    rm r.jsonl
    run 0 --expect known.expect
    has out '^NO NEW FAILURES'
    rm r.jsonl
    run 1 --expect known.expect --set to=5 --shrink 0
}

# first_ini_example PAGE
first_ini_example() {
    # shellcheck disable=SC2016 # the backquotes are Markdown
    sed -n '/^```ini$/,/^```$/ { /^```$/q; /^```/!p }' "$SOURCE/docs/$1"
}

test_the_manuals_examples_are_valid() {
    first_ini_example config.md >example.ini
    first_ini_example expectations.md >example.expect
    exits 0 clgauge list example.ini --expect example.expect
    equal "$(wc -l <out)" $(((64 + 19) * 3))
    has example.expect '^\[never '
}

test_an_unexpected_pass_is_reported() {
    job act
    printf '%s\n' '[bug old]' 'id = unruly/act/n=2' 'reason = mended since' >known.expect
    run 0 --expect known.expect
    has out '[Uu]nexpected pass'
    has out 'mended since'
}

test_shards_are_disjoint_and_merge() {
    local shard
    job nothing 'n = 1..300'
    for shard in 1 2 3; do
        run 0 --shard $shard/3 -j $shard -o $shard.jsonl
    done
    cat 1.jsonl 2.jsonl 3.jsonl >r.jsonl
    each_case_once
    exits 0 clgauge report 1.jsonl 2.jsonl 3.jsonl
    exits 3 clgauge report 1.jsonl 3.jsonl
    has out 'shard 2 of 3 is missing'
}

test_closed_streams_do_not_harm_the_results() {
    local status=0
    job act 'deed = fail' 'n = 1..3'
    "${RUN[@]}" --plugin-path "$UNRULY/loading" <&- >&- 2>&- || status=$?
    equal "$status $(tally)" "1 3 fail"
}

test_a_million_cases_fit_in_200_mb() {
    [ -z "${CLGAUGE_TEST_SANITIZED-}" ] || skip "sanitizers change the use of memory"
    exits 0 bash "$SOURCE/tests/bench/overhead.sh" 1000000
    equal "$(awk '$1 == 1000000 { print ($4 > 0 && $4 < 200) }' out)" 1
}

test_fail_fast() {
    job act 'n = 1..1000' 'deed = fail' 'from = 500'
    run 1 --fail-fast -j 1
    equal "$(tally)" "1 fail 499 pass"
    run 1 --fail-fast -j 1 --resume
    equal "$(tally)" "1 fail 499 pass"
}

test_workers_and_benchmarks() {
    job alone 'n = 1..3'
    job observe 'n = 1..40' 'nap = 30' 'j = 3'
    job observe 'n = 101..104' 'j = 1'
    run 0 --memory 300MiB
    equal "$(metric workers alone) $(metric budget alone)" "1 $((300 << 20))"
    equal "$(metric workers nap=30) $(metric budget nap=30)" "3 $((100 << 20))"
    equal "$(metric workers observe/n=101) $(metric budget observe/n=101)" "1 $((300 << 20))"
}

test_a_large_case_gets_the_whole_budget() {
    job observe 'bytes = 1, 200000000, 400000000'
    run 3 --memory 300MiB -j 8
    each_case_once
    equal "$(tally)" "2 pass 1 skip"
    equal "$(metric workers bytes=2)" 1
}

test_results_may_go_nowhere_but_not_to_a_pipe() {
    exits 0 clgauge run --case buffer_copy/range -o /dev/null
    has out '^PASSED'
    mkfifo pipe
    exits 3 clgauge run --case buffer_copy/range -o pipe
    has err 'not a pipe'
    exits 3 clgauge run --case buffer_copy/range -o .
    has err 'Is a directory'
}

test_a_filter_that_matches_nothing_gets_the_nearest_name() {
    exits 2 clgauge run --filter image2d_array/small --filter imgae_copy
    has err "only narrows the suite quick.*did you mean 'image_copy'"
}

test_an_id_in_place_of_a_suite_gets_a_hint() {
    exits 2 clgauge run buffer_copy/range/size=4
    has err 'write --case before'
}

run_tests
