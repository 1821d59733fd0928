/* Writing and checking large objects with kernels, where the bus would be the limit. */
#ifndef KIT_ON_DEVICE_H
#define KIT_ON_DEVICE_H

#include "state.h"

typedef enum device_verdict {
    DEVICE_NOT_ASKED,
    DEVICE_FOUND_NONE,
    DEVICE_FOUND_DIFFERENCE
} device_verdict;

/* False if it is left to the host. */
bool cg_write_on_device(cg_case *c, cg_object *object);
device_verdict cg_compare_on_device(cg_case *c, cg_object *object);

#endif
