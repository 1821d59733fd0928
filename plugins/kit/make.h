/* The steps of making an object that buffers and images share. */
#ifndef KIT_MAKE_H
#define KIT_MAKE_H

#include "state.h"

/* The memory that an object is created from. */
typedef struct host_source {
    cl_mem_flags flags;
    void *pointer;
} host_source;

/* Gives a laid-out object a model: a part of `parent`'s store, or else a store of its own. */
void cg_enlist(cg_case *c, cg_object *object, cg_object *parent);
/* Skips the case unless the device and the budget can hold the object. */
bool cg_make_room(cg_case *c, const cg_object *object, uint64_t bytes);
/* CG_OK for a call that returns an object. */
bool cg_created(cg_case *c, cl_mem mem, cl_int code, const char *function);
host_source cg_host_source(cg_case *c, cg_object *object);
/* Takes the new cl_mem, deals with its host memory, and makes it hold what the model says. */
void cg_settle_in(cg_case *c, cg_object *object, host_source source, cl_mem mem);
/* A sub-buffer in a new parent, starting `1 + shape->align` alignments into it. */
cg_object *cg_lone_sub_buffer(cg_case *c, const cg_shape *shape, size_t alignment);

/* image.c */
/* CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, in pixels; 0 if the device has none. */
size_t cg_image_alignment(cg_case *c);
void cg_make_image(cg_case *c, cg_object *image);

#endif
