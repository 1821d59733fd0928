/* Illegal origins, sizes and pitches. */
#include "illegal.h"

#include <clgauge/device.h>

/* A region that its object lacks cannot be mapped, so a map has that code for it too. */
static cl_int failure_to_map(const trial *t)
{
    const cg_object *source = t->copy.src.object;
    return t->moves_nothing ? cg_map_failure(source && source->mem ? source : t->copy.dst.object)
                            : 0;
}

/* With mipmaps, the first axis that an image lacks holds its level. */
static void try_origin(trial *t, const trial_end *at, unsigned axis, size_t value)
{
    const cg_object *object = at->end->object;
    bool is_level = cg_object_is_image(object) && cg_device(t->c)->mipmaps &&
                    axis == cg_axes(object->shape.type);
    *(at->has_origin ? &at->origin[axis] : &at->spelled->offset) = value;
    TRY(t, CL_INVALID_VALUE, failure_to_map(t), is_level ? CL_INVALID_MIP_LEVEL : 0);
}

/* The fewest steps along an axis that take the region out of its object. */
static size_t steps_to_leave(const trial *t, const trial_end *at, unsigned axis)
{
    const cg_object *object = at->end->object;
    if (cg_object_is_image(object))
        return object->shape.size[axis] - at->end->origin[axis] - t->copy.region[axis] + 1;
    place start = cg_end_place(&t->copy, at->end);
    uint64_t spare = object->offset + object->shape.size[0] - cg_end_span(&t->copy, at->end).end;
    if (axis == 0)
        return (spare / t->unit + 1) * t->unit;
    return spare / (axis == 1 ? start.row_pitch : start.slice_pitch) + 1;
}

static unsigned axes_of(const trial_end *at)
{
    return at->has_origin ? 3 : 1;
}

/* A rule for each axis, since drivers often check some and not others. */
static void leave_along(trial *t, const trial_end *at, unsigned axis)
{
    if (axis < axes_of(at))
        try_origin(t, at, axis, at->end->origin[axis] + steps_to_leave(t, at, axis));
}

static void past_end(trial *t, const trial_end *at)
{
    leave_along(t, at, 0);
}

static void past_last_row(trial *t, const trial_end *at)
{
    leave_along(t, at, 1);
}

static void past_last_slice(trial *t, const trial_end *at)
{
    leave_along(t, at, 2);
}

/* Legal again if the driver keeps only the low 32 bits. */
static void far_origin(trial *t, const trial_end *at)
{
    for (unsigned axis = 0; axis < axes_of(at) && SIZE_MAX > UINT32_MAX; axis++)
        try_origin(t, at, axis, at->end->origin[axis] + (size_t)UINT32_MAX + 1);
}

static void wrapped_origin(trial *t, const trial_end *at)
{
    for (unsigned axis = 0; axis < axes_of(at); axis++) {
        try_origin(t, at, axis, -(at->has_origin ? t->copy.region[axis] : t->call.size));
        try_origin(t, at, axis, -(at->has_origin ? 1 : 8 * t->unit));
    }
}

static void wrapped_product(trial *t, const trial_end *at)
{
    if (!t->copy.rect)
        return;
    try_origin(t, at, 1, SIZE_MAX / at->end->row_pitch + 2);
    try_origin(t, at, 2, SIZE_MAX / at->end->slice_pitch + 2);
}

static void too_large(trial *t, const trial_end *at)
{
    if (!at->has_origin && cg_has_region(&t->copy))
        return;
    /* A wider or higher rectangle would break the rules on pitches as well. */
    for (unsigned axis = t->copy.rect ? 2 : 0; axis < axes_of(at); axis++) {
        *(at->has_origin ? &t->numbers.region[axis] : &t->call.size) += steps_to_leave(t, at, axis);
        TRY(t, CL_INVALID_VALUE, failure_to_map(t));
    }
}

static void wrapped_size(trial *t, const trial_end *at)
{
    if (!at->has_origin && cg_has_region(&t->copy))
        return;
    for (unsigned axis = 0; axis < axes_of(at); axis++) {
        if (!at->end->origin[axis])
            continue;
        *(at->has_origin ? &t->numbers.region[axis] : &t->call.size) = -at->end->origin[axis];
        /* No driver could allocate what it takes to stage that much. */
        TRY(t, CL_INVALID_VALUE, failure_to_map(t), CL_OUT_OF_HOST_MEMORY, CL_OUT_OF_RESOURCES);
    }
}

static void empty_region(trial *t)
{
    for (unsigned axis = 0; axis < 3 && cg_has_region(&t->copy); axis++) {
        t->numbers.region[axis] = 0;
        TRY(t, CL_INVALID_VALUE, failure_to_map(t));
    }
}

