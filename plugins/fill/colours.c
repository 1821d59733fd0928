#include "colours.h"

#include <float.h>
#include <math.h>

const char *const colour_kind_names[] = {"exact",   "between",      "out_of_range",
                                         "special", "almost_clear", NULL};

#define HIGHEST_HALF 65504.0F
#define LEAST_NORMAL_HALF 0x1p-14F

static bool is_half(const cg_pixel *layout)
{
    return layout->number == CG_FLOAT && layout->channels[0].bits == 16;
}

colour_kind kind_of_component(const cg_pixel *layout, const cg_colour *colour, unsigned component)
{
    if (!cg_channel_of(layout, component))
        return COLOUR_EXACT;
    unsigned char pixel[CG_LARGEST_PIXEL];
    cg_encode(layout, colour, pixel);
    bool is_kept = colour->u[component] == cg_decode(layout, pixel).u[component];
    if (!cg_has_float_colours(layout))
        return is_kept ? COLOUR_EXACT : COLOUR_OUT_OF_RANGE;
    float value = colour->f[component];
    float least = is_half(layout) ? LEAST_NORMAL_HALF : FLT_MIN;
    if (!isfinite(value) || (colour->u[component] && fabsf(value) < least))
        return COLOUR_SPECIAL;
    if (is_kept)
        return COLOUR_EXACT;
    float highest = is_half(layout) ? HIGHEST_HALF : 1;
    float lowest = layout->number == CG_UNORM ? 0 : -highest;
    return value < lowest || value > highest ? COLOUR_OUT_OF_RANGE : COLOUR_BETWEEN;
}

bool is_exact(const cg_pixel *layout, const cg_colour *colour)
{
    for (unsigned component = 0; component < 4; component++)
        if (kind_of_component(layout, colour, component) != COLOUR_EXACT)
            return false;
    return true;
}

void level_shared_components(const cg_pixel *layout, cg_colour *colour)
{
    for (unsigned component = 1; component < 4; component++)
        if (cg_channel_of(layout, component) &&
            cg_channel_of(layout, component) == cg_channel_of(layout, 0))
            colour->u[component] = colour->u[0];
}

/* The colours of a random pixel, and of the one whose codes are each one step from its own. */
static void draw_neighbours(cg_case *c, const cg_pixel *layout, bool extreme, cg_colour pair[2])
{
    do {
        unsigned char pixels[2][CG_LARGEST_PIXEL] = {{0}};
        for (unsigned i = 0; i < layout->channel_count; i++) {
            const cg_channel *channel = &layout->channels[i];
            uint64_t highest = (UINT64_C(1) << channel->bits) - 1;
            bool at_boundary = extreme && cg_between(c, 0, 1);
            uint32_t code = (uint32_t)(at_boundary ? cg_boundary : cg_between)(c, 0, highest);
            uint32_t next = cg_between(c, 0, 1) ? code + 1 : code - 1;
            /* Neither through zero nor across the sign bit. */
            if ((code ^ next) >> (channel->bits - 1))
                next = code ^ 1;
            cg_channel_set(channel, pixels[0], code);
            cg_channel_set(channel, pixels[1], next);
        }
        pair[0] = cg_decode(layout, pixels[0]);
        pair[1] = cg_decode(layout, pixels[1]);
    } while (!is_exact(layout, &pair[0]) || !is_exact(layout, &pair[1]));
}

static float one_of(cg_case *c, const float *values, size_t count)
{
    float value = values[cg_between(c, 0, count - 1)];
    return cg_between(c, 0, 1) ? -value : value;
}

static float float_out_of_range(cg_case *c, const cg_pixel *layout, float inside)
{
    /* Some overflow 16 bits once they are scaled. */
    static const float normalized[] = {1.0000001F, 1.002F, 1.01F, 1.5F, 2, 257, 1000};
    static const float halves[] = {65505, 65519, 65520, 65536, 70000, 1e10F, FLT_MAX};
    if (is_half(layout))
        return one_of(c, halves, CG_COUNT(halves));
    if (layout->number == CG_UNORM && cg_between(c, 0, 2) == 0)
        return -0.001F - inside;
    return one_of(c, normalized, CG_COUNT(normalized));
}

