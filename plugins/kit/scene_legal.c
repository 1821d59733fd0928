/* Whether a transfer of a scene is one that OpenCL allows. */
#include "access.h"
#include "scene_parts.h"

static bool has_legal_pitches(const cg_copy *copy, const cg_end *end)
{
    if (!end->object || cg_object_is_image(end->object))
        return true;
    const cg_object *image = cg_image_of(copy);
    if (!copy->rect && !(image && end->object->shape.type == CG_HOST))
        return !end->row_pitch && !end->slice_pitch && !end->origin[1] && !end->origin[2];
    place at = cg_end_place(copy, end);
    size_t pixel = cg_copy_pixel(copy);
    if (at.row_pitch < copy->region[0] * pixel)
        return false;
    bool holds_rows = at.slice_pitch / at.row_pitch >= copy->region[1];
    if (!image)
        return holds_rows && at.slice_pitch % at.row_pitch == 0;
    if (end->origin[1] || end->origin[2] || end->origin[0] % pixel || at.row_pitch % pixel)
        return false;
    if (cg_axes(image->shape.type) == 3)
        return holds_rows && at.slice_pitch % pixel == 0;
    return !end->slice_pitch ||
           (image->shape.type == CG_IMAGE_1D_ARRAY && end->slice_pitch == at.row_pitch);
}

static bool is_barred(const cg_object *object, const cg_object *other, bool writes)
{
    return object && other && other->shape.type == CG_HOST && cg_bars_host(object, writes);
}

const char *cg_flaw(const cg_scene *scene, const cg_copy *copy)
{
    const cg_end *src = &copy->src, *dst = &copy->dst;
    if (!has_legal_pitches(copy, src) || !has_legal_pitches(copy, dst))
        return "this transfer cannot have those pitches or that origin";
    if (!cg_copy_fits(copy))
        return "the region leaves its object";
    if (cg_or(scene->src.level, 0) >= scene->src.levels ||
        cg_or(scene->dst.level, 0) >= scene->dst.levels)
        return "the image has no such mip level";
    if (!cg_image_of(copy) && (copy->region[0] % scene->unit || dst->origin[0] % scene->unit))
        return "the offset and the size must be multiples of the pattern";
    if (!cg_image_of(copy) && !copy->rect && copy->region[1] * copy->region[2] > 1)
        return "a range has no rows";
    if (is_barred(src->object, dst->object, false) || is_barred(dst->object, src->object, true))
        return "the host access flag forbids it";
    if (src->object == dst->object &&
        (src->row_pitch != dst->row_pitch || src->slice_pitch != dst->slice_pitch))
        return "within one buffer, both ends must have the same pitches";
    return cg_overlaps_itself(copy) ? "the source and the destination overlap" : NULL;
}
