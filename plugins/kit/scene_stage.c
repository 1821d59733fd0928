/* Making the objects of a scene. */
#include "scene_parts.h"

#include <clgauge/device.h>
#include <string.h>

static const cl_mem_flags accesses[] = {0, CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY};
static const cl_mem_flags host_accesses[] = {0, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY,
                                             CL_MEM_HOST_NO_ACCESS};

/* Leaves a value that is set. Otherwise it is 0, or half the time drawn if traits are random. */
static void settle(cg_case *c, const cg_scene *scene, uint64_t *value, uint64_t most)
{
    if (*value == CG_UNSET)
        *value = scene->traits && most && cg_between(c, 0, 1) ? cg_between(c, 1, most) : 0;
}

static cg_shape shape_of(const cg_scene *scene, const cg_side *side)
{
    return (cg_shape){.type = (cg_type)side->type,
                      .format = (cg_format)scene->format,
                      .size = {side->size[0], side->size[1], side->size[2]},
                      .levels = (unsigned)side->levels,
                      .backing = (cg_backing)side->memory,
                      .access = accesses[side->access] | host_accesses[side->host_access],
                      .align = side->align,
                      .row_pad = side->row_pad,
                      .slice_pad = side->slice_pad,
                      .pinned = side->pinned,
                      .special = scene->data,
                      .via = (cg_via)scene->via,
                      .allocator =
                          side == &scene->src ? scene->src_allocator : scene->dst_allocator};
}

static void settle_access(cg_case *c, const cg_scene *scene, cg_side *side, const cg_side *other)
{
    bool is_free = side->access == CG_UNSET, is_host = side->type == CG_HOST;
    settle(c, scene, &side->access, is_host ? 0 : 3);
    if (is_free && side->access && cg_side_is_image(side) &&
        !cg_supports(c, (cg_type)side->type, (cg_format)scene->format, accesses[side->access]))
        side->access = 0;
    is_free = side->host_access == CG_UNSET;
    settle(c, scene, &side->host_access, is_host ? 0 : 3);
    /* Reads and writes obey these flags; copies and fills do not. */
    uint64_t allowed = side == &scene->src ? 1 : 2;
    if (is_free && side->host_access && other->type == CG_HOST)
        side->host_access = allowed;
}

static void settle_traits(cg_case *c, const cg_scene *scene, cg_side *side, const cg_side *other)
{
    bool is_host = side->type == CG_HOST, is_image = cg_side_is_image(side);
    bool has_levels = is_image && (scene->mipmaps || cg_or(side->levels, 1) > 1);
    settle(c, scene, &side->memory, is_host || has_levels ? 0 : CG_USE_HOST_PTR);
    settle(c, scene, &side->pinned, is_host);
    settle_access(c, scene, side, other);
    bool has_pointer = is_host || cg_takes_host_pointer((cg_backing)side->memory);
    bool is_part = side->memory == CG_IN_SUB_BUFFER || scene->same == CG_SIBLINGS;
    /* A sub-buffer mostly starts near the start of its parent, which keeps that small. */
    settle(c, scene, &side->align,
           has_pointer           ? 130
           : !is_part            ? 0
           : cg_between(c, 0, 2) ? 3
                                 : 2047);
    /* Host memory that faces an image must be aligned to the pixel. */
    if (is_host)
        side->align -= side->align % cg_scene_pixel(scene);
    bool is_padded =
        is_image && side->memory >= CG_COPY_HOST_PTR && side->type != CG_IMAGE_1D_BUFFER;
    if (is_padded && scene->pitch_multiple != CG_UNSET)
        side->row_pad = cg_round_up(side->size[0], scene->pitch_multiple) - side->size[0];
    settle(c, scene, &side->row_pad, is_padded ? 19 : 0);
    settle(c, scene, &side->slice_pad, is_padded && has_pointer ? 3 : 0);
    if (side->levels != CG_UNSET)
        return;
    side->levels = 1;
    if (has_levels) {
        cg_shape shape = shape_of(scene, side);
        unsigned most = cg_most_levels(&shape);
        side->levels = cg_between(c, MIN(2, most), most);
    }
}

