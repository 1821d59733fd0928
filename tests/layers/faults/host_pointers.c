/* Host pointers and mappings. */
#include "fault.h"

#include <stdint.h>

static bool is_odd(const void *pointer)
{
    return (uintptr_t)pointer % 2 != 0;
}

static void touch_next_byte(const struct command *c, const struct side *side, unsigned char *bytes)
{
    bytes[side_end(c, side)] += 0x55;
}

static void touch_previous_byte(const struct command *c, const struct side *side,
                                unsigned char *bytes)
{
    bytes[-1] += 0x55;
}

/* The stray byte shares an aligned word with the block, so it is on the same page. */
static void read_overrun(struct plan *plan, struct command *c)
{
    if (is_odd(c->dst.host) && (uintptr_t)(c->dst.host + c->region[0]) % 4 != 0)
        plan->after_on_dst = touch_next_byte;
}

static void read_underrun(struct plan *plan, struct command *c)
{
    if ((uintptr_t)c->dst.host % 4 == 3)
        plan->after_on_dst = touch_previous_byte;
}

static void write_odd_pointer(struct plan *plan, struct command *c)
{
    if (is_odd(c->src.host) && c->region[0] >= 64)
        shorten(plan, 0, 1);
}

static void read_image_row_pitch(struct plan *plan, struct command *c)
{
    if (c->src.type == CL_MEM_OBJECT_IMAGE2D && c->dst.row_pitch % 16 != 0)
        c->dst.row_pitch = 0;
}

static void write_image_slice_pitch(struct plan *plan, struct command *c)
{
    if (c->region[2] > 1)
        c->src.slice_pitch = 0;
}

static void touch_first_gap(const struct command *c, const struct side *side, unsigned char *bytes)
{
    bytes[side_row_start(c, side, 0) + command_row_bytes(c)] += 0x55;
}

static void read_fills_gap(struct plan *plan, struct command *c)
{
    if (c->region[1] > 1 && c->dst.row_pitch > command_row_bytes(c))
        plan->after_on_dst = touch_first_gap;
}

static void unmap_no_write_back(struct plan *plan, struct command *c)
{
    if (c->src.flags & CL_MEM_USE_HOST_PTR && c->map_flags & ~(cl_map_flags)CL_MAP_READ)
        plan->staging = WRITES_UNDONE;
}

static void unmap_odd_size(struct plan *plan, struct command *c)
{
    if (c->region[0] % 2 != 0 && !(c->src.flags & CL_MEM_USE_HOST_PTR))
        plan->staging = STAGED_SHORT;
}

static void map_write_discards(struct plan *plan, struct command *c)
{
    if (c->map_flags == CL_MAP_WRITE && !(c->src.flags & CL_MEM_USE_HOST_PTR))
        plan->staging = STAGED_UNFILLED;
}

static void touch_first_byte(const struct command *c, const struct side *side, unsigned char *bytes)
{
    bytes[0] += 0x55;
}

static void map_invalidates_more(struct plan *plan, struct command *c)
{
    if (c->map_flags == CL_MAP_WRITE_INVALIDATE_REGION && c->src.origin[0] > 0)
        plan->after_on_src = touch_first_byte;
}

static void map_foreign_pointer(struct plan *plan, struct command *c)
{
    if (c->src.flags & CL_MEM_USE_HOST_PTR && c->src.origin[0] > 0)
        plan->staging = STAGED_PADDED;
}

static void never_blocks(struct plan *plan, struct command *c)
{
    c->blocking = CL_FALSE;
}

static cl_mem create_tight_image(cl_context context, cl_mem_flags flags,
                                 const cl_image_format *format, const cl_image_desc *shape,
                                 void *host, cl_int *status_out)
{
    if (!shape || !(flags & CL_MEM_COPY_HOST_PTR) ||
        shape->image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        return driver.clCreateImage(context, flags, format, shape, host, status_out);
    cl_image_desc tight = *shape;
    tight.image_slice_pitch = 0;
    return driver.clCreateImage(context, flags, format, &tight, host, status_out);
}

static void create_slice_pitch(cl_icd_dispatch *calls)
{
    calls->clCreateImage = create_tight_image;
}

static void read_whole_pages(struct plan *plan, struct command *c)
{
    if ((uintptr_t)c->dst.host % (4 * KIB) == 0 && c->region[0] % (4 * KIB) == 0)
        c->src.origin[0] -= c->src.origin[0] % 4;
}

static void write_harms_host(struct plan *plan, struct command *c)
{
    if (c->blocking && c->dst.flags & CL_MEM_ALLOC_HOST_PTR)
        plan->after_on_src = flip_last_byte;
}

static cl_mem create_pinned_tight_image(cl_context context, cl_mem_flags flags,
                                        const cl_image_format *format, const cl_image_desc *shape,
                                        void *host, cl_int *status_out)
{
    if (!shape || !(flags & CL_MEM_ALLOC_HOST_PTR) || shape->image_type != CL_MEM_OBJECT_IMAGE2D)
        return driver.clCreateImage(context, flags, format, shape, host, status_out);
    cl_image_desc tight = *shape;
    tight.image_row_pitch = 0;
    return driver.clCreateImage(context, flags, format, &tight, host, status_out);
}

static void create_pinned_row_pitch(cl_icd_dispatch *calls)
{
    calls->clCreateImage = create_pinned_tight_image;
}

const struct fault host_pointer_faults[] = {
    {ALTERS(read_overrun, READ_BUFFER,
            "a read to an odd address changes the byte after the block")},
    {ALTERS(read_underrun, READ_BUFFER,
            "a read to address 4n+3 changes the byte before the block")},
    {ALTERS(write_odd_pointer, WRITE_BUFFER,
            "a write of 64 bytes or more from an odd address loses a byte")},
    {ALTERS(read_image_row_pitch, READ_IMAGE,
            "a 2D read ignores a row pitch that is no multiple of 16")},
    {ALTERS(write_image_slice_pitch, WRITE_IMAGE, "a write ignores the host's slice pitch")},
    {ALTERS(read_fills_gap, READ_RECT | READ_IMAGE,
            "a read changes the host's bytes between two rows")},
    {ALTERS(unmap_no_write_back, MAPS, "writes to a mapped USE_HOST_PTR object are lost")},
    {ALTERS(unmap_odd_size, MAP_BUFFER,
            "the last byte of a mapping of odd size is not written back")},
    {ALTERS(map_write_discards, MAPS, "a map for writing alone does not show the object's data")},
    {ALTERS(map_invalidates_more, MAP_BUFFER,
            "WRITE_INVALIDATE_REGION harms data before the region")},
    {ALTERS(map_foreign_pointer, MAP_BUFFER,
            "a USE_HOST_PTR map at an offset is not in the host's block")},
    {ALTERS(never_blocks, WRITE_RECT | READ_IMAGE | MAP_IMAGE,
            "a blocking call returns before its command has run")},
    {.name = "create_slice_pitch",
     .description = "COPY_HOST_PTR ignores an image's slice pitch",
     .install = create_slice_pitch},
    {ALTERS(read_whole_pages, READ_BUFFER,
            "a read into whole pages rounds its offset down to 4 bytes")},
    {ALTERS(write_harms_host, WRITE_RECT,
            "a blocking write to an ALLOC_HOST_PTR buffer changes a byte of its source")},
    {.name = "create_pinned_row_pitch",
     .description = "COPY_HOST_PTR with ALLOC_HOST_PTR ignores a 2D image's row pitch",
     .install = create_pinned_row_pitch},
    {0},
};
