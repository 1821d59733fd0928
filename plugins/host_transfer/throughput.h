#ifndef HOST_TRANSFER_THROUGHPUT_H
#define HOST_TRANSFER_THROUGHPUT_H

#include <clgauge/kit.h>

extern const cg_param_def throughput_params[], throughput_rect_params[], throughput_image_params[];
void measure_range(cg_case *c);
void measure_rect(cg_case *c);
void measure_image(cg_case *c);

#define THROUGHPUT_TESTS \
    CG_TEST("throughput", "The speed of reading, writing or mapping a buffer", \
            .run = measure_range, .params = throughput_params, .flags = CG_TEST_BENCHMARK, \
            .sweep = "size = 4KiB..64MiB*16; op = all; host = pageable, pinned"), \
        CG_TEST("throughput_rect", "The speed of reading or writing a rectangle of a buffer", \
                .run = measure_rect, .params = throughput_rect_params, .flags = CG_TEST_BENCHMARK, \
                .sweep = "op = write, read; width = 64, 4KiB"), \
        CG_TEST("throughput_image", "The speed of reading, writing or mapping an image", \
                .run = measure_image, .params = throughput_image_params, \
                .flags = CG_TEST_BENCHMARK | CG_TEST_NEEDS_IMAGES, \
                .sweep = "op = write, read, map_read, map_write; host = pageable, pinned")

#endif
