#include "pairing.h"

#include <clgauge/device.h>

static bool has_layers_on(cg_type type, unsigned axis)
{
    return type == (axis == 1 ? CG_IMAGE_1D_ARRAY : CG_IMAGE_2D_ARRAY);
}

static bool pairs_layers_with_pixels(cg_type from, cg_type to, const size_t region[3])
{
    for (unsigned axis = 1; axis < 3; axis++)
        if (region[axis] > 1 && has_layers_on(from, axis) != has_layers_on(to, axis))
            return true;
    return false;
}

/* A 1D image goes with any type, and a 2D image with a slice or a 2D layer. */
static bool fits_into(cg_type part, cg_type whole)
{
    return part == whole || cg_axes(part) == 1 || (part == CG_IMAGE_2D && cg_axes(whole) == 3);
}

bool cg_excuse_refusal(cg_case *c, const cg_copy *copy, cl_int code)
{
    if (!cg_is_refusal(code) || copy->command || !cg_object_is_image(copy->src.object) ||
        !cg_object_is_image(copy->dst.object))
        return false;
    cg_type from = copy->src.object->shape.type, to = copy->dst.object->shape.type;
    bool is_unlisted = cg_device(c)->version < 200 && !fits_into(from, to) && !fits_into(to, from);
    if (!is_unlisted && !pairs_layers_with_pixels(from, to, copy->region))
        return false;
    const char *message = cg_text(c, "clEnqueueCopyImage returned %s for a copy from a %s to a %s",
                                  cg_code_name(code), cg_type_title(from), cg_type_title(to));
    if (is_unlisted) {
        cg_check(c); /* a skip would hide what earlier copies did */
        cg_skip(c, "no OpenCL 2.0", "%s, a pair that OpenCL 1.2 does not list", message);
    } else {
        cg_warn(c, "clEnqueueCopyImage refused to pair layers with rows or slices",
                cg_text(c, "%s: any types may be paired, if the regions have the same dimensions",
                        cg_command_for(copy)->rule),
                "%s", message);
    }
    return true;
}
