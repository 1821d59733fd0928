/* Buffers, images and host memory whose contents the kit knows.
 *
 * A new object holds data that depend on the case, the object and the position. The kit keeps a
 * model of every byte, cg_expect updates it, and cg_check compares all objects with it. */
#ifndef CLGAUGE_OBJECT_H
#define CLGAUGE_OBJECT_H

#include <clgauge/format.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum cg_type {
    CG_IMAGE_2D,
    CG_IMAGE_1D,
    CG_IMAGE_3D,
    CG_IMAGE_2D_ARRAY,
    CG_IMAGE_1D_ARRAY,
    CG_IMAGE_1D_BUFFER,
    CG_BUFFER,
    CG_HOST, /* host memory, with guard bytes around it */
    CG_TYPE_COUNT
} cg_type;

typedef enum cg_backing {
    CG_ON_DEVICE,
    CG_ALLOC_HOST_PTR,
    CG_COPY_HOST_PTR,
    CG_USE_HOST_PTR,
    CG_IN_SUB_BUFFER, /* a sub-buffer, or a 2D or 1D buffer image made from one */
    CG_IN_BUFFER,     /* a 2D image made from a buffer */
    CG_ALLOC_AND_COPY /* CL_MEM_ALLOC_HOST_PTR with CL_MEM_COPY_HOST_PTR */
} cg_backing;

/* How the kit itself writes an object and reads it back. */
typedef enum cg_via {
    CG_VIA_FASTEST,
    CG_VIA_TRANSFER, /* read and write commands */
    CG_VIA_MAP,
    CG_VIA_BUFFER, /* copies to and from another buffer */
    /* Not at all: the test writes all of it, and moves all of it to an object that is checked. No
     * parameter has this choice. */
    CG_VIA_TEST
} cg_via;

/* Choices for parameters, in the order of the enums. */
extern const char *const cg_type_names[], *const cg_image_type_names[];
extern const char *const cg_device_type_names[]; /* all but host memory */
extern const char *const cg_backing_names[], *const cg_via_names[];

/* A kind of memory that an extension makes. The kit budgets, fills, checks and releases it. */
typedef struct cg_allocator {
    const char *title; /* for messages: "device allocation" */
    bool on_device;    /* otherwise it counts as the host's, in the budget and in benchmarks */
    cl_bitfield flags; /* for the functions below */
    /* For a CG_BUFFER: stands in for clCreateBuffer. Judge the code with CG_OK. */
    cl_mem (*create)(cg_case *c, const struct cg_allocator *kind, cl_mem_flags flags, size_t bytes,
                     void *host_pointer);
    /* For CG_HOST, which is any memory that commands take by its address. The address is aligned
     * for every OpenCL type; NULL is a skip for lack of memory, unless the case has stopped. */
    void *(*allocate)(cg_case *c, const struct cg_allocator *kind, size_t bytes);
    void (*release)(cg_case *c, void *address);
    /* NULL if the host may touch the memory. Otherwise it enqueues a copy on c->queue, from plain
     * memory if `inwards` and else to it. */
    cl_int (*transfer)(cg_case *c, void *to, const void *from, size_t bytes, bool inwards);
} cg_allocator;

/* What to make. Zero is a good value for every field but `size[0]` and an image's `format`. */
typedef struct cg_shape {
    cg_type type;
    cg_format format;
    /* Bytes, or pixels, rows and slices. Layers are the axis after the last one of the image. */
    size_t size[3];
    unsigned levels; /* of a mipmap */
    cg_backing backing;
    cl_mem_flags access; /* kernel and host access flags; 0 picks one that has the format */
    size_t align;        /* host memory starts this many bytes past a page boundary */
    /* Extra pixels per row and rows per slice, for an image made from memory or a buffer. */
    size_t row_pad, slice_pad;
    bool pinned;  /* for CG_HOST */
    bool special; /* the data are zeros, infinities, NaNs, denormals and extreme integers */
    cg_via via;
    const cg_allocator *allocator; /* must last until the case ends */
} cg_shape;

