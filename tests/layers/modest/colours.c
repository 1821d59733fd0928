/* OpenCL 1.2 wants a fill to round and saturate as a kernel does. PoCL, of a later version, does
 * not, so it is handed the colour that the pixel should end up with. */
#include "modest.h"

#include <clgauge/colour.h>
#include <string.h>

static cl_int fill_image(cl_command_queue queue, cl_mem image, const void *given,
                         const size_t *origin, const size_t *region, EVENT_PARAMETERS)
{
    struct side filled = {0};
    side_set_memory(&filled, image);
    cg_format format =
        CG_FORMAT(filled.format.image_channel_order, filled.format.image_channel_data_type);
    cg_pixel layout;
    cg_colour colour;
    if (given && cg_format_pixel(format, &layout)) {
        unsigned char pixel[CG_LARGEST_PIXEL];
        cg_encode(&layout, memcpy(&colour, given, sizeof colour), pixel);
        colour = cg_decode(&layout, pixel);
        given = &colour;
    }
    return driver.clEnqueueFillImage(queue, image, given, origin, region, EVENT_ARGUMENTS);
}

void colours_install(cl_icd_dispatch *calls)
{
    calls->clEnqueueFillImage = fill_image;
}
