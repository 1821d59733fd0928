#!/bin/bash
# new-plugin, and building plugins from nothing but the installed files.
# shellcheck source=tests/abi/installed.sh
. "$(dirname "$0")/installed.sh"

# build COMMAND...: runs a compiler with what pkg-config says for the options in $ask.
build() {
    local flags
    # shellcheck disable=SC2162,SC2086 # pkg-config escapes spaces
    read -a flags < <(PKG_CONFIG_PATH=$PC_FOLDER pkg-config ${ask:---cflags --libs} clgauge)
    exits 0 "$@" -Wall -Wextra -Werror "${flags[@]}"
}

exports_one_symbol() {
    equal "$(nm -D --defined-only "$1" | awk '{ print $NF }' | xargs)" clgauge_plugin
}

test_a_new_plugin_passes_finds_a_fault_and_installs() {
    exits 0 clgauge new-plugin mine
    has out 'make -C mine && clgauge run mine/mine.ini'
    exits 0 make -C mine
    lacks err .
    exports_one_symbol mine/mine.so
    exits 0 clgauge run mine/mine.ini -o r.jsonl --time-cap 10ms
    equal "$(cases r.jsonl .status | sort -u)" pass
    equal "$(cases r.jsonl 'select(.gbps > 0).id' | wc -l)" 3

    sed -i 's/call->size,/call->size - (call->size > 40),/' mine/mine.c
    exits 0 make -C mine
    exits 1 clgauge run mine/mine.ini --filter mine/copy
    has out 'minimal +mine/copy/size=41$'

    sed -i 's/call->src.mem,/NULL,/' mine/mine.c
    exits 0 make -C mine
    exits 1 clgauge run mine/mine.ini --filter mine/throughput --shrink 0
    has out 'fail mine: clEnqueueCopyBuffer returned CL_INVALID_MEM_OBJECT'

    exits 0 make -C mine install
    exits 0 clgauge plugins mine
    has out 'bytes to copy'
    exits 2 clgauge new-plugin mine
    has err 'already taken'
}

test_new_plugin_works_from_the_build_folder() {
    exits 0 "$BUILD/clgauge" new-plugin 2nd
    exits 0 make -C 2nd CFLAGS=
    exits 0 "$BUILD/clgauge" run 2nd/2nd.ini --case 2nd/copy
}

test_a_makefile_says_what_to_set_when_the_tree_is_gone() {
    local odd='copy #1'
    cp -a "$TREE" "$odd"
    exits 0 "$(find "$PWD/$odd" -name clgauge -type f -executable)" new-plugin lost
    exits 0 make -C lost -n
    rm -r "$odd"
    PKG_CONFIG_LIBDIR=$PWD exits 2 make -C lost
    has err 'set PKG_CONFIG_PATH'
    PKG_CONFIG_PATH=$PC_FOLDER exits 0 make -C lost CFLAGS=
}

test_new_plugin_refusals() {
    local name
    mkdir here
    cd here
    for name in my-plugin Mine ../up 'a b' "$(printf 'x%.0s' {1..64})"; do
        exits 2 clgauge new-plugin "$name"
        has err 'must be at most 63 of these characters'
    done
    for name in '' all buffer_copy; do exits 2 clgauge new-plugin "$name"; done
    exits 2 clgauge new-plugin
    mkdir taken
    exits 2 clgauge new-plugin taken
    has err 'taken already exists'
    equal "$(find . -mindepth 1 | sort | xargs)" './err ./out ./taken'
}

test_each_header_stands_alone_in_c99_c11_and_cxx17() {
    local header ask=--cflags
    while read -r header; do
        echo "#include <clgauge/$header>" >"$header.c"
    done < <(find "$TREE" -name '*.h' -printf '%f\n')
    [ -f plugin.h.c ]
    build cc -std=c99 -pedantic -fsyntax-only ./*.c
    build cc -std=c11 -pedantic -fsyntax-only kit.h.c
    build c++ -x c++ -std=c++17 -pedantic -fsyntax-only plugin.h.c kit.h.c
}

test_plugins_in_cxx() {
    exits 0 clgauge new-plugin gnu
    build c++ -std=c++17 -Wno-missing-field-initializers -shared -fPIC -o gnu.so -x c++ gnu/gnu.c
    build c++ -std=c++17 -pedantic -shared -fPIC -o strict.so "$SOURCE/tests/abi/strict.cpp"
    exports_one_symbol strict.so
    exits 0 clgauge run --plugin-path . --case gnu/copy --case strict/copy
    has out 'PASSED: of 2 cases, 2 passed'
}

test_extension_plugins_need_only_what_is_installed() {
    local name
    for name in svm_copy intel_usm nv_buffer; do
        cp "$SOURCE/plugins/$name/plugin.c" .
        build cc -std=c99 -pedantic -shared -fPIC -o "$name.so" plugin.c
        exports_one_symbol "$name.so"
    done
    OPENCL_LAYERS=$BUILD/tests/layers/extensions.so exits 0 clgauge run --plugin-path . \
        --case svm_copy/copy --case intel_usm/copy --case nv_buffer/copy
    has out 'PASSED: of 3 cases, 3 passed'
    has err "/svm_copy\.so is refused: the name 'svm_copy' is already taken by $(pwd -P)/"
}

test_stock_plugins_export_one_symbol() {
    [ -z "${CLGAUGE_TEST_SANITIZED-}" ] || skip "sanitizers add symbols"
    local plugin
    for plugin in "$BUILD"/plugins/*.so; do exports_one_symbol "$plugin"; done
}

run_tests
