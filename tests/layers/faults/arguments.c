/* Remembers which buffers a kernel was given. */
#include "fault.h"

#include "../common/registry.h"

#include <string.h>

struct last_buffer {
    cl_kernel kernel;
    cl_uint index;
    cl_mem buffer;
};

/* An argument is only bytes, so a buffer is known by being among the live ones. */
static struct registry live_buffers, kernels;

static void CL_CALLBACK forget_buffer(cl_mem buffer, void *unused)
{
    registry_remove(&live_buffers, buffer);
}

static cl_mem remember_buffer(cl_mem buffer)
{
    if (buffer) {
        registry_add(&live_buffers, buffer, sizeof buffer);
        driver.clSetMemObjectDestructorCallback(buffer, forget_buffer, NULL);
    }
    return buffer;
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *status_out)
{
    return remember_buffer(driver.clCreateBuffer(context, flags, size, host, status_out));
}

static cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                const void *region, cl_int *status_out)
{
    return remember_buffer(driver.clCreateSubBuffer(parent, flags, type, region, status_out));
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    cl_int status = driver.clSetKernelArg(kernel, index, size, value);
    cl_mem buffer = NULL;
    if (status == CL_SUCCESS && value && size == sizeof buffer)
        memcpy(&buffer, value, size);
    if (registry_find(&live_buffers, buffer)) {
        struct last_buffer *last = registry_add(&kernels, kernel, sizeof *last);
        if (index >= last->index)
            *last = (struct last_buffer){kernel, index, buffer};
    }
    return status;
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *status_out)
{
    /* A released kernel may have had the same address. */
    cl_kernel kernel = driver.clCreateKernel(program, name, status_out);
    registry_remove(&kernels, kernel);
    return kernel;
}

cl_mem last_buffer_argument(cl_kernel kernel)
{
    const struct last_buffer *last = registry_find(&kernels, kernel);
    return last && registry_find(&live_buffers, last->buffer) ? last->buffer : NULL;
}

void arguments_install(cl_icd_dispatch *calls)
{
    calls->clCreateBuffer = create_buffer;
    calls->clCreateSubBuffer = create_sub_buffer;
    calls->clCreateKernel = create_kernel;
    calls->clSetKernelArg = set_argument;
}
