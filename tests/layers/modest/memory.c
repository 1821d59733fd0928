/* Which buffers and images can be made. Mostly the driver is asked first, so that a call that is
 * illegal on any device gets the driver's own answer. */
#include "modest.h"

#include "base/alloc.h"

#include <stdatomic.h>
#include <stdlib.h>

#define HOST_MEMORY (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR)

static atomic_size_t bytes_in_use;

static cl_mem discard(cl_mem made, cl_int code, cl_int *status_out)
{
    driver.clReleaseMemObject(made);
    return layer_return(NULL, code, status_out);
}

static void CL_CALLBACK give_back(cl_mem gone, void *bytes)
{
    bytes_in_use -= (uintptr_t)bytes;
}

static cl_mem take_memory(cl_mem made, cl_mem_flags flags, size_t bytes, cl_int *status_out)
{
    if (!limit[MEMORY] || flags & HOST_MEMORY)
        return made;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the callback's data is the number itself */
    driver.clSetMemObjectDestructorCallback(made, give_back, (void *)bytes);
    if (atomic_fetch_add(&bytes_in_use, bytes) + bytes <= limit[MEMORY])
        return made;
    return discard(made, refuse(MEMORY, CL_MEM_OBJECT_ALLOCATION_FAILURE), status_out);
}

static bool is_too_large(size_t bytes)
{
    return limit[ALLOCATION] && bytes > limit[ALLOCATION];
}

/* ---- Buffers -------------------------------------------------------------------------------- */

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t bytes, void *host,
                            cl_int *status_out)
{
    cl_mem made = driver.clCreateBuffer(context, flags, bytes, host, status_out);
    if (made && is_too_large(bytes))
        return discard(made, refuse(ALLOCATION, CL_INVALID_BUFFER_SIZE), status_out);
    return made ? take_memory(made, flags, bytes, status_out) : NULL;
}

static cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                const void *region, cl_int *status_out)
{
    cl_mem made = driver.clCreateSubBuffer(parent, flags, type, region, status_out);
    if (made && limit[ALIGNMENT] && ((const cl_buffer_region *)region)->origin % limit[ALIGNMENT])
        return discard(made, refuse(ALIGNMENT, CL_MISALIGNED_SUB_BUFFER_OFFSET), status_out);
    return made;
}

/* Without long16, the widest type is int16. */
static bool is_wider_than_any_type(size_t bytes)
{
    return limit[NO_INT64] && bytes > sizeof(cl_int16);
}

static void *allocate_svm(cl_context context, cl_svm_mem_flags flags, size_t bytes,
                          cl_uint alignment)
{
    if (!is_too_large(bytes) && !is_wider_than_any_type(alignment))
        return driver.clSVMAlloc(context, flags, bytes, alignment);
    refuse(is_too_large(bytes) ? ALLOCATION : NO_INT64, CL_INVALID_VALUE);
    return NULL;
}

static cl_int fill_buffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                          size_t pattern_size, size_t offset, size_t size, EVENT_PARAMETERS)
{
    if (is_wider_than_any_type(pattern_size))
        return refuse(NO_INT64, CL_INVALID_VALUE);
    return driver.clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size,
                                      EVENT_ARGUMENTS);
}

static cl_int fill_svm(cl_command_queue queue, void *address, const void *pattern,
                       size_t pattern_size, size_t size, EVENT_PARAMETERS)
{
    if (is_wider_than_any_type(pattern_size))
        return refuse(NO_INT64, CL_INVALID_VALUE);
    return driver.clEnqueueSVMMemFill(queue, address, pattern, pattern_size, size, EVENT_ARGUMENTS);
}

/* ---- Images --------------------------------------------------------------------------------- */

static bool is_required(cl_image_format format)
{
    cl_channel_type type = format.image_channel_data_type;
    return format.image_channel_order == CL_RGBA &&
           (type == CL_UNORM_INT8 || type == CL_UNORM_INT16 ||
            (type >= CL_SIGNED_INT8 && type <= CL_FLOAT));
}

/* The limit that takes the format away, or LIMIT_COUNT. */
static enum limit against_format(cl_image_format format)
{
    if (limit[NO_IMAGES])
        return NO_IMAGES;
    if (limit[FORMATS] && !is_required(format))
        return FORMATS;
    if (limit[OPENCL_1_2] &&
        (format.image_channel_order > CL_RGBx || format.image_channel_data_type > CL_FLOAT))
        return OPENCL_1_2;
    if (limit[NO_EXTENSIONS] && format.image_channel_order == CL_DEPTH)
        return NO_EXTENSIONS;
    return LIMIT_COUNT;
}

