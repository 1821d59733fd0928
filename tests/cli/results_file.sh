#!/bin/bash
# Reading results files, and merging shards and hosts.
# shellcheck source=tests/data/results.sh
. "$(dirname "$0")/../data/results.sh"

test_format_1_opens_whole() {
    equal "$(sha256sum <"$FROZEN" | cut -c -16)" 6f8fe7fcadae6889
    exits 1 clgauge report "$FROZEN" --all
    has out '^clgauge: frozen.ini, seed 7, on node1, 2027-01-31T12:00:00Z, 1.50 s'
    has out '^cpu: Model Y \(Acme 2.0\)'
    has out '^FAILED: of 20 cases, 5 failed .* 2 failed as expected .* 11 passed, 1 warned, 1 skipped'
    has out 'src=1 +256 MiB +1120 +1.0% +240 us +232 us +264 us event +75%'
    has out 'op=read +256 MiB +12.0 ~ .* wall'
    has out 'op=map_read +256 MiB zero-copy'
    has out 'queued 1.00 us, submitted 2.00 us, running 4.00 us'
    has out 'retries 2.50 a copy'
    has out 'minimal +image_copy/region/from=2d,to=3d,width=1'
    lacks out 'Incomplete|Note'
    local text
    while read -r text; do
        grep -qF -- "$text" out || die "'$text' was lost"
    done < <(cases "$FROZEN" '.cause, .rule, .narrow_id, .output, .expected.reason | values')
    exits 1 clgauge report "$FROZEN" --format csv
    diff <(tail -n +2 out | cut -d '"' -f 2) <(cases "$FROZEN" .id)
}

# refused SED_SCRIPT MESSAGE: the frozen file, so edited, gives this message and no report.
refused() {
    sed "$1" "$FROZEN" >bad.jsonl
    exits 2 clgauge report bad.jsonl -o report.xml
    has err "^clgauge: bad.jsonl:$2"
    [ ! -e report.xml ] || die "a report was written"
    exits 2 clgauge compare "$FROZEN" bad.jsonl
    has err "^clgauge: bad.jsonl:$2"
}

test_a_damaged_file_is_refused_with_its_line() {
    refused '5s/.\{20\}$//' '5: damaged record: not JSON'
    refused '3s/pass/passed/' '3: damaged record: "status" is not one of'
    refused '3s/"id"/"di"/' '3: damaged record: "id" is missing'
    refused '4s/bytes outside/\xff/' '4: damaged record: not JSON'
    refused '2s/.*/\x00\x00\x00/' '2: damaged record'
    refused '14s/"median":[^,]*/"median":-1/' '14: damaged record: bad timing'
    refused '1s/"shard":1/"shard":2/' '1: "shard" is not from 1'
    refused '2h;$ G' '25: damaged file: a record follows the summary'
}

test_foreign_and_newer_files_are_refused() {
    refused '1s/"format":1/"format":2/' '1: format 2 is from a newer clgauge'
    refused '1d' '1: not a clgauge results file'
    refused 's/.*/<testsuites>/' '1: not a clgauge results file'
    refused 'd' '1: holds no results'
    exits 2 clgauge report "$BUILD/clgauge"
    has err ':1: not a clgauge results file'
    exits 2 clgauge report /dev/zero
    has err ':1: the line is longer than 4 MiB'
    exits 2 clgauge report . missing.jsonl
    has err 'cannot read \.: Is a directory'
}

test_gzipped_results_and_standard_input_are_read() {
    local command
    gzip <"$FROZEN" >r.gz
    for command in 'report --format tap' expect "compare $FROZEN"; do
        read -ra command <<<"$command"
        clgauge "${command[@]}" "$FROZEN" >plain || [ $? = 1 ]
        clgauge "${command[@]}" r.gz >gzipped || [ $? = 1 ]
        clgauge "${command[@]}" - <r.gz >piped || [ $? = 1 ]
        has plain .
        equal "$(wc -l <gzipped) $(tail -n 1 gzipped)" "$(wc -l <plain) $(tail -n 1 plain)"
        equal "$(wc -l <piped) $(tail -n 1 piped)" "$(wc -l <plain) $(tail -n 1 plain)"
    done
    exits 1 clgauge report - <"$FROZEN"
    has out '^Results: standard input'
    exits 2 clgauge report "$FROZEN" -o r.gz
    has err 'never overwritten'
    head -c -3 r.gz >cut.gz
    exits 2 clgauge report cut.gz
    has err 'cut.gz: its compressed data are damaged or cut off'
}

