/* Origin, offset and pitch arithmetic. */
#include "fault.h"

#include <string.h>

/* Keeps the region's first byte where it is, whatever then happens to the pitches. */
static void fold_origin(const struct command *c, struct side *side)
{
    side->origin[0] = side_row_start(c, side, 0);
    side->origin[1] = side->origin[2] = 0;
}

static void rect_one_slice_origin(struct plan *plan, struct command *c)
{
    if (c->region[2] == 1)
        c->src.origin[2] = 0;
}

static void rect_tight_source(struct plan *plan, struct command *c)
{
    if (c->src.row_pitch == c->region[0] && c->region[2] == 1) {
        fold_origin(c, &c->dst);
        c->dst.row_pitch = c->dst.slice_pitch = 0;
    }
}

static void rect_default_row(struct plan *plan, struct command *c)
{
    if (c->dst.row_pitch == 0)
        c->dst.slice_pitch = 0;
}

static void rect_equal_rows(struct plan *plan, struct command *c)
{
    if (c->src.row_pitch != 0 && c->src.row_pitch == c->dst.row_pitch)
        c->dst.slice_pitch = c->src.slice_pitch;
}

static void read_rect_host_origin(struct plan *plan, struct command *c)
{
    if (c->region[2] > 1)
        c->dst.origin[1] = 0;
}

static void write_rect_origins_swapped(struct plan *plan, struct command *c)
{
    size_t x = c->src.origin[0];
    if (c->region[1] == 1) {
        c->src.origin[0] = c->dst.origin[0];
        c->dst.origin[0] = x;
    }
}

static void image_square_region(struct plan *plan, struct command *c)
{
    size_t x = c->dst.origin[0];
    if (c->region[0] == c->region[1] && c->region[0] > 1) {
        c->dst.origin[0] = c->dst.origin[1];
        c->dst.origin[1] = x;
    }
}

static void image_full_source_width(struct plan *plan, struct command *c)
{
    if (c->region[0] == c->src.extent[0])
        c->dst.origin[0] = 0;
}

static void image_thin_column(struct plan *plan, struct command *c)
{
    if (c->region[0] == 1 && c->region[1] > 1 && c->src.pixel_size < 4)
        c->region[0] = 2;
}

static void image_bottom_edge(struct plan *plan, struct command *c)
{
    if (c->src.origin[1] > 0 && c->src.origin[1] + c->region[1] == c->src.extent[1])
        shorten(plan, 1, 1);
}

static void image_to_buffer_offset(struct plan *plan, struct command *c)
{
    c->dst.origin[0] -= c->dst.origin[0] % c->src.pixel_size;
}

static void buffer_to_image_offset(struct plan *plan, struct command *c)
{
    if (c->dst.pixel_size == 8)
        c->src.origin[0] /= 2;
}

static void copy_same_misalignment(struct plan *plan, struct command *c)
{
    size_t phase = c->src.origin[0] % 8;
    if (phase != 0 && phase == c->dst.origin[0] % 8 && c->region[0] > 8)
        shorten(plan, 0, (phase + c->region[0]) % 8);
}

static void copy_rounds_up(struct plan *plan, struct command *c)
{
    if (c->src.origin[0] % 4 == 0 && c->dst.origin[0] % 4 == 0 && c->region[0] % 4 == 3)
        c->region[0]++;
}

static void copy_touching_ranges(struct plan *plan, struct command *c)
{
    if (c->src.memory == c->dst.memory && c->dst.origin[0] + c->region[0] == c->src.origin[0])
        shorten(plan, 0, 1);
}

static void map_offset_rounded(struct plan *plan, struct command *c)
{
    c->src.origin[0] &= ~(size_t)3;
}

static void map_image_tight_pitch(struct plan *plan, struct command *c)
{
    plan->reports_tight_pitch = c->region[1] > 1;
}

static void image_same_origin(struct plan *plan, struct command *c)
{
    const size_t *origin = c->src.origin;
    plan->dropped = origin[0] && origin[1] && origin[2] &&
                    memcmp(origin, c->dst.origin, sizeof c->dst.origin) == 0;
}

static void rect_vector_origin(struct plan *plan, struct command *c)
{
    size_t all = c->region[0] | c->src.origin[0] | c->dst.origin[0] | side_row_pitch(c, &c->src) |
                 side_row_pitch(c, &c->dst);
    if (c->region[1] > 1 && all % 16 == 0)
        c->src.origin[0] /= 16;
}

