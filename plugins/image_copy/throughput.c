#include "throughput.h"

const cg_param_def throughput_params[] = {
    CG_CHOICE("from", CG_IMAGE_2D, cg_device_type_names, "the source's type"),
    CG_CHOICE("to", CG_IMAGE_2D, cg_device_type_names, "the destination's type"), CG_FORMAT_PARAM,
    CG_BYTES("size", 16 * CG_MIB, 1, CG_TIB, "of a square or a cube of pixels"), CG_END};

/* A buffer takes a region of any shape. */
static unsigned axes_of(cg_type type)
{
    return cg_is_image(type) ? cg_axes(type) : 3;
}

static cg_object *make(cg_case *c, cg_type type, const size_t region[3], size_t bytes)
{
    if (type == CG_BUFFER)
        return cg_buffer(c, bytes);
    return cg_image(c, type, (cg_format)cg_param(c, "format"), region[0], region[1], region[2]);
}

void measure_image_copy(cg_case *c)
{
    cg_type from = (cg_type)cg_param(c, "from"), to = (cg_type)cg_param(c, "to");
    if (from == CG_BUFFER && to == CG_BUFFER)
        cg_skip(c, CG_NO_SUCH_CASE, "one end must be an image");
    unsigned axes = axes_of(from) < axes_of(to) ? axes_of(from) : axes_of(to);
    size_t region[3],
        bytes = cg_region_of(cg_param(c, "size"), (cg_format)cg_param(c, "format"), axes, region);
    cg_object *source = make(c, from, region, bytes);
    cg_copy copy = cg_whole(source, make(c, to, region, bytes));
    cg_measure(c, &copy, 1, 1, 0);
}
