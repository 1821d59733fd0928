/* Making images: on their own, from host memory or from a buffer, and with mip levels. */
#include "access.h"
#include "make.h"

#include <clgauge/required.h>

#define KERNEL_ACCESS (CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)

static bool is_view(const cg_shape *shape)
{
    return shape->type == CG_IMAGE_1D_BUFFER || shape->backing == CG_IN_BUFFER ||
           shape->backing == CG_IN_SUB_BUFFER;
}

static bool has_host_pointer(const cg_shape *shape)
{
    return !is_view(shape) && cg_takes_host_pointer(shape->backing);
}

static void choose_access(cg_case *c, cg_shape *shape)
{
    static const cl_mem_flags choices[] = {CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY};
    cl_mem_flags allowed = shape->access & KERNEL_ACCESS ? shape->access : KERNEL_ACCESS;
    for (size_t i = 0; i < CG_COUNT(choices); i++)
        if (allowed & choices[i] && cg_supports(c, shape->type, shape->format, choices[i])) {
            shape->access |= choices[i];
            return;
        }
    cg_lacks_format(c, shape->type, shape->format, allowed & KERNEL_ACCESS);
}

static void skip_unless_possible(cg_case *c, const cg_shape *shape)
{
    const cg_limits *limits = cg_device(c);
    const char *title = cg_type_title(shape->type);
    if (is_view(shape) && shape->type != CG_IMAGE_1D_BUFFER) {
        if (shape->type != CG_IMAGE_2D)
            cg_skip(c, CG_NO_SUCH_CASE, "a %s cannot be made from a buffer", title);
        else if (!limits->images_from_buffers && cg_promises_images_from_buffers(c))
            cg_fail(c, "an alignment for images from buffers is 0",
                    "Querying Devices: on a device with such images, both are powers of two",
                    "the pitch alignment is %zu, and the base address alignment %zu",
                    limits->pitch_alignment, limits->base_alignment);
        else if (!limits->images_from_buffers)
            cg_skip(c, "no cl_khr_image2d_from_buffer",
                    "the device makes no 2D images from buffers");
    }
    /* A copy may change spare bits, NaNs and the like, which are found by the byte order. */
    cg_pixel pixel = {0};
    cg_format_pixel(shape->format, &pixel);
    if (pixel.channels[0].bits % 8 || pixel.number == CG_FLOAT ||
        (pixel.number == CG_SNORM && pixel.channels[0].bits > 8))
        cg_skip_if_big_endian(c, "this format");
    if (shape->levels == 1)
        return;
    if (!limits->mipmaps)
        cg_skip(c, "no cl_khr_mipmap_image", "the device lacks cl_khr_mipmap_image");
    else if (is_view(shape) || shape->backing != CG_ON_DEVICE ||
             cg_format_to_cl(shape->format).image_channel_order == CL_DEPTH)
        cg_skip(c, CG_NO_SUCH_CASE, "mipmaps exclude host pointers, buffers and depth images");
    else if (shape->levels > cg_most_levels(shape))
        cg_skip(c, CG_NO_SUCH_CASE, "this %s is too small for %u levels", title, shape->levels);
}

/* Leaves only the padding that the image's memory can have. */
static void fit_padding(cg_case *c, cg_shape *shape)
{
    if (has_host_pointer(shape))
        return;
    size_t alignment = cg_device(c)->pitch_alignment, width = shape->size[0];
    shape->slice_pad = 0;
    shape->row_pad = is_view(shape) && shape->type == CG_IMAGE_2D && alignment
                         ? cg_round_up(width + shape->row_pad, alignment) - width
                         : 0;
}

cl_image_desc cg_image_desc(cg_type type, const size_t size[3])
{
    bool is_1d_array = type == CG_IMAGE_1D_ARRAY,
         is_array = is_1d_array || type == CG_IMAGE_2D_ARRAY;
    return (cl_image_desc){.image_type = cg_type_to_cl(type),
                           .image_width = size[0],
                           .image_height = is_1d_array || cg_axes(type) < 2 ? 0 : size[1],
                           .image_depth = type == CG_IMAGE_3D ? size[2] : 0,
                           .image_array_size = is_array ? size[is_1d_array ? 1 : 2] : 0};
}

