#include <clgauge/query.h>

#include <stdlib.h>
#include <string.h>

char *cg_query_device_text(cl_device_id device, cl_device_info what)
{
    size_t size = 0;
    if (clGetDeviceInfo(device, what, 0, NULL, &size) != CL_SUCCESS)
        return NULL;
    char *text = calloc(size + 1, 1);
    if (text && clGetDeviceInfo(device, what, size, text, NULL) == CL_SUCCESS)
        return text;
    free(text);
    return NULL;
}

cg_format *cg_query_formats(cl_context context, cl_mem_object_type type, cl_mem_flags access)
{
    cl_uint count = 0;
    if (clGetSupportedImageFormats(context, access, type, 0, NULL, &count) != CL_SUCCESS)
        return NULL;
    cl_image_format *listed = calloc((size_t)count + 1, sizeof *listed);
    cg_format *known = calloc((size_t)count + 1, sizeof *known), *end = known;
    if (listed && known && count &&
        clGetSupportedImageFormats(context, access, type, count, listed, NULL) == CL_SUCCESS)
        for (cl_uint i = 0; i < count; i++) {
            cg_format format =
                CG_FORMAT(listed[i].image_channel_order, listed[i].image_channel_data_type);
            if (cg_format_pixel(format, &(cg_pixel){0}))
                *end++ = format;
        }
    free(listed);
    return known;
}

bool cg_formats_have(const cg_format *formats, cg_format wanted)
{
    while (formats && *formats && *formats != wanted)
        formats++;
    return formats && *formats;
}

unsigned cg_query_version(cl_device_id device)
{
    static const char prefix[] = "OpenCL ";
    char *text = cg_query_device_text(device, CL_DEVICE_VERSION), *end = NULL;
    unsigned long version = 0;
    if (text && strncmp(text, prefix, strlen(prefix)) == 0) {
        version = strtoul(text + strlen(prefix), &end, 10) * 100;
        if (*end == '.')
            version += strtoul(end + 1, NULL, 10) * 10;
    }
    free(text);
    return (unsigned)version;
}

bool cg_list_has(const char *list, const char *word, size_t length)
{
    while (list && *list) {
        size_t found = strcspn(list, " ");
        if (found == length && memcmp(list, word, length) == 0)
            return true;
        list += found + strspn(list + found, " ");
    }
    return false;
}
