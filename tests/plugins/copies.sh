#!/bin/bash
# The copy plugins: what they notice, and what they say about it.
# shellcheck source=tests/plugins/planted.sh
. "$(dirname "$0")/planted.sh"

ONE_OF_EACH=(--case buffer_copy/range --case image_copy/square --case image2d_array/small)

# mipmapped FAULT COMMAND...
mipmapped() {
    CLGAUGE_MIPMAP_FAULT=$1 OPENCL_LAYERS=$BUILD/tests/layers/mipmap.so "${@:2}"
}

tally() {
    cases "$1" "$2" | sort | uniq -c | xargs -d '\n' | tr -s ' '
}

test_quick_shows_known_bugs_and_exits_0() {
    [[ $(clgauge devices) =~ driver\ (3\.1|5\.0|6\.0|7\.1) ]] || skip "pocl.expect lacks this version"
    exits 0 clgauge run --time-cap 1ms -o r.jsonl
    has out 'Known bugs'
    has out 'fourth component'
    equal "$(cases r.jsonl 'select(.gbps).id | split("/")[0]' | sort -u | xargs)" \
        'buffer_copy image2d_array image_copy r8_read'
}

test_each_plugin_notices_blunt_faults() {
    local fault status all=("${ONE_OF_EACH[@]}" --case r8_read/read --shrink 0)
    exits 0 clgauge run "${all[@]}"
    for fault in corrupt:fail crash:crash exit:crash hang:timeout; do
        status=${fault#*:} fault=${fault%:*}
        [ "$fault" != hang ] || all+=(--timeout 1s)
        with "$fault" exits 1 clgauge run "${all[@]}" -o "$fault.jsonl"
        equal "$(tally "$fault.jsonl" .status)" " 4 $status"
    done
}

test_a_copy_that_does_nothing_is_told_from_one_that_harms_its_source() {
    with noop exits 1 clgauge run "${ONE_OF_EACH[@]}" --shrink 0 -o noop.jsonl
    equal "$(tally noop.jsonl '.message | endswith("what it held before")')" ' 3 true'
    with source_damage exits 1 clgauge run --case buffer_copy/range --case image_copy/region
    has out 'clEnqueueCopyBuffer: bytes changed in its source'
    has out 'clEnqueueCopyImage: bytes changed in its source'
}

test_a_message_says_where_wrong_bytes_came_from() {
    with line_to_volume_row exits 1 clgauge run --shrink 0 -o moved.jsonl \
        --case image_copy/region/from=1d,to=3d,dst_y=1,dst_z=2,dst_height=4,dst_depth=4
    has moved.jsonl 'wrong bytes: 7[0-9] inside the region, 7[0-9] outside'
    with rect_default_row exits 1 clgauge run --shrink 0 -o rows.jsonl \
        --case buffer_copy/rect/width=16,height=4,depth=2,dst_slice_pitch=96
    has rows.jsonl 'row 0 holds source row 2, not 0'
    equal "$(cases rows.jsonl '.picture | test("X")')" true
}

test_one_bug_in_every_format_is_one_entry() {
    printf '[job all]\nplugin = image2d_array\ntest = small\nformat = all\n' >all.ini
    with to_array_layer exits 1 clgauge run all.ini -o r.jsonl
    equal "$(grep -c '^  fail ' out)" 1
    equal "$(jq -r 'select(.type == "triage") | .minimal_id' r.jsonl | cut -d, -f1-2)" \
        image2d_array/region/width=1,height=1
}

test_the_stock_suite_finds_pocls_published_bugs() {
    [[ $(clgauge devices) == *'driver 3.1'* ]] || skip "these are the bugs of PoCL 3.1"
    exits 1 clgauge run conformance --shrink 0 -o r.jsonl --filter 'fill/colour/*' \
        --filter 'fill/random_image/type=1d_buffer,*' --filter 'r8_read/read/*R-UNSIGNED_INT8*' \
        --filter 'image_copy/random/from=1d_buffer,to=1d_buffer,format=R-*' \
        --filter 'buffer_copy/random_rect/same=object,traits=plain,*'
    cases r.jsonl '"\(.id) \(.cause)"' >found
    has found 'R-UNSIGNED_INT8.*wrong fourth component'
    has found 'UNORM_INT8,colours=between.*not stored as a kernel would write it'
    has found '^fill.*1d_buffer.* SIGSEGV'
    has found 'clEnqueueCopyImage returned CL_INVALID_MEM_OBJECT'
    has found 'clEnqueueCopyBufferRect returned CL_MEM_COPY_OVERLAP'
}

test_mipmaps_pass_on_the_layer_and_its_faults_fail() {
    local fault run=(clgauge run conformance --shrink 0 --filter 'image*mipmaps=yes*')
    exits 3 "${run[@]}"
    has out 'lacks cl_khr_mipmap_image'
    mipmapped '' exits 0 "${run[@]}" -o r.jsonl
    [ "$(cases r.jsonl .status | grep -c pass)" -ge 80 ] || die "too few passed: $(cat out)"
    for fault in wrong_level spill; do
        mipmapped $fault exits 1 "${run[@]}"
        has out '^  fail image_copy'
        has out '^  fail image2d_array'
    done
}

test_a_verdict_is_the_same_alone_as_in_a_batch() {
    local id status run=(clgauge run --shrink 0 --verify device)
    with image_bottom_edge exits 1 "${run[@]}" conformance -o batch.jsonl \
        --filter 'image_copy/random/from=2d,to=3d,format=R-*,traits=*'
    cases batch.jsonl '"\(.id) \(.status)"' >verdicts
    has verdicts ' pass$'
    while read -r id status; do
        rm -f alone.jsonl
        with image_bottom_edge "${run[@]}" --case "$id" -o alone.jsonl >out 2>err || true
        equal "$id $(cases alone.jsonl .status)" "$id $status"
    done < <(awk 'seen[$2]++ < 3' verdicts)
}

test_the_host_checks_when_kernels_cannot_be_trusted() {
    with no_compiler exits 0 clgauge run "${ONE_OF_EACH[@]}" --verify device -o r.jsonl
    equal "$(tally r.jsonl '.checked_bytes > 0')" ' 3 true'
    # This fault also spoils what the checking kernels write.
    with corrupt exits 1 clgauge run "${ONE_OF_EACH[@]}" --verify device --shrink 0 -o bad.jsonl
    equal "$(tally bad.jsonl '.cause | endswith("wrong bytes inside the region")')" ' 3 true'
}

test_what_cannot_run_is_a_skip_that_says_why() {
    exits 3 clgauge run --memory 8MiB --case buffer_copy/range/size=64MiB \
        --case image_copy/region/width=1Gi --case buffer_copy/range/size=8,dst=4,same=object \
        --case buffer_copy/rect/src_y=4Gi,src_z=4Gi,src_row_pitch=1TiB -o r.jsonl
    equal "$(tally r.jsonl .status)" ' 4 skip'
    has r.jsonl 'the budget is 8 MiB'
    has r.jsonl 'the device allows'
    has r.jsonl 'the source and the destination overlap'
}

test_reading_back_often_takes_no_more_memory() {
    local many=buffer_copy/random/sizes=large,limit=1MiB,traits=random,copies=100
    exits 0 clgauge run --memory 48MiB -o r.jsonl --case=$many,draw={1..6}
    equal "$(tally r.jsonl .status)" ' 6 pass'
}

test_oclgrind_sees_no_misuse_of_the_api() {
    local icd=/usr/lib/oclgrind/liboclgrind-rt-icd.so
    [ -e $icd ] || skip "Oclgrind is not installed"
    OCLGRIND_CHECK_API=1 exits 0 clgauge run --icd $icd "${ONE_OF_EACH[@]}" -o r.jsonl \
        --case buffer_copy/random/traits=random --case buffer_copy/random_rect \
        --case image_copy/random/from=buffer,to=3d --case r8_read/read/width=9,height=7
    equal "$(tally r.jsonl '.status + (.output // "")')" ' 7 pass'
    # Its complaints do reach that field.
    OCLGRIND_CHECK_API=1 exits 0 clgauge run --icd $icd -o misuse.jsonl \
        --case buffer_copy/illegal/rule=past_end
    cases misuse.jsonl .output >complaints
    has complaints CL_INVALID_VALUE
}

run_tests
