/* Fields too narrow for a legal number, and large transfers split wrongly. */
#include "fault.h"

static void copy_chunk_source(struct plan *plan, struct command *c)
{
    if (c->region[0] > 64 * KIB && c->src.origin[0] > 0)
        split(plan, 64 * KIB)->src.origin[0] = 64 * KIB;
}

static void copy_chunk_remainder(struct plan *plan, struct command *c)
{
    if (c->region[0] > 4 * MIB)
        shorten(plan, 0, c->region[0] % (4 * KIB));
}

static void copy_exact_chunks(struct plan *plan, struct command *c)
{
    if (c->region[0] == 64 * KIB)
        plan->dropped = true;
}

static void write_chunk_repeated(struct plan *plan, struct command *c)
{
    if (c->region[0] > MIB)
        split(plan, MIB)->src.host = c->src.host;
}

static void read_chunk_gap(struct plan *plan, struct command *c)
{
    if (c->region[0] > 256 * KIB) {
        split(plan, 256 * KIB);
        c->region[0]--;
    }
}

static void offset_31_bits(struct plan *plan, struct command *c)
{
    c->src.origin[0] %= 2 * GIB;
}

static void offset_32_bits(struct plan *plan, struct command *c)
{
    c->dst.origin[0] %= 4 * GIB;
}

static void host_offset_32_bits(struct plan *plan, struct command *c)
{
    device_side(c)->origin[0] %= 4 * GIB;
}

static void size_31_bits(struct plan *plan, struct command *c)
{
    shorten(plan, 0, c->region[0] - c->region[0] % (2 * GIB));
}

static void rect_pitch_16_bits(struct plan *plan, struct command *c)
{
    if (c->src.row_pitch >= 64 * KIB)
        c->src.row_pitch = c->src.slice_pitch = 0;
}

static void rect_many_rows(struct plan *plan, struct command *c)
{
    if (c->region[1] > 4096)
        shorten(plan, 1, c->region[1] - 4096);
}

static void image_x_13_bits(struct plan *plan, struct command *c)
{
    c->dst.origin[0] %= 8192;
}

static void image_layer_8_bits(struct plan *plan, struct command *c)
{
    c->src.origin[2] %= 256;
}

static void image_long_rows(struct plan *plan, struct command *c)
{
    if (command_row_bytes(c) > 64 * KIB)
        shorten(plan, 0, c->region[0] - 64 * KIB / c->src.pixel_size);
}

static void copy_whole_chunks(struct plan *plan, struct command *c)
{
    if (c->region[0] % MIB == 0 && __builtin_popcountl(c->region[0]) > 1)
        shorten(plan, 0, MIB);
}

static void buffer_offset_24_bits(struct plan *plan, struct command *c)
{
    c->dst.origin[0] %= 16 * MIB;
}

static void rect_slice_pitch_24_bits(struct plan *plan, struct command *c)
{
    if (c->dst.slice_pitch >= 16 * MIB)
        c->dst.slice_pitch = 0;
}

static void read_rect_large_padded(struct plan *plan, struct command *c)
{
    if (command_bytes(c) > 4 * MIB && c->region[1] > 1 && c->dst.row_pitch > c->region[0])
        shorten(plan, 1, 1);
}

static void image_large_inset(struct plan *plan, struct command *c)
{
    if (c->region[0] > 512 && c->region[1] > 512)
        c->dst.origin[1] = 0;
}

static void map_large_inset(struct plan *plan, struct command *c)
{
    if (c->region[0] > 4 * MIB && c->src.origin[0] > 0 && c->map_flags & CL_MAP_WRITE)
        plan->staging = STAGED_SHORT;
}

static void map_y_12_bits(struct plan *plan, struct command *c)
{
    c->src.origin[1] %= 4096;
}

static void read_blocking_tail(struct plan *plan, struct command *c)
{
    if (c->blocking && c->region[0] > 2 * MIB && c->src.origin[0] && c->region[0] % (4 * KIB))
        shorten(plan, 0, 1);
}

