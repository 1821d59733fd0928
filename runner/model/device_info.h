/* A device and its driver, as plain data: the supervisor learns it from a worker. */
#ifndef MODEL_DEVICE_INFO_H
#define MODEL_DEVICE_INFO_H

#include <clgauge/format.h>
#include <jansson.h>

typedef struct device_info {
    unsigned platform_index, device_index;
    char *name, *vendor;
    char *type;           /* cpu, gpu, accelerator or custom */
    char *opencl_version; /* CL_DEVICE_VERSION */
    char *driver_version;
    char *platform, *platform_version;
    unsigned compute_units;
    uint64_t memory_bytes, max_allocation_bytes, cache_bytes;
    bool shares_host_memory;
    cl_command_queue_properties queue_properties; /* all that it supports */
    /* Those that any image type supports. They take a context to learn, so a list of devices has
     * none, and session_device fills them in. */
    cg_format *formats;
    size_t format_count;
} device_info;

json_t *device_info_to_json(const device_info *device);
bool device_info_from_json(json_t *json, device_info *device);
bool device_is_cpu(const device_info *device);
/* Three quarters of it: the rest is for the driver, and perhaps a desktop. */
uint64_t device_usable_memory(const device_info *device);
void device_info_clear(device_info *device);

#endif