test_results_in_another_shape_get_the_cause() {
    exits 2 clgauge report <(jq . "$FROZEN")
    has err 'pretty-printed.*jq -c'
    exits 2 clgauge expect <(jq -sc . "$FROZEN")
    has err 'a JSON array'
    exits 2 clgauge report <(iconv -t UTF-16 "$FROZEN")
    has err 'is UTF-16'
}

# long_list MIB
long_list() {
    printf '[%s0]' "$(head -c $(($1 << 19)) /dev/zero | tr '\0' , | sed 's/,/0,/g')"
}

test_a_long_line_is_refused_unless_it_is_an_old_config() {
    local run='{"type":"run","format":1' list
    list=$(long_list 5)
    results r.jsonl 'pass("p/t")'
    echo "$run,\"config\":{\"jobs\":$list},\"defaults\":{}}" >old.jsonl
    sed 1d r.jsonl >>old.jsonl
    exits 0 clgauge report old.jsonl
    echo "$run,\"later\":$list}" >>r.jsonl
    exits 2 clgauge report r.jsonl
    has err 'r.jsonl:4: the line is longer than 4 MiB'
}

test_what_later_releases_and_editors_add_is_passed_over() {
    exits 1 clgauge report "$FROZEN" --format tap -o plain.tap
    sed -e 's/}$/,"later":[1]}\r/' -e '1s/^/\xef\xbb\xbf/' -e '3a{"type":"later"}\n' "$FROZEN" >r.jsonl
    exits 1 clgauge report r.jsonl --format tap
    cmp out plain.tap
}

test_results_are_never_overwritten() {
    cp "$FROZEN" r.jsonl
    exits 2 clgauge report "$FROZEN" -o r.jsonl
    cmp "$FROZEN" r.jsonl
}

make_shards() {
    local k
    for k in 1 2 3; do
        results "$k.jsonl" "pass(\"p/t/n=$k\", \"p/t/n=1$k\")" \
            "shard: $k, shards: 3, planned: 2, host: \"node$k\""
    done
}

test_shards_merge_into_one_run() {
    make_shards
    exits 0 clgauge report 3.jsonl 1.jsonl 2.jsonl
    has out '3 shards, on 3 hosts'
    has out '^  p +6 +0 '
    exits 0 clgauge report <(cat ./?.jsonl)
    has out '^PASSED: of 6 cases'
}

test_a_missing_or_doubled_shard() {
    make_shards
    exits 3 clgauge report 1.jsonl 3.jsonl
    has out 'shard 2 of 3 is missing'
    has out '^INCOMPLETE: of 4 cases'
    exits 3 clgauge report 1.jsonl -o report.html
    has err 'shards 2..3 of 3 are missing'
    cp 2.jsonl again.jsonl
    exits 3 clgauge report ./?.jsonl again.jsonl
    has out 'shard 2 of 3 is doubled: ./2.jsonl is counted, and again.jsonl is not'
    has out 'of 6 cases'
}

test_an_unfinished_shard() {
    make_shards
    head -n 3 2.jsonl | head -c -30 >torn.jsonl
    exits 3 clgauge report 1.jsonl torn.jsonl 3.jsonl
    has out 'torn.jsonl is unfinished, with 1 of 2 cases'
    sed s/complete/interrupted/ 2.jsonl >stopped.jsonl
    exits 3 clgauge report 1.jsonl stopped.jsonl 3.jsonl
    has out 'stopped.jsonl is unfinished.* it was interrupted'
    exits 2 clgauge report <(cat ./?.jsonl && head -c 30 1.jsonl)
    has err 'damaged record'
    sed 2d 2.jsonl >short.jsonl
    exits 3 clgauge report 1.jsonl short.jsonl 3.jsonl
    has out 'short.jsonl holds 1 case, but its summary counts 2'
}

