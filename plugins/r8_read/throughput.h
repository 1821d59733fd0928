#ifndef R8_READ_THROUGHPUT_H
#define R8_READ_THROUGHPUT_H

#include <clgauge/kit.h>

extern const cg_param_def throughput_params[];
void measure_read(cg_case *c);

#define THROUGHPUT_TESTS \
    CG_TEST("throughput", "The speed of a kernel that reads a 2D image into a buffer", \
            .run = measure_read, .params = throughput_params, .sweep = "size = 256KiB..16MiB*4", \
            .flags = CG_TEST_BENCHMARK | CG_TEST_NEEDS_IMAGES)

#endif
