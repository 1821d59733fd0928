/* Legal calls refused, illegal ones accepted, and wrong codes. An accepted one does not run. */
#include "fault.h"

static void accept_call(struct plan *plan, struct command *c)
{
    plan->dropped = true;
}

static void accepts_one_past_end(struct plan *plan, struct command *c)
{
    plan->dropped = side_end(c, &c->dst) == c->dst.size + 1;
}

static void accepts_layer_past_end(struct plan *plan, struct command *c)
{
    plan->dropped = c->dst.type == CL_MEM_OBJECT_IMAGE2D_ARRAY &&
                    c->dst.origin[2] + c->region[2] > c->dst.extent[2];
}

static void accepts_same_pixel_size(struct plan *plan, struct command *c)
{
    plan->dropped = c->src.pixel_size == c->dst.pixel_size;
}

static void accepts_backward_overlap(struct plan *plan, struct command *c)
{
    plan->dropped = c->src.memory == c->dst.memory && c->dst.origin[0] < c->src.origin[0];
}

static void wrong_code(struct plan *plan, struct command *c)
{
    plan->refusal = chosen_fault->rule == OVERLAP ? CL_INVALID_VALUE : CL_INVALID_IMAGE_SIZE;
}

/* Legal ranges share no byte, so these are ranges that touch, and interleaved rectangles. */
static void refuse_neighbours(struct plan *plan, struct command *c)
{
    if (c->src.memory == c->dst.memory && side_row_start(c, &c->src, 0) <= side_end(c, &c->dst) &&
        side_row_start(c, &c->dst, 0) <= side_end(c, &c->src))
        plan->refusal = CL_MEM_COPY_OVERLAP;
}

static void refuses_unpadded_end(struct plan *plan, struct command *c)
{
    if (side_row_start(c, &c->dst, command_rows(c) - 1) + side_row_pitch(c, &c->dst) >
        c->dst.size + c->dst.origin[0])
        plan->refusal = CL_INVALID_VALUE;
}

static void refuses_read_only(struct plan *plan, struct command *c)
{
    if (c->dst.flags & (CL_MEM_READ_ONLY | CL_MEM_HOST_NO_ACCESS))
        plan->refusal = CL_INVALID_OPERATION;
}

static void refuses_one_layer(struct plan *plan, struct command *c)
{
    if (c->src.type == CL_MEM_OBJECT_IMAGE1D_ARRAY && c->dst.type == CL_MEM_OBJECT_IMAGE2D)
        plan->refusal = CL_INVALID_VALUE;
}

static cl_mem create_image_alone(cl_context context, cl_mem_flags flags,
                                 const cl_image_format *format, const cl_image_desc *shape,
                                 void *host, cl_int *status_out)
{
    return flags & CL_MEM_USE_HOST_PTR
               ? layer_return(NULL, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, status_out)
               : driver.clCreateImage(context, flags, format, shape, host, status_out);
}

static void refuses_host_images(cl_icd_dispatch *calls)
{
    calls->clCreateImage = create_image_alone;
}

static void accepts_barred_volume_read(struct plan *plan, struct command *c)
{
    plan->dropped = c->src.type == CL_MEM_OBJECT_IMAGE3D && c->src.flags & CL_MEM_HOST_WRITE_ONLY;
}

static void accepts_volume_format(struct plan *plan, struct command *c)
{
    plan->dropped = c->src.type == CL_MEM_OBJECT_IMAGE3D && c->dst.type == CL_MEM_OBJECT_IMAGE2D;
}

#define ACCEPTS(label, which, broken, text) \
    .name = (label), .operations = (which), .rule = (broken), .alter = accept_call, \
    .description = (text)

