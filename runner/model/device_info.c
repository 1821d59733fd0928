#include "model/device_info.h"

#include "base/alloc.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

json_t *device_info_to_json(const device_info *device)
{
    json_t *formats = must(json_array());
    for (size_t i = 0; i < device->format_count; i++) {
        char name[CG_FORMAT_NAME_SIZE];
        json_array_append_new(formats, json_string(cg_format_name(device->formats[i], name)));
    }
    return must(json_pack(
        "{sI sI so* so* so* so* so* so* so* sI sI sI sI sb sI so}", "platform_index",
        (json_int_t)device->platform_index, "device_index", (json_int_t)device->device_index,
        "name", text_to_json(device->name), "vendor", text_to_json(device->vendor), "type",
        text_to_json(device->type), "opencl_version", text_to_json(device->opencl_version),
        "driver_version", text_to_json(device->driver_version), "platform",
        text_to_json(device->platform), "platform_version", text_to_json(device->platform_version),
        "compute_units", (json_int_t)device->compute_units, "memory_bytes",
        (json_int_t)device->memory_bytes, "max_allocation_bytes",
        (json_int_t)device->max_allocation_bytes, "cache_bytes", (json_int_t)device->cache_bytes,
        "shares_host_memory", device->shares_host_memory, "queue_properties",
        (json_int_t)device->queue_properties, "formats", formats));
}

static char *text_at(json_t *json, const char *key)
{
    const char *text = json_string_value(json_object_get(json, key));
    return xstrdup(text ? text : "");
}

static uint64_t number_at(json_t *json, const char *key)
{
    return (uint64_t)json_integer_value(json_object_get(json, key));
}

bool device_info_from_json(json_t *json, device_info *device)
{
    *device = (device_info){0};
    if (!json_is_string(json_object_get(json, "name")))
        return false;
    *device = (device_info){
        .platform_index = (unsigned)number_at(json, "platform_index"),
        .device_index = (unsigned)number_at(json, "device_index"),
        .name = text_at(json, "name"),
        .vendor = text_at(json, "vendor"),
        .type = text_at(json, "type"),
        .opencl_version = text_at(json, "opencl_version"),
        .driver_version = text_at(json, "driver_version"),
        .platform = text_at(json, "platform"),
        .platform_version = text_at(json, "platform_version"),
        .compute_units = (unsigned)number_at(json, "compute_units"),
        .memory_bytes = number_at(json, "memory_bytes"),
        .max_allocation_bytes = number_at(json, "max_allocation_bytes"),
        .cache_bytes = number_at(json, "cache_bytes"),
        .shares_host_memory = json_is_true(json_object_get(json, "shares_host_memory")),
        .queue_properties = number_at(json, "queue_properties"),
    };
    json_t *formats = json_object_get(json, "formats");
    for (size_t i = 0; i < json_array_size(formats); i++) {
        const char *name = json_string_value(json_array_get(formats, i));
        cg_format format;
        if (name && cg_format_parse(name, &format))
            *APPEND(device->formats, device->format_count) = format;
    }
    return true;
}

bool device_is_cpu(const device_info *device)
{
    return strcmp(device->type, "cpu") == 0;
}

uint64_t device_usable_memory(const device_info *device)
{
    return device->memory_bytes / 4 * 3;
}

void device_info_clear(device_info *device)
{
    free(device->name);
    free(device->vendor);
    free(device->type);
    free(device->opencl_version);
    free(device->driver_version);
    free(device->platform);
    free(device->platform_version);
    free(device->formats);
    *device = (device_info){0};
}
