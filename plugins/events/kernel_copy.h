#ifndef EVENTS_KERNEL_COPY_H
#define EVENTS_KERNEL_COPY_H

#include <clgauge/kit.h>

/* Has a kernel make a copy of whole pixels between two buffers, or two 2D images of PIXEL_FORMAT.
 * Any other pair is a skip. */
void leave_to_kernel(cg_case *c, cg_copy *copy);

#endif
