#include "throughput.h"

const char *const directions[] = {"to_array", "from_array", NULL};

const cg_param_def throughput_params[] = {DIRECTION_PARAM, CG_FORMAT_PARAM,
                                          CG_BYTES("size", 16 * CG_MIB, 1, CG_TIB, "of a layer"),
                                          CG_END};

void measure_layer_copy(cg_case *c)
{
    cg_format format = (cg_format)cg_param(c, "format");
    size_t size[3];
    cg_region_of(cg_param(c, "size"), format, 2, size);
    cg_end flat = {.object = cg_image(c, CG_IMAGE_2D, format, size[0], size[1], 1)};
    cg_end layer = {.object = cg_image(c, CG_IMAGE_2D_ARRAY, format, size[0], size[1], 2),
                    .origin[2] = 1};
    bool from_array = cg_param(c, "direction");
    cg_copy copy = {from_array ? layer : flat, from_array ? flat : layer,
                    .region = {size[0], size[1], 1}};
    cg_measure(c, &copy, 1, 1, 0);
}
