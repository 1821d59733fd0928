/* One run of a kernel that reads an image at a grid of probes. */
#ifndef R8_READ_READING_H
#define R8_READ_READING_H

#include "probes.h"

typedef struct reading {
    const cg_object *image;
    sampling how;
    probe_grid grid;
    const cg_colour *colours; /* x runs fastest; not to be used if the case has stopped */
} reading;

reading read_in_kernel(cg_case *c, const cg_object *image, sampling how);

#endif
