/* Moves that faults of several kinds make. */
#include "fault.h"

#include <string.h>

struct side *device_side(struct command *c)
{
    return c->src.memory ? &c->src : &c->dst;
}

static cl_command_queue_properties queue_properties(const struct command *c)
{
    cl_command_queue_properties properties = 0;
    driver.clGetCommandQueueInfo(c->queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties,
                                 NULL);
    return properties;
}

bool is_profiled(const struct command *c)
{
    return queue_properties(c) & CL_QUEUE_PROFILING_ENABLE;
}

bool is_out_of_order(const struct command *c)
{
    return queue_properties(c) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
}

bool has_one(const struct command *c, cl_mem_object_type type)
{
    return (c->src.type == type) != (c->dst.type == type);
}

void shorten(struct plan *plan, int axis, size_t count)
{
    struct command *c = &plan->command;
    if (count >= c->region[axis]) {
        plan->dropped = true;
        return;
    }
    /* Default pitches come from the region, and must not shrink with it. */
    struct side *sides[] = {&c->src, &c->dst};
    for (int i = 0; i < 2 && command_rows(c) > 1; i++) {
        if (c->operation & RECTS || c->region[2] > 1)
            sides[i]->slice_pitch = side_slice_pitch(c, sides[i]);
        sides[i]->row_pitch = side_row_pitch(c, sides[i]);
    }
    c->region[axis] -= count;
}

static void advance(struct side *side, size_t bytes)
{
    if (side->host)
        side->host += bytes;
    else
        side->origin[0] += bytes;
}

struct command *split(struct plan *plan, size_t at)
{
    plan->extra = plan->command;
    plan->command.region[0] = at;
    plan->extra.region[0] -= at;
    advance(&plan->extra.src, at);
    advance(&plan->extra.dst, at);
    return &plan->extra;
}

void flip_last_byte(const struct command *c, const struct side *side, unsigned char *bytes)
{
    /* Not an exclusive or, which a second command would undo. */
    bytes[side_end(c, side) - 1] += 0x55;
}

static size_t channel_size(cl_channel_type type)
{
    switch (type) {
    case CL_SNORM_INT8:
    case CL_UNORM_INT8:
    case CL_SIGNED_INT8:
    case CL_UNSIGNED_INT8:
        return 1;
    case CL_FLOAT:
    case CL_SIGNED_INT32:
    case CL_UNSIGNED_INT32:
    case CL_UNORM_INT_101010:
        return 4;
    default:
        return 2;
    }
}

void change_channels(const struct command *c, const struct side *side, unsigned char *bytes,
                     cl_uint (*change)(cl_uint value, cl_channel_type type))
{
    cl_channel_type type = (side->pixel_size ? side : &c->src)->format.image_channel_data_type;
    size_t size = channel_size(type), width = command_row_bytes(c);
    for (size_t row = 0; row < command_rows(c); row++) {
        unsigned char *start = bytes + side_row_start(c, side, row);
        for (unsigned char *channel = start; channel + size <= start + width; channel += size) {
            cl_uint value = 0;
            memcpy(&value, channel, size);
            value = change(value, type);
            memcpy(channel, &value, size);
        }
    }
}

bool fills_unorm(const struct command *c)
{
    cl_channel_type type = c->dst.format.image_channel_data_type;
    return type == CL_UNORM_INT8 || type == CL_UNORM_INT16;
}