/* Before OpenCL 3.1, reads and writes have a code only for a slice pitch with both flaws. */
static bool has_code_for_each_slice_flaw(const trial *t)
{
    return (t->call.src.mem && t->call.dst.mem) || cg_device(t->c)->version >= 310;
}

static void short_pitch(trial *t)
{
    cg_call_end *ends[] = {&t->call.src, &t->call.dst};
    for (size_t i = 0; i < CG_COUNT(ends) && t->copy.rect; i++) {
        ends[i]->row_pitch = t->copy.region[0] - 1;
        ends[i]->slice_pitch = 0;
        TRY(t, CL_INVALID_VALUE);
        ends[i]->slice_pitch = ends[i]->row_pitch * (t->copy.region[1] - 1);
        if (!has_code_for_each_slice_flaw(t))
            ends[i]->slice_pitch--;
        TRY(t, CL_INVALID_VALUE);
    }
}

static void uneven_slice(trial *t)
{
    cg_call_end *ends[] = {&t->call.src, &t->call.dst};
    if (!has_code_for_each_slice_flaw(t))
        return;
    for (size_t i = 0; i < CG_COUNT(ends) && t->copy.rect; i++) {
        ends[i]->slice_pitch--;
        TRY(t, CL_INVALID_VALUE);
    }
}

static void flat_slice_pitch(trial *t, const trial_end *at)
{
    cg_type type = at->end->object->shape.type;
    cg_call_end *host = at->end == &t->copy.src ? &t->call.dst : &t->call.src;
    /* Before OpenCL 3.0 this had no code. */
    if (!host->pointer || (type != CG_IMAGE_1D && type != CG_IMAGE_2D) ||
        cg_device(t->c)->version < 300)
        return;
    host->slice_pitch = t->call.size;
    TRY(t, CL_INVALID_VALUE);
}

static void pattern_size(trial *t)
{
    static const unsigned char pattern[256];
    static const size_t sizes[] = {0, 3, 12, 96, 256};
    for (size_t i = 0; i < CG_COUNT(sizes) && t->copy.fill && !cg_has_region(&t->copy); i++) {
        t->call.pattern = pattern;
        t->call.pattern_size = sizes[i];
        t->call.dst.offset = 0;
        t->call.size = 768;
        TRY(t, CL_INVALID_VALUE);
    }
}

static void unaligned_fill(trial *t)
{
    if (!t->copy.fill || cg_has_region(&t->copy))
        return;
    t->call.dst.offset -= t->unit / 2;
    TRY(t, CL_INVALID_VALUE);
    t->call.size--;
    TRY(t, CL_INVALID_VALUE);
}

static bool with_levels(cg_scene *scene)
{
    cg_side *sides[] = {&scene->src, &scene->dst};
    for (size_t i = 0; i < CG_COUNT(sides); i++)
        if (cg_side_is_image(sides[i]) && sides[i]->type != CG_IMAGE_1D_BUFFER)
            sides[i]->levels = 2;
    return true;
}

static void mip_level(trial *t, const trial_end *at)
{
    const cg_shape *shape = &at->end->object->shape;
    if (shape->levels < 2)
        return;
    for (unsigned axis = 0; axis < 3; axis++) {
        t->numbers.region[axis] = 1;
        at->origin[axis] = 0;
    }
    at->origin[cg_axes(shape->type)] = shape->levels;
    TRY(t, CL_INVALID_MIP_LEVEL, CL_INVALID_VALUE, failure_to_map(t));
}

const broken_rule cg_rules_on_bounds[] = {
    {"past_end", "an origin that puts the region past the end", .try_end = past_end},
    {"past_last_row", "an origin that puts the region past the last row", .try_end = past_last_row},
    {"past_last_slice", "an origin that puts the region past the last slice",
     .try_end = past_last_slice},
    {"too_large", "a region that reaches past the end", .try_end = too_large},
    {"far_origin", "an origin past 2^32 in a small object", .try_end = far_origin},
    {"wrapped_origin", "an origin whose sum with the size wraps around", .try_end = wrapped_origin},
    {"wrapped_size", "a size whose sum with the origin wraps around", .try_end = wrapped_size},
    {"wrapped_product", "an origin whose product with the pitch wraps around",
     .try_end = wrapped_product},
    {"empty_region", "a region with a 0 in it", .try_call = empty_region},
    {"short_pitch", "a pitch smaller than the region", .try_call = short_pitch},
    {"uneven_slice", "a slice pitch that is no multiple of the row pitch",
     .try_call = uneven_slice},
    {"flat_slice_pitch", "a slice pitch for a 1D or 2D image", .try_end = flat_slice_pitch},
    {"pattern_size", "a pattern size that is no power of two up to 128", .try_call = pattern_size},
    {"unaligned_fill", "a fill that is no multiple of its pattern", .try_call = unaligned_fill},
    {"mip_level", "a mip level that the image lacks", .try_end = mip_level, .prepare = with_levels},
    {0}};
