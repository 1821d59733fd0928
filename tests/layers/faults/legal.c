/* Oddities that the specification allows or leaves open. None may be reported as a failure. */
#include "fault.h"

enum {
    TIMER_TICK_NS = 1000000
};

static cl_uint exponent_mask(cl_channel_type type)
{
    return type == CL_FLOAT ? 0x7f800000 : 0x7c00;
}

static cl_uint fraction_mask(cl_channel_type type)
{
    return type == CL_FLOAT ? 0x7fffff : 0x3ff;
}

static cl_uint quieten(cl_uint value, cl_channel_type type)
{
    bool nan = (value & exponent_mask(type)) == exponent_mask(type) && value & fraction_mask(type);
    return nan ? value | (fraction_mask(type) + 1) / 2 : value;
}

static cl_uint flush(cl_uint value, cl_channel_type type)
{
    return value & exponent_mask(type) ? value : value & ~fraction_mask(type);
}

static void quieten_all(const struct command *c, const struct side *side, unsigned char *bytes)
{
    change_channels(c, side, bytes, quieten);
}

static void flush_all(const struct command *c, const struct side *side, unsigned char *bytes)
{
    change_channels(c, side, bytes, flush);
}

static bool has_type(const struct command *c, cl_channel_type one, cl_channel_type other)
{
    cl_channel_type type = c->src.format.image_channel_data_type;
    return type == one || type == other;
}

void quiet_nans(struct plan *plan, struct command *c)
{
    if (has_type(c, CL_FLOAT, CL_HALF_FLOAT))
        plan->after_on_dst = quieten_all;
}

static void flush_denormals(struct plan *plan, struct command *c)
{
    if (has_type(c, CL_FLOAT, CL_HALF_FLOAT))
        plan->after_on_dst = flush_all;
}

static void snorm_lowest(struct plan *plan, struct command *c)
{
    if (has_type(c, CL_SNORM_INT8, CL_SNORM_INT16))
        plan->after_on_dst = raise_lowest_values;
}

static void padded_maps(struct plan *plan, struct command *c)
{
    if (!(c->src.flags & CL_MEM_USE_HOST_PTR) && c->src.root == c->src.memory)
        plan->staging = STAGED_PADDED;
}

/* The error stays under the 0.6 that kernels are allowed. */
static void fill_rounding(struct plan *plan, struct command *c)
{
    shift_colour(c, 0.55);
}

static cl_int round_to_ticks(cl_command_type type, struct stamps *s)
{
    stamps_scale(s, TIMER_TICK_NS, TIMER_TICK_NS);
    return CL_SUCCESS;
}

const struct fault legal_oddities[] = {
    {ALTERS(quiet_nans, COPY_IMAGE | IMAGE_TO_BUFFER,
            "copies from images make signalling NaNs quiet"),
     .outcome = "warn"},
    {ALTERS(flush_denormals, COPY_IMAGE | IMAGE_TO_BUFFER,
            "copies from images flush denormals to zero"),
     .outcome = "warn"},
    {ALTERS(snorm_lowest, COPY_IMAGE | IMAGE_TO_BUFFER,
            "copies from images turn SNORM -128 into -127"),
     .outcome = "warn"},
    {ALTERS(padded_maps, MAP_IMAGE, "mapped images have padded pitches")},
    {ALTERS(fill_rounding, FILL_IMAGE, "UNORM fills round up from 0.45 of a step")},
    {ALTERS(fill_one_code_down, FILL_IMAGE, "a UNORM colour is stored one code too low"),
     .outcome = "warn"},
    {"coarse_timer", "the timer ticks once a millisecond, and says so", .restamp = round_to_ticks,
     .answers = {{CL_DEVICE_PROFILING_TIMER_RESOLUTION, TIMER_TICK_NS}}},
    {0},
};