typedef struct cg_object {
    cg_shape shape; /* as made: no size is 0, and a mip level has its own size */
    cl_mem mem;
    unsigned char *host; /* CG_HOST memory, or the pointer given with CL_MEM_USE_HOST_PTR */
    size_t pixel;        /* bytes; 1 unless it is an image */
    /* Bytes from row to row (or layer to layer in a 1D array) and from slice to slice, in the
     * memory or buffer that it was made from; otherwise tight. */
    size_t row_pitch, slice_pitch;
    unsigned level;
    struct cg_object *parent; /* the buffer that it is a part or a view of */
    size_t offset;            /* where it starts in the outermost memory that holds it */
    struct cg_model *model;   /* private */
} cg_object;

static inline bool cg_is_image(cg_type type)
{
    return type < CG_BUFFER;
}
/* 1, 2 or 3. */
unsigned cg_axes(cg_type type);
cl_mem_object_type cg_type_to_cl(cg_type type);
/* The type and the sizes of an image, as clCreateImage takes them. All else is zero. */
cl_image_desc cg_image_desc(cg_type type, const size_t size[3]);
/* "2D image array", for messages. */
const char *cg_type_title(cg_type type);

/* A box of pixels with 1, 2 or 3 axes, as near to a square or a cube as powers of two allow, that
 * holds at most `bytes` but at least one pixel. Returns the bytes that it does hold. */
size_t cg_region_of(uint64_t bytes, cg_format format, unsigned axes, size_t region[3]);

/* None returns NULL. What the device or the memory budget cannot hold is a skip that says so. */
cg_object *cg_create(cg_case *c, const cg_shape *shape);
cg_object *cg_buffer(cg_case *c, size_t bytes);
cg_object *cg_host_memory(cg_case *c, size_t bytes);
cg_object *cg_image(cg_case *c, cg_type type, cg_format format, size_t width, size_t height,
                    size_t depth);
cg_object *cg_sub_buffer(cg_case *c, cg_object *parent, size_t origin, size_t bytes,
                         cl_mem_flags access);
/* One level of a mipmapped image, as an object. Level 0 is the image. */
cg_object *cg_level(cg_object *image, unsigned level);

/* A buffer, or else memory that the host may touch, that the plugin made, reserved and releases. */
typedef struct cg_foreign {
    size_t bytes;
    cl_mem mem;
    void *address;
} cg_foreign;
cg_object *cg_adopt(cg_case *c, const cg_foreign *memory);

/* Gives an object new data. What it held is not checked first. */
void cg_refill(cg_case *c, cg_object *object);
/* What the model says of `bytes` bytes from `origin` (pixels in an image), within one row. */
void cg_expected(const cg_object *object, const size_t origin[3], size_t bytes, void *out);
/* Waits for c->queue, then checks every byte of every object, and every event from cg_event. */
void cg_check(cg_case *c);
/* The same for one object, and any that share its memory. It takes no more memory in a loop. */
void cg_check_object(cg_case *c, const cg_object *object);

/* A mapped part of an object, as the map call described it. */
typedef struct cg_mapping {
    cg_object *object;
    size_t origin[3], region[3];
    unsigned char *pointer;
    size_t row_pitch, slice_pitch; /* as returned; 0 for a buffer */
    /* What findings blame, if no map but another command put the region into host memory. */
    const struct cg_command *command;
} cg_mapping;

/* Its name and rule; cg_enqueue_map takes the place of its `enqueue`. */
const struct cg_command *cg_map_command(cg_type type);
/* CL_MAP_FAILURE, or 0 if the object's flags rule that code out. */
cl_int cg_map_failure(const cg_object *object);
/* Enqueues the map that fits the object, and fills in the pointer and the pitches. */
cl_int cg_enqueue_map(cl_command_queue queue, cg_mapping *mapping, cl_map_flags flags,
                      cl_bool blocking, cl_uint wait_count, const cl_event *waits, cl_event *event);
/* Once the map is complete: compares the mapped bytes with the model. */
void cg_check_mapping(cg_case *c, const cg_mapping *mapping);
/* Once the map is complete: writes new data through it, and expects them in the object. */
void cg_write_mapping(cg_case *c, const cg_mapping *mapping);
/* On c->queue, with no event, and also after the case has stopped. */
void cg_unmap(cg_case *c, const cg_mapping *mapping);

#ifdef __cplusplus
}
#endif
#endif
