/* Sub-buffers: the origin forgotten, siblings confused. */
#include "fault.h"

static bool is_sub_buffer(const struct side *side)
{
    return side->type == CL_MEM_OBJECT_BUFFER && side->root != side->memory;
}

static bool are_siblings(const struct command *c)
{
    return is_sub_buffer(&c->src) && is_sub_buffer(&c->dst) && c->src.root == c->dst.root &&
           c->src.memory != c->dst.memory;
}

/* Makes the sub-buffer start at `origin` of its parent. */
static void misplace(struct side *side, size_t origin)
{
    if (is_sub_buffer(side)) {
        side_set_memory(side, side->root);
        side->origin[0] += origin;
    }
}

static void forget_src_origin(struct plan *plan, struct command *c)
{
    misplace(&c->src, 0);
}

static void forget_dst_origin(struct plan *plan, struct command *c)
{
    misplace(&c->dst, 0);
}

static void sub_origin_twice(struct plan *plan, struct command *c)
{
    if (c->dst.origin[0] > 0)
        misplace(&c->dst, 2 * c->dst.root_offset);
}

static void sub_origin_page(struct plan *plan, struct command *c)
{
    misplace(&c->src, c->src.root_offset & ~(4 * KIB - 1));
}

static void sub_siblings_confused(struct plan *plan, struct command *c)
{
    if (are_siblings(c))
        misplace(&c->dst, c->src.root_offset);
}

static void sub_siblings_refused(struct plan *plan, struct command *c)
{
    if (are_siblings(c) && c->src.origin[0] < side_end(c, &c->dst) &&
        c->dst.origin[0] < side_end(c, &c->src))
        plan->refusal = CL_MEM_COPY_OVERLAP;
}

static void sub_siblings_overlap(struct plan *plan, struct command *c)
{
    plan->dropped = are_siblings(c);
}

static void sub_fill_whole(struct plan *plan, struct command *c)
{
    if (c->region[0] == c->dst.size && c->pattern_size == 32)
        misplace(&c->dst, 0);
}

static void sub_large_write(struct plan *plan, struct command *c)
{
    if (c->region[0] > 256 * KIB)
        misplace(&c->dst, 0);
}

static void sub_of_host_memory(struct plan *plan, struct command *c)
{
    if (c->src.flags & CL_MEM_USE_HOST_PTR && !is_sub_buffer(&c->dst))
        misplace(&c->src, 0);
}

static void sub_fill_pinned(struct plan *plan, struct command *c)
{
    if (c->dst.flags & CL_MEM_ALLOC_HOST_PTR)
        misplace(&c->dst, 0);
}

const struct fault sub_buffer_faults[] = {
    {"sub_read_rect", "a rectangle read forgets the source's origin", .operations = READ_RECT,
     .alter = forget_src_origin},
    {"sub_read", "a read forgets the sub-buffer's origin", .operations = READ_BUFFER,
     .alter = forget_src_origin},
    {"sub_fill", "a fill forgets the sub-buffer's origin", .operations = FILL_BUFFER,
     .alter = forget_dst_origin},
    {"sub_write_rect", "a rectangle write forgets the sub-buffer's origin",
     .operations = WRITE_RECT, .alter = forget_dst_origin},
    {ALTERS(sub_origin_twice, COPY_BUFFER,
            "with an offset, the destination's origin is added twice")},
    {ALTERS(sub_origin_page, COPY_BUFFER, "the source's origin is rounded down to 4 KiB")},
    {ALTERS(sub_siblings_confused, COPY_BUFFER,
            "a copy between siblings uses the source's origin for both")},
    {ALTERS(sub_siblings_refused, COPY_BUFFER,
            "siblings are checked for overlap without their origins")},
    {ALTERS(sub_siblings_overlap, COPY_BUFFER, "an overlapping copy between siblings is accepted"),
     .rule = OVERLAP},
    {ALTERS(sub_fill_whole, FILL_BUFFER,
            "a fill of all of a sub-buffer with 32-byte patterns forgets its origin")},
    {ALTERS(sub_large_write, WRITE_BUFFER,
            "a write of over 256 KiB forgets the sub-buffer's origin")},
    {ALTERS(sub_of_host_memory, COPY_BUFFER,
            "a copy from a USE_HOST_PTR sub-buffer to a buffer forgets the origin")},
    {ALTERS(sub_fill_pinned, FILL_BUFFER,
            "a fill of an ALLOC_HOST_PTR sub-buffer forgets its origin")},
    {0},
};
