#!/bin/bash
# The HTML report, as headless Chromium draws it.
# shellcheck source=tests/data/results.sh
. "$(dirname "$0")/../data/results.sh"

# draw STATUS RESULTS...: leaves the drawn page in ./page, without its scripts.
draw() {
    command -v chromium >/dev/null || skip "chromium is not installed"
    exits "$1" clgauge report "${@:2}" -o r.html
    browse r.html | perl -0777 -pe 's/<script.*?<\/script>//gs' >page
    has page '<body data-drawn="yes">'
}

shown() {
    xmllint --html --xpath "$1" page 2>/dev/null
}

test_the_page_needs_nothing_else() {
    exits 1 clgauge report "$FROZEN" --format html
    has out "default-src 'none'"
    lacks out '(src|href)="|url\(|@import'
    has out '<h1>FAILED</h1>'
}

test_findings() {
    draw 1 "$FROZEN"
    equal "$(shown 'string(//body/*[1]/h1)')" FAILED
    equal "$(shown 'string(//section[1]/@id)')" failures
    equal "$(shown 'count(//*[@id = "failures"]//article)')" 4
    equal "$(shown 'string(//article[1]//*[@class = "command"]/code)')" \
        'clgauge run --case image_copy/region/from=2d,to=3d,width=1'
    equal "$(shown 'count(//figure//rect[@class = "fail"][@x = 6][@width = 1])')" 2
    equal "$(shown 'count(//table[@class = "grid"][.//span = "2d to 3d"]//td[@class = "fail"])')" 2
    equal "$(shown 'count(//*[@id = "advice"]//li[contains(., "src=1 is 25% slower")])')" 1
    equal "$(shown 'count(//*[@class = "chart"]//polygon)')" 1
    lacks page 'NaN[^ ]|Infinity|undefined'
}

test_the_grid_has_cases_in_the_default_format() {
    exits 0 clgauge run --case image_copy/region --case image_copy/region/format=R-FLOAT -o r.jsonl
    draw 0 r.jsonl
    equal "$(shown 'count(//table[@class = "grid"][.//th = "2d to 2d"]//td[@class = "pass"])')" 2
}

test_a_fleet_is_overlaid() {
    fleet >fleet.jsonl
    draw 1 fleet.jsonl
    equal "$(shown 'count(//*[@id = "devices-that-stand-out"]//li)')" 2
    equal "$(shown 'count((//*[@class = "chart"])[1]//polyline)')" 12
    # Each size is four times the last, so a log axis spaces them evenly.
    equal "$(shown 'string(//polyline/@points)' | tr ' ' '\n' |
        awk -F, 'NR > 1 { printf "%.2f\n", $1 - x } { x = $1 }' | sort -u | wc -l)" 1
    lacks page 'NaN|Infinity|undefined'
}

test_hostile_text_stays_text() {
    hostile_results r.jsonl
    draw 1 r.jsonl
    lacks page '<img src=x onerror="'
    equal "$(shown 'count(//img)')" 0
    shown 'string(//article//h3)' >heading
    has heading '=1\+1 </script><img src=x onerror=alert\(1\)> \]\]> &amp;'
}

run_tests
