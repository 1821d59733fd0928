#!/bin/bash
# Plugins of this and other versions of the ABI. tests/cli/finding.sh has those that dlopen does
# not survive.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# variants NAME...
variants() {
    local name
    for name; do install -D "$BUILD/tests/abi/variants/variant.so" "more/$name.so"; done
}

# run_plugins STATUS FOLDER NAMES [OPTION...]
run_plugins() {
    printf '[job all]\nplugin = %s\n' "$3" >job.ini
    exits "$1" clgauge run job.ini --plugin-path "$2" -o r.jsonl "${@:4}"
    cases r.jsonl '"\(.id) \(.status) \([.metrics[]? | "\(.name)=\(.value + 0)"] | join(" "))" +
        (.cause // "")' >verdicts
}

test_a_plugin_built_for_1_0_gets_every_service() {
    run_plugins 1 "$BUILD/tests/abi" frozen -j 1 --shrink 0 --time-cap 10ms --memory 512MiB
    diff - <(sed 's/ $//' verdicts | sort) <<'END'
frozen/narrowing fail wrong on purpose
frozen/needs_extension skip no cl_khr_byte
frozen/needs_met pass user_sync=0
frozen/needs_version skip no OpenCL 9.9
frozen/over_budget skip over the memory budget
frozen/own_context pass user_sync=1
frozen/queues pass
frozen/resources pass
frozen/shared_context pass user_sync=0
frozen/speed pass
frozen/state/n=1 pass ended=0 half=0.5
frozen/state/n=2 pass ended=1 half=1
frozen/state/n=3 pass ended=2 half=1.5
END
    equal "$(cases r.jsonl 'select(.gbps > 0).id')" frozen/speed
    has out 'frozen/state/n=9'
    exits 0 clgauge plugins frozen --plugin-path "$BUILD/tests/abi"
    has out 'OpenCL 9\.9'
}

test_longer_and_shorter_structs_work() {
    variants longer shorter
    run_plugins 0 more 'longer, shorter'
    diff - <(sort verdicts) <<'END'
longer/one pass second=2
longer/two warn second=2from the future
shorter/one pass second=0
shorter/two pass second=0
END
}

test_each_refusal_has_its_cause_and_the_rest_run() {
    local name
    local -A causes=(
        [needs_newer]='it needs a newer clgauge, with plugin ABI 1\.999'
        [other_major]='it was built for plugin ABI 2, and this clgauge has ABI 1\.'
        [no_descriptor]='clgauge_plugin returned no descriptor'
        [no_size]="its descriptor's size is 0"
        [cut_short]='it has no tests'
        [no_name]='a plugin has no name'
        [no_run]="test 'one': it has no run function"
        [twin]="the name 'plain' is already taken by .*/plain\.so"
        [wild_pointer]='while loading, it crashed'
        [crashes]='while loading, it crashed \(SIGABRT\)'
        [exits]='while loading, it .*exit status 0'
        [hangs]='while loading, it hung')
    variants plain "${!causes[@]}"
    run_plugins 0 more plain --timeout 2s
    for name in "${!causes[@]}"; do has err "/$name\.so is refused: ${causes[$name]}"; done
    equal "$(cat verdicts)" 'plain/one pass second=0'
}

# layout_after STATUS SED_SCRIPT: compiles the build's check against a header with that change.
layout_after() {
    mkdir -p clgauge
    sed "$2" "$SOURCE/runner/include/clgauge/plugin.h" >clgauge/plugin.h
    ! cmp -s clgauge/plugin.h "$SOURCE/runner/include/clgauge/plugin.h" || die "$2 changes nothing"
    # shellcheck disable=SC2086 # $CC may have several words
    exits "$1" ${CC:-cc} -std=c11 -fsyntax-only -I. -I"$BUILD" "$SOURCE/tests/abi/layout.c"
}

test_the_build_allows_only_additions_to_the_layout() {
    layout_after 0 's/^} cg_\(test\|host\);/int added; &/; s/\(CG_ABI_MINOR\) [0-9]*$/\1 99/'
    layout_after 1 's/^    const char \*sweep;/int inserted; &/'
    has err 'ABI 1.0 is broken: .*cg_test.*sweep'
    layout_after 1 's/double value/float value/'
    has err 'ABI 1.0 is broken: .*cg_host.*metric'
    layout_after 1 's/^    CG_WARN,/CG_NOTE, &/'
    has err 'ABI 1.0 is broken: .*CG_WARN'
}

run_tests
