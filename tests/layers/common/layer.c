#include "layer.h"

#include "base/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

cl_icd_dispatch driver;

cl_int layer_answer(const void *answer, size_t size, size_t room, void *value, size_t *size_out)
{
    if (value && room < size)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, answer, size);
    if (size_out)
        *size_out = size;
    return CL_SUCCESS;
}

cl_int layer_device_info(const char *const *extensions, cl_device_id device, cl_device_info name,
                         size_t room, void *value, size_t *size_out)
{
    if (name != CL_DEVICE_EXTENSIONS && name != CL_DEVICE_EXTENSIONS_WITH_VERSION)
        return driver.clGetDeviceInfo(device, name, room, value, size_out);
    size_t size = 0, count = 0;
    cl_int status = driver.clGetDeviceInfo(device, name, 0, NULL, &size);
    if (status != CL_SUCCESS)
        return status;
    while (extensions[count])
        count++;
    char *list = xcalloc(1, size + count * sizeof(cl_name_version));
    driver.clGetDeviceInfo(device, name, size, list, NULL);
    for (; *extensions; extensions++) {
        if (name == CL_DEVICE_EXTENSIONS) {
            size = (size_t)(stpcpy(stpcpy(strchr(list, '\0'), " "), *extensions) + 1 - list);
        } else {
            cl_name_version entry = {.version = CL_MAKE_VERSION(1, 0, 0)};
            snprintf(entry.name, sizeof entry.name, "%s", *extensions);
            memcpy(list + size, &entry, sizeof entry);
            size += sizeof entry;
        }
    }
    status = layer_answer(list, size, room, value, size_out);
    free(list);
    return status;
}

void *layer_return(void *object, cl_int status, cl_int *status_out)
{
    if (status_out)
        *status_out = status;
    return status == CL_SUCCESS ? object : NULL;
}

void layer_bad_setting(const char *variable, const char *hint)
{
    const char *value = getenv(variable);
    fprintf(stderr, "test layer: %s is '%s': %s\n", variable, value ? value : "", hint);
    abort();
}

EXPORTED cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                               size_t *param_value_size_ret)
{
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (param_name != CL_LAYER_API_VERSION)
        return CL_INVALID_VALUE;
    return layer_answer(&version, sizeof version, param_value_size, param_value,
                        param_value_size_ret);
}

EXPORTED cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                            cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    static cl_icd_dispatch calls;
    const cl_uint known = sizeof calls / sizeof(void *);
    *num_entries_ret = num_entries < known ? num_entries : known;
    memcpy(&driver, target_dispatch, *num_entries_ret * sizeof(void *));
    calls = driver;
    layer_install(&calls);
    *layer_dispatch_ret = &calls;
    return CL_SUCCESS;
}
