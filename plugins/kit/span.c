#include "span.h"

static const struct {
    cl_mem_object_type code;
    unsigned axes, scaled_axes; /* layers do not shrink from one mip level to the next */
    const char *title;
} types[CG_TYPE_COUNT] = {
    [CG_IMAGE_2D] = {CL_MEM_OBJECT_IMAGE2D, 2, 2, "2D image"},
    [CG_IMAGE_1D] = {CL_MEM_OBJECT_IMAGE1D, 1, 1, "1D image"},
    [CG_IMAGE_3D] = {CL_MEM_OBJECT_IMAGE3D, 3, 3, "3D image"},
    [CG_IMAGE_2D_ARRAY] = {CL_MEM_OBJECT_IMAGE2D_ARRAY, 3, 2, "2D image array"},
    [CG_IMAGE_1D_ARRAY] = {CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, 1, "1D image array"},
    [CG_IMAGE_1D_BUFFER] = {CL_MEM_OBJECT_IMAGE1D_BUFFER, 1, 0, "1D buffer image"},
    [CG_BUFFER] = {CL_MEM_OBJECT_BUFFER, 1, 0, "buffer"},
    [CG_HOST] = {0, 1, 0, "host memory"},
};

#define IMAGE_TYPE_NAMES "2d", "1d", "3d", "2d_array", "1d_array", "1d_buffer"
const char *const cg_image_type_names[] = {IMAGE_TYPE_NAMES, NULL};
const char *const cg_device_type_names[] = {IMAGE_TYPE_NAMES, "buffer", NULL};
const char *const cg_type_names[] = {IMAGE_TYPE_NAMES, "buffer", "host", NULL};

unsigned cg_axes(cg_type type)
{
    return types[type].axes;
}

unsigned cg_scaled_axes(cg_type type)
{
    return types[type].scaled_axes;
}

cl_mem_object_type cg_type_to_cl(cg_type type)
{
    return types[type].code;
}

const char *cg_type_title(cg_type type)
{
    return types[type].title;
}

span cg_span(place to, place from, uint64_t width, uint64_t rows, uint64_t slices)
{
    span box = {to, from, width, rows, slices, 0};
    for (int round = 0; round < 2; round++) {
        if (box.rows > 1 && (box.to.row_pitch != box.width || box.from.row_pitch != box.width))
            break;
        box.width *= box.rows;
        box.rows = box.slices;
        box.slices = 1;
        box.to.row_pitch = box.to.slice_pitch;
        box.from.row_pitch = box.from.slice_pitch;
    }
    box.end = box.to.offset + (box.slices - 1) * box.to.slice_pitch +
              (box.rows - 1) * box.to.row_pitch + box.width;
    return box;
}

bool cg_spans_meet(const span *a, const span *b)
{
    uint64_t position = MAX(a->to.offset, b->to.offset), end = MIN(a->end, b->end);
    while (position < end) {
        stretch in_a = span_locate(a, position), in_b = span_locate(b, position);
        if (in_a.inside && in_b.inside)
            return true;
        position += MAX(in_a.inside ? 0 : in_a.length, in_b.inside ? 0 : in_b.length);
    }
    return false;
}

static place moved(place start, const size_t origin[3], size_t pixel)
{
    start.offset += origin[0] * pixel + origin[1] * start.row_pitch + origin[2] * start.slice_pitch;
    return start;
}

place cg_place_in(const cg_object *object, const size_t origin[3])
{
    return moved((place){object->offset, object->row_pitch, object->slice_pitch}, origin,
                 object->pixel);
}

place cg_tight_place(uint64_t width, uint64_t rows)
{
    return (place){0, width, width * rows};
}

span cg_span_in(const cg_object *object, const size_t origin[3], const size_t region[3],
                place other)
{
    return cg_span(cg_place_in(object, origin), other, region[0] * object->pixel, region[1],
                   region[2]);
}

size_t cg_copy_pixel(const cg_copy *copy)
{
    const cg_object *image = cg_image_of(copy);
    return image ? image->pixel : 1;
}

size_t cg_copy_bytes(const cg_copy *copy)
{
    return cg_copy_pixel(copy) * copy->region[0] * copy->region[1] * copy->region[2];
}

place cg_end_place(const cg_copy *copy, const cg_end *end)
{
    if (end->object && cg_is_image(end->object->shape.type))
        return cg_place_in(end->object, end->origin);
    place start = {.offset = end->object ? end->object->offset : 0};
    start.row_pitch = end->row_pitch ? end->row_pitch : copy->region[0] * cg_copy_pixel(copy);
    start.slice_pitch = end->slice_pitch ? end->slice_pitch : copy->region[1] * start.row_pitch;
    return moved(start, end->origin, 1);
}

span cg_end_span(const cg_copy *copy, const cg_end *end)
{
    const cg_end *other = end == &copy->dst ? &copy->src : &copy->dst;
    return cg_span(cg_end_place(copy, end), cg_end_place(copy, other),
                   copy->region[0] * cg_copy_pixel(copy), copy->region[1], copy->region[2]);
}

void cg_lay_out(cg_object *object, const cg_shape *shape)
{
    cg_pixel pixel = {.bytes = 1};
    if (cg_is_image(shape->type) && !cg_format_pixel(shape->format, &pixel))
        pixel.bytes = 1;
    *object = (cg_object){.shape = *shape, .pixel = pixel.bytes};
    size_t *size = object->shape.size;
    for (unsigned axis = 0; axis < 3; axis++)
        size[axis] = axis < cg_axes(shape->type) && size[axis] ? size[axis] : 1;
    object->shape.levels = MAX(shape->levels, 1);
    object->row_pitch = (size[0] + shape->row_pad) * pixel.bytes;
    /* The layers of a 1D array are slices to OpenCL, and rows to the model. */
    if (shape->type == CG_IMAGE_1D_ARRAY)
        object->row_pitch *= 1 + shape->slice_pad;
    size_t slice_pad = cg_axes(shape->type) == 3 ? shape->slice_pad : 0;
    object->slice_pitch = object->row_pitch * (size[1] + slice_pad);
}

cg_object cg_level_layout(const cg_object *image, unsigned level)
{
    if (!level)
        return *image;
    cg_shape shape = image->shape;
    for (unsigned axis = 0; axis < types[shape.type].scaled_axes; axis++)
        shape.size[axis] >>= level;
    cg_object layout;
    cg_lay_out(&layout, &shape);
    layout.level = level;
    layout.mem = image->mem;
    return layout;
}

unsigned cg_most_levels(const cg_shape *shape)
{
    size_t longest = 1;
    for (unsigned axis = 0; axis < types[shape->type].scaled_axes; axis++)
        longest = MAX(longest, shape->size[axis]);
    return 64 - (unsigned)__builtin_clzll(longest);
}

static uint64_t saturating_product(uint64_t a, uint64_t b)
{
    uint64_t product;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

uint64_t cg_tight_bytes(const cg_object *object)
{
    uint64_t bytes = object->pixel;
    for (unsigned axis = 0; axis < 3; axis++)
        bytes = saturating_product(bytes, object->shape.size[axis]);
    return bytes;
}

uint64_t cg_padded_bytes(const cg_object *object)
{
    return saturating_product(object->slice_pitch, object->shape.size[2]);
}

void cg_origin_with_level(const cg_object *object, const size_t origin[3], size_t with_level[4])
{
    for (unsigned axis = 0; axis < 4; axis++)
        with_level[axis] = axis < 3 ? origin[axis] : 0;
    with_level[cg_axes(object->shape.type)] += object->level;
}
