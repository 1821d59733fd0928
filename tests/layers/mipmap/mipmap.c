/* mipmap.so: the host side of cl_khr_mipmap_image, for a driver that lacks it. Each level is an
 * image of its own. The application holds level 0, which takes the others with it when it goes. */
#include "../common/chain.h"
#include "../common/registry.h"
#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

#define EXTENSION "cl_khr_mipmap_image"
enum {
    MOST_LEVELS = 64
};

struct pyramid {
    cl_mem levels[MOST_LEVELS];
    cl_uint count;
};

static enum {
    NO_FAULT,
    WRONG_LEVEL,
    SPILL
} fault;
static struct registry pyramids;

static size_t shrink(size_t extent, cl_uint level)
{
    return extent >> level ? extent >> level : 1;
}

/* Layers keep their number; an axis that the type does not have stays as given. */
static cl_image_desc shape_of_level(const cl_image_desc *base, cl_uint level)
{
    cl_image_desc shape = *base;
    shape.num_mip_levels = 0;
    if (level > 0) {
        shape.image_width = shrink(base->image_width, level);
        if (base->image_type != CL_MEM_OBJECT_IMAGE1D &&
            base->image_type != CL_MEM_OBJECT_IMAGE1D_ARRAY)
            shape.image_height = shrink(base->image_height, level);
        if (base->image_type == CL_MEM_OBJECT_IMAGE3D)
            shape.image_depth = shrink(base->image_depth, level);
    }
    return shape;
}

static bool has_room_for_levels(const cl_image_desc *base)
{
    if (base->num_mip_levels > MOST_LEVELS)
        return false;
    cl_image_desc last = shape_of_level(base, base->num_mip_levels - 1);
    cl_image_desc before = shape_of_level(base, base->num_mip_levels - 2);
    return before.image_width > last.image_width || before.image_height > last.image_height ||
           before.image_depth > last.image_depth;
}

static void CL_CALLBACK release_levels(cl_mem base, void *record)
{
    const struct pyramid *pyramid = record;
    for (cl_uint level = 1; level < pyramid->count; level++)
        driver.clReleaseMemObject(pyramid->levels[level]);
    registry_remove(&pyramids, base);
}

static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                           const cl_image_desc *base, void *host, cl_int *status_out)
{
    if (!base || !format || base->num_mip_levels == 0)
        return driver.clCreateImage(context, flags, format, base, host, status_out);
    if (base->num_mip_levels > 1 &&
        (host || base->buffer || format->image_channel_order == CL_DEPTH ||
         !has_room_for_levels(base)))
        return layer_return(NULL, CL_INVALID_IMAGE_DESCRIPTOR, status_out);

    cl_image_desc shape = shape_of_level(base, 0);
    cl_mem image = driver.clCreateImage(context, flags, format, &shape, host, status_out);
    if (!image)
        return NULL;
    struct pyramid *pyramid = registry_add(&pyramids, image, sizeof *pyramid);
    pyramid->count = 1;
    cl_int status = driver.clSetMemObjectDestructorCallback(image, release_levels, pyramid);
    while (status == CL_SUCCESS && pyramid->count < base->num_mip_levels) {
        shape = shape_of_level(base, pyramid->count);
        pyramid->levels[pyramid->count] =
            driver.clCreateImage(context, flags, format, &shape, NULL, &status);
        pyramid->count += status == CL_SUCCESS;
    }
    if (status != CL_SUCCESS)
        driver.clReleaseMemObject(image);
    return layer_return(image, status, status_out);
}

static cl_mem create_image_from_list(cl_context context, const cl_mem_properties *list,
                                     cl_mem_flags flags, const cl_image_format *format,
                                     const cl_image_desc *base, void *host, cl_int *status_out)
{
    if (base && base->num_mip_levels > 0 && (!list || !list[0]))
        return create_image(context, flags, format, base, host, status_out);
    return driver.clCreateImageWithProperties(context, list, flags, format, base, host, status_out);
}

