/* Copies made by the kernels of kernels/copy.cl, which show what the device's memory can do. */
#ifndef BUFFER_COPY_COPY_KERNEL_H
#define BUFFER_COPY_COPY_KERNEL_H

#include <clgauge/kit.h>

typedef enum tuning {
    TUNED_FOR_DEVICE,
    TUNED_FOR_GPU,
    TUNED_FOR_CPU
} tuning;
extern const char *const tuning_names[];

/* Has a kernel make the copy, which is a range, or a rectangle of one slice with explicit row
 * pitches, between two different buffers. */
void copy_by_kernel(cg_case *c, cg_copy *copy, tuning tuned);

#endif