# incomplete SED_SCRIPT MESSAGE
incomplete() {
    sed "$1" r.jsonl >edited.jsonl
    exits 3 clgauge report edited.jsonl
    has out "$2"
    has out '^INCOMPLETE: of [23] cases'
}

# shellcheck disable=SC2016 # $ is sed's last line
test_cases_that_do_not_add_up() {
    results r.jsonl 'pass("p/t/n=1"), pass("p/t/n=2"), pass("p/t/n=2") + {seed: 8}' 'planned: 3'
    exits 0 clgauge report r.jsonl
    incomplete 2,3p 'holds 2 doubled cases, such as p/t/n=1'
    incomplete '2p; 3d' 'holds 1 doubled case'
    incomplete '2d; $s/"pass":3/"pass":2/' 'holds 2 cases, but its run planned 3'
    incomplete '$s/"pass":3/"pass":2/' 'holds 3 cases, but its summary counts 2'
    incomplete '$s/"pass":3/"pass":2,"fail":1/' 'not those that its summary counts'
    sed '2{p; s/"pass"/"fail"/}' r.jsonl >edited.jsonl
    exits 1 clgauge report edited.jsonl
}

test_a_host_that_checked_nothing_is_a_gap() {
    results a.jsonl 'pass("p/t")'
    results b.jsonl 'item("p/t"; "skip")' 'host: "node2"'
    exits 3 clgauge report a.jsonl b.jsonl
    has out 'nothing was checked on node2:gpu'
}

test_a_shard_of_another_run() {
    make_shards
    sed 's/"f1"/"f2"/' 2.jsonl >other.jsonl
    exits 3 clgauge report 1.jsonl other.jsonl 3.jsonl
    has out 'other.jsonl is from another config than 1.jsonl'
    has out 'shard 2 of 3 is missing'
    sed 's/"seed":7/"seed":8/' 2.jsonl >other.jsonl
    exits 3 clgauge report 1.jsonl other.jsonl 3.jsonl
    has out 'other.jsonl has another seed'
    sed 's/"1.0"/"1.1"/' 2.jsonl >other.jsonl
    exits 0 clgauge report 1.jsonl other.jsonl 3.jsonl
    has out 'different devices or drivers: .*Acme 1.0.* on node1, .*Acme 1.1.* on node2'
}

test_a_run_that_checked_nothing_is_no_success() {
    results r.jsonl 'item("p/t"; "skip")'
    exits 3 clgauge report r.jsonl
    has out '^NOTHING CHECKED'
}

test_runs_on_one_host_are_named_by_their_files() {
    results a.jsonl 'pass("p/t")'
    results b.jsonl 'pass("p/t")'
    exits 0 clgauge report a.jsonl b.jsonl
    has out '^node1:gpu \(a.jsonl\): Model X'
    has out '^node1:gpu \(b.jsonl\): Model X'
}

test_busy_machines_do_not_stand_out() {
    # shellcheck disable=SC2016
    records '(1, 1.01, 1.3) as $factor | finished(run({host: "node\($factor)"}),
        (sweep("p/t"; ""; 5e-6; 20) | slowed($factor) | .time.minimum *= 0.8))' >r.jsonl
    exits 0 clgauge report r.jsonl
    lacks out 'stands? out'
}

test_the_odd_ones_out_of_a_fleet() {
    fleet >fleet.jsonl
    exits 1 clgauge report fleet.jsonl
    sed -n '/^Devices that stand out/,$ p' out >odd
    has odd 'node5:gpu is 7.% slower than the usual Model X .* host_transfer/throughput from 1 MiB up'
    has odd 'node9:gpu fails where 11 of 12 Model X do not: fill: wrong bytes'
    equal "$(grep -c '^  - ' odd)" 2
    has out '^FAILED: .*; 2 devices stand out'
    has out '^  node1:gpu +29 '
}

run_tests
