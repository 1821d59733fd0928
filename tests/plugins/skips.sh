#!/bin/bash
# A broken driver cannot get a case skipped, or checked less, and so pass.
# shellcheck source=tests/plugins/planted.sh
. "$(dirname "$0")/planted.sh"

# Reads lines of a fault, a case, and the verdict that the fault must give it. Without the fault,
# the case passes or is a skip.
each_ends_as() {
    local fault id verdict status
    while read -r fault id verdict; do
        case $verdict in
        pass | warn*) status=0 ;;
        skip*) status=3 ;;
        *) status=1 ;;
        esac
        run_with "$fault" $status --case "$id" "$@"
        equal "$fault $(verdicts)" "$fault $verdict"
        rm r.jsonl
        clgauge run --case "$id" "$@" -o r.jsonl >out 2>err || true
        verdicts >clean
        has clean '^(pass$|skip: )'
    done
}

test_what_a_device_must_have_is_no_reason_to_skip() {
    each_ends_as <<END
no_formats image_copy/region fail: a required image format is not listed
no_formats host_transfer/illegal_image/rule=null_format fail: a required image format is not listed
no_rgba_half fill/image/format=RGBA-HALF_FLOAT fail: a required image format is not listed
no_r8 fill/image/format=R-FLOAT skip: no such format
no_r8_in_2_0 fill/image/format=R-FLOAT fail: a required image format is not listed
no_svm_in_2_0 svm_copy/copy fail: an OpenCL 2 device has no SVM
no_allocation_limit buffer_copy/range fail: a limit is below the least that any device may have
few_layers image_copy/region/to=2d_array,dst_depth=5 fail: a limit is below the least that any device may have
few_layers_if_custom image_copy/region/to=2d_array,dst_depth=5 skip: over the device's limits
small_allocations buffer_copy/range/size=17MiB skip: over the device's limits
one_context buffer_copy/illegal/rule=other_context fail: clCreateContext returned CL_INVALID_DEVICE
END
}

test_what_a_device_claims_must_be_there() {
    each_ends_as <<END
no_pitch_alignment fill/image/dst_memory=buffer fail: an alignment for images from buffers is 0
x_is_no_channel fill/image/format=Rx-UNORM_INT8 skip: an unclear pixel size
x_is_three_channels fill/image/format=Rx-UNORM_INT8 fail: clGetImageInfo gave a wrong element size
no_functions intel_usm/copy fail: clHostMemAllocINTEL is missing
no_functions nv_buffer/copy fail: clCreateBufferNV is missing
null_memory buffer_copy/range fail: clCreateBuffer returned no object
END
    run_with null_memory 1 --case svm_copy/copy
    equal "$(cases r.jsonl .status)" error
    CLGAUGE_EXTENSION_FAULT=null_usm OPENCL_LAYERS=$BUILD/tests/layers/extensions.so \
        exits 1 clgauge run --case intel_usm/copy --shrink 0
    has out 'fail .*USM allocation returned no pointer'
}

test_the_device_plugin_notices_what_only_shrinks_the_work() {
    each_ends_as <<END
no_formats device/formats/type=1d,access=write_only fail: a required image format is not listed
no_rgba_half device/formats fail: a required image format is not listed
no_r8 device/formats pass
few_layers device/limits/query=image_max_array_size fail: CL_DEVICE_IMAGE_MAX_ARRAY_SIZE is below its minimum
few_layers_if_custom device/limits/query=image_max_array_size pass
small_allocations device/limits/query=max_mem_alloc_size fail: CL_DEVICE_MAX_MEM_ALLOC_SIZE is below its minimum
full_without_compiler device/limits/query=compiler_available fail: CL_DEVICE_COMPILER_AVAILABLE is below its minimum
no_compiler device/limits/query=compiler_available pass
no_image_answer device/limits/query=image_support fail: clGetDeviceInfo for CL_DEVICE_IMAGE_SUPPORT returned CL_INVALID_VALUE
no_extension_list device/texts fail: clGetDeviceInfo for CL_DEVICE_EXTENSIONS returned CL_INVALID_VALUE
END
}

test_a_query_that_fails_is_not_taken_for_a_no() {
    each_ends_as <<END
no_image_answer image_copy/region error: a device query failed
no_image_answer host_transfer/random/type=2d fail: clGetDeviceInfo returned CL_INVALID_VALUE
no_byte_order r8_read/read fail: clGetDeviceInfo returned CL_INVALID_VALUE
no_extension_list nv_buffer/copy error: a device query failed
END
}

test_the_stock_suites_check_the_claims() {
    local suite
    for suite in quick conformance; do
        run_with no_rgba_half 1 $suite --filter device
    done
}

test_wrong_bytes_outweigh_a_shortage_that_follows_them() {
    each_ends_as <<END
corrupts_then_runs_short buffer_copy/range/size=1MiB,via=transfer fail: clEnqueueCopyBuffer: wrong bytes inside the region
END
}

test_a_difference_that_only_kernels_see_is_no_pass() {
    each_ends_as --verify device <<END
large_kernel_differs_once buffer_copy/range/size=1MiB error: a kernel found wrong bytes that were right later
large_kernels_differ buffer_copy/range/size=1MiB warn: a kernel finds wrong bytes where the host finds none
END
    run_with quiet_nans 0 --verify device --case image_copy/square/format=RGBA-FLOAT
    equal "$(verdicts)" 'warn: a NaN became another NaN'
}

run_tests