static void write_read_only_tail(struct plan *plan, struct command *c)
{
    if (c->dst.flags & CL_MEM_READ_ONLY && c->region[0] > 2 * MIB && c->region[0] % (4 * KIB))
        shorten(plan, 0, 1);
}

static void read_large_short_pixels(struct plan *plan, struct command *c)
{
    if (c->src.type == CL_MEM_OBJECT_IMAGE2D_ARRAY && c->src.pixel_size == 2 &&
        command_bytes(c) > 256 * KIB)
        shorten(plan, 0, 1);
}

const struct fault threshold_faults[] = {
    {ALTERS(copy_chunk_source, COPY_BUFFER,
            "past the first 64 KiB the source offset is forgotten")},
    {ALTERS(copy_chunk_remainder, COPY_BUFFER, "a copy over 4 MiB loses its last partial page")},
    {ALTERS(copy_exact_chunks, COPY_BUFFER, "a copy of exactly 64 KiB does nothing")},
    {ALTERS(write_chunk_repeated, WRITE_BUFFER,
            "past the first MiB a write starts its data again")},
    {ALTERS(read_chunk_gap, READ_BUFFER, "a read over 256 KiB misses the byte before that mark")},
    {ALTERS(offset_31_bits, COPY_BUFFER, "a copy's source offset has 31 bits")},
    {ALTERS(offset_32_bits, COPY_BUFFER | FILL_BUFFER, "a destination offset has 32 bits")},
    {ALTERS(host_offset_32_bits, READ_BUFFER | MAP_BUFFER,
            "the offset of a read or a map has 32 bits")},
    {ALTERS(size_31_bits, COPY_BUFFER, "a copy's size has 31 bits")},
    {ALTERS(rect_pitch_16_bits, COPY_RECT, "a source row pitch of 64 KiB or more counts as 0")},
    {ALTERS(rect_many_rows, RECTS, "a rectangle stops after 4096 rows")},
    {ALTERS(image_x_13_bits, COPY_IMAGE, "the destination's x has 13 bits")},
    {ALTERS(image_layer_8_bits, COPY_IMAGE, "the source's layer or slice has 8 bits")},
    {ALTERS(image_long_rows, COPY_IMAGE, "rows are cut at 64 KiB")},
    {ALTERS(copy_whole_chunks, COPY_BUFFER,
            "a copy of whole MiB, but no power of two, loses the last")},
    {"to_buffer_offset_24_bits", "image to buffer has 24 bits for the offset",
     .operations = IMAGE_TO_BUFFER, .alter = buffer_offset_24_bits},
    {"write_offset_24_bits", "a write has 24 bits for the offset", .operations = WRITE_BUFFER,
     .alter = buffer_offset_24_bits},
    {ALTERS(rect_slice_pitch_24_bits, COPY_RECT,
            "a destination slice pitch of 16 MiB or more counts as 0")},
    {ALTERS(read_rect_large_padded, READ_RECT,
            "a read of over 4 MiB into padded rows loses a row")},
    {ALTERS(image_large_inset, COPY_IMAGE, "a copy over 512 x 512 ignores the destination's y")},
    {ALTERS(map_large_inset, MAP_BUFFER,
            "a map of over 4 MiB at an offset does not write back its last byte")},
    {ALTERS(map_y_12_bits, MAP_IMAGE, "a map's y has 12 bits")},
    {ALTERS(read_blocking_tail, READ_BUFFER,
            "a blocking read of over 2 MiB from an offset loses its last byte")},
    {ALTERS(write_read_only_tail, WRITE_BUFFER,
            "a write of over 2 MiB to a READ_ONLY buffer loses its last byte")},
    {ALTERS(read_large_short_pixels, READ_IMAGE,
            "a read of over 256 KiB of 2-byte pixels from a 2D array loses a column")},
    {0},
};
