#ifndef BUFFER_COPY_THROUGHPUT_H
#define BUFFER_COPY_THROUGHPUT_H

#include <clgauge/kit.h>

extern const cg_param_def throughput_params[], rect_throughput_params[], kernel_params[];
void measure_range(cg_case *c);
void measure_rect(cg_case *c);
void check_kernels(cg_case *c);

#define THROUGHPUT_TESTS \
    CG_TEST("throughput", "The speed of a copy between two buffers", .run = measure_range, \
            .params = throughput_params, .sweep = "size = 4KiB..64MiB*4", \
            .flags = CG_TEST_BENCHMARK), \
        CG_TEST("rect_throughput", "The speed of a copy of rows with gaps between them", \
                .run = measure_rect, .params = rect_throughput_params, \
                .sweep = "width = 64, 4KiB; method = all", .flags = CG_TEST_BENCHMARK), \
        CG_TEST( \
            "kernels", "The kernels of method=kernel, at sizes around their vectors and blocks", \
            .run = check_kernels, .params = kernel_params, .sweep = "src = 0, 1, 8; dst = 0, 5")

#endif
