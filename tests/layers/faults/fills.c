/* Fills: pattern sizes, heads and tails. */
#include "fault.h"

#include <string.h>

static void fill_long_pattern(struct plan *plan, struct command *c)
{
    if (c->pattern_size == 128)
        c->pattern_size = 64;
}

static void fill_tail_lost(struct plan *plan, struct command *c)
{
    if (c->pattern_size < 4 && c->region[0] > 64)
        shorten(plan, 0, c->region[0] % 4);
}

static void fill_tail_overrun(struct plan *plan, struct command *c)
{
    if (c->pattern_size == 8 && c->region[0] % 16 != 0)
        c->region[0] += 8;
}

static void fill_head_lost(struct plan *plan, struct command *c)
{
    size_t head = -c->dst.origin[0] % 16;
    if (c->region[0] >= 256) {
        c->dst.origin[0] += head;
        c->region[0] -= head;
    }
}

static void fill_pattern_swapped(struct plan *plan, struct command *c)
{
    unsigned char first = c->pattern.bytes[0];
    if (c->pattern_size == 2 && c->dst.origin[0] % 4 == 2) {
        c->pattern.bytes[0] = c->pattern.bytes[1];
        c->pattern.bytes[1] = first;
    }
}

static void fill_large_as_words(struct plan *plan, struct command *c)
{
    if (c->region[0] > MIB && c->pattern_size > 4)
        c->pattern_size = 4;
}

static void fill_image_whole_rows(struct plan *plan, struct command *c)
{
    if (c->dst.origin[0] == 0 && c->region[0] + 1 == c->dst.extent[0])
        c->region[0]++;
}

static void fill_image_last_slice(struct plan *plan, struct command *c)
{
    if (c->region[2] > 1 && c->dst.origin[2] > 0)
        shorten(plan, 2, 1);
}

static void fill_image_wide_pixel(struct plan *plan, struct command *c)
{
    if (c->dst.pixel_size == 16)
        memcpy(c->pattern.bytes + 8, c->pattern.bytes, 8);
}

static void fill_clears_every_slice(struct plan *plan, struct command *c)
{
    static const cl_uint black[4];
    if (memcmp(&c->pattern, black, sizeof black) == 0 && c->region[0] == c->dst.extent[0] &&
        c->region[1] == c->dst.extent[1]) {
        c->dst.origin[2] = 0;
        c->region[2] = c->dst.extent[2];
    }
}

static void fill_first_word_zero(struct plan *plan, struct command *c)
{
    if (c->pattern_size > sizeof(cl_uint) && c->pattern.uints[0] == 0)
        memset(&c->pattern, 0, c->pattern_size);
}

static void fill_unprofiled_pattern(struct plan *plan, struct command *c)
{
    if (is_out_of_order(c) && !is_profiled(c) && c->pattern_size == 16)
        c->pattern_size = 8;
}

static void fill_large_long_pixels(struct plan *plan, struct command *c)
{
    if (c->dst.pixel_size == 8 && command_bytes(c) > 256 * KIB)
        shorten(plan, 0, 1);
}

const struct fault fill_faults[] = {
    {ALTERS(fill_long_pattern, FILL_BUFFER, "a 128-byte pattern is cut to 64")},
    {ALTERS(fill_tail_lost, FILL_BUFFER, "a fill over 64 bytes loses its last partial word")},
    {ALTERS(fill_tail_overrun, FILL_BUFFER, "8-byte patterns are written in pairs")},
    {ALTERS(fill_head_lost, FILL_BUFFER, "a fill of 256 bytes or more starts at a multiple of 16")},
    {ALTERS(fill_pattern_swapped, FILL_BUFFER, "a 2-byte pattern is reversed at offset 4n+2")},
    {ALTERS(fill_large_as_words, FILL_BUFFER,
            "a fill over 1 MiB repeats only 4 bytes of its pattern")},
    {ALTERS(fill_image_whole_rows, FILL_IMAGE,
            "a fill one pixel short of the width fills the row")},
    {ALTERS(fill_image_last_slice, FILL_IMAGE,
            "a fill that starts past slice 0 misses its last slice")},
    {ALTERS(fill_image_wide_pixel, FILL_IMAGE, "a 16-byte pixel repeats its first half")},
    {ALTERS(fill_clears_every_slice, FILL_IMAGE,
            "a fill of whole slices with zeros clears the whole image")},
    {ALTERS(fill_first_word_zero, FILL_BUFFER, "a pattern that starts with 4 zeros is all zeros")},
    {ALTERS(fill_unprofiled_pattern, FILL_BUFFER,
            "out of order and without profiling, a 16-byte pattern is cut to 8")},
    {ALTERS(fill_large_long_pixels, FILL_IMAGE,
            "a fill of over 256 KiB of 8-byte pixels loses a column")},
    {0},
};
