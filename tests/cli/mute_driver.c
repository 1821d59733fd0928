/* A driver that can do nothing but be found. Two variables give the codes of its first calls; if
 * both are 0, it has a device, on which a context can be made. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>

#include <stdlib.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

static cl_icd_dispatch table;
static cl_icd_dispatch *handle = &table; /* an object starts with its table */

static cl_int code_in(const char *variable)
{
    const char *text = getenv(variable);
    return text ? (cl_int)strtol(text, NULL, 10) : CL_SUCCESS;
}

static cl_int give_text(const char *text, size_t room, void *value, size_t *size)
{
    if (value && room > strlen(text))
        memcpy(value, text, strlen(text) + 1);
    if (size)
        *size = strlen(text) + 1;
    return CL_SUCCESS;
}

static cl_int give_handle(cl_int code, void *handles, cl_uint *count)
{
    void *only = &handle;
    if (handles)
        memcpy(handles, &only, sizeof only);
    if (count)
        *count = code == CL_SUCCESS;
    return code;
}

/* NOLINTBEGIN(misc-unused-parameters): OpenCL fixes the signatures */
static cl_int platform_info(cl_platform_id platform, cl_platform_info what, size_t room,
                            void *value, size_t *size)
{
    return give_text(what == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd" : "Mute", room, value, size);
}

static cl_int device_info(cl_device_id device, cl_device_info what, size_t room, void *value,
                          size_t *size)
{
    return what == CL_DEVICE_NAME ? give_text("Mute", room, value, size) : CL_INVALID_VALUE;
}

static cl_int list_devices(cl_platform_id platform, cl_device_type type, cl_uint room,
                           cl_device_id *devices, cl_uint *count)
{
    return give_handle(code_in("MUTE_DEVICES_CODE"), devices, count);
}

static cl_context make_context(const cl_context_properties *properties, cl_uint count,
                               const cl_device_id *devices,
                               void (*notify)(const char *, const void *, size_t, void *),
                               void *data, cl_int *code)
{
    *code = CL_SUCCESS;
    return (cl_context)&handle;
}

static cl_int list_platforms(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    table.clGetPlatformInfo = platform_info;
    table.clGetDeviceIDs = list_devices;
    table.clGetDeviceInfo = device_info;
    table.clCreateContext = make_context;
    return give_handle(code_in("MUTE_PLATFORMS_CODE"), platforms, count);
}
/* NOLINTEND(misc-unused-parameters) */

EXPORTED void *clGetExtensionFunctionAddress(const char *name)
{
    if (strcmp(name, "clGetPlatformInfo") == 0)
        return (void *)platform_info;
    return strcmp(name, "clIcdGetPlatformIDsKHR") == 0 ? (void *)list_platforms : NULL;
}