static float special_float(cg_case *c, const cg_pixel *layout)
{
    float least = is_half(layout) ? LEAST_NORMAL_HALF : FLT_MIN;
    float denormal = least * ((float)cg_boundary(c, 1, 4095) / 4096);
    const float values[] = {INFINITY, NAN, FLT_MAX, 1e10F, 0, FLT_TRUE_MIN, denormal, denormal};
    return one_of(c, values, CG_COUNT(values));
}

static uint32_t integer_out_of_range(cg_case *c, const cg_pixel *layout)
{
    bool is_signed = layout->number == CG_SINT;
    uint64_t highest = UINT32_MAX >> is_signed;
    uint64_t first = UINT64_C(1) << (layout->channels[0].bits - is_signed);
    uint32_t value = (uint32_t)cg_boundary(c, first < highest ? first : highest, highest);
    return is_signed && cg_between(c, 0, 1) ? ~value : value;
}

static void draw_component(cg_case *c, const cg_pixel *layout, colour_kind kind,
                           const cg_colour *neighbour, cg_colour *colour, unsigned component)
{
    float *value = &colour->f[component];
    if (!cg_has_float_colours(layout)) {
        if (kind == COLOUR_OUT_OF_RANGE)
            colour->u[component] = integer_out_of_range(c, layout);
    } else if (kind == COLOUR_BETWEEN) {
        *value += (neighbour->f[component] - *value) * (float)cg_between(c, 1, 32) / 64;
    } else if (kind == COLOUR_OUT_OF_RANGE) {
        *value = float_out_of_range(c, layout, *value);
    } else if (kind == COLOUR_SPECIAL) {
        *value = special_float(c, layout);
    }
}

/* Black or white, clear or opaque: the colours for which hardware has a fast clear. */
static cg_colour clearing_colour(cg_case *c, const cg_pixel *layout)
{
    bool is_white = cg_between(c, 0, 2) == 0, is_opaque = cg_between(c, 0, 1);
    cg_colour colour;
    for (unsigned component = 0; component < 4; component++) {
        bool is_one = component == 3 ? is_opaque : is_white;
        if (cg_has_float_colours(layout))
            colour.f[component] = is_one;
        else
            colour.u[component] = is_one;
    }
    level_shared_components(layout, &colour);
    return colour;
}

/* One of those with the lowest or the highest bit of one channel changed. A loose test for a fast
 * clear lets it through: -0 equals 0, for one. */
static cg_colour almost_clearing_colour(cg_case *c, const cg_pixel *layout)
{
    cg_colour colour = clearing_colour(c, layout);
    unsigned component;
    do
        component = (unsigned)cg_between(c, 0, 3);
    while (!cg_channel_of(layout, component));
    const cg_channel *channel = cg_channel_of(layout, component);
    unsigned char pixel[CG_LARGEST_PIXEL];
    cg_encode(layout, &colour, pixel);
    uint32_t bit = cg_between(c, 0, 1) ? 1 : UINT32_C(1) << (channel->bits - 1);
    cg_channel_set(channel, pixel, cg_channel_get(channel, pixel) ^ bit);
    colour.u[component] = cg_decode(layout, pixel).u[component];
    level_shared_components(layout, &colour);
    return colour;
}

cg_colour draw_colour(cg_case *c, const cg_pixel *layout, colour_kind kind)
{
    if (kind == COLOUR_ALMOST_CLEAR)
        return almost_clearing_colour(c, layout);
    if (kind == COLOUR_EXACT && cg_between(c, 0, 5) == 0)
        return clearing_colour(c, layout);
    cg_colour pair[2];
    draw_neighbours(c, layout, kind != COLOUR_EXACT || cg_between(c, 0, 3) == 0, pair);
    cg_colour colour = pair[0];
    for (unsigned component = 0; component < 4; component++) {
        if (cg_channel_of(layout, component)) {
            if (layout->channel_count == 1 || cg_between(c, 0, 3))
                draw_component(c, layout, kind, &pair[1], &colour, component);
        } else if (cg_has_float_colours(layout)) { /* it must not be stored, so it should show */
            colour.f[component] = (float)cg_between(c, 1, 15) / 16;
        } else {
            colour.u[component] = (uint32_t)cg_between(c, 1, 127);
        }
    }
    level_shared_components(layout, &colour);
    return colour;
}
