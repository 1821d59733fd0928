/* Reads and queries one type of image. The build options give:
 *   IMAGE      the type, such as image2d_t
 *   AXES       1, 2 or 3, counting layers
 *   LAYERED    1 for an array
 *   SAMPLED    0 for the type that takes no sampler
 *   FUNCTION   read_imagef, read_imagei or read_imageui. Some compilers give an image the type of
 *              its first read, so a program has only one.
 *   DEPTH      1 for a depth image
 *   IN_SOURCE  1 to add the kernels whose samplers are in the source */
#ifndef IMAGE
#define IMAGE image2d_t
#define AXES 2
#define LAYERED 0
#define SAMPLED 1
#define FUNCTION read_imageui
#define DEPTH 0
#define IN_SOURCE 1
#endif

#if DEPTH
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#define BITS(depth) (uint4)(as_uint(depth), 0, 0, 0)
#else
#define BITS(colour) as_uint4(colour)
#endif

#if AXES == 1
#define USED(point) (point).x
#elif AXES == 2
#define USED(point) (point).xy
#else
#define USED(point) (point)
#endif

#define READ_WITH(sampler) \
    BITS(has_floats ? FUNCTION(image, sampler, USED(as_float4(at))) \
                    : FUNCTION(image, sampler, USED(at)))

/* `coordinates` lists counts.x values for x, then those for y and z. A work-item reads at one of
 * their combinations, and a launch starts at number `first` of those. */
#define ARGUMENTS \
    __read_only IMAGE image, __global const int *coordinates, uint4 counts, uint first, \
        uint has_floats, __global uint4 *colours
#define FIND_POINT \
    uint id = get_global_id(0), point = first + id, row = point / counts.x; \
    if (row >= counts.y * counts.z) \
        return; \
    int4 at = (int4)(coordinates[point % counts.x], coordinates[counts.x + row % counts.y], \
                     coordinates[counts.x + counts.y + row / counts.y], 0)

__kernel void without_sampler(ARGUMENTS)
{
    FIND_POINT;
    (void)has_floats;
    colours[id] = BITS(FUNCTION(image, USED(at)));
}

#if SAMPLED
__kernel void host_sampler(ARGUMENTS, sampler_t sampler)
{
    FIND_POINT;
    colours[id] = READ_WITH(sampler);
}
#endif

#if IN_SOURCE
#define WITH_OWN_SAMPLER(name, normalized, addressing) \
    __constant sampler_t name##_sampler = (normalized) | (addressing) | CLK_FILTER_NEAREST; \
    __kernel void name(ARGUMENTS) \
    { \
        FIND_POINT; \
        colours[id] = READ_WITH(name##_sampler); \
    }

WITH_OWN_SAMPLER(pixels_none, CLK_NORMALIZED_COORDS_FALSE, CLK_ADDRESS_NONE)
WITH_OWN_SAMPLER(pixels_clamp_to_edge, CLK_NORMALIZED_COORDS_FALSE, CLK_ADDRESS_CLAMP_TO_EDGE)
WITH_OWN_SAMPLER(pixels_clamp, CLK_NORMALIZED_COORDS_FALSE, CLK_ADDRESS_CLAMP)
WITH_OWN_SAMPLER(normalized_none, CLK_NORMALIZED_COORDS_TRUE, CLK_ADDRESS_NONE)
WITH_OWN_SAMPLER(normalized_clamp_to_edge, CLK_NORMALIZED_COORDS_TRUE, CLK_ADDRESS_CLAMP_TO_EDGE)
WITH_OWN_SAMPLER(normalized_clamp, CLK_NORMALIZED_COORDS_TRUE, CLK_ADDRESS_CLAMP)
WITH_OWN_SAMPLER(normalized_repeat, CLK_NORMALIZED_COORDS_TRUE, CLK_ADDRESS_REPEAT)
WITH_OWN_SAMPLER(normalized_mirrored_repeat, CLK_NORMALIZED_COORDS_TRUE,
                 CLK_ADDRESS_MIRRORED_REPEAT)
#endif

/* The host has these in the same order. Nothing says that their values are the host's. */
__constant int known_names[] = {CLK_R,
                                CLK_A,
                                CLK_INTENSITY,
                                CLK_LUMINANCE,
                                CLK_RG,
                                CLK_RA,
                                CLK_Rx,
                                CLK_RGx,
                                CLK_RGB,
                                CLK_RGBx,
                                CLK_RGBA,
                                CLK_BGRA,
                                CLK_ARGB,
                                CLK_UNORM_INT8,
                                CLK_UNORM_INT16,
                                CLK_SNORM_INT8,
                                CLK_SNORM_INT16,
                                CLK_UNSIGNED_INT8,
                                CLK_UNSIGNED_INT16,
                                CLK_UNSIGNED_INT32,
                                CLK_SIGNED_INT8,
                                CLK_SIGNED_INT16,
                                CLK_SIGNED_INT32,
                                CLK_HALF_FLOAT,
                                CLK_FLOAT,
                                CLK_UNORM_SHORT_565,
                                CLK_UNORM_SHORT_555,
                                CLK_UNORM_INT_101010};

/* Answers in the order of the host's questions, then gives the values of two known names. */
__kernel void query(__read_only IMAGE image, uint2 names, __global int *answers)
{
    answers[0] = get_image_width(image);
#if AXES - LAYERED > 1
    answers[1] = get_image_height(image);
    answers[4] = get_image_dim(image).x;
    answers[5] = get_image_dim(image).y;
#endif
#if AXES - LAYERED > 2
    answers[2] = get_image_depth(image);
    answers[6] = get_image_dim(image).z;
    answers[7] = get_image_dim(image).w;
#endif
#if LAYERED
    answers[3] = (int)get_image_array_size(image);
#endif
    answers[8] = get_image_channel_order(image);
    answers[9] = get_image_channel_data_type(image);
    answers[10] = known_names[names.x];
    answers[11] = known_names[names.y];
}
