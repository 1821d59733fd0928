#include <clgauge/colour.h>

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    ALPHA = 3,
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_NAN = 0x7e00,
    HALF_LEAST_NORMAL = 0x0400
};

#define MOST_STEPS_OFF 0.6

static unsigned first_component(const cg_channel *channel)
{
    return channel->name == 'g' ? 1 : channel->name == 'b' ? 2 : channel->name == 'a' ? ALPHA : 0;
}

static unsigned last_component(const cg_channel *channel)
{
    return channel->name == 'i' ? ALPHA : channel->name == 'l' ? 2 : first_component(channel);
}

const cg_channel *cg_channel_of(const cg_pixel *layout, unsigned component)
{
    for (unsigned i = 0; i < layout->channel_count; i++) {
        const cg_channel *channel = &layout->channels[i];
        if (first_component(channel) <= component && component <= last_component(channel))
            return channel;
    }
    return NULL;
}

const char *cg_colour_text(const cg_pixel *layout, const cg_colour *colour,
                           char text[CG_COLOUR_TEXT_SIZE])
{
    double values[4];
    for (unsigned i = 0; i < 4; i++)
        values[i] = cg_has_float_colours(layout) ? (double)colour->f[i]
                    : layout->number == CG_SINT  ? (double)colour->i[i]
                                                 : (double)colour->u[i];
    snprintf(text, CG_COLOUR_TEXT_SIZE, "(%.10g, %.10g, %.10g, %.10g)", values[0], values[1],
             values[2], values[3]);
    return text;
}

/* ---- Codes: the numbers that channels hold -------------------------------------------------- */

static bool is_signed(const cg_pixel *layout)
{
    return layout->number == CG_SNORM || layout->number == CG_SINT;
}

static double highest_code(const cg_pixel *layout, const cg_channel *channel)
{
    return (double)((UINT64_C(1) << (channel->bits - is_signed(layout))) - 1);
}

static double saturated(const cg_pixel *layout, const cg_channel *channel, double code)
{
    double highest = highest_code(layout, channel);
    return isnan(code) ? 0 : fmin(fmax(code, is_signed(layout) ? -highest - 1 : 0), highest);
}

static int64_t code_in(const cg_pixel *layout, const cg_channel *channel, const void *pixel)
{
    int64_t code = cg_channel_get(channel, pixel), count = INT64_C(1) << channel->bits;
    return is_signed(layout) && code >= count / 2 ? code - count : code;
}

static bool is_curved(const cg_pixel *layout, const cg_channel *channel)
{
    return layout->srgb && channel->name != 'a';
}

static double normalized(const cg_pixel *layout, const cg_channel *channel, int64_t code)
{
    double value = (double)code / highest_code(layout, channel);
    if (is_curved(layout, channel))
        return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
    return value < -1 ? -1 : value;
}

/* The code for a channel's component, before it is rounded and saturated. */
static double ideal_code(const cg_pixel *layout, const cg_channel *channel, const cg_colour *colour,
                         unsigned component)
{
    if (!cg_has_float_colours(layout))
        return is_signed(layout) ? (double)colour->i[component] : (double)colour->u[component];
    double value = colour->f[component];
    if (is_curved(layout, channel))
        value = value < 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055;
    return value * highest_code(layout, channel);
}

static float from_half(uint32_t half)
{
    int exponent = (int)(half & HALF_INFINITY) >> 10, fraction = (int)half & 0x3ff;
    float magnitude = exponent == 31  ? (fraction ? NAN : INFINITY)
                      : exponent == 0 ? ldexpf((float)fraction, -24)
                                      : ldexpf((float)(fraction + 1024), exponent - 25);
    return half & HALF_SIGN ? -magnitude : magnitude;
}

/* To the nearest even. */
static uint32_t to_half(float value)
{
    uint32_t sign = signbit(value) ? HALF_SIGN : 0;
    float magnitude = fabsf(value);
    if (!(magnitude < 0x1p16F))
        return sign | (isnan(value) ? HALF_NAN : HALF_INFINITY);
    int exponent = ilogbf(fmaxf(magnitude, 0x1p-14F));
    /* The leading 1, and any carry from the rounding, add to the exponent. */
    return sign | (uint32_t)((exponent + 14) * 1024 + (int)rintf(ldexpf(magnitude, 10 - exponent)));
}

/* ---- Reading -------------------------------------------------------------------------------- */

cg_colour cg_decode(const cg_pixel *layout, const void *pixel)
{
    cg_colour colour = cg_has_float_colours(layout) ? (cg_colour){.f = {0, 0, 0, 1}}
                                                    : (cg_colour){.u = {0, 0, 0, 1}};
    for (unsigned i = 0; i < layout->channel_count; i++) {
        const cg_channel *channel = &layout->channels[i];
        int64_t code = code_in(layout, channel, pixel);
        unsigned first = first_component(channel);
        if (layout->number == CG_UNORM || layout->number == CG_SNORM)
            colour.f[first] = (float)normalized(layout, channel, code);
        else if (layout->number == CG_FLOAT && channel->bits == 16)
            colour.f[first] = from_half((uint32_t)code);
        else
            colour.u[first] = (uint32_t)code;
        for (unsigned component = first; component < last_component(channel); component++)
            colour.u[component + 1] = colour.u[first];
    }
    return colour;
}