/* Whichever side has the odd `align` comes second, so that copies go both up and down. */
static void make_siblings(cg_case *c, cg_scene *scene)
{
    cg_shape shapes[2] = {shape_of(scene, &scene->src), shape_of(scene, &scene->dst)};
    size_t alignment = cg_device(c)->sub_buffer_alignment, origins[2], end = alignment;
    for (size_t turn = 0; turn < 2; turn++) {
        size_t i = turn ^ (shapes[0].align % 2);
        origins[i] = end + shapes[i].align / 2 * alignment;
        end = cg_round_up(origins[i] + shapes[i].size[0], alignment);
    }
    cg_shape whole = shapes[0];
    whole.size[0] = end + alignment;
    whole.access = whole.align = 0;
    if (whole.backing == CG_IN_SUB_BUFFER || whole.backing == CG_IN_BUFFER)
        whole.backing = CG_ON_DEVICE;
    cg_object *parent = cg_create(c, &whole);
    scene->src_object = cg_sub_buffer(c, parent, origins[0], shapes[0].size[0], shapes[0].access);
    scene->dst_object = cg_sub_buffer(c, parent, origins[1], shapes[1].size[0], shapes[1].access);
}

static cg_object *make(cg_case *c, const cg_scene *scene, const cg_side *side)
{
    cg_shape shape = shape_of(scene, side);
    return side->type == CG_UNSET ? NULL : cg_create(c, &shape);
}

/* The object itself, unless the side asks for a sub-buffer of a larger one with the same traits. */
static cg_object *as_part(cg_case *c, const cg_side *side, cg_object *object)
{
    if (!object || !cg_or(side->part, false))
        return object;
    cg_shape shape = object->shape;
    if (shape.type != CG_BUFFER || object->parent)
        cg_skip(c, CG_NO_SUCH_CASE, "only a whole buffer has sub-buffers");
    size_t bytes = shape.size[0], margin = cg_device(c)->sub_buffer_alignment;
    shape.size[0] += 2 * margin;
    return cg_sub_buffer(c, cg_create(c, &shape), margin, bytes, 0);
}

static void skip_unless_possible(cg_case *c, const cg_scene *scene)
{
    if (scene->same && scene->src.type != scene->dst.type)
        cg_skip(c, CG_NO_SUCH_CASE, "ends of two types cannot share their memory");
    if (scene->same == CG_SIBLINGS && scene->dst.type != CG_BUFFER)
        cg_skip(c, CG_NO_SUCH_CASE, "only buffers have sub-buffers");
    if (scene->rect && cg_has_image(scene))
        cg_skip(c, CG_NO_SUCH_CASE, "the rectangle commands take no images");
    if (cg_has_image(scene) && !cg_device(c)->images)
        cg_skip(c, "no images", "the device does not support images");
    if ((scene->src.type == CG_IMAGE_3D || scene->dst.type == CG_IMAGE_3D) &&
        !cg_device(c)->max_size[CG_IMAGE_3D][0])
        cg_skip(c, "no 3D images", "the device does not support 3D images");
    if (scene->mipmaps && !cg_device(c)->mipmaps)
        cg_skip(c, "no cl_khr_mipmap_image", "the device lacks cl_khr_mipmap_image");
}

cg_scene *cg_stage(cg_case *c, const cg_scene *given)
{
    cg_scene *scene = memcpy(cg_zeroed(c, sizeof *given), given, sizeof *given);
    scene->dst.type = cg_or(scene->dst.type, CG_BUFFER);
    scene->format = cg_or(scene->format, CG_RGBA8);
    scene->sizes = cg_or(scene->sizes, CG_SIZES_FIT);
    scene->same = cg_or(scene->same, CG_TWO_OBJECTS);
    scene->axis = cg_or(scene->axis, 0);
    scene->traits = cg_or(scene->traits, false);
    scene->mipmaps = cg_or(scene->mipmaps, false);
    scene->regions = cg_or(scene->regions, false);
    scene->unit = MAX(scene->unit, 1);
    skip_unless_possible(c, scene);
    cg_settle_sizes(c, scene);
    settle(c, scene, &scene->via, CG_VIA_MAP);
    settle(c, scene, &scene->data, 1);
    settle_traits(c, scene, &scene->src, &scene->dst);
    if (scene->same == CG_ONE_OBJECT)
        memcpy(&scene->dst, &scene->src, offsetof(cg_side, origin));
    settle_traits(c, scene, &scene->dst, &scene->src);
    if (scene->same == CG_SIBLINGS) {
        make_siblings(c, scene);
    } else {
        scene->src_object = make(c, scene, &scene->src);
        bool is_shared = scene->same == CG_ONE_OBJECT && scene->src_object;
        scene->dst_object = is_shared ? scene->src_object : make(c, scene, &scene->dst);
    }
    bool is_one = scene->src_object == scene->dst_object;
    scene->src_object = as_part(c, &scene->src, scene->src_object);
    scene->dst_object = is_one ? scene->src_object : as_part(c, &scene->dst, scene->dst_object);
    return scene;
}
