/* What a command's objects look like, and which of their bytes it touches. */
#include "command.h"

#include <stdint.h>

#define MEMORY_INFO(memory, name, field) \
    driver.clGetMemObjectInfo((memory), (name), sizeof(field), &(field), NULL)
#define IMAGE_INFO(image, name, field) \
    driver.clGetImageInfo((image), (name), sizeof(field), &(field), NULL)

static void describe_image(struct side *side)
{
    IMAGE_INFO(side->memory, CL_IMAGE_FORMAT, side->format);
    IMAGE_INFO(side->memory, CL_IMAGE_ELEMENT_SIZE, side->pixel_size);
    IMAGE_INFO(side->memory, CL_IMAGE_ROW_PITCH, side->row_pitch);
    IMAGE_INFO(side->memory, CL_IMAGE_SLICE_PITCH, side->slice_pitch);
    IMAGE_INFO(side->memory, CL_IMAGE_WIDTH, side->extent[0]);
    side->extent[1] = side->extent[2] = 1;
    if (side->type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        IMAGE_INFO(side->memory, CL_IMAGE_ARRAY_SIZE, side->extent[1]);
    else if (side->type != CL_MEM_OBJECT_IMAGE1D && side->type != CL_MEM_OBJECT_IMAGE1D_BUFFER)
        IMAGE_INFO(side->memory, CL_IMAGE_HEIGHT, side->extent[1]);
    if (side->type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        IMAGE_INFO(side->memory, CL_IMAGE_ARRAY_SIZE, side->extent[2]);
    if (side->type == CL_MEM_OBJECT_IMAGE3D)
        IMAGE_INFO(side->memory, CL_IMAGE_DEPTH, side->extent[2]);
}

void side_set_memory(struct side *side, cl_mem memory)
{
    side->memory = memory;
    side->type = 0;
    if (!memory || MEMORY_INFO(memory, CL_MEM_TYPE, side->type) != CL_SUCCESS)
        return;
    MEMORY_INFO(memory, CL_MEM_FLAGS, side->flags);
    MEMORY_INFO(memory, CL_MEM_SIZE, side->size);
    if (side->type != CL_MEM_OBJECT_BUFFER)
        describe_image(side);

    side->root_offset = 0;
    for (cl_mem parent = memory; parent;) {
        size_t offset = 0;
        side->root = parent;
        parent = NULL;
        MEMORY_INFO(side->root, CL_MEM_OFFSET, offset);
        MEMORY_INFO(side->root, CL_MEM_ASSOCIATED_MEMOBJECT, parent);
        if (!parent && side->root == memory && side->type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
            IMAGE_INFO(memory, CL_IMAGE_BUFFER, parent);
        side->root_offset += offset;
    }
}

static size_t add(size_t a, size_t b)
{
    return a > SIZE_MAX - b ? SIZE_MAX : a + b;
}

static size_t multiply(size_t a, size_t b)
{
    size_t product;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

size_t command_row_bytes(const struct command *c)
{
    size_t pixel_size = c->src.pixel_size ? c->src.pixel_size : c->dst.pixel_size;
    return multiply(c->region[0], pixel_size ? pixel_size : 1);
}

size_t command_bytes(const struct command *c)
{
    return multiply(command_row_bytes(c), multiply(c->region[1], c->region[2]));
}

size_t side_row_pitch(const struct command *c, const struct side *side)
{
    return side->row_pitch ? side->row_pitch : command_row_bytes(c);
}

size_t side_slice_pitch(const struct command *c, const struct side *side)
{
    return side->slice_pitch ? side->slice_pitch : multiply(side_row_pitch(c, side), c->region[1]);
}

static size_t offset_of(const struct command *c, const struct side *side, size_t y, size_t z)
{
    size_t across = multiply(side->origin[0], side->pixel_size ? side->pixel_size : 1);
    size_t down = multiply(add(side->origin[1], y), side_row_pitch(c, side));
    size_t deep = multiply(add(side->origin[2], z), side_slice_pitch(c, side));
    return add(across, add(down, deep));
}

size_t side_row_start(const struct command *c, const struct side *side, size_t row)
{
    return offset_of(c, side, row % c->region[1], row / c->region[1]);
}

size_t side_end(const struct command *c, const struct side *side)
{
    return add(offset_of(c, side, c->region[1] - 1, c->region[2] - 1), command_row_bytes(c));
}
