#!/bin/bash
# JUnit, TAP and CSV, each read by a program that is not ours.
# shellcheck source=tests/data/results.sh
. "$(dirname "$0")/../data/results.sh"

# junit STATUS RESULTS...: writes r.xml and validates it.
junit() {
    exits "$1" clgauge report "${@:2}" -o r.xml
    xmllint --noout --schema "$DATA/junit.xsd" r.xml
}

in_junit() {
    xmllint --xpath "string($1)" r.xml
}

# tap STATUS PROVE_STATUS RESULTS...: leaves what prove says in ./out.
tap() {
    exits "$1" clgauge report "${@:3}" -o r.tap
    exits "$2" prove --norc --exec cat r.tap
    lacks out 'Parse errors'
}

# Prints r.csv as a JSON array of cells for each row, or fails if it breaks RFC 4180.
csv_rows() {
    perl -MJSON::PP -0777 -ne 'my @row;
        while (pos() < length) {
            /\G(?:"((?:[^"]|"")*)"|([^",\n]*))([,\n])/gc or die "bad CSV at byte ", pos;
            my ($cell, $end) = ($1 // $2, $3);
            push @row, $cell =~ s/""/"/gr;
            if ($end eq "\n") { print JSON::PP->new->encode([splice @row]), "\n" }
        }' r.csv
}

test_junit() {
    junit 1 "$FROZEN"
    equal "$(in_junit 'concat(/*/@tests, " ", /*/@failures, " ", /*/@errors)')" '20 2 3'
    equal "$(in_junit 'concat(count(//testcase), " ", count(//failure), " ", count(//error))')" '20 2 3'
    equal "$(in_junit 'count(//testsuite[@tests != count(testcase) or @skipped != count(*/skipped)
        or @failures != count(*/failure) or @errors != count(*/error)])')" 0
    equal "$(in_junit '//*[@classname = "gpu.r8_read"]/skipped/@message')" 'known bug: alpha reads as 0'
    in_junit //failure >failure
    has failure '^replay: clgauge run --case image_copy/pair/'
}

test_tap() {
    tap 1 1 "$FROZEN"
    has out 'Tests: 20 Failed: 5'
    has out 'TODO passed: +7'
    results r.jsonl 'pass("p/t"), item("p/s"; "skip"), item("p/u"; "warn"), (fail("p/v"; "bad") | known("old"))'
    tap 0 0 r.jsonl
    has out 'Tests=4,'
}

test_incomplete_results_are_not_green() {
    results r.jsonl 'pass("p/t")' 'shard: 1, shards: 2'
    junit 3 r.jsonl
    equal "$(in_junit //error/@message)" 'shard 2 of 2 is missing beside r.jsonl'
    tap 3 1 r.jsonl
    results r.jsonl empty
    junit 3 r.jsonl
    tap 3 1 r.jsonl
}

test_a_gap_that_the_caller_names_is_in_the_reports() {
    results r.jsonl 'pass("p/t")'
    junit 3 r.jsonl --incomplete 'node <9> left no results'
    equal "$(in_junit //error/@message)" 'node <9> left no results'
    local format
    for format in text junit tap html; do
        exits 3 clgauge report --incomplete 'no node ran' --format $format
        has out 'no node ran'
    done
    exits 2 clgauge report
}

test_csv() {
    exits 1 clgauge report "$FROZEN" -o r.csv
    csv_rows | jq -sc '.[0] as $keys | .[1:][] | [$keys, .] | transpose | map({(.[0]): .[1]}) | add' >rows
    equal "$(jq -r 'select(.id | endswith(",src=1")) | "\(.gbps) \(.clock) \(.model)"' rows)" \
        '1120 event Model X'
    equal "$(jq -r 'select(.expected == "known_bug") | .reason' rows)" 'alpha reads as 0'
    equal "$(jq -r 'select(.id | endswith("map_read")) | .gbps' rows)" ''
}

test_no_csv_cell_is_a_formula() {
    hostile_results hostile.jsonl
    # shellcheck disable=SC2016
    results r.jsonl '("=A1", "+A1", "-A1", "@A1", " =A1", "\t=A1", "\n=A1", "\r=A1") as $t
        | item($t; "fail") + {variant: ($t | @base64), message: $t}'
    exits 1 clgauge report hostile.jsonl r.jsonl -o r.csv
    is_clean_text r.csv
    csv_rows >rows
    equal "$(jq -sc '[length, (map(length) | unique)]' rows)" '[42,[33]]'
    equal "$(jq '.[] | select(test("\\A(\\s*[-=+@]|[\t\r])"))' rows)" ''
}

test_hostile_text_stays_text() {
    hostile_results r.jsonl
    junit 1 r.jsonl
    equal "$(in_junit 'count(//testcase)')" 33
    in_junit //failure >failure
    has failure '^message: =1\+1 </script><img src=x onerror=alert\(1\)> \]\]> &amp; .*\\x1b\[31m'
    tap 1 1 r.jsonl
    has out 'Tests: 33 Failed: 2'
    exits 1 clgauge report r.jsonl --all -o r.txt
    results empty.jsonl 'pass("p/t")'
    exits 1 clgauge compare empty.jsonl r.jsonl
    local file
    for file in r.xml r.tap r.txt out; do
        is_clean_text $file
    done
}

test_a_driver_with_hostile_names() {
    CLGAUGE_FAULT=hostile_names OPENCL_LAYERS=$BUILD/tests/layers/faults.so \
        exits 0 clgauge run --plugin-path "$BUILD/tests/plugins" --case unruly/nothing -o r.jsonl
    is_clean_text out
    is_clean_text r.jsonl
    local format
    for format in text junit tap csv html; do
        exits 0 clgauge report r.jsonl --format $format
        is_clean_text out
        has out 'x01\\+x7f \\+xff\\+xc0\\+xaf '$'\xc3\xa9'
    done
    junit 0 r.jsonl
    tap 0 0 r.jsonl
    has out 'Tests=1,'
}

test_wrong_calls() {
    exits 2 clgauge report "$FROZEN" --format juint
    has err "unknown format 'juint'.*junit"
    exits 3 clgauge report "$FROZEN" -o /dev/full
    has err 'cannot write /dev/full: No space left'
}

run_tests