/* The specification counts the x of Rx, RGx and RGBx as a channel, and the Khronos suite does not.
 */
static void skip_unless_pixels_agree(cg_case *c, const cg_object *image, cl_mem mem)
{
    cl_channel_order order = cg_format_to_cl(image->shape.format).image_channel_order;
    size_t bytes = image->pixel;
    if (order == CL_Rx || order == CL_RGx || order == CL_RGBx || order == CL_sRGBx)
        CG_CALL(c, clGetImageInfo(mem, CL_IMAGE_ELEMENT_SIZE, sizeof bytes, &bytes, NULL));
    if (bytes == image->pixel)
        return;
    cg_pixel layout;
    cg_format_pixel(image->shape.format, &layout);
    const char *message =
        cg_text(c, "the driver's pixels have %zu bytes, not %zu", bytes, image->pixel);
    if (bytes * 8 == (size_t)layout.channel_count * layout.channels[0].bits)
        cg_skip(c, "an unclear pixel size", "%s", message);
    else
        cg_fail(c, "clGetImageInfo gave a wrong element size",
                "Image Object Queries: an element is made of its channels", "%s", message);
}

size_t cg_image_alignment(cg_case *c)
{
    const cg_limits *limits = cg_device(c);
    cl_uint pixels = 0;
    if (limits->version >= 200 || limits->images_from_buffers)
        clGetDeviceInfo(c->device, CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, sizeof pixels, &pixels,
                        NULL);
    return pixels & (pixels - 1) ? 0 : pixels;
}

static cl_mem call_driver(cg_case *c, const cg_object *image, host_source source, cl_int *code)
{
    const cg_shape *shape = &image->shape;
    bool is_1d_array = shape->type == CG_IMAGE_1D_ARRAY;
    cl_image_desc description = cg_image_desc(shape->type, shape->size);
    description.num_mip_levels = shape->levels > 1 ? shape->levels : 0;
    /* A pitch without padding is left at 0, for the driver to work out. */
    if (shape->row_pad)
        description.image_row_pitch = (shape->size[0] + shape->row_pad) * image->pixel;
    if (shape->slice_pad && (is_1d_array || cg_axes(shape->type) == 3))
        description.image_slice_pitch = is_1d_array ? image->row_pitch : image->slice_pitch;
    if (image->parent)
        description.buffer = image->parent->mem;
    cl_image_format format = cg_format_to_cl(shape->format);
    return clCreateImage(c->context, shape->access | source.flags, &format, &description,
                         source.pointer, code);
}

static bool is_misaligned(cg_case *c, const cg_object *image, host_source source)
{
    size_t pixels = source.pointer ? cg_image_alignment(c) : 0;
    return pixels && image->shape.align / image->pixel % pixels;
}

/* The image's memory starts at the boundary instead, so that the case can go on. Only if the driver
 * takes that was the alignment its reason to refuse. */
static cl_mem retry_aligned(cg_case *c, cg_object *image, host_source *source, cl_int *code)
{
    cl_int refusal = *code;
    size_t excess = image->shape.align - image->shape.align % image->pixel;
    image->shape.align = 0;
    image->offset -= excess;
    source->pointer = (char *)source->pointer - excess;
    cl_mem mem = call_driver(c, image, *source, code);
    if (*code == CL_SUCCESS)
        cg_warn(c, "clCreateImage refused host memory that is aligned only to a pixel",
                "Alignment of Application Data Types: a pixel is enough, but the text also points "
                "to CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT",
                "%s for memory %zu bytes past a page; the device's alignment is %zu pixels",
                cg_code_name(refusal), excess, cg_image_alignment(c));
    return mem;
}

