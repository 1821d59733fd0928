#include "exec/probe.h"

#include "base/alloc.h"

#include <clgauge/plugin.h>
#include <stdlib.h>

static cl_device_id find_device(unsigned platform_index, unsigned device_index)
{
    cl_platform_id *platforms = xcalloc(platform_index + 1, sizeof *platforms);
    cl_device_id *devices = xcalloc(device_index + 1, sizeof *devices);
    if (clGetPlatformIDs(platform_index + 1, platforms, NULL) == CL_SUCCESS &&
        platforms[platform_index])
        clGetDeviceIDs(platforms[platform_index], CL_DEVICE_TYPE_ALL, device_index + 1, devices,
                       NULL);
    cl_device_id device = devices[device_index];
    free(devices);
    free(platforms);
    return device;
}

static cl_int round_trip(cl_context context, cl_command_queue queue)
{
    cl_int code;
    cl_uint word = 0;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof word, NULL, &code);
    if (!buffer)
        return code;
    code = clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, sizeof word, &word, 0, NULL, NULL);
    if (code == CL_SUCCESS)
        code = clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof word, &word, 0, NULL, NULL);
    if (code == CL_SUCCESS)
        code = clFinish(queue);
    clReleaseMemObject(buffer);
    return code;
}

bool probe_device(unsigned platform_index, unsigned device_index, char **error)
{
    cl_device_id device = find_device(platform_index, device_index);
    if (!device)
        return FAIL(error, "the driver no longer lists it");
    cl_int code;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &code);
    cl_command_queue queue = context ? clCreateCommandQueue(context, device, 0, &code) : NULL;
    if (queue) {
        code = round_trip(context, queue);
        clReleaseCommandQueue(queue);
    }
    if (context)
        clReleaseContext(context);
    return code == CL_SUCCESS || FAIL(error, "writing and reading 4 bytes gave error %d", code);
}
