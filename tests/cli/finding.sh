#!/bin/bash
# Finding devices, drivers, plugins and suites.
# shellcheck source=tests/plugins/unruly.sh
. "$(dirname "$0")/../plugins/unruly.sh"

test_each_section_has_its_own_driver_and_environment() {
    printf '%s\n' '[device one]' "icd = $OCL_ICD_VENDORS" "env = UNRULY_MARK=it's \$one" \
        '[device two]' "icd = $OCL_ICD_VENDORS" 'env = UNRULY_MARK=two' 'match = cpu' \
        'queue = profiling, out_of_order' >job.ini
    job observe 'device = one, two'
    job act 'device = one, two' 'deed = warn'
    OCL_ICD_VENDORS=$PWD run 0
    equal "$(cases r.jsonl 'select(.output) | "\(.device):\(.output)"' | paste -s)" \
        "one:it's \$one	two:two"
    equal "$(metric queue observe)" "2 3"

    local replay
    replay=$(cases r.jsonl 'select(.replay and .device == "one").replay')
    rm r.jsonl
    OCL_ICD_VENDORS=$PWD exits 0 sh -c "${replay/act\/deed=warn/observe} -o r.jsonl"
    equal "$(cases r.jsonl .output)" "it's \$one"
}

test_like_devices_get_labels_of_their_own() {
    job nothing
    POCL_DEVICES='pthread pthread' run 0 --device all
    equal "$(cases r.jsonl .device | sort -u | wc -l)" 2
    has r.jsonl ' #2"'
}

test_devices() {
    exits 0 clgauge devices
    has out '^0:0 +cpu '
    job nothing
    run 3 --device 'NVIDIA*'
    has err "no device matches 'NVIDIA\*'"
    has err '^0:0 +cpu '
    OCL_ICD_VENDORS=$PWD exits 3 clgauge devices
    has err 'apt install pocl'
    run 3 --icd "$UNRULY/loading/unloadable.so"
    has err 'listing its devices.*crashed \(SIGABRT\)'
    has err 'firmware'
    [ ! -e r.jsonl ]
}

test_a_driver_that_is_there_gets_no_advice_to_install_it() {
    exits 3 env -u POCL_CACHE_DIR -u XDG_CACHE_HOME HOME=/proc/none clgauge devices
    has err '/proc/none is not writable'
    lacks err '[Ii]nstall'
}

# The Khronos loader takes a library only from OCL_ICD_FILENAMES.
test_an_installed_icd_file_is_named_to_both_loaders() {
    mkdir vendors
    cp "$OCL_ICD_VENDORS" vendors/mine.icd
    job observe
    OPENCL_VENDOR_PATH=$PWD/vendors "${RUN[@]}" --icd mine.icd --set nap=60000 >log 2>&1 &
    eventually grep -qs '"run"' r.jsonl
    local worker
    read -r worker _ <"/proc/$!/task/$!/children" || true
    tr '\0' '\n' <"/proc/$worker/environ" >variables
    kill $!
    wait $! || true
    has variables "^OCL_ICD_FILENAMES=$(<vendors/mine.icd)\$"
}

test_list_needs_a_device_only_for_formats() {
    job act
    OCL_ICD_VENDORS=$PWD exits 0 clgauge list job.ini --plugin-path "$UNRULY"
    equal "$(xargs <out)" "unruly/act/n=1 unruly/act/n=2 unruly/act/n=3"
    job threshold 'format = all'
    OCL_ICD_VENDORS=$PWD exits 3 clgauge list job.ini --plugin-path "$UNRULY"
    exits 0 clgauge list job.ini --plugin-path "$UNRULY"
    has out 'format=RGBA-FLOAT$'
}

test_plugins() {
    exits 0 clgauge plugins unruly --plugin-path "$UNRULY"
    has out '^unruly/alone \(benchmark\)'
    has out '0\.\.1GiB; default 4KiB'
    exits 2 clgauge plugins unrulz --plugin-path "$UNRULY"
    has err "'unruly'"
    cp "$UNRULY/unruly.so" .
    exits 2 clgauge plugins unruly
}

test_refused_plugins_leave_the_rest_running() {
    mkdir more
    cp "$UNRULY/loading/unloadable.so" more/a.so
    echo text >more/b.so
    cp "$UNRULY/unruly.so" more/c.so
    job act
    run 0 --plugin-path more --plugin-path "$UNRULY/."
    has err 'a\.so is refused: while loading, it crashed \(SIGABRT\)'
    has err 'b\.so is refused'
    has err "c\.so is refused: the name 'unruly' is already taken by .*/unruly\.so"
    equal "$(grep -c refused err)" 3
    HANG_WHILE_LOADING=1 exits 0 clgauge plugins --plugin-path more --timeout 1s
    has err 'a\.so is refused: while loading, it hung'
    has out '^unruly '
}

test_a_refused_plugin_that_the_run_would_use_stops_it() {
    mkdir mine
    exits 2 clgauge list --plugin-path mine
    has err 'mine: it holds no plugin'
    cp "$UNRULY/loading/unloadable.so" mine/libfill.so
    exits 0 clgauge list --case buffer_copy/range --plugin-path mine
    exits 2 clgauge run --case fill/buffer --plugin-path mine
    has err 'the run needs .*/mine/libfill.so, which is refused'
    mv mine/libfill.so mine/vendor.so
    printf '%s\n' '[job all]' 'plugin = all' 'test = whole' >job.ini
    exits 2 clgauge run job.ini --plugin-path mine
    has err 'the run needs .*/mine/vendor.so'
    cp "$BUILD/plugins/buffer_copy.so" mine/vendor.so
    exits 0 clgauge list job.ini --plugin-path mine
}

test_another_major_abi_is_refused_by_name() {
    UNRULY_FROM_THE_FUTURE=1 exits 2 clgauge run --case unruly/act --plugin-path "$UNRULY"
    has err 'unruly\.so is refused: .*ABI'
}

# moved_folder BIN|PLUGINS|SUITES
moved_folder() {
    echo "moved here$(sed -n "s/^#define FOLDER_$1 \"\(.*\)\"/\1/p" "$BUILD/folders.inc")"
}

test_an_installed_tree_works_after_a_move() {
    MAKEFLAGS='' exits 0 make -C "$BUILD" install DESTDIR="$PWD/staged"
    mv staged 'moved here'
    job act
    install -D "$UNRULY/unruly.so" "$(moved_folder PLUGINS)/unruly.so"
    install -D job.ini "$(moved_folder SUITES)/mine.ini"
    ln -s "$(moved_folder BIN)/clgauge" link
    exits 0 ./link run mine
    has out '^PASSED: of 3 cases'
}

run_tests
