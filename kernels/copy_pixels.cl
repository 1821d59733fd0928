/* Each work-item copies one pixel. A buffer has one row. */

kernel void copy_in_buffers(global const uint *src, global uint *dst, int2 from, int2 to)
{
    size_t x = get_global_id(0);
    dst[to.x + x] = src[from.x + x];
}

#ifdef __IMAGE_SUPPORT__
kernel void copy_in_images(read_only image2d_t src, write_only image2d_t dst, int2 from, int2 to)
{
    int2 at = (int2)((int)get_global_id(0), (int)get_global_id(1));
    write_imageui(dst, to + at, read_imageui(src, from + at));
}
#endif