cg_colour cg_border_colour(cg_format format)
{
    static const unsigned char zeros[CG_LARGEST_PIXEL];
    cg_pixel layout = {0};
    cg_format_pixel(format, &layout);
    cl_channel_order order = cg_format_to_cl(format).image_channel_order;
    bool has_x = order == CL_Rx || order == CL_RGx || order == CL_RGBx || order == CL_sRGBx;
    return has_x ? (cg_colour){{0}} : cg_decode(&layout, zeros);
}

static bool may_keep_float_as(float value, float found)
{
    if (isnan(value))
        return isnan(found);
    if (fpclassify(value) == FP_SUBNORMAL && found == 0)
        return true;
    return found == value && !signbit(found) == !signbit(value);
}

bool cg_may_decode_to(const cg_pixel *layout, const void *pixel, const cg_colour *found,
                      unsigned component, bool embedded_profile)
{
    cg_colour preferred = cg_decode(layout, pixel);
    const cg_channel *channel = cg_channel_of(layout, component);
    if (!cg_has_float_colours(layout))
        return found->u[component] == preferred.u[component];
    float value = found->f[component], wanted = preferred.f[component];
    if (channel && layout->number == CG_FLOAT)
        return may_keep_float_as(wanted, value);
    if (!channel || wanted == 0 || fabsf(wanted) == 1)
        return value == wanted;
    int64_t code = code_in(layout, channel, pixel);
    /* Channels of under 8 bits are given no bound, so they need only tell their codes apart. */
    if (is_curved(layout, channel) || channel->bits < 8)
        return fabs(ideal_code(layout, channel, found, component) - (double)code) <= 0.5;
    double exact = normalized(layout, channel, code), ulp = ldexp(FLT_EPSILON, ilogb(exact));
    return fabs(value - exact) <= (embedded_profile ? 2 : 1.5) * ulp;
}

/* ---- Writing -------------------------------------------------------------------------------- */

void cg_encode(const cg_pixel *layout, const cg_colour *colour, void *pixel)
{
    memset(pixel, 0, layout->bytes);
    for (unsigned i = 0; i < layout->channel_count; i++) {
        const cg_channel *channel = &layout->channels[i];
        unsigned component = first_component(channel);
        uint32_t code = colour->u[component];
        if (layout->number != CG_FLOAT)
            code = (uint32_t)llrint(
                saturated(layout, channel, ideal_code(layout, channel, colour, component)));
        else if (channel->bits == 16)
            code = to_half(colour->f[component]);
        cg_channel_set(channel, pixel, code);
    }
}

static bool may_round_to_half(float value, uint32_t found)
{
    if (isnan(value))
        return isnan(from_half(found));
    uint32_t nearest = to_half(value);
    uint32_t toward_zero = nearest - (fabsf(from_half(nearest)) > fabsf(value));
    bool may_flush = value != 0 && (toward_zero & ~(uint32_t)HALF_SIGN) < HALF_LEAST_NORMAL;
    return found == nearest || found == toward_zero || (may_flush && from_half(found) == 0);
}

/* Halves of one sign are in the order of their bits. */
static bool is_beside_nearest_half(float value, uint32_t found)
{
    uint32_t nearest = to_half(value);
    return !isnan(value) && !isnan(from_half(found)) &&
           (found == nearest + 1 || found == nearest - 1);
}

cg_rightness cg_judge_encoding(const cg_pixel *layout, const cg_colour *colour, const void *pixel,
                               unsigned component)
{
    const cg_channel *channel = cg_channel_of(layout, component);
    if (!channel)
        return CG_RIGHT;
    if (layout->number == CG_FLOAT) {
        cg_colour found = {.u = {cg_channel_get(channel, pixel)}};
        bool is_right = channel->bits == 16 ? may_round_to_half(colour->f[component], found.u[0])
                                            : may_keep_float_as(colour->f[component], found.f[0]);
        bool is_near =
            channel->bits == 16 && is_beside_nearest_half(colour->f[component], found.u[0]);
        return is_right ? CG_RIGHT : is_near ? CG_DOUBTFUL : CG_WRONG;
    }
    double ideal = ideal_code(layout, channel, colour, component);
    double wanted = saturated(layout, channel, ideal);
    double found = (double)code_in(layout, channel, pixel), error = fabs(found - wanted);
    bool is_clamped_to_minus_one =
        layout->number == CG_SNORM && wanted < found && found == -highest_code(layout, channel);
    if (error <= MOST_STEPS_OFF || is_clamped_to_minus_one)
        return CG_RIGHT;
    /* These come out right only by the saturating conversions that kernels are told to use. */
    bool needs_kernel_rules =
        cg_has_float_colours(layout) ? !(fabs(ideal) < 0x1p31) : ideal != wanted;
    bool is_neighbour = cg_has_float_colours(layout) && fabs(found - rint(wanted)) <= 1;
    return needs_kernel_rules || is_neighbour ? CG_DOUBTFUL : CG_WRONG;
}
