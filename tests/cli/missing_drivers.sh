#!/bin/bash
# Drivers and layers that the ICD loader passes over.
# shellcheck source=tests/plugins/unruly.sh
. "$(dirname "$0")/../plugins/unruly.sh"

# A folder with the working driver, and other.icd, which names this library.
vendors_with() {
    mkdir -p vendors
    cp "$OCL_ICD_VENDORS" vendors/good.icd
    echo "$1" >vendors/other.icd
}

# A driver whose clIcdGetPlatformIDsKHR and clGetDeviceIDs give these codes.
vendors_with_mute_driver() {
    vendors_with "$BUILD/tests/cli/mute_driver.so"
    export MUTE_PLATFORMS_CODE=$1 MUTE_DEVICES_CODE=$2
}

test_a_named_driver_that_does_not_load_stops_the_run() {
    local row
    job nothing
    for row in 'libgone.so:libgone.so: cannot open' 'libm.so.6:is no OpenCL driver' ':names no library'; do
        vendors_with "${row%%:*}"
        run 3 --icd vendors --device all
        has err "vendors/other.icd does not load: .*${row#*:}"
        [ ! -e r.jsonl ]
    done
    run 3 --icd absent.icd
    has err 'absent.icd does not load: No such file'
}

test_an_installed_one_does_if_its_device_might_have_been_chosen() {
    job nothing
    vendors_with libgone.so
    export OCL_ICD_VENDORS=$PWD/vendors
    run 3
    has err 'other.icd does not load'
    run 3 --device cpu
    run 0 --device pocl
    has err 'other.icd does not load'
    exits 0 clgauge devices
    has err 'other.icd does not load'
}

test_a_driver_with_no_device_is_no_fault_but_one_that_fails_is() {
    job nothing
    vendors_with_mute_driver -6 0
    run 3 --icd vendors --device all
    has err 'clIcdGetPlatformIDsKHR gave CL_OUT_OF_HOST_MEMORY'
    vendors_with_mute_driver 0 -5
    run 3 --icd vendors --device all
    has err 'platform Mute cannot list its devices: clGetDeviceIDs gave CL_OUT_OF_RESOURCES'
    vendors_with_mute_driver -1001 0
    run 0 --icd vendors --device all -o /dev/null
    vendors_with_mute_driver 0 -1
    run 0 --icd vendors --device all
    has err 'platform Mute has no device'
}

test_a_layer_that_does_not_load_stops_the_run() {
    job nothing
    OPENCL_LAYERS=$BUILD/tests/layers/mipmap.so:libgone.so run 3
    has err 'the layer libgone.so does not load'
    lacks err mipmap
    OPENCL_LAYERS=$UNRULY/unruly.so run 3
    has err 'did not take it as a layer'
}

test_no_other_device_takes_the_place_of_a_lost_one() {
    local status=0
    vendors_with_mute_driver 0 0
    rm vendors/other.icd
    job act 'n = 1' 'deed = wait'
    job act 'n = 2' 'deed = abandon'
    job nothing
    "${RUN[@]}" --icd vendors -j 1 --shrink 0 >out 2>err &
    eventually grep -qs '"run"' r.jsonl
    echo "$BUILD/tests/cli/mute_driver.so" >vendors/good.icd
    touch go
    wait $! || status=$?
    equal "$status $(tally) $(record summary .ending)" '1 1 fail 1 pass aborted'
    has err 'device 0:0 is now Mute'
}

run_tests
