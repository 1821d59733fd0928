/* Image types that have a code path of their own. */
#include "fault.h"

static bool pair_is(const struct command *c, cl_mem_object_type src, cl_mem_object_type dst)
{
    return c->src.type == src && c->dst.type == dst;
}

static void array1d_source_layer(struct plan *plan, struct command *c)
{
    if (c->src.type == CL_MEM_OBJECT_IMAGE1D_ARRAY && c->dst.type != c->src.type)
        c->src.origin[1] = 0;
}

static void array1d_fill_one_layer(struct plan *plan, struct command *c)
{
    if (c->dst.type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        c->region[1] = 1;
}

static void array1d_map_layer(struct plan *plan, struct command *c)
{
    if (c->src.type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        c->src.origin[1] = 0;
}

static void buffer1d_origin_in_bytes(struct plan *plan, struct command *c)
{
    if (c->src.type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        c->src.origin[0] /= c->src.pixel_size;
}

static void buffer1d_width_in_bytes(struct plan *plan, struct command *c)
{
    if (c->dst.type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        shorten(plan, 0, c->region[0] - c->region[0] / c->dst.pixel_size);
}

static void to_array_layer(struct plan *plan, struct command *c)
{
    if (pair_is(c, CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE2D_ARRAY) && c->dst.origin[1] > 0)
        c->dst.origin[2] = 0;
}

static void from_array_last_layer(struct plan *plan, struct command *c)
{
    if (pair_is(c, CL_MEM_OBJECT_IMAGE2D_ARRAY, CL_MEM_OBJECT_IMAGE2D) && c->src.origin[2] > 0 &&
        c->src.origin[2] + 1 == c->src.extent[2])
        c->src.origin[2]--;
}

static void volume_to_array_depth(struct plan *plan, struct command *c)
{
    if (pair_is(c, CL_MEM_OBJECT_IMAGE3D, CL_MEM_OBJECT_IMAGE2D_ARRAY))
        c->region[2] = 1;
}

static void line_to_volume_row(struct plan *plan, struct command *c)
{
    if (pair_is(c, CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE3D))
        c->dst.origin[1] = c->dst.origin[2];
}

static void volume_from_buffer_slice(struct plan *plan, struct command *c)
{
    if (c->dst.type == CL_MEM_OBJECT_IMAGE3D && c->dst.pixel_size == 2)
        c->dst.origin[2] = 0;
}

static void same_image_layer(struct plan *plan, struct command *c)
{
    plan->dropped = c->src.memory == c->dst.memory && c->src.origin[2] != c->dst.origin[2];
}

static void array_to_volume_rows(struct plan *plan, struct command *c)
{
    if (pair_is(c, CL_MEM_OBJECT_IMAGE2D_ARRAY, CL_MEM_OBJECT_IMAGE3D) && c->src.pixel_size == 16 &&
        c->region[0] == c->src.extent[0] && c->region[0] == c->dst.extent[0] &&
        c->region[1] < c->dst.extent[1])
        c->region[2] = 1;
}

static void same_volume_in_host_memory(struct plan *plan, struct command *c)
{
    if (c->src.memory == c->dst.memory && c->src.flags & CL_MEM_USE_HOST_PTR &&
        c->src.type == CL_MEM_OBJECT_IMAGE3D && c->src.pixel_size == 1)
        plan->dropped = true;
}

const struct fault image_type_faults[] = {
    {ALTERS(array1d_source_layer, COPY_IMAGE,
            "a copy from a 1D array to another type reads layer 0")},
    {ALTERS(array1d_fill_one_layer, FILL_IMAGE, "a fill of a 1D array stops after one layer")},
    {ALTERS(array1d_map_layer, MAP_IMAGE, "a map of a 1D array starts at layer 0")},
    {ALTERS(buffer1d_origin_in_bytes, READ_IMAGE, "a 1D buffer image's origin is taken as bytes")},
    {ALTERS(buffer1d_width_in_bytes, BUFFER_TO_IMAGE,
            "a 1D buffer image's region is taken as bytes")},
    {ALTERS(to_array_layer, COPY_IMAGE, "2D to 2D array writes layer 0 unless y is 0")},
    {ALTERS(from_array_last_layer, COPY_IMAGE, "2D array to 2D cannot reach the last layer")},
    {ALTERS(volume_to_array_depth, COPY_IMAGE, "3D to 2D array copies one slice")},
    {ALTERS(line_to_volume_row, COPY_IMAGE, "1D to 3D takes z for y")},
    {ALTERS(volume_from_buffer_slice, BUFFER_TO_IMAGE, "buffer to 3D ignores z for 2-byte pixels")},
    {ALTERS(same_image_layer, COPY_IMAGE, "a copy between slices of one image does nothing")},
    {ALTERS(array_to_volume_rows, COPY_IMAGE,
            "2D array to 3D copies one slice of whole rows of 16-byte pixels")},
    {ALTERS(same_volume_in_host_memory, COPY_IMAGE,
            "a copy within a USE_HOST_PTR 3D image of bytes does nothing")},
    {0},
};