static cl_mem create(cg_case *c, cg_object *image, host_source *source)
{
    if (c->stopped)
        return NULL;
    cl_int code = CL_SUCCESS;
    cl_mem mem = call_driver(c, image, *source, &code);
    if (cg_is_refusal(code) && is_misaligned(c, image, *source))
        mem = retry_aligned(c, image, source, &code);
    if (cg_created(c, mem, code, "clCreateImage"))
        skip_unless_pixels_agree(c, image, mem);
    return mem;
}

static cg_object *make_parent(cg_case *c, const cg_object *image)
{
    const cg_limits *limits = cg_device(c);
    cg_shape shape = {.type = CG_BUFFER,
                      .size = {cg_padded_bytes(image)},
                      .backing = image->shape.backing,
                      .special = image->shape.special,
                      .via = image->shape.via};
    if (shape.backing != CG_IN_SUB_BUFFER)
        return cg_create(c, &shape);
    size_t alignment = limits->sub_buffer_alignment;
    while (alignment % (MAX(limits->base_alignment, 1) * image->pixel))
        alignment += limits->sub_buffer_alignment;
    shape.align = image->shape.align;
    return cg_lone_sub_buffer(c, &shape, alignment);
}

static void release_kept(void *kept)
{
    if (*(cl_mem *)kept)
        clReleaseMemObject(*(cl_mem *)kept);
}

/* A driver may give its memory back to the system whenever its last image goes, which takes longer
 * than a small case. So the worker's first small image outlives its case. */
static void keep_one_image(cg_case *c, const cg_object *image)
{
    if (c->stopped || image->shape.backing != CG_ON_DEVICE ||
        cg_tight_bytes(image) > MIN(SMALL_OBJECT, cg_device(c)->max_allocation / 16))
        return;
    cl_mem *kept = c->host->state(c, "kit: image", sizeof(cl_mem), release_kept);
    if (!*kept && clRetainMemObject(image->mem) == CL_SUCCESS)
        *kept = image->mem;
}

static void add_levels(cg_case *c, cg_object *image)
{
    unsigned count = image->shape.levels - 1;
    cg_object *levels = image->model->levels = cg_zeroed(c, count * sizeof *levels);
    for (unsigned i = 0; i < count; i++) {
        levels[i] = cg_level_layout(image, i + 1);
        cg_enlist(c, &levels[i], NULL);
        levels[i].model->store->image = &levels[i];
        cg_reserve(c, cg_tight_bytes(&levels[i]), 0);
        cg_write_object(c, &levels[i]);
    }
}

void cg_make_image(cg_case *c, cg_object *image)
{
    cg_shape shape = image->shape;
    choose_access(c, &shape);
    skip_unless_possible(c, &shape);
    fit_padding(c, &shape);
    cg_lay_out(image, &shape);
    bool has_room = cg_make_room(c, image, is_view(&shape) ? 0 : cg_tight_bytes(image));
    cg_enlist(c, image, has_room && is_view(&shape) ? make_parent(c, image) : NULL);
    image->model->store->image = image;
    if (image->parent) {
        image->mem = cg_own_mem(c, create(c, image, &(host_source){0}));
        image->host = image->parent->host;
    } else if (has_room) {
        host_source source = cg_host_source(c, image);
        cl_mem mem = create(c, image, &source);
        cg_settle_in(c, image, source, mem);
        keep_one_image(c, image);
    }
    if (shape.levels > 1)
        add_levels(c, image);
}

cg_object *cg_level(cg_object *image, unsigned level)
{
    return level && level < image->shape.levels ? &image->model->levels[level - 1] : image;
}

size_t cg_region_of(uint64_t bytes, cg_format format, unsigned axes, size_t region[3])
{
    cg_pixel pixel = {.bytes = 1};
    cg_format_pixel(format, &pixel);
    size_t pixels = MAX(bytes / pixel.bytes, 1), side = 1;
    while (axes > 1 && pixels / side / (axes > 2 ? side : 1) / side >= 1U << axes)
        side *= 2;
    region[1] = axes > 1 ? side : 1;
    region[2] = axes > 2 ? side : 1;
    region[0] = pixels / region[1] / region[2];
    return pixel.bytes * region[0] * region[1] * region[2];
}
