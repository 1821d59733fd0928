/* Pixel conversion in fills, and in copies that should convert nothing. */
#include "fault.h"

#include <string.h>

static cl_channel_type type_of(const struct command *c)
{
    return c->dst.format.image_channel_data_type;
}

static void fill_coarse_colour(struct plan *plan, struct command *c)
{
    for (int i = 0; i < 4 && type_of(c) == CL_UNORM_INT16; i++) {
        float *value = &c->pattern.floats[i];
        if (*value > 0 && *value < 1)
            *value = (float)(int)(*value * 4095) / 4095;
    }
}

/* The colour passed on is a little above its code, which a driver reaches whether it rounds or
 * truncates. */
void shift_colour(struct command *c, double steps)
{
    cl_channel_order order = c->dst.format.image_channel_order;
    bool srgb = order >= CL_sRGB && order <= CL_sBGRA;
    double top = type_of(c) == CL_UNORM_INT8 ? 255 : 65535;
    for (int i = 0; i < 4 && fills_unorm(c) && !srgb; i++) {
        float *value = &c->pattern.floats[i];
        if (*value > 0 && *value < 1)
            *value = (float)(((int)(*value * top + steps) + 0.25) / top);
    }
}

void fill_one_code_down(struct plan *plan, struct command *c)
{
    shift_colour(c, -0.5);
}

static void fill_two_codes_up(struct plan *plan, struct command *c)
{
    shift_colour(c, 2.5);
}

static void fill_integer_wraps(struct plan *plan, struct command *c)
{
    for (int i = 0; i < 4 && type_of(c) == CL_UNSIGNED_INT8; i++)
        c->pattern.uints[i] &= 0xff;
}

static void fill_unorm_unclamped(struct plan *plan, struct command *c)
{
    for (int i = 0; i < 4 && fills_unorm(c); i++)
        if (c->pattern.floats[i] < 0)
            c->pattern.floats[i] += 1;
}

static void fill_bgra_order(struct plan *plan, struct command *c)
{
    cl_uint red = c->pattern.uints[0];
    if (c->dst.format.image_channel_order == CL_BGRA) {
        c->pattern.uints[0] = c->pattern.uints[2];
        c->pattern.uints[2] = red;
    }
}

static void fill_alpha_from_red(struct plan *plan, struct command *c)
{
    if (c->dst.format.image_channel_order == CL_A)
        c->pattern.uints[3] = c->pattern.uints[0];
}

static void fill_minus_zero(struct plan *plan, struct command *c)
{
    float *colour = c->pattern.floats;
    if ((type_of(c) == CL_FLOAT || type_of(c) == CL_HALF_FLOAT) && colour[0] == 0 &&
        colour[1] == 0 && colour[2] == 0 && colour[3] == 0)
        memset(colour, 0, sizeof c->pattern.floats);
}

static cl_uint clear_low_bits(cl_uint value, cl_channel_type type)
{
    return value > 1U << 24 ? value & ~1U : value;
}

static void lose_precision(const struct command *c, const struct side *side, unsigned char *bytes)
{
    change_channels(c, side, bytes, clear_low_bits);
}

static void copy_uint_through_float(struct plan *plan, struct command *c)
{
    if (type_of(c) == CL_UNSIGNED_INT32)
        plan->after_on_dst = lose_precision;
}

static cl_uint clamp_half(cl_uint value, cl_channel_type type)
{
    if (value == 0x8000)
        return 0;
    return (value & 0x7fff) == 0x7c00 ? value - 1 : value;
}

static void clamp_halves(const struct command *c, const struct side *side, unsigned char *bytes)
{
    change_channels(c, side, bytes, clamp_half);
}

static void copy_half_specials(struct plan *plan, struct command *c)
{
    if (type_of(c) == CL_HALF_FLOAT)
        plan->after_on_dst = clamp_halves;
}

static void copy_sint_as_snorm(struct plan *plan, struct command *c)
{
    if (type_of(c) == CL_SIGNED_INT8)
        plan->after_on_dst = raise_lowest_values;
}

static cl_uint raise_lowest(cl_uint value, cl_channel_type type)
{
    return value + (value == (type == CL_SNORM_INT16 ? 0x8000 : 0x80));
}

void raise_lowest_values(const struct command *c, const struct side *side, unsigned char *bytes)
{
    change_channels(c, side, bytes, raise_lowest);
}

static void spoil_blank_pages(const struct command *c, const struct side *side,
                              unsigned char *bytes)
{
    static const unsigned char blank[4 * KIB];
    for (size_t at = side->origin[0]; at + sizeof blank <= side_end(c, side); at += sizeof blank)
        if (memcmp(bytes + at, blank, sizeof blank) == 0)
            bytes[at] = 0xff;
}

static void copy_blank_pages(struct plan *plan, struct command *c)
{
    plan->after_on_dst = spoil_blank_pages;
}

const struct fault conversion_faults[] = {
    {ALTERS(fill_coarse_colour, FILL_IMAGE, "a UNORM_INT16 colour keeps only 12 bits")},
    {ALTERS(fill_integer_wraps, FILL_IMAGE, "an UNSIGNED_INT8 colour wraps instead of saturating"),
     .outcome = "warn"},
    {ALTERS(fill_two_codes_up, FILL_IMAGE, "a UNORM colour is stored two codes too high")},
    {"fill_low_in_1_2", "an OpenCL 1.2 device stores UNORM colours one code too low", FILL_IMAGE,
     .alter = fill_one_code_down, .answers = {OPENCL_1_2}},
    {"fill_wraps_in_1_2", "an OpenCL 1.2 device wraps an UNSIGNED_INT8 colour", FILL_IMAGE,
     .alter = fill_integer_wraps, .answers = {OPENCL_1_2}},
    {ALTERS(fill_unorm_unclamped, FILL_IMAGE, "a negative UNORM colour wraps around")},
    {ALTERS(fill_bgra_order, FILL_IMAGE, "a BGRA colour is taken in storage order")},
    {ALTERS(fill_alpha_from_red, FILL_IMAGE,
            "an image of order A is filled with the red component")},
    {ALTERS(fill_minus_zero, FILL_IMAGE, "a colour that equals 0 loses the sign of -0")},
    {ALTERS(copy_uint_through_float, COPY_IMAGE,
            "UNSIGNED_INT32 values above 2^24 lose their low bit")},
    {ALTERS(copy_half_specials, COPY_IMAGE, "half infinities become finite, and -0 becomes 0")},
    {ALTERS(copy_sint_as_snorm, COPY_IMAGE | BUFFER_TO_IMAGE, "SIGNED_INT8 -128 becomes -127")},
    {ALTERS(copy_blank_pages, COPY_BUFFER, "4 KiB of zeros arrive with a wrong first byte")},
    {0},
};
