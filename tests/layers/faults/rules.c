#include "rules.h"

#include <stdint.h>
#include <string.h>

static enum rule check_side(const struct command *c, const struct side *side, bool on_host,
                            bool image, enum rule out_of_bounds)
{
    if (on_host ? !side->host : !side->type || image != (side->pixel_size != 0))
        return WRONG_OBJECT;
    if (image) {
        for (int axis = 0; axis < 3; axis++) {
            if (side->origin[axis] > SIZE_MAX - c->region[axis])
                return WRAPS_AROUND;
            if (side->origin[axis] + c->region[axis] > side->extent[axis])
                return out_of_bounds;
        }
        return LEGAL;
    }
    size_t row = side_row_pitch(c, side), slice = side_slice_pitch(c, side);
    bool has_slices = c->operation & RECTS || c->region[2] > 1;
    if (side_end(c, side) == SIZE_MAX)
        return WRAPS_AROUND;
    if (row < command_row_bytes(c) || (has_slices && slice / row < c->region[1]))
        return SHORT_PITCH;
    if (c->operation & RECTS && slice % row != 0)
        return UNEVEN_SLICE_PITCH;
    return on_host || side_end(c, side) <= side->size ? LEGAL : out_of_bounds;
}

static bool shares_a_byte(const struct command *c)
{
    size_t rows = command_rows(c), width = command_row_bytes(c);
    for (size_t src_row = 0, dst_row = 0; src_row < rows && dst_row < rows;) {
        size_t from = c->src.root_offset + side_row_start(c, &c->src, src_row);
        size_t to = c->dst.root_offset + side_row_start(c, &c->dst, dst_row);
        if (from + width <= to)
            src_row++;
        else if (to + width <= from)
            dst_row++;
        else
            return true;
    }
    return false;
}

static bool host_is_barred(const struct command *c)
{
    cl_mem_flags flags = c->src.flags | c->dst.flags;
    bool reads = c->operation & READS || c->map_flags & CL_MAP_READ;
    bool writes =
        c->operation & WRITES || c->map_flags & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION);
    return (reads && flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)) ||
           (writes && flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS));
}

enum rule broken_rule(const struct command *c)
{
    if (c->operation & (KERNEL | UNMAP))
        return LEGAL;
    if (command_bytes(c) == 0)
        return EMPTY_REGION;
    enum rule rule = LEGAL;
    if (!(c->operation & FILLS))
        rule = check_side(c, &c->src, c->operation & WRITES, c->operation & FROM_IMAGE,
                          SRC_OUT_OF_BOUNDS);
    if (rule == LEGAL && !(c->operation & MAPS))
        rule = check_side(c, &c->dst, c->operation & READS, c->operation & TO_IMAGE,
                          DST_OUT_OF_BOUNDS);
    if (rule != LEGAL)
        return rule;
    if (c->operation == COPY_IMAGE &&
        memcmp(&c->src.format, &c->dst.format, sizeof c->src.format) != 0)
        return FORMAT_MISMATCH;
    if (c->operation == FILL_BUFFER) {
        if (__builtin_popcountl(c->pattern_size) != 1 || c->pattern_size > sizeof(cl_long16))
            return BAD_PATTERN_SIZE;
        if ((c->dst.origin[0] | c->region[0]) % c->pattern_size != 0)
            return UNALIGNED_FILL;
    }
    if (host_is_barred(c))
        return HOST_ACCESS;
    return c->src.root == c->dst.root && shares_a_byte(c) ? OVERLAP : LEGAL;
}
