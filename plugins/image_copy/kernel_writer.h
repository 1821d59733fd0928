#ifndef IMAGE_COPY_KERNEL_WRITER_H
#define IMAGE_COPY_KERNEL_WRITER_H

#include <clgauge/kit.h>

/* Enqueues a kernel that gives a 2D image new data, and expects them. */
void write_with_kernel(cg_case *c, cg_object *image);

#endif
