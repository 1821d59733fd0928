/* Goes before a program's source, and sends its image reads through two statements that a fault
 * may define. FAULT_BEFORE can change the coordinate `p`, and FAULT_AFTER the result `v`. Both see
 * `image`, `layer_axis` (0 without layers), `sampled`, `float_coordinates` and `float_result`. */
#ifndef FAULT_BEFORE
#define FAULT_BEFORE
#endif
#ifndef FAULT_AFTER
#define FAULT_AFTER
#endif

#define FAULT_BODY(result, coordinate, axes, layers, has_sampler, call) \
    { \
        const int layer_axis = (layers), sampled = (has_sampler); \
        const int float_coordinates = (coordinate)0.5f != 0, float_result = (result)0.5f != 0; \
        (void)layer_axis, (void)sampled, (void)float_coordinates, (void)float_result; \
        coordinate##4 p = 0; \
        p.axes = at; \
        FAULT_BEFORE; \
        result##4 v = call; \
        FAULT_AFTER; \
        return v; \
    }

#define FAULT_FUNCTION static inline __attribute__((overloadable, always_inline))

#define FAULT_READS(wrapper, read, result, type, width, axes, layers) \
    FAULT_FUNCTION result##4 wrapper(read_only type image, sampler_t sampler, int##width at) \
        FAULT_BODY(result, int, axes, layers, 1, read(image, sampler, p.axes)) \
    FAULT_FUNCTION result##4 wrapper(read_only type image, sampler_t sampler, float##width at) \
        FAULT_BODY(result, float, axes, layers, 1, read(image, sampler, p.axes)) \
    FAULT_FUNCTION result##4 wrapper(read_only type image, int##width at) \
        FAULT_BODY(result, int, axes, layers, 0, read(image, p.axes))

#define FAULT_TYPES(wrapper, read, result) \
    FAULT_READS(wrapper, read, result, image1d_t, , x, 0) \
    FAULT_READS(wrapper, read, result, image1d_array_t, 2, xy, 1) \
    FAULT_READS(wrapper, read, result, image2d_t, 2, xy, 0) \
    FAULT_READS(wrapper, read, result, image2d_array_t, 4, xyzw, 2) \
    FAULT_READS(wrapper, read, result, image3d_t, 4, xyzw, 0) \
    FAULT_FUNCTION result##4 wrapper(read_only image1d_buffer_t image, int at) \
        FAULT_BODY(result, int, x, 0, 0, read(image, p.x))

FAULT_TYPES(faulty_read_imagef, read_imagef, float)
FAULT_TYPES(faulty_read_imagei, read_imagei, int)
FAULT_TYPES(faulty_read_imageui, read_imageui, uint)

#undef read_imagef
#undef read_imagei
#undef read_imageui
#define read_imagef faulty_read_imagef
#define read_imagei faulty_read_imagei
#define read_imageui faulty_read_imageui
#line 1
