#!/bin/bash
# svm_copy, intel_usm and nv_buffer, on a layer that provides the extensions.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

LAYER=$BUILD/tests/layers/extensions.so

test_the_suite_finds_only_pocls_bugs() {
    OPENCL_LAYERS=$LAYER exits 0 clgauge run extensions --expect pocl -o r.jsonl --shrink 0 \
        --time-cap 1ms
    equal "$(cases r.jsonl 'select(.status == "skip").id')" ''
    equal "$(cases r.jsonl 'select(.status == "fail").id')" svm_copy/illegal_map/rule=flags
    equal "$(cases r.jsonl 'select((.id | contains("throughput")) != has("gbps")).id')" ''
    equal "$(cases r.jsonl 'select(.gbps).id | split("/")[0]' | sort -u | xargs)" \
        'intel_usm nv_buffer svm_copy'
}

test_a_missing_extension_is_a_skip_that_names_it() {
    exits 3 clgauge run --case intel_usm/copy --case nv_buffer/copy --case svm_copy/copy -o r.jsonl
    cases r.jsonl '"\(.id) \(.status) \(.cause // "")"' >found
    has found '^nv_buffer/copy skip no cl_nv_create_buffer$'
    has found '^intel_usm/copy (skip no cl_intel_unified_shared_memory$|pass)' # PoCL 6 has it
    has found '^svm_copy/copy pass'
}

# all_fail REGEX ID...: each case fails with such a cause, and has no rate.
all_fail() {
    local ids=("${@:2}")
    rm -f r.jsonl
    exits 1 clgauge run -o r.jsonl --shrink 0 --time-cap 1ms "${ids[@]/#/--case=}"
    equal "$(cases r.jsonl "select(.status != \"fail\" or .gbps or (.cause | test(\"$1\") | not))")" ''
}

test_faults_in_svm_and_usm_are_found() {
    export OPENCL_LAYERS=$LAYER
    CLGAUGE_EXTENSION_FAULT=short_copy all_fail 'Memcpy.*: wrong bytes inside the region' \
        svm_copy/{copy,throughput}/dst=1,dst_kind={coarse,fine,malloc} \
        intel_usm/{copy,throughput}/dst=1,dst_kind={device,host,shared}
    CLGAUGE_EXTENSION_FAULT=long_fill all_fail 'Fill.*: bytes changed outside the region' \
        {svm_copy,intel_usm}/fill{,_throughput} svm_copy/fill/dst_kind=fine
    CLGAUGE_EXTENSION_FAULT=lost_unmap all_fail 'clEnqueueSVMMap: wrong bytes' \
        svm_copy/map/dst=1,flag={write,invalidate},kind={coarse,fine}
}

test_a_random_case_shrinks_to_one_copy() {
    OPENCL_LAYERS=$LAYER CLGAUGE_EXTENSION_FAULT=short_copy \
        exits 1 clgauge run --case intel_usm/random/dst_kind=shared,copies=40
    has out 'minimal +intel_usm/copy/size=2,[^ ]*dst=1(,|$)'
}

test_a_fault_in_nvidia_buffers_is_found() {
    OPENCL_LAYERS=$LAYER:$BUILD/tests/layers/faults.so CLGAUGE_FAULT=corrupt \
        all_fail 'clEnqueueCopyBuffer: wrong bytes' \
        nv_buffer/{copy,throughput}/kind={location_host,pinned}
}

run_tests
