#include "primer.h"

#include "access.h"

#include <clgauge/colour.h>
#include <string.h>

enum {
    PAGE = 4096 /* a shift by whole pages keeps both ends aligned as they were */
};

static const cg_fill *inverted_fill(cg_case *c, const cg_copy *timed)
{
    const cg_fill *fill = timed->fill;
    unsigned char *bytes = cg_zeroed(c, fill->size);
    for (size_t i = 0; i < fill->size; i++)
        bytes[i] = (unsigned char)~((const unsigned char *)fill->bytes)[i];
    cg_fill *other = cg_zeroed(c, sizeof *other);
    *other = (cg_fill){.bytes = bytes, .size = fill->size};
    cg_pixel layout;
    if (fill->colour && cg_format_pixel(timed->dst.object->shape.format, &layout)) {
        cg_colour *colour = cg_zeroed(c, sizeof *colour);
        *colour = cg_decode(&layout, bytes);
        other->colour = colour;
    }
    return other;
}

static unsigned char first_byte(const cg_copy *copy)
{
    unsigned char byte;
    cg_contents_write(copy->src.object->model->store->held, cg_end_place(copy, &copy->src).offset,
                      &byte, 1);
    return byte;
}

/* An object like the copy's source, with other data from the first byte that is copied. */
static cg_object *other_source(cg_case *c, const cg_copy *timed)
{
    cg_copy other = *timed;
    other.src.object = cg_create(c, &timed->src.object->shape);
    while (!c->stopped && first_byte(&other) == first_byte(timed))
        cg_refill(c, other.src.object);
    return other.src.object;
}

static size_t stride(const cg_copy *copy, const cg_end *end, unsigned axis)
{
    place at = cg_end_place(copy, end);
    return axis == 0 ? cg_copy_pixel(copy) : axis == 1 ? at.row_pitch : at.slice_pitch;
}

/* The end of a part of the copy that starts `steps` further along an axis. */
static cg_end advanced(const cg_copy *copy, const cg_end *end, unsigned axis, size_t steps)
{
    cg_end moved = *end;
    if (copy->rect) { /* pitches of 0 would follow the part's region */
        moved.row_pitch = stride(copy, end, 1);
        moved.slice_pitch = stride(copy, end, 2);
    }
    if (copy->rect || cg_object_is_image(end->object))
        moved.origin[axis] += steps;
    else
        moved.origin[0] += steps * stride(copy, end, axis);
    return moved;
}

static cg_copy part_of(const cg_copy *copy, unsigned axis, size_t from, size_t to, size_t steps)
{
    cg_copy part = *copy;
    part.src = advanced(copy, &copy->src, axis, from);
    part.dst = advanced(copy, &copy->dst, axis, to);
    part.region[axis] = steps;
    return part;
}

size_t cg_make_primers(cg_case *c, const cg_copy *timed, cg_copy primers[MOST_PRIMERS])
{
    unsigned axis = timed->region[2] > 1 ? 2 : timed->region[1] > 1 ? 1 : 0;
    size_t length = timed->region[axis];
    primers[0] = *timed;
    if (!timed->src.object) {
        primers[0].fill = inverted_fill(c, timed);
        return 1;
    }
    /* Only a last resort: a second source takes room in caches, and a driver must bind it anew. */
    if (length == 1) {
        primers[0].src.object = other_source(c, timed);
        return 1;
    }
    /* The source, rotated a little. The larger part goes last, as it is most like the whole. */
    size_t shift = MAX(1, MIN(length / 2, PAGE / stride(timed, &timed->dst, axis)));
    primers[0] = part_of(timed, axis, 0, length - shift, shift);
    primers[1] = part_of(timed, axis, shift, 0, length - shift);
    return 2;
}
