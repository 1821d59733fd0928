#ifndef IMAGE2D_ARRAY_THROUGHPUT_H
#define IMAGE2D_ARRAY_THROUGHPUT_H

#include <clgauge/kit.h>

extern const char *const directions[];
#define DIRECTION_PARAM CG_CHOICE("direction", 0, directions, "of the copy")

extern const cg_param_def throughput_params[];
void measure_layer_copy(cg_case *c);

#define THROUGHPUT_TESTS \
    CG_TEST("throughput", "The speed of a copy of one layer", .run = measure_layer_copy, \
            .params = throughput_params, .sweep = "direction = all", \
            .flags = CG_TEST_BENCHMARK | CG_TEST_NEEDS_IMAGES)

#endif
