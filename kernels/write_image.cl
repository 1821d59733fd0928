/* Each value is far closer to its own code than the 0.6 of a step that a write may be off by. */
__kernel void paint(__global const uchar4 *pixels, __write_only image2d_t image)
{
    int2 at = (int2)((int)get_global_id(0), (int)get_global_id(1));
    int width = get_image_width(image);
    if (at.x < width)
        write_imagef(image, at, convert_float4(pixels[(size_t)at.y * width + at.x]) / 255.0f);
}
