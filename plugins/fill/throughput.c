#include "throughput.h"

#include "fills.h"

const cg_param_def throughput_params[] = {
    CG_BYTES("size", 64 * CG_MIB, 1, CG_TIB, "bytes to fill: a multiple of the pattern"),
    PATTERN_PARAM, CG_BYTES("dst", 0, 0, CG_TIB, "offset: a multiple of the pattern"), CG_END};

void measure_buffer_fill(cg_case *c)
{
    size_t size = cg_param(c, "size"), offset = cg_param(c, "dst"), pattern = pattern_size(c);
    if (size % pattern || offset % pattern)
        cg_skip(c, CG_NO_SUCH_CASE, "the offset and the size must be multiples of the pattern");
    cg_copy copy = cg_range(NULL, 0, cg_buffer(c, offset + size), offset, size);
    copy.fill = pattern_fill(c, pattern, PATTERN_RANDOM);
    cg_measure(c, &copy, 1, 1, 0);
}

const cg_param_def image_throughput_params[] = {
    TYPE_PARAM, CG_FORMAT_PARAM,
    CG_BYTES("size", 16 * CG_MIB, 1, CG_TIB, "of the image, which is about a square or a cube"),
    CG_END};

void measure_image_fill(cg_case *c)
{
    cg_shape shape = {.type = (cg_type)cg_param(c, "type"),
                      .format = (cg_format)cg_param(c, "format")};
    cg_region_of(cg_param(c, "size"), shape.format, cg_axes(shape.type), shape.size);
    cg_copy copy = cg_whole(NULL, cg_create(c, &shape));
    cg_pixel layout;
    if (c->stopped || !cg_format_pixel(shape.format, &layout))
        return;
    copy.fill = colour_fill(c, &layout, draw_colour(c, &layout, COLOUR_EXACT));
    cg_run(c, &copy);
    cg_check(c);
    hold_to_colour(copy.fill);
    cg_refill(c, copy.dst.object);
    cg_measure(c, &copy, 1, 1, 0);
}