/* Nothing says that a device without 3D images lists no formats for them, so this one does. */
static cl_int list_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                           cl_uint room, cl_image_format *formats, cl_uint *count_out)
{
    if (limit[OPENCL_1_2] && flags & CL_MEM_KERNEL_READ_AND_WRITE)
        return refuse(OPENCL_1_2, CL_INVALID_VALUE);
    cl_uint count = 0, kept = 0;
    cl_int status = driver.clGetSupportedImageFormats(context, flags, type, room, formats, &count);
    if (status != CL_SUCCESS)
        return status;
    cl_image_format *offered = xcalloc(count + 1, sizeof *offered);
    driver.clGetSupportedImageFormats(context, flags, type, count + 1, offered, NULL);
    for (const cl_image_format *next = offered; next < offered + count; next++)
        if (against_format(*next) == LIMIT_COUNT && kept++ < room && formats)
            formats[kept - 1] = *next;
    free(offered);
    if (count_out)
        *count_out = kept;
    return CL_SUCCESS;
}

static bool is_too_long(const cl_image_desc *image)
{
    cl_mem_object_type type = image->image_type;
    bool is_3d = type == CL_MEM_OBJECT_IMAGE3D, is_2d_array = type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    bool has_rows = is_3d || is_2d_array || type == CL_MEM_OBJECT_IMAGE2D;
    bool has_layers = is_2d_array || type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    return image->image_width > MOST_PIXELS || (has_rows && image->image_height > MOST_PIXELS) ||
           (is_3d && image->image_depth > MOST_PIXELS) ||
           (has_layers && image->image_array_size > MOST_LAYERS);
}

static cl_int judge_image(const struct side *image, bool from_buffer, size_t bytes)
{
    if (limit[NO_3D_IMAGES] && image->type == CL_MEM_OBJECT_IMAGE3D)
        return refuse(NO_3D_IMAGES, CL_INVALID_OPERATION);
    if (limit[NO_EXTENSIONS] && from_buffer && image->type == CL_MEM_OBJECT_IMAGE2D)
        return refuse(NO_EXTENSIONS, CL_INVALID_IMAGE_DESCRIPTOR);
    if (against_format(image->format) != LIMIT_COUNT)
        return refuse(against_format(image->format), CL_IMAGE_FORMAT_NOT_SUPPORTED);
    return is_too_large(bytes) ? refuse(ALLOCATION, CL_MEM_OBJECT_ALLOCATION_FAILURE) : CL_SUCCESS;
}

static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                           const cl_image_desc *description, void *host, cl_int *status_out)
{
    if (limit[NO_IMAGES])
        return layer_return(NULL, refuse(NO_IMAGES, CL_INVALID_OPERATION), status_out);
    if (limit[IMAGE_SIZES] && description && is_too_long(description))
        return layer_return(NULL, refuse(IMAGE_SIZES, CL_INVALID_IMAGE_SIZE), status_out);
    cl_mem made = driver.clCreateImage(context, flags, format, description, host, status_out);
    if (!made || !description)
        return made;
    struct side image = {0};
    side_set_memory(&image, made);
    size_t bytes = image.pixel_size * image.extent[0] * image.extent[1] * image.extent[2];
    cl_int code = judge_image(&image, description->buffer, bytes);
    if (code != CL_SUCCESS)
        return discard(made, code, status_out);
    return description->buffer ? made : take_memory(made, flags, bytes, status_out);
}

static cl_sampler create_no_sampler(cl_context context, cl_bool normalized, cl_addressing_mode mode,
                                    cl_filter_mode filter, cl_int *status_out)
{
    return layer_return(NULL, refuse(NO_IMAGES, CL_INVALID_OPERATION), status_out);
}

void memory_install(cl_icd_dispatch *calls)
{
    calls->clCreateBuffer = create_buffer;
    calls->clCreateSubBuffer = create_sub_buffer;
    calls->clSVMAlloc = allocate_svm;
    calls->clEnqueueFillBuffer = fill_buffer;
    calls->clEnqueueSVMMemFill = fill_svm;
    calls->clGetSupportedImageFormats = list_formats;
    calls->clCreateImage = create_image;
    if (limit[NO_IMAGES])
        calls->clCreateSampler = create_no_sampler;
}
