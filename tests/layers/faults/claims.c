/* A device that claims less than it must, or lacks what it claims: ways to get cases skipped. */
#include "fault.h"

#include <string.h>

static void *find_no_function(cl_platform_id platform, const char *name)
{
    return strstr(name, "INTEL") || strstr(name, "NV")
               ? NULL
               : driver.clGetExtensionFunctionAddressForPlatform(platform, name);
}

static void no_functions(cl_icd_dispatch *calls)
{
    calls->clGetExtensionFunctionAddressForPlatform = find_no_function;
}

static cl_context create_one_context(const cl_context_properties *properties, cl_uint count,
                                     const cl_device_id *devices,
                                     void(CL_CALLBACK *notify)(const char *, const void *, size_t,
                                                               void *),
                                     void *data, cl_int *status_out)
{
    static unsigned made;
    return made++ ? layer_return(NULL, CL_INVALID_DEVICE, status_out)
                  : driver.clCreateContext(properties, count, devices, notify, data, status_out);
}

static void one_context(cl_icd_dispatch *calls)
{
    calls->clCreateContext = create_one_context;
}

static cl_mem create_nothing(cl_context context, cl_mem_flags flags, size_t size, void *host,
                             cl_int *status_out)
{
    return layer_return(NULL, CL_SUCCESS, status_out);
}

static void *allocate_nothing(cl_context context, cl_svm_mem_flags flags, size_t size,
                              cl_uint alignment)
{
    return NULL;
}

static void null_memory(cl_icd_dispatch *calls)
{
    calls->clCreateBuffer = create_nothing;
    calls->clSVMAlloc = allocate_nothing;
}

#define FAILS(query) \
    { \
        CL_DEVICE_##query, .status = CL_INVALID_VALUE \
    }
#define OPENCL_2_0 \
    { \
        CL_DEVICE_VERSION, .text = "OpenCL 2.0 planted" \
    }

const struct fault claim_faults[] = {
    {"no_formats", "the device has images, but no format", .install = formats_install},
    {"no_rgba_half", "RGBA-HALF_FLOAT is not supported", .install = formats_install,
     .format = {CL_RGBA, CL_HALF_FLOAT}},
    {"no_r8", "no format of order R is supported", .install = formats_install, .format = {CL_R},
     .outcome = "skip"},
    {"no_r8_in_2_0", "the same on an OpenCL 2.0 device", .install = formats_install,
     .format = {CL_R}, .answers = {OPENCL_2_0}},
    {"x_is_no_channel", "an Rx pixel has the size of an R pixel", .install = formats_install,
     .format = {CL_Rx, CL_UNORM_INT8}, .stand_in = {CL_R, CL_UNORM_INT8}, .outcome = "skip"},
    {"x_is_three_channels", "an Rx pixel has the size of an RGBA pixel", .install = formats_install,
     .format = {CL_Rx, CL_UNORM_INT8}, .stand_in = {CL_RGBA, CL_UNORM_INT8}},
    {"no_svm_in_2_0", "an OpenCL 2.0 device has no SVM",
     .answers = {OPENCL_2_0, {CL_DEVICE_SVM_CAPABILITIES, 0}}},
    {"no_pitch_alignment", "the device has 2D images from buffers, and gives their alignment as 0",
     .answers = {{CL_DEVICE_EXTENSIONS, .text = "cl_khr_image2d_from_buffer"},
                 {CL_DEVICE_IMAGE_PITCH_ALIGNMENT, 0}}},
    {"no_allocation_limit", "the query for the largest allocation fails",
     .answers = {FAILS(MAX_MEM_ALLOC_SIZE)}},
    {"no_image_answer", "the query for image support fails", .answers = {FAILS(IMAGE_SUPPORT)}},
    {"no_byte_order", "the query for the byte order fails", .answers = {FAILS(ENDIAN_LITTLE)}},
    {"no_extension_list", "the query for extensions fails", .answers = {FAILS(EXTENSIONS)}},
    {"small_allocations", "a full-profile device allocates at most 16 MiB",
     .answers = {{CL_DEVICE_MAX_MEM_ALLOC_SIZE, 16 * MIB}}},
    {"few_layers", "an array has at most 4 layers",
     .answers = {{CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, 4}}},
    {"few_layers_if_custom", "the same on a custom device, which may",
     .answers = {{CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, 4}, {CL_DEVICE_TYPE, CL_DEVICE_TYPE_CUSTOM}},
     .outcome = "skip"},
    {"full_without_compiler", "a full-profile device has no compiler",
     .answers = {{CL_DEVICE_COMPILER_AVAILABLE, CL_FALSE}}},
    {"no_functions", "the device lists two vendors' extensions, and lacks their functions",
     .install = no_functions,
     .answers = {{CL_DEVICE_EXTENSIONS,
                  .text = "cl_intel_unified_shared_memory cl_nv_create_buffer"}}},
    {"one_context", "a second context is refused", .install = one_context},
    {"null_memory", "clCreateBuffer succeeds with NULL, and clSVMAlloc returns NULL",
     .install = null_memory},
    {0},
};
