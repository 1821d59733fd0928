#ifndef FILL_THROUGHPUT_H
#define FILL_THROUGHPUT_H

#include <clgauge/kit.h>

extern const cg_param_def throughput_params[], image_throughput_params[];
void measure_buffer_fill(cg_case *c);
void measure_image_fill(cg_case *c);

#define THROUGHPUT_TESTS \
    CG_TEST("throughput", "The speed of filling a buffer", .run = measure_buffer_fill, \
            .params = throughput_params, .sweep = "size = 4KiB..64MiB*4; pattern = 1, 4, 128", \
            .flags = CG_TEST_BENCHMARK), \
        CG_TEST("image_throughput", "The speed of filling an image", .run = measure_image_fill, \
                .params = image_throughput_params, \
                .sweep = "type = 2d, 3d, 2d_array; format = R-UNORM_INT8, RGBA-UNORM_INT8, " \
                         "RGBA-FLOAT", \
                .flags = CG_TEST_BENCHMARK | CG_TEST_NEEDS_IMAGES)

#endif
