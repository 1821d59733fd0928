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

/* PoCL has no format with spare bits, so one of the same size stands in. */
static const cl_image_format packed = {CL_RGB, CL_UNORM_SHORT_555},
                             stand_in = {CL_R, CL_UNSIGNED_INT16};

static cl_int list_packed(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                          cl_uint room, cl_image_format *formats, cl_uint *count_out)
{
    cl_uint count = 0;
    cl_int status = driver.clGetSupportedImageFormats(context, flags, type, room, formats, &count);
    if (formats && count < room)
        formats[count] = packed;
    if (count_out)
        *count_out = count + 1;
    return status;
}

static cl_mem create_packed(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                            const cl_image_desc *shape, void *host, cl_int *status_out)
{
    bool is_packed = format && memcmp(format, &packed, sizeof packed) == 0;
    return driver.clCreateImage(context, flags, is_packed ? &stand_in : format, shape, host,
                                status_out);
}

static void add_packed_format(cl_icd_dispatch *calls)
{
    calls->clGetSupportedImageFormats = list_packed;
    calls->clCreateImage = create_packed;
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
     .install = add_packed_format, .outcome = "pass"},
    {0},
};
