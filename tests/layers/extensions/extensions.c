/* extensions.so: as much of cl_nv_create_buffer and cl_intel_unified_shared_memory as the plugins
 * use, on top of buffers and SVM. It can also plant a fault in SVM, and so in USM. */
#include "../common/layer.h"
#include "base/alloc.h"

#include <CL/cl_ext.h>
#include <stdlib.h>
#include <string.h>

static enum {
    NO_FAULT,
    SHORT_COPY, /* a copy to an odd address leaves out its last byte */
    LONG_FILL,  /* a fill writes one pattern more */
    LOST_UNMAP, /* unmapping an odd address changes the byte there */
    NULL_USM    /* a USM allocation succeeds, and returns NULL */
} fault;

static cl_int svm_copy(cl_command_queue queue, cl_bool blocking, void *dst, const void *src,
                       size_t size, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    size -= fault == SHORT_COPY && (uintptr_t)dst % 2 && size > 1;
    return driver.clEnqueueSVMMemcpy(queue, blocking, dst, src, size, wait_count, waits, event);
}

static cl_int svm_fill(cl_command_queue queue, void *dst, const void *pattern, size_t pattern_size,
                       size_t size, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    if (!pattern) /* PoCL 3.1 would crash */
        return CL_INVALID_VALUE;
    size += fault == LONG_FILL ? pattern_size : 0;
    return driver.clEnqueueSVMMemFill(queue, dst, pattern, pattern_size, size, wait_count, waits,
                                      event);
}

static cl_int svm_unmap(cl_command_queue queue, void *address, cl_uint wait_count,
                        const cl_event *waits, cl_event *event)
{
    if (fault == LOST_UNMAP && (uintptr_t)address % 2)
        ++*(unsigned char *)address;
    return driver.clEnqueueSVMUnmap(queue, address, wait_count, waits, event);
}

static void *allocate_host(cl_context context, const cl_mem_properties_intel *properties,
                           size_t size, cl_uint alignment, cl_int *status)
{
    if (fault == NULL_USM)
        return layer_return(NULL, CL_SUCCESS, status);
    void *address = driver.clSVMAlloc(context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER,
                                      size, alignment);
    return layer_return(address, address ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY, status);
}

static void *allocate_for_device(cl_context context, cl_device_id device,
                                 const cl_mem_properties_intel *properties, size_t size,
                                 cl_uint alignment, cl_int *status)
{
    return allocate_host(context, properties, size, alignment, status);
}

static cl_int release(cl_context context, void *address)
{
    driver.clSVMFree(context, address);
    return CL_SUCCESS;
}

static cl_mem create_buffer_nv(cl_context context, cl_mem_flags flags, cl_bitfield flags_nv,
                               size_t size, void *host_pointer, cl_int *status)
{
    enum {
        LOCATION_HOST = 1,
        PINNED = 2
    };
    if (flags_nv != LOCATION_HOST && flags_nv != PINNED)
        return layer_return(NULL, CL_INVALID_VALUE, status);
    flags |= flags_nv == LOCATION_HOST ? CL_MEM_ALLOC_HOST_PTR : 0;
    return driver.clCreateBuffer(context, flags, size, host_pointer, status);
}

static void *find_function(cl_platform_id platform, const char *name)
{
    static const struct {
        const char *name;
        void *function;
    } ours[] = {{"clCreateBufferNV", create_buffer_nv},
                {"clHostMemAllocINTEL", allocate_host},
                {"clDeviceMemAllocINTEL", allocate_for_device},
                {"clSharedMemAllocINTEL", allocate_for_device},
                {"clMemBlockingFreeINTEL", release},
                {"clEnqueueMemcpyINTEL", svm_copy},
                {"clEnqueueMemFillINTEL", svm_fill}};
    for (size_t i = 0; i < COUNT_OF(ours); i++)
        if (strcmp(ours[i].name, name) == 0)
            return ours[i].function;
    return driver.clGetExtensionFunctionAddressForPlatform(platform, name);
}

static cl_int device_info(cl_device_id device, cl_device_info name, size_t room, void *value,
                          size_t *size_out)
{
    static const char *const names[] = {"cl_nv_create_buffer", "cl_intel_unified_shared_memory",
                                        NULL};
    static const cl_bitfield access = CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL;
    if (name >= CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL &&
        name <= CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL)
        return layer_answer(&access, sizeof access, room, value, size_out);
    return layer_device_info(names, device, name, room, value, size_out);
}

void layer_install(cl_icd_dispatch *calls)
{
    static const char *const faults[] = {"", "short_copy", "long_fill", "lost_unmap", "null_usm"};
    const char *name = getenv("CLGAUGE_EXTENSION_FAULT");
    while (name && strcmp(faults[fault], name) != 0)
        if (++fault == COUNT_OF(faults))
            layer_bad_setting("CLGAUGE_EXTENSION_FAULT", "see docs/test-layers.md");
    calls->clEnqueueSVMMemcpy = svm_copy;
    calls->clEnqueueSVMMemFill = svm_fill;
    calls->clEnqueueSVMUnmap = svm_unmap;
    calls->clGetExtensionFunctionAddressForPlatform = find_function;
    calls->clGetDeviceInfo = device_info;
}