static cl_int image_info(cl_mem image, cl_image_info name, size_t room, void *value,
                         size_t *size_out)
{
    const struct pyramid *pyramid = registry_find(&pyramids, image);
    if (pyramid && name == CL_IMAGE_NUM_MIP_LEVELS)
        return layer_answer(&pyramid->count, sizeof pyramid->count, room, value, size_out);
    return driver.clGetImageInfo(image, name, room, value, size_out);
}

/* Where one side of a command points. `pyramid` is NULL for an object with one level. */
struct place {
    const struct pyramid *pyramid;
    size_t level;
};

/* Takes the level out of the origin, and points the side at that level's image. */
static bool enter_level(struct side *side, struct place *place)
{
    const struct pyramid *pyramid = registry_find(&pyramids, side->memory);
    if (!pyramid || pyramid->count == 1 || !side->given_origin)
        return true;
    int axis = 3;
    if (side->type == CL_MEM_OBJECT_IMAGE1D)
        axis = 1;
    else if (side->type == CL_MEM_OBJECT_IMAGE1D_ARRAY || side->type == CL_MEM_OBJECT_IMAGE2D)
        axis = 2;
    *place = (struct place){pyramid, side->given_origin[axis]};
    if (place->level >= pyramid->count)
        return false;
    if (axis < 3)
        side->origin[axis] = 0;
    side_set_memory(side, pyramid->levels[place->level]);
    return true;
}

/* The driver knows which level a pointer came from: all the others refuse it. */
static cl_int unmap_level(struct command *c)
{
    const struct pyramid *pyramid = registry_find(&pyramids, c->src.memory);
    cl_int status = command_submit(c);
    for (cl_uint level = 1; pyramid && level < pyramid->count && status == CL_INVALID_VALUE;
         level++) {
        c->src.memory = pyramid->levels[level];
        status = command_submit(c);
    }
    return status;
}

static cl_int run_command(struct command *c)
{
    if (c->operation == UNMAP)
        return unmap_level(c);
    struct place from = {0}, to = {0};
    if (!enter_level(&c->src, &from) || !enter_level(&c->dst, &to))
        return CL_INVALID_MIP_LEVEL;
    if (fault == NO_FAULT || !(c->operation & COPIES) || !to.pyramid || to.level == 0)
        return command_submit(c);

    /* The level before is no smaller, so a legal region fits there too. */
    struct command astray = *c;
    side_set_memory(&astray.dst, to.pyramid->levels[to.level - 1]);
    if (astray.dst.memory == c->src.memory)
        return command_submit(c);
    if (fault == WRONG_LEVEL)
        return command_submit(&astray);
    astray.region[0] = astray.region[1] = astray.region[2] = 1;
    struct chain chain = {.whole = c};
    chain_command(&chain, c);
    chain_command(&chain, &astray);
    return chain_end(&chain);
}

static cl_int device_info(cl_device_id device, cl_device_info name, size_t room, void *value,
                          size_t *size_out)
{
    return layer_device_info((const char *[]){EXTENSION, NULL}, device, name, room, value,
                             size_out);
}

void layer_install(cl_icd_dispatch *calls)
{
    const char *name = getenv("CLGAUGE_MIPMAP_FAULT");
    if (name && strcmp(name, "wrong_level") == 0)
        fault = WRONG_LEVEL;
    else if (name && strcmp(name, "spill") == 0)
        fault = SPILL;
    else if (name && *name)
        layer_bad_setting("CLGAUGE_MIPMAP_FAULT", "the faults are wrong_level and spill");
    command_intercept(calls, run_command);
    chain_install(calls);
    calls->clCreateImage = create_image;
    calls->clCreateImageWithProperties = create_image_from_list;
    calls->clGetImageInfo = image_info;
    calls->clGetDeviceInfo = device_info;
}
