/* Refusals of calls that the specification does not clearly allow. */
#include "fault.h"

enum {
    ALIGNMENT = 2048 /* pixels; more than a page for most formats */
};

static size_t pixel_size(cl_context context, const cl_image_format *format)
{
    const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, .image_width = 1, .image_height = 1};
    struct side probe = {0};
    side_set_memory(&probe, driver.clCreateImage(context, 0, format, &shape, NULL, NULL));
    driver.clReleaseMemObject(probe.memory);
    return probe.pixel_size;
}

static cl_mem create_aligned_image(cl_context context, cl_mem_flags flags,
                                   const cl_image_format *format, const cl_image_desc *shape,
                                   void *host, cl_int *status_out)
{
    void *start = host;
    if (shape->buffer)
        driver.clGetMemObjectInfo(shape->buffer, CL_MEM_HOST_PTR, sizeof start, &start, NULL);
    cl_mem image = driver.clCreateImage(context, flags, format, shape, host, status_out);
    if (!image || !start || (uintptr_t)start % (ALIGNMENT * pixel_size(context, format)) == 0)
        return image;
    driver.clReleaseMemObject(image);
    return layer_return(NULL, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, status_out);
}

static void aligned_images(cl_icd_dispatch *calls)
{
    calls->clCreateImage = create_aligned_image;
}

static void keeps_layers_apart(struct plan *plan, struct command *c)
{
    if ((has_one(c, CL_MEM_OBJECT_IMAGE1D_ARRAY) && c->region[1] > 1) ||
        (has_one(c, CL_MEM_OBJECT_IMAGE2D_ARRAY) && c->region[2] > 1))
        plan->refusal = CL_INVALID_VALUE;
}

const struct fault legal_refusals[] = {
    {"aligned_images", "an image's host memory must have the device's base address alignment",
     .install = aligned_images, .answers = {{CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, ALIGNMENT}}},
    {ALTERS(keeps_layers_apart, COPY_IMAGE, "layers are not copied to or from rows or slices")},
    {0},
};
