#!/bin/bash
# Follows README.md and the pages under docs/ as a user would: each page from top to bottom, in an
# empty folder, with clgauge installed. It acts on these marks, which a rendered page does not show:
#
#   ```sh run            Each command must exit 0.
#   ```sh sample         The same, for long suites: `clgauge run` takes only a small part of its
#                        cases, and a command may exit 1, as it does when the driver has a bug.
#   ```LANG file=PATH    The block is written to PATH.
#   <!-- run: COMMAND -->
#
# shellcheck source=tests/abi/installed.sh
. "$(dirname "$0")/../abi/installed.sh"

SAMPLE=25 # cases, roughly
MARK='^(```[a-z]+ |<!-- run: )'

clgauge() {
    if [[ $mode == sample && $1 == run && " $*" != *' --'@(case|shard)* ]]; then
        local count
        count=$(command clgauge list "${@:2}" | wc -l) || return
        set -- "$@" --shard "1/$((count / SAMPLE + 1))" --time-cap 1ms --shrink 0
    fi
    command clgauge "$@"
}

obey() {
    local status=0 worst=0
    echo "\$ $1"
    eval "$1" </dev/null >"$shared/output" 2>&1 || status=$?
    [ "$mode" != sample ] || worst=1
    # A report on a sample that has no failure exits 3, for the shards that were left out.
    [[ $mode != sample || $(<"$shared/output") != *'clgauge: shard'*' missing beside '* ]] || worst=3
    # Other tests keep the machine busy.
    [[ $mode != sample || $(<"$shared/output") != *$'\nINCONCLUSIVE: '* ]] || worst=3
    [ $status -le $worst ] || die "exit status $status: $(tail -n 40 "$shared/output")"
}

follow() {
    [ -z "${CLGAUGE_TEST_SANITIZED-}" ] || skip "other tests run these commands under sanitizers"
    local line mode=prose pending=''
    while IFS= read -r line; do
        case $mode:$line in
        prose:'```sh run' | prose:'```sh sample') mode=${line#* } ;;
        prose:'```'*' file='*)
            mode=${line#* }
            install -D -m 644 /dev/null "${mode#file=}"
            ;;
        prose:'```'*' '*) die "an unknown mark: $line" ;;
        prose:'```'*) mode=shown ;;
        prose:'<!-- run: '*' -->') obey "${line:10:-4}" ;;
        *:'```') mode=prose ;;
        file=*) printf '%s\n' "$line" >>"${mode#file=}" ;;
        run:*\\ | sample:*\\) pending+=$line$'\n' ;;
        run:* | sample:*)
            obey "$pending$line"
            pending=''
            ;;
        esac
    done <"$1"
}

while read -r page; do
    eval "test_${page//[^a-zA-Z0-9]/_}() { follow \"\$SOURCE\"/$(printf %q "$page"); }"
done < <(cd "$SOURCE" && grep -rlE --include='*.md' "$MARK" README.md docs 2>/dev/null)

test_a_wrong_command_is_noticed() {
    # shellcheck disable=SC2016 # a page's text
    printf '%s\n' '```sh sample' 'clgauge run --no-such-option && true' 'true' '```' >page.md
    (CLGAUGE_TEST_SANITIZED='' follow page.md) 2>err && die "the page passed"
    has err 'exit status 2'
}

test_the_guide_lists_every_rule() {
    local rule count=0
    while read -r rule; do
        has "$SOURCE/docs/plugins.md" "^\| [^|]*\`$rule\`"
        count=$((count + 1))
    done < <(sed -n 's/^    {"\([a-z_]*\)",.*/\1/p' "$SOURCE"/plugins/kit/illegal_*.c)
    [ $count -gt 20 ]
}

test_manual_pages_are_well_formed() {
    local page
    for page in "$SOURCE"/docs/*.[1-9]; do
        exits 0 groff -man -ww -z -t "$page"
        lacks err .
        [ -n "$(find "$TREE" -name "${page##*/}")" ] || die "$page is not installed"
    done
}

run_tests
