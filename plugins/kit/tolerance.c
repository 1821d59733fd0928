#include "tolerance.h"

#include <clgauge/colour.h>
#include <string.h>

static leeway float_leeway(unsigned bits, uint32_t expected, uint32_t found)
{
    uint32_t magnitude = bits == 16 ? 0x7fff : 0x7fffffff;
    uint32_t infinity = bits == 16 ? 0x7c00 : 0x7f800000;
    if ((expected & magnitude) > infinity && (found & magnitude) > infinity)
        return LEEWAY_NAN;
    bool is_denormal = !(expected & infinity) && expected & magnitude;
    return is_denormal && !(found & magnitude) ? LEEWAY_DENORMAL : LEEWAY_NONE;
}

static leeway pixel_leeway(cg_format format, const void *expected, const void *found)
{
    cg_pixel pixel;
    cg_format_pixel(format, &pixel);
    leeway worst = LEEWAY_ALLOWED;
    for (unsigned i = 0; i < pixel.channel_count; i++) {
        const cg_channel *channel = &pixel.channels[i];
        uint32_t wanted = cg_channel_get(channel, expected), seen = cg_channel_get(channel, found);
        if (wanted == seen)
            continue;
        uint32_t lowest = UINT32_C(1) << (channel->bits - 1);
        if (pixel.number == CG_FLOAT)
            worst = float_leeway(channel->bits, wanted, seen);
        else if (pixel.number == CG_SNORM && (wanted & ~1U) == lowest && (seen & ~1U) == lowest)
            worst = LEEWAY_SNORM;
        else
            worst = LEEWAY_NONE;
        if (worst == LEEWAY_NONE)
            break;
    }
    return worst;
}

static bool holds(const cg_object *image, uint64_t position)
{
    return image && position >= image->offset && position - image->offset < cg_padded_bytes(image);
}

static bool is_padding(const cg_object *image, uint64_t position)
{
    uint64_t in_slice = (position - image->offset) % image->slice_pitch;
    return in_slice / image->row_pitch >= image->shape.size[1] ||
           in_slice % image->row_pitch >= image->shape.size[0] * image->pixel;
}

leeway cg_leeway(const sighting *seen, const seen_row *row, uint64_t position, const run *part,
                 size_t *covered)
{
    const cg_object *image = seen->object->model->store->image;
    uint64_t in_image = position;
    *covered = 1;
    if (!holds(image, position)) {
        /* Bytes that were copied out of an image are still its pixels. */
        image = part->owner && part->owner->copy ? part->owner->copy->src.object : NULL;
        in_image = part->owner_from;
        if (!image || !cg_is_image(image->shape.type))
            return LEEWAY_NONE;
    } else if (is_padding(image, position)) {
        return LEEWAY_PADDING;
    }
    size_t phase = (in_image - image->offset) % image->pixel;
    unsigned char expected[CG_LARGEST_PIXEL], found[CG_LARGEST_PIXEL];
    uint64_t start = position - phase;
    cg_contents_write(seen->expected, start, expected, image->pixel);
    /* A buffer may be read in pieces that cut a pixel. */
    for (size_t i = 0; i < image->pixel; i++)
        found[i] = start + i - row->position < row->width ? row->found[start + i - row->position]
                                                          : expected[i];
    *covered = image->pixel - phase;
    if (part->fill && part->fill->accepts && part->fill->accepts(part->fill, found))
        return LEEWAY_ALLOWED;
    leeway given = pixel_leeway(image->shape.format, expected, found);
    bool is_converted = part->owner && part->owner->copy && part->owner->copy->converts;
    return given != LEEWAY_NONE && is_converted ? LEEWAY_ALLOWED : given;
}