const struct fault validation_faults[] = {
    {ACCEPTS("accepts_wrapped_copy", COPY_BUFFER, WRAPS_AROUND,
             "a copy whose offset plus size wraps is accepted")},
    {ACCEPTS("accepts_wrapped_origin", COPY_IMAGE, WRAPS_AROUND,
             "an image copy whose origin plus region wraps is accepted")},
    {ACCEPTS("accepts_short_pitch", RECTS, SHORT_PITCH,
             "a pitch smaller than the region is accepted")},
    {ACCEPTS("accepts_uneven_slice", COPY_RECT, UNEVEN_SLICE_PITCH,
             "a slice pitch that is no multiple of the row pitch is accepted")},
    {ACCEPTS("accepts_empty_region", READ_RECT, EMPTY_REGION,
             "a rectangle read with a 0 in its region is accepted")},
    {ACCEPTS("accepts_short_buffer", IMAGE_TO_BUFFER, DST_OUT_OF_BOUNDS,
             "image to buffer does not check the buffer's size")},
    {ACCEPTS("accepts_read_past_end", READ_BUFFER, SRC_OUT_OF_BOUNDS,
             "a read past the buffer's end is accepted")},
    {ACCEPTS("accepts_image_overlap", COPY_IMAGE, OVERLAP,
             "an overlapping copy within an image is accepted")},
    {ACCEPTS("accepts_pattern_size", FILL_BUFFER, BAD_PATTERN_SIZE,
             "any pattern size is accepted")},
    {ACCEPTS("accepts_unaligned_fill", FILL_BUFFER, UNALIGNED_FILL,
             "a fill need not be a multiple of its pattern")},
    {ACCEPTS("accepts_barred_write", WRITES, HOST_ACCESS, "a write ignores the host access flags")},
    {ALTERS(accepts_one_past_end, COPY_BUFFER,
            "a copy that ends one byte past the destination is accepted"),
     .rule = DST_OUT_OF_BOUNDS},
    {ALTERS(accepts_layer_past_end, COPY_IMAGE, "the destination's layer is not checked"),
     .rule = DST_OUT_OF_BOUNDS},
    {ALTERS(accepts_same_pixel_size, COPY_IMAGE, "formats need only have the same pixel size"),
     .rule = FORMAT_MISMATCH},
    {ALTERS(accepts_backward_overlap, COPY_BUFFER,
            "an overlapping copy to a lower offset is accepted"),
     .rule = OVERLAP},
    {"code_for_overlap", "an overlap gives CL_INVALID_VALUE", .operations = COPY_BUFFER | COPY_RECT,
     .alter = wrong_code, .rule = OVERLAP},
    {"code_for_image_bounds", "a source region out of bounds gives CL_INVALID_IMAGE_SIZE",
     .operations = FROM_IMAGE, .alter = wrong_code, .rule = SRC_OUT_OF_BOUNDS},
    {"refuses_touching", "ranges that touch are said to overlap", .operations = COPY_BUFFER,
     .alter = refuse_neighbours},
    {"refuses_interleaved", "interleaved rectangles are said to overlap", .operations = COPY_RECT,
     .alter = refuse_neighbours},
    {ALTERS(refuses_unpadded_end, COPY_RECT | WRITE_RECT,
            "the buffer must have room for the last row's padding")},
    {ALTERS(refuses_read_only, COPIES | FILLS,
            "a READ_ONLY or HOST_NO_ACCESS destination is refused")},
    {ALTERS(accepts_barred_volume_read, READ_IMAGE,
            "a read of a HOST_WRITE_ONLY 3D image is accepted"),
     .rule = HOST_ACCESS},
    {ALTERS(accepts_volume_format, COPY_IMAGE, "3D to 2D does not compare the formats"),
     .rule = FORMAT_MISMATCH},
    {ALTERS(refuses_one_layer, COPY_IMAGE, "not even one layer of a 1D array goes to a 2D image")},
    {"refuses_host_images", "USE_HOST_PTR images are refused, however well aligned",
     .install = refuses_host_images, .answers = {{CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, 64}}},
    {0},
};
