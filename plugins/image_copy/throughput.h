#ifndef IMAGE_COPY_THROUGHPUT_H
#define IMAGE_COPY_THROUGHPUT_H

#include <clgauge/kit.h>

extern const cg_param_def throughput_params[];
void measure_image_copy(cg_case *c);

#define THROUGHPUT_TESTS \
    CG_TEST("throughput", "The speed of a whole copy", .run = measure_image_copy, \
            .params = throughput_params, .flags = CG_TEST_BENCHMARK | CG_TEST_NEEDS_IMAGES)

#endif
