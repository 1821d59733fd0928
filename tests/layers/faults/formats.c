/* Another list of image formats: some are hidden, or one is added. */
#include "fault.h"

static bool matches(const cl_image_format *pattern, const cl_image_format *format)
{
    return format &&
           (!pattern->image_channel_order ||
            pattern->image_channel_order == format->image_channel_order) &&
           (!pattern->image_channel_data_type ||
            pattern->image_channel_data_type == format->image_channel_data_type);
}

static bool adds_format(void)
{
    return chosen_fault->stand_in.image_channel_order;
}

static cl_int list_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                           cl_uint room, cl_image_format *formats, cl_uint *count_out)
{
    enum {
        MOST = 512
    };
    cl_image_format all[MOST + 1];
    cl_uint count = 0, kept = 0;
    cl_int status = driver.clGetSupportedImageFormats(context, flags, type, MOST, all, &count);
    count = count < MOST ? count : MOST;
    if (adds_format())
        all[count++] = chosen_fault->format;
    for (cl_uint i = 0; i < count; i++) {
        if (!adds_format() && matches(&chosen_fault->format, &all[i]))
            continue;
        if (formats && kept < room)
            formats[kept] = all[i];
        kept++;
    }
    if (count_out)
        *count_out = kept;
    return status;
}

static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                           const cl_image_desc *shape, void *host, cl_int *status_out)
{
    if (matches(&chosen_fault->format, format)) {
        if (!adds_format())
            return layer_return(NULL, CL_IMAGE_FORMAT_NOT_SUPPORTED, status_out);
        format = &chosen_fault->stand_in;
    }
    return driver.clCreateImage(context, flags, format, shape, host, status_out);
}

void formats_install(cl_icd_dispatch *calls)
{
    calls->clGetSupportedImageFormats = list_formats;
    calls->clCreateImage = create_image;
}
