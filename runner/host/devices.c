#include "host/devices.h"

#include "base/alloc.h"
#include "host/host.h"

#include <clgauge/calls.h>
#include <clgauge/query.h>
#include <stdlib.h>

static cl_platform_id *list_platforms(cl_uint *count)
{
    if (clGetPlatformIDs(0, NULL, count) != CL_SUCCESS)
        *count = 0;
    cl_platform_id *platforms = xcalloc(*count, sizeof *platforms);
    if (*count && clGetPlatformIDs(*count, platforms, NULL) != CL_SUCCESS)
        *count = 0;
    return platforms;
}

static cl_device_id *list_devices(cl_platform_id platform, cl_uint *count)
{
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, count) != CL_SUCCESS)
        *count = 0;
    cl_device_id *devices = xcalloc(*count, sizeof *devices);
    if (*count && clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, *count, devices, NULL) != CL_SUCCESS)
        *count = 0;
    return devices;
}

static char *platform_text(cl_platform_id platform, cl_platform_info what)
{
    size_t size = 0;
    clGetPlatformInfo(platform, what, 0, NULL, &size);
    char *text = xcalloc(size + 1, 1);
    clGetPlatformInfo(platform, what, size, text, NULL);
    return text;
}

static char *device_text(cl_device_id device, cl_device_info what)
{
    char *text = cg_query_device_text(device, what);
    return text ? text : xstrdup("");
}

static const char *type_name(cl_device_type type)
{
    if (type & CL_DEVICE_TYPE_GPU)
        return "gpu";
    if (type & CL_DEVICE_TYPE_CPU)
        return "cpu";
    return type & CL_DEVICE_TYPE_ACCELERATOR ? "accelerator" : "custom";
}

#define ASK(what, answer) clGetDeviceInfo(device, (what), sizeof(answer), &(answer), NULL)

static device_info describe(cl_platform_id platform, cl_device_id device, unsigned platform_index,
                            unsigned device_index)
{
    device_info info = {.platform_index = platform_index,
                        .device_index = device_index,
                        .name = device_text(device, CL_DEVICE_NAME),
                        .vendor = device_text(device, CL_DEVICE_VENDOR),
                        .opencl_version = device_text(device, CL_DEVICE_VERSION),
                        .driver_version = device_text(device, CL_DRIVER_VERSION),
                        .platform = platform_text(platform, CL_PLATFORM_NAME),
                        .platform_version = platform_text(platform, CL_PLATFORM_VERSION)};
    cl_device_type type = 0;
    cl_bool unified = CL_FALSE;
    ASK(CL_DEVICE_TYPE, type);
    ASK(CL_DEVICE_HOST_UNIFIED_MEMORY, unified);
    ASK(CL_DEVICE_MAX_COMPUTE_UNITS, info.compute_units);
    ASK(CL_DEVICE_GLOBAL_MEM_SIZE, info.memory_bytes);
    ASK(CL_DEVICE_MAX_MEM_ALLOC_SIZE, info.max_allocation_bytes);
    ASK(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, info.cache_bytes);
    ASK(CL_DEVICE_QUEUE_PROPERTIES, info.queue_properties);
    info.type = xstrdup(type_name(type));
    info.shares_host_memory = unified || type & CL_DEVICE_TYPE_CPU;
    return info;
}

device_list host_list_devices(void)
{
    device_list list = {0};
    cl_uint platform_count, device_count;
    cl_platform_id *platforms = list_platforms(&platform_count);
    for (cl_uint p = 0; p < platform_count; p++) {
        cl_device_id *devices = list_devices(platforms[p], &device_count);
        for (cl_uint d = 0; d < device_count; d++)
            *APPEND(list.devices, list.device_count) = describe(platforms[p], devices[d], p, d);
        if (!device_count)
            *APPEND(list.empty_platforms, list.empty_platform_count) =
                platform_text(platforms[p], CL_PLATFORM_NAME);
        free(devices);
    }
    free(platforms);
    return list;
}

string_list platforms_that_fail(void)
{
    string_list sentences = {0};
    cl_uint count;
    cl_platform_id *platforms = list_platforms(&count);
    for (cl_uint p = 0; p < count; p++) {
        cl_int code = clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 0, NULL, &(cl_uint){0});
        if (code == CL_SUCCESS || code == CL_DEVICE_NOT_FOUND)
            continue;
        char *name = platform_text(platforms[p], CL_PLATFORM_NAME);
        string_list_take(
            &sentences, xasprintf("the platform %s cannot list its devices: clGetDeviceIDs gave %s",
                                  name, cg_code_name(code)));
        free(name);
    }
    free(platforms);
    return sentences;
}

void device_list_clear(device_list *list)
{
    for (size_t i = 0; i < list->device_count; i++)
        device_info_clear(&list->devices[i]);
    for (size_t i = 0; i < list->empty_platform_count; i++)
        free(list->empty_platforms[i]);
    free(list->devices);
    free(list->empty_platforms);
    *list = (device_list){0};
}

bool device_find(unsigned platform_index, unsigned device_index, cl_platform_id *platform,
                 cl_device_id *device, device_info *info)
{
    cl_uint platform_count, device_count = 0;
    cl_platform_id *platforms = list_platforms(&platform_count);
    cl_device_id *devices = NULL;
    if (platform_index < platform_count) {
        *platform = platforms[platform_index];
        devices = list_devices(*platform, &device_count);
    }
    if (device_index < device_count) {
        *device = devices[device_index];
        *info = describe(*platform, *device, platform_index, device_index);
    }
    free(devices);
    free(platforms);
    return device_index < device_count;
}

void device_add_formats(cl_context context, device_info *info)
{
    static const cl_mem_object_type types[] = {
        CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE1D_BUFFER, CL_MEM_OBJECT_IMAGE1D_ARRAY,
        CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE2D_ARRAY,  CL_MEM_OBJECT_IMAGE3D};
    cg_format *lists[2 * COUNT_OF(types)];
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        lists[i] =
            cg_query_formats(context, types[i / 2], i % 2 ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY);
    /* In our order, not the driver's, so that lists of cases look alike everywhere. */
    for (cg_format format = 0; (format = cg_format_next(format));) {
        size_t i = 0;
        while (i < COUNT_OF(lists) && !cg_formats_have(lists[i], format))
            i++;
        if (i < COUNT_OF(lists))
            *APPEND(info->formats, info->format_count) = format;
    }
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]);
}
