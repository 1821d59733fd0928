#include "kernels.h"

#include <string.h>

static const unsigned char source[] = {
#include "read_image.cl.inc"
    0};

const char *const read_functions[] = {"read_imagef", "read_imagei", "read_imageui"};

cl_uint read_function_for(const cg_pixel *layout)
{
    return cg_has_float_colours(layout) ? 0 : layout->number == CG_SINT ? 1 : 2;
}

cg_pixel layout_of(const cg_object *image)
{
    cg_pixel layout = {0};
    cg_format_pixel(image->shape.format, &layout);
    return layout;
}

/* Each type has a program of its own, so that one that a driver cannot build spoils no other. */
cl_kernel image_kernel(cg_case *c, const cg_object *image, const char *name, bool in_source)
{
    static const char *const type_names[] = {
        [CG_IMAGE_1D] = "image1d", [CG_IMAGE_1D_ARRAY] = "image1d_array",
        [CG_IMAGE_2D] = "image2d", [CG_IMAGE_2D_ARRAY] = "image2d_array",
        [CG_IMAGE_3D] = "image3d", [CG_IMAGE_1D_BUFFER] = "image1d_buffer"};
    cg_type type = image->shape.type;
    bool is_depth = cg_format_to_cl(image->shape.format).image_channel_order == CL_DEPTH;
    if (is_depth && type != CG_IMAGE_2D && type != CG_IMAGE_2D_ARRAY)
        cg_skip(c, CG_NO_SUCH_CASE, "kernels have no type for a %s of depths", cg_type_title(type));
    if (is_depth && !cg_has_extension(c, "cl_khr_depth_images"))
        cg_skip(c, "no cl_khr_depth_images", "the device lacks cl_khr_depth_images");
    /* The query reads no pixel, so the default format's program serves for all colours. */
    cg_pixel layout = layout_of(image);
    if (!is_depth && strcmp(name, "query") == 0)
        cg_format_pixel(R8, &layout);
    const char *options = cg_text(c,
                                  "-DIMAGE=%s%s_t -DAXES=%u -DLAYERED=%d -DSAMPLED=%d "
                                  "-DFUNCTION=%s -DDEPTH=%d -DIN_SOURCE=%d",
                                  type_names[type], is_depth ? "_depth" : "", cg_axes(type),
                                  has_layers(type), type != CG_IMAGE_1D_BUFFER,
                                  read_functions[read_function_for(&layout)], is_depth, in_source);
    return c->stopped ? NULL : c->host->kernel(c, (const char *)source, options, name, false);
}

cl_sampler make_sampler(cg_case *c, const sampling *how)
{
    static const cl_addressing_mode modes[] = {CL_ADDRESS_NONE, CL_ADDRESS_CLAMP_TO_EDGE,
                                               CL_ADDRESS_CLAMP, CL_ADDRESS_REPEAT,
                                               CL_ADDRESS_MIRRORED_REPEAT};
    if (c->stopped)
        return NULL;
    cl_int code = CL_SUCCESS;
    cl_sampler sampler = clCreateSampler(c->context, how->coords == COORDS_NORMALIZED,
                                         modes[how->mode], CL_FILTER_NEAREST, &code);
    CG_OK(c, code, "clCreateSampler");
    return cg_own_sampler(c, sampler);
}

cl_mem buffer_holding(cg_case *c, void *data, size_t bytes)
{
    if (c->stopped || !c->host->reserve(c, bytes, 0))
        return NULL;
    cl_int code = CL_SUCCESS;
    cl_mem buffer = clCreateBuffer(c->context, CL_MEM_COPY_HOST_PTR, bytes, data, &code);
    CG_OK(c, code, "clCreateBuffer");
    return cg_own_mem(c, buffer);
}

output make_output(cg_case *c, size_t words, size_t most_window)
{
    size_t bytes = words * sizeof(uint32_t);
    uint32_t *data = c->stopped ? NULL : c->host->allocate(c, bytes, CG_MEMORY_PAGEABLE);
    uint32_t word = (uint32_t)cg_random(c);
    for (size_t i = 0; data && i < words; i++)
        data[i] = word += 0x9e3779b9;
    size_t window = bytes < most_window ? bytes : most_window;
    return (output){buffer_holding(c, data, window), data, bytes, window};
}

void launch(cg_case *c, cl_kernel kernel, size_t items, size_t group, const output *written,
            size_t start)
{
    static const cg_command command = {"clEnqueueNDRangeKernel", "Executing Kernels", NULL};
    cg_skip_if_big_endian(c, "the kernel");
    if (c->stopped)
        return;
    char *words = (char *)written->words + start;
    size_t left = written->bytes - start, bytes = left < written->window ? left : written->window;
    if (start) {
        CG_CALL(c, clEnqueueWriteBuffer(c->queue, written->buffer, CL_FALSE, 0, bytes, words, 0,
                                        NULL, NULL));
        cg_barrier(c);
    }
    size_t whole_groups = (items + group - 1) / group * group;
    CG_CALL(c, clEnqueueNDRangeKernel(c->queue, kernel, 1, NULL, &whole_groups, &group, 0, NULL,
                                      cg_event_of(c, &command)));
    cg_barrier(c);
    CG_CALL(c, clEnqueueReadBuffer(c->queue, written->buffer, CL_FALSE, 0, bytes, words, 0, NULL,
                                   NULL));
    cg_check(c);
}