static void copy_joins_the_last(struct plan *plan, struct command *c)
{
    static _Thread_local struct command last;
    struct command before = last;
    last = *c;
    /* Held, so that a new buffer cannot have the same handle. */
    driver.clRetainMemObject(last.dst.memory);
    if (before.dst.memory == c->dst.memory && side_end(&before, &before.dst) == c->dst.origin[0])
        c->src.origin[0] = side_end(&before, &before.src);
    if (before.dst.memory)
        driver.clReleaseMemObject(before.dst.memory);
}

static void read_rect_aligned_pitch(struct plan *plan, struct command *c)
{
    if (c->blocking && c->src.row_pitch && c->src.row_pitch % 256 == 0 && c->region[1] > 1)
        c->src.origin[0] -= c->src.origin[0] % 4;
}

static void rect_unwatched_origin(struct plan *plan, struct command *c)
{
    if (!is_out_of_order(c) && is_profiled(c) && !c->event && c->region[2] > 1)
        c->src.origin[0] = 0;
}

static void volume_out_of_order(struct plan *plan, struct command *c)
{
    if (is_out_of_order(c) && c->dst.type == CL_MEM_OBJECT_IMAGE3D)
        c->dst.origin[2] = 0;
}

static void map_out_of_order(struct plan *plan, struct command *c)
{
    if (is_out_of_order(c) && !c->blocking)
        c->src.origin[1] = 0;
}

const struct fault geometry_faults[] = {
    {ALTERS(rect_one_slice_origin, COPY_RECT, "a copy of one slice ignores the source's z")},
    {ALTERS(rect_tight_source, COPY_RECT,
            "a source pitch equal to the width makes the destination tight too")},
    {ALTERS(rect_default_row, RECTS, "a destination row pitch of 0 resets the slice pitch")},
    {ALTERS(rect_equal_rows, COPY_RECT, "equal row pitches are taken to mean equal slice pitches")},
    {ALTERS(read_rect_host_origin, READ_RECT, "a read of several slices ignores the host's y")},
    {ALTERS(write_rect_origins_swapped, WRITE_RECT,
            "a write one row high swaps the two x origins")},
    {ALTERS(image_square_region, COPY_IMAGE, "a square region swaps the destination's x and y")},
    {ALTERS(image_full_source_width, COPY_IMAGE,
            "a copy of whole source rows ignores the destination's x")},
    {ALTERS(image_thin_column, COPY_IMAGE, "a column of pixels under 4 bytes is copied two wide")},
    {ALTERS(image_bottom_edge, COPY_IMAGE | READ_IMAGE,
            "a part that ends at the source's bottom edge loses a row")},
    {ALTERS(image_to_buffer_offset, IMAGE_TO_BUFFER,
            "the buffer offset is rounded down to a pixel")},
    {ALTERS(buffer_to_image_offset, BUFFER_TO_IMAGE,
            "the buffer offset is halved for 8-byte pixels")},
    {ALTERS(copy_same_misalignment, COPY_BUFFER,
            "equally misaligned offsets lose the last partial word")},
    {ALTERS(copy_rounds_up, COPY_BUFFER, "an aligned copy of 4n+3 bytes copies one more")},
    {ALTERS(copy_touching_ranges, COPY_BUFFER, "a copy to just below its own source loses a byte")},
    {ALTERS(map_offset_rounded, MAP_BUFFER, "the offset is rounded down to 4 bytes")},
    {ALTERS(map_image_tight_pitch, MAP_IMAGE,
            "the row pitch reported is the region's, not the mapping's")},
    {ALTERS(image_same_origin, COPY_IMAGE,
            "a copy with one inner origin at both ends does nothing")},
    {ALTERS(rect_vector_origin, COPY_RECT,
            "where all is a multiple of 16, the source's x is divided by 16")},
    {ALTERS(copy_joins_the_last, COPY_BUFFER,
            "a copy that goes on from the last one's destination goes on from its source too")},
    {ALTERS(read_rect_aligned_pitch, READ_RECT,
            "a blocking read at a pitch of 256n rounds x down to 4 bytes")},
    {ALTERS(rect_unwatched_origin, COPY_RECT,
            "with no event, on a profiling in-order queue, the source's x is ignored")},
    {ALTERS(volume_out_of_order, COPY_IMAGE, "out of order, a copy to a 3D image ignores z")},
    {ALTERS(map_out_of_order, MAP_IMAGE, "out of order, a non-blocking map ignores y")},
    {0},
};
