/* Every enqueued transfer as one type, so that a layer can look at it and change it. */
#ifndef LAYERS_COMMAND_H
#define LAYERS_COMMAND_H

#include "layer.h"

/* What every enqueue call ends with. */
#define EVENT_PARAMETERS cl_uint wait_count, const cl_event *waits, cl_event *event
#define EVENT_ARGUMENTS wait_count, waits, event

enum operation {
    COPY_BUFFER = 1 << 0,
    COPY_RECT = 1 << 1,
    COPY_IMAGE = 1 << 2,
    IMAGE_TO_BUFFER = 1 << 3,
    BUFFER_TO_IMAGE = 1 << 4,
    READ_BUFFER = 1 << 5,
    READ_RECT = 1 << 6,
    READ_IMAGE = 1 << 7,
    WRITE_BUFFER = 1 << 8,
    WRITE_RECT = 1 << 9,
    WRITE_IMAGE = 1 << 10,
    FILL_BUFFER = 1 << 11,
    FILL_IMAGE = 1 << 12,
    MAP_BUFFER = 1 << 13,
    MAP_IMAGE = 1 << 14,
    UNMAP = 1 << 15,
    KERNEL = 1 << 16,

    COPIES = COPY_BUFFER | COPY_RECT | COPY_IMAGE | IMAGE_TO_BUFFER | BUFFER_TO_IMAGE,
    READS = READ_BUFFER | READ_RECT | READ_IMAGE,
    WRITES = WRITE_BUFFER | WRITE_RECT | WRITE_IMAGE,
    RECTS = COPY_RECT | READ_RECT | WRITE_RECT,
    FILLS = FILL_BUFFER | FILL_IMAGE,
    MAPS = MAP_BUFFER | MAP_IMAGE,
    FROM_IMAGE = COPY_IMAGE | IMAGE_TO_BUFFER | READ_IMAGE | MAP_IMAGE,
    TO_IMAGE = COPY_IMAGE | BUFFER_TO_IMAGE | WRITE_IMAGE | FILL_IMAGE,
    EVERY_OPERATION = (KERNEL << 1) - 1
};

/* A memory object or a block of host memory, and a place in it. */
struct side {
    cl_mem memory;
    unsigned char *host;
    size_t origin[3];              /* x is in pixels for an image, else in bytes */
    const size_t *given_origin;    /* of an image: the caller's array, which may hold a mip level */
    size_t row_pitch, slice_pitch; /* as the caller gave them, or as the image has them */

    /* The rest describes `memory`. */
    cl_mem_object_type type; /* 0 if there is none */
    cl_mem_flags flags;
    size_t size;
    cl_mem root; /* the object that owns the bytes: itself, or what it was made from */
    size_t root_offset;
    cl_image_format format;
    size_t pixel_size; /* 0 unless an image */
    size_t extent[3];  /* on the axes of `origin` */
};

/* A fill has only `dst`; a map and an unmap have only `src`. */
struct command {
    enum operation operation;
    cl_command_queue queue;
    struct side src, dst;
    size_t region[3];
    cl_bool blocking;
    cl_uint wait_count;
    const cl_event *waits;
    cl_event *event;

    union {
        unsigned char bytes[256];
        cl_float floats[4];
        cl_int ints[4];
        cl_uint uints[4];
    } pattern;
    size_t pattern_size;

    cl_map_flags map_flags;
    struct side mapped; /* what a map gave, or what an unmap takes */

    cl_kernel kernel;
    cl_uint dimensions;
    const size_t *global_offset, *global_size, *local_size;
};

/* Sends the enqueue calls in `calls` to `handler`, except those with a null origin, region or
 * pattern, which go straight to the driver. */
void command_intercept(cl_icd_dispatch *calls, cl_int (*handler)(struct command *));
/* Hands a command to the driver. */
cl_int command_submit(struct command *c);
cl_command_type command_type(const struct command *c);

/* Points a side at `memory` and describes it. The origin stays. */
void side_set_memory(struct side *side, cl_mem memory);

/* Geometry in bytes, with default pitches worked out. Sums saturate at SIZE_MAX. */
size_t command_row_bytes(const struct command *c);
size_t command_bytes(const struct command *c);
size_t side_row_pitch(const struct command *c, const struct side *side);
size_t side_slice_pitch(const struct command *c, const struct side *side);
/* Where a row of the region starts. Rows are numbered through all slices. */
size_t side_row_start(const struct command *c, const struct side *side, size_t row);
size_t side_end(const struct command *c, const struct side *side);

static inline size_t command_rows(const struct command *c)
{
    return c->region[1] * c->region[2];
}

#endif
