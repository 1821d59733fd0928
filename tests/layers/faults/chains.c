/* For chains of copies that start in an image: a first copy that uses its leeway, and later ones
 * that may or may not pass its result on. */
#include "fault.h"

#include <string.h>

static void change_first_nan(const struct command *c, const struct side *side, unsigned char *bytes)
{
    for (size_t at = side->origin[0]; at + sizeof(cl_uint) <= side_end(c, side);
         at += sizeof(cl_uint)) {
        cl_uint word;
        memcpy(&word, bytes + at, sizeof word);
        if ((word & 0x7fc00000) == 0x7fc00000) {
            bytes[at] += 2;
            return;
        }
    }
}

static void chain_changes_nan(struct plan *plan, struct command *c)
{
    if (c->operation == IMAGE_TO_BUFFER)
        quiet_nans(plan, c);
    else
        plan->after_on_dst = change_first_nan;
}

static void chain_corrupts(struct plan *plan, struct command *c)
{
    if (c->operation == IMAGE_TO_BUFFER)
        quiet_nans(plan, c);
    else
        plan->after_on_dst = flip_last_byte;
}

static cl_uint without_top_bit(cl_uint value, cl_channel_type type)
{
    return value & 0x7fff;
}

static void clear_top_bits(const struct command *c, const struct side *side, unsigned char *bytes)
{
    change_channels(c, side, bytes, without_top_bit);
}

static void clears_spare_bits(struct plan *plan, struct command *c)
{
    if (c->src.pixel_size == 2)
        plan->after_on_dst = clear_top_bits;
}

const struct fault chain_faults[] = {
    {ALTERS(chain_changes_nan, IMAGE_TO_BUFFER | COPY_BUFFER,
            "NaNs become quiet on leaving an image, and a buffer copy then changes one")},
    {ALTERS(chain_corrupts, IMAGE_TO_BUFFER | COPY_BUFFER,
            "NaNs become quiet on leaving an image, and a buffer copy has a wrong last byte")},
    {ALTERS(clears_spare_bits, IMAGE_TO_BUFFER,
            "RGB-UNORM_SHORT_555 exists, and its spare bit is cleared on leaving an image"),
     .install = formats_install, .format = {CL_RGB, CL_UNORM_SHORT_555},
     .stand_in = {CL_R, CL_UNSIGNED_INT16}, .outcome = "pass"},
    {0},
};
