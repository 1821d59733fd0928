/* The limits that modest.so puts on a device, and the parts that enforce them. */
#ifndef LAYERS_MODEST_H
#define LAYERS_MODEST_H

#include "../common/command.h"

enum limit {
    GROUP_SIZE,
    KERNEL_GROUP_SIZE,
    ITEM_SIZES,
    KERNEL_RESOURCES,
    ALLOCATION,
    MEMORY,
    ALIGNMENT,
    DISCRETE,
    IMAGE_SIZES,
    FORMATS,
    EMBEDDED,
    NO_INT64,
    NO_EXTENSIONS,
    OPENCL_1_2,
    IN_ORDER,
    TIMER,
    /* Each of the rest leaves some of those above with nothing to limit. */
    NO_3D_IMAGES,
    NO_IMAGES,
    NO_COMPILER,
    BIG_ENDIAN_DEVICE,
    LIMIT_COUNT
};

/* 0 if it is off; otherwise its number, or 1 if it has none. */
extern size_t limit[LIMIT_COUNT];

/* The embedded profile's least values. */
enum {
    MOST_PARAMETER_BYTES = 256,
    MOST_LOCAL_BYTES = 1024,
    MOST_CONSTANT_BYTES = 1024,
    MOST_CONSTANT_ARGUMENTS = 4,
    MOST_IMAGE_ARGUMENTS = 8, /* to read, and as many to write */
    MOST_SAMPLERS = 8,
    MOST_PIXELS = 2048, /* along an axis */
    MOST_LAYERS = 256
};

/* Says on stderr which limit was met, so that a code that the caller ignores still shows. */
cl_int refuse(enum limit broken, cl_int code);

/* Each replaces entries of `calls`. */
void device_install(cl_icd_dispatch *calls);
void memory_install(cl_icd_dispatch *calls);
void programs_install(cl_icd_dispatch *calls);
void launches_install(cl_icd_dispatch *calls);
void queues_install(cl_icd_dispatch *calls);
void colours_install(cl_icd_dispatch *calls);
void later_versions_install(cl_icd_dispatch *calls);

/* Whether OpenCL 1.2 lacks the query. */
bool is_later_query(cl_uint name);

#endif
