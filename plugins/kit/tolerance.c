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

static leeway channel_leeway(const cg_pixel *layout, const cg_channel *channel,
                             const void *expected, const void *found)
{
    uint32_t wanted = cg_channel_get(channel, expected), seen = cg_channel_get(channel, found);
    uint32_t lowest = UINT32_C(1) << (channel->bits - 1);
    if (wanted == seen)
        return LEEWAY_ALLOWED;
    if (layout->number == CG_FLOAT)
        return float_leeway(channel->bits, wanted, seen);
    bool are_minus_one = (wanted & ~1U) == lowest && (seen & ~1U) == lowest;
    return layout->number == CG_SNORM && are_minus_one ? LEEWAY_SNORM : LEEWAY_NONE;
}

/* A copy between buffers, or a read in pieces, may cut a pixel. The bytes that are out of sight may
 * then be as expected, or those of a zero, or those of a NaN. */
typedef struct seen_pixel {
    unsigned char expected[CG_LARGEST_PIXEL], guesses[3][CG_LARGEST_PIXEL];
    size_t bytes_seen;
} seen_pixel;

static void see_byte(seen_pixel *pixel, size_t index, unsigned char found)
{
    for (size_t i = 0; i < CG_COUNT(pixel->guesses); i++)
        pixel->guesses[i][index] = found;
    pixel->bytes_seen++;
}

static leeway pixel_leeway(const cg_pixel *layout, const seen_pixel *pixel)
{
    leeway worst = LEEWAY_ALLOWED;
    for (unsigned i = 0; i < layout->channel_count && worst != LEEWAY_NONE; i++) {
        leeway given = LEEWAY_NONE;
        for (size_t guess = 0; guess < CG_COUNT(pixel->guesses) && !given; guess++)
            given = channel_leeway(layout, &layout->channels[i], pixel->expected,
                                   pixel->guesses[guess]);
        worst = given == LEEWAY_ALLOWED ? worst : given;
    }
    return worst;
}

/* Whether each value has one code, and each bit is part of a value. */
static bool is_exact(const cg_pixel *layout)
{
    size_t bits = 0;
    for (unsigned i = 0; i < layout->channel_count; i++)
        bits += layout->channels[i].bits;
    return layout->number != CG_FLOAT && layout->number != CG_SNORM && bits == 8 * layout->bytes;
}

/* A place that a byte has been in, `depth` commands before it was seen. */
typedef struct stop {
    const cg_object *object;
    contents held;
    uint64_t position;
    run part;
    const patch *left_by;
    unsigned depth;
} stop;

static stop last_stop(const sighting *seen, uint64_t position)
{
    return (stop){seen->object, seen->expected, position,
                  .part = cg_contents_run(seen->expected, position, 1)};
}

static bool step_back(stop *at)
{
    const patch *by = at->part.owner;
    uint64_t from = at->part.owner_from;
    if (!by || !by->copy || !by->copy->src.object)
        return false;
    *at = (stop){by->copy->src.object, by->source, from, cg_contents_run(by->source, from, 1), by,
                 at->depth + 1};
    return true;
}

/* Whether the byte seen at `position` was at `wanted` in the same stop. */
static bool came_through(const sighting *seen, uint64_t position, const stop *there,
                         uint64_t wanted)
{
    if (!there->depth)
        return true;
    stop at = last_stop(seen, position);
    while (at.depth < there->depth && step_back(&at))
        continue;
    return at.left_by == there->left_by && at.position == wanted;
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

/* A buffer that an image is made from must be exact until a command writes to that image. */
static bool is_left_by_buffer_command(const stop *at)
{
    if (cg_object_is_image(at->object) || !at->part.owner)
        return false;
    for (const patch *over = at->held.top; over != at->part.owner->below; over = over->below)
        if (!over->copy || cg_object_is_image(over->copy->dst.object))
            return false;
    return true;
}

static excuse excuse_as_pixel(const sighting *seen, const seen_row *row, uint64_t position,
                              const stop *at, const cg_object *image)
{
    size_t phase = (at->position - image->offset) % image->pixel;
    cg_pixel layout;
    cg_format_pixel(image->shape.format, &layout);
    const cg_fill *fill = at->part.fill;
    bool is_colour = fill && fill->accepts && fill->size == image->pixel &&
                     at->part.position % fill->size == phase;
    if (!is_colour && is_exact(&layout))
        return (excuse){.kind = LEEWAY_NONE};

    seen_pixel pixel = {0};
    cg_contents_write(at->held, at->position - phase, pixel.expected, image->pixel);
    memcpy(pixel.guesses[0], pixel.expected, image->pixel);
    memset(pixel.guesses[2], 0xff, image->pixel);
    see_byte(&pixel, phase, row->found[position - row->position]);
    /* This one byte rules out most, and finding the others is slow. */
    if (!is_colour && pixel_leeway(&layout, &pixel) == LEEWAY_NONE)
        return (excuse){.kind = LEEWAY_NONE};
    for (size_t i = 0; i < image->pixel; i++) {
        uint64_t other = position - phase + i;
        if (i != phase && other - row->position < row->width &&
            came_through(seen, other, at, at->position - phase + i))
            see_byte(&pixel, i, row->found[other - row->position]);
    }
    bool is_whole = pixel.bytes_seen == image->pixel;
    excuse made = {LEEWAY_ALLOWED, is_whole ? image->pixel - phase : 1, .fill = fill};
    if (is_colour && !is_whole)
        return made;
    if (is_colour && fill->accepts(fill, pixel.guesses[0])) {
        made.kind = fill->has_doubt ? LEEWAY_COLOUR : LEEWAY_ALLOWED;
        return made;
    }
    const patch *by = at->depth ? at->left_by : at->part.owner;
    made.kind = pixel_leeway(&layout, &pixel);
    if (made.kind != LEEWAY_NONE && by && by->copy && by->copy->converts)
        made.kind = LEEWAY_ALLOWED;
    return made;
}

excuse cg_excuse(const sighting *seen, const seen_row *row, uint64_t position)
{
    stop at = last_stop(seen, position);
    do {
        const cg_object *image = at.object->model->store->image;
        if (!holds(image, at.position) || is_left_by_buffer_command(&at))
            continue;
        excuse made = is_padding(image, at.position)
                          ? (excuse){LEEWAY_PADDING, .covered = 1}
                          : excuse_as_pixel(seen, row, position, &at, image);
        /* Only a command on an image has leeway of its own. */
        if (at.depth > cg_object_is_image(at.object)) {
            made.inherited_from = at.left_by;
            made.covered = 1;
        }
        if (made.kind != LEEWAY_NONE)
            return made;
    } while (step_back(&at));
    return (excuse){.kind = LEEWAY_NONE};
}
