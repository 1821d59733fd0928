/* Reads a 2D image through a sampler, and stores each pixel in a buffer as the image holds it.
 * The build options give:
 *   READ       read_imagef, read_imagei or read_imageui
 *   CHANNELS   the components that the image holds, in memory order, such as zyxw
 *   PIXEL      the type of a pixel, such as uchar4
 *   SCALE      the highest code of a normalized channel, or else 1
 *   STORE      the vstore_half function for a pixel of halves; otherwise it is not defined
 *   CONVERT    the function from scaled components to a pixel
 *   ROWS       that a work-item reads */
#ifndef READ
#define READ read_imageui
#define CHANNELS x
#define PIXEL uchar
#define SCALE 1
#define CONVERT convert_uchar_sat
#define ROWS 1
#endif

/* In the embedded profile, even a product with 1 may lose an infinity, a NaN or the sign of 0. */
#define SCALED(value) (SCALE == 1 ? (value) : (value)*SCALE)

/* `size` covers whole rows of the image, or a part of its only row. */
__kernel void image_to_buffer(__read_only image2d_t image, sampler_t sampler, int2 size, int2 from,
                              int2 to, __global PIXEL *pixels)
{
    int x = (int)get_global_id(0), top = (int)get_global_id(1) * ROWS;
    for (int y = top; y < min(top + ROWS, size.y) && x < size.x; y++) {
        size_t at = (size_t)(to.y + y) * size.x + to.x + x;
#ifdef STORE
        STORE(READ(image, sampler, from + (int2)(x, y)).CHANNELS, at, (__global half *)pixels);
#else
        pixels[at] = CONVERT(SCALED(READ(image, sampler, from + (int2)(x, y)).CHANNELS));
#endif
    }
}
