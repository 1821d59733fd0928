/* Oddities that the specification allows or leaves open. None may be reported as a failure. */
#include "fault.h"

enum {
    TIMER_TICK_NS = 1000000
};
#define LARGEST_ALLOCATION (16 * MIB)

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
    cl_channel_type type = c->dst.format.image_channel_data_type;
    return type == one || type == other;
}

static void quiet_nans(struct plan *plan, struct command *c)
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

/* Rounds up from 0.45 of a step, so that the error stays under the 0.6 allowed. The colour passed
 * on is a little above its code, which a driver reaches whether it rounds or truncates. */
static void fill_rounding(struct plan *plan, struct command *c)
{
    cl_channel_order order = c->dst.format.image_channel_order;
    bool srgb = order >= CL_sRGB && order <= CL_sBGRA;
    double top = c->dst.format.image_channel_data_type == CL_UNORM_INT8 ? 255 : 65535;
    for (int i = 0; i < 4 && fills_unorm(c) && !srgb; i++) {
        float *value = &c->pattern.floats[i];
        if (*value > 0 && *value < 1)
            *value = (float)(((int)(*value * top + 0.55) + 0.25) / top);
    }
}

static cl_int round_to_ticks(cl_command_type type, struct stamps *s)
{
    stamps_scale(s, TIMER_TICK_NS, TIMER_TICK_NS);
    return CL_SUCCESS;
}

static cl_int coarse_timer_info(cl_device_id device, cl_device_info name, size_t room, void *value,
                                size_t *size_out)
{
    const size_t tick = TIMER_TICK_NS;
    if (name == CL_DEVICE_PROFILING_TIMER_RESOLUTION)
        return layer_answer(&tick, sizeof tick, room, value, size_out);
    return driver.clGetDeviceInfo(device, name, room, value, size_out);
}

static void coarse_timer(cl_icd_dispatch *calls)
{
    calls->clGetDeviceInfo = coarse_timer_info;
}

static cl_mem create_small_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                                  cl_int *status_out)
{
    /* The driver goes first, so that an illegal call gets its own code. */
    cl_mem buffer = driver.clCreateBuffer(context, flags, size, host, status_out);
    if (!buffer || size <= LARGEST_ALLOCATION)
        return buffer;
    driver.clReleaseMemObject(buffer);
    return layer_return(NULL, CL_MEM_OBJECT_ALLOCATION_FAILURE, status_out);
}

static void allocation_fails(cl_icd_dispatch *calls)
{
    calls->clCreateBuffer = create_small_buffer;
}

static void allocation_fails_late(struct plan *plan, struct command *c)
{
    if (c->src.size > LARGEST_ALLOCATION || c->dst.size > LARGEST_ALLOCATION)
        plan->refusal = CL_MEM_OBJECT_ALLOCATION_FAILURE;
}

const struct fault legal_oddities[] = {
    {ALTERS(quiet_nans, COPY_IMAGE, "image copies make signalling NaNs quiet"), .outcome = "warn"},
    {ALTERS(flush_denormals, COPY_IMAGE, "image copies flush denormals to zero"),
     .outcome = "warn"},
    {ALTERS(snorm_lowest, COPY_IMAGE, "image copies turn SNORM -128 into -127"), .outcome = "warn"},
    {ALTERS(padded_maps, MAP_IMAGE, "mapped images have padded pitches")},
    {ALTERS(fill_rounding, FILL_IMAGE, "UNORM fills round up from 0.45 of a step")},
    {"coarse_timer", "the timer ticks once a millisecond, and says so", .restamp = round_to_ticks,
     .install = coarse_timer},
    {"allocation_fails", "a buffer over 16 MiB cannot be created", .install = allocation_fails,
     .outcome = "skip"},
    {ALTERS(allocation_fails_late, EVERY_OPERATION, "an object over 16 MiB fails when it is used"),
     .outcome = "skip"},
    {0},
};
