/* The kernels of read_image.cl, and what it takes to launch them. */
#ifndef R8_READ_KERNELS_H
#define R8_READ_KERNELS_H

#include "probes.h"

#define R8 CG_FORMAT(CL_R, CL_UNSIGNED_INT8)
#define TYPE_PARAM CG_CHOICE("type", CG_IMAGE_2D, cg_image_type_names, "of the image")
#define R8_FORMAT_PARAM CG_IMAGE_FORMAT("format", R8, "of the image")

/* The same for every launch, if the device allows it, as some drivers compile a kernel again for
 * each size. */
enum {
    GROUP_SIZE = 64
};

/* Of a kernel that reads. */
enum argument {
    ARG_IMAGE,
    ARG_COORDINATES,
    ARG_COUNTS,
    ARG_FIRST,
    ARG_HAS_FLOATS,
    ARG_COLOURS,
    ARG_SAMPLER
};

extern const char *const read_functions[];
/* An index into those. */
cl_uint read_function_for(const cg_pixel *layout);
cg_pixel layout_of(const cg_object *image);

/* Each returns NULL if the case has stopped. */
cl_kernel image_kernel(cg_case *c, const cg_object *image, const char *name, bool in_source);
cl_sampler make_sampler(cg_case *c, const sampling *how);
/* A buffer that starts as a copy of `data`. */
cl_mem buffer_holding(cg_case *c, void *data, size_t bytes);

/* Words for a kernel to write. They start as random ones, so that a missing write shows. */
typedef struct output {
    cl_mem buffer;
    void *words;
    size_t bytes;
    size_t window; /* the bytes of `buffer`, which may be fewer */
} output;

output make_output(cg_case *c, size_t words, size_t most_window);
/* Runs whole work-groups over `items`, checks the image and the event, and fetches the window of
 * the output that starts at byte `start`. */
void launch(cg_case *c, cl_kernel kernel, size_t items, size_t group, const output *written,
            size_t start);

#endif
