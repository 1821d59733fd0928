/* How large the objects of a scene are. */
#include "scene_parts.h"

#include <clgauge/device.h>

enum {
    SPARE_BYTES = 64, /* after a region, so that an overrun shows */
    LIMIT_FOR_MAX = 256 << 20
};

static bool is_range(const cg_scene *scene)
{
    return !scene->rect && !cg_has_image(scene);
}

/* A side that is no image takes a region of any shape. */
static unsigned most_axes(const cg_side *side)
{
    return cg_side_is_image(side) ? cg_axes((cg_type)side->type) : 3;
}

unsigned cg_region_axes(const cg_scene *scene)
{
    if (!cg_has_image(scene))
        return scene->rect ? 3 : 1;
    return MIN(most_axes(&scene->src), most_axes(&scene->dst));
}

size_t cg_scene_pixel(const cg_scene *scene)
{
    cg_pixel pixel;
    return cg_has_image(scene) && cg_format_pixel((cg_format)scene->format, &pixel) ? pixel.bytes
                                                                                    : 1;
}

/* ---- Plain sizes, from the region ---------------------------------------------------------- */

/* How much of an axis lies past the origin, if the side's size is given and limits the region. */
static uint64_t room(const cg_scene *scene, const cg_side *side, unsigned axis)
{
    if (side->size[axis] == CG_UNSET || !(is_range(scene) || cg_side_is_image(side)))
        return CG_UNSET;
    uint64_t size = side->size[axis];
    if (axis < cg_scaled_axes((cg_type)side->type))
        size = MAX(size >> side->level, 1);
    return size > side->origin[axis] ? size - side->origin[axis] : 1;
}

static void fit_region(cg_scene *scene)
{
    static const uint64_t plain_box[3] = {19, 13, 5};
    unsigned axes = cg_region_axes(scene);
    for (unsigned axis = 0; axis < 3; axis++) {
        uint64_t most = MIN(room(scene, &scene->src, axis), room(scene, &scene->dst, axis));
        most = cg_or(most, is_range(scene) ? 4096 : plain_box[axis]);
        scene->region[axis] = cg_or(scene->region[axis], axis < axes ? most : 1);
    }
}

/* In floating point, since the numbers that a user may give overflow any integer. */
static double linear_end(const cg_scene *scene, const cg_side *side)
{
    double width = (double)scene->region[0] * (double)cg_scene_pixel(scene);
    double row = side->row_pitch ? (double)side->row_pitch : width;
    double slice = side->slice_pitch ? (double)side->slice_pitch : row * (double)scene->region[1];
    return (double)side->origin[0] + width +
           row * (double)(side->origin[1] + scene->region[1] - 1) +
           slice * (double)(side->origin[2] + scene->region[2] - 1);
}

static void fit_side(cg_case *c, const cg_scene *scene, const cg_side *side, uint64_t size[3])
{
    cg_type type = (cg_type)side->type;
    const size_t *most = cg_device(c)->max_size[type];
    uint64_t spare = 1;
    for (unsigned axis = 0; axis < cg_axes(type); axis++) {
        uint64_t needed = side->origin[axis] + scene->region[axis];
        if (!cg_is_image(type)) {
            double end = linear_end(scene, side);
            if (end > 0x1p50)
                cg_skip(c, CG_NO_SUCH_CASE, "the region would end %g bytes into its object", end);
            needed = c->stopped ? 1 : (uint64_t)end;
            spare = SPARE_BYTES;
        } else if (side->level && axis < cg_scaled_axes(type)) {
            needed = MIN(needed, UINT64_C(1) << 24) << side->level; /* so that it cannot overflow */
        }
        size[axis] = MAX(size[axis], needed + spare <= most[axis] ? needed + spare : needed);
    }
}

static void fit(cg_case *c, cg_scene *scene, cg_side *sides[2], uint64_t sizes[2][3])
{
    for (size_t i = 0; i < 2; i++) {
        cg_side *side = sides[i];
        for (unsigned axis = 0; axis < 3; axis++)
            side->origin[axis] = cg_or(side->origin[axis], 0);
        side->level = cg_or(side->level, 0);
        side->row_pitch = cg_or(side->row_pitch, 0);
        side->slice_pitch = cg_or(side->slice_pitch, 0);
    }
    fit_region(scene);
    for (size_t i = 0; i < 2; i++)
        if (sides[i]->type != CG_UNSET)
            fit_side(c, scene, sides[i], sizes[scene->same == CG_ONE_OBJECT ? 0 : i]);
}

/* ---- Drawn sizes --------------------------------------------------------------------------- */

/* Two thirds of the way up on average, which is above the sizes that the Khronos suite draws. */
static uint64_t leaning_high(cg_case *c, uint64_t low, uint64_t high)
{
    uint64_t first = cg_between(c, low, high), second = cg_between(c, low, high);
    return MAX(first, second);
}

static uint64_t draw_length(cg_case *c, const cg_scene *scene, unsigned axes, unsigned axis,
                            uint64_t most)
{
    static const uint64_t small[3][3] = {{1100}, {130, 35}, {70, 18, 9}};
    if (scene->length != CG_UNSET)
        return axis == scene->axis ? MIN(scene->length, most) : cg_between(c, 1, 5);
    if (scene->sizes == CG_SIZES_MAX)
        return axis == scene->axis ? most : cg_between(c, 2, 16);
    if (scene->sizes == CG_SIZES_RANDOM)
        return leaning_high(c, 16, most / 32);
    return cg_boundary(c, 1, small[axes - 1][axis]);
}

static uint64_t byte_limit(cg_case *c, const cg_scene *scene)
{
    uint64_t most = cg_device(c)->max_allocation;
    bool is_filled = scene->sizes == CG_SIZES_MAX || scene->sizes == CG_SIZES_LARGE;
    return MIN(most, cg_or(scene->limit, is_filled ? LIMIT_FOR_MAX : most / 4));
}

/* About as long on each axis as on the others. */
static void draw_large_box(cg_case *c, uint64_t pixels, unsigned axes, const size_t most[3],
                           uint64_t size[3])
{
    size_t even[3];
    cg_region_of(pixels, CG_FORMAT(CL_R, CL_UNORM_INT8), axes, even);
    for (unsigned axis = 3; axis-- > 0;) {
        uint64_t drawn = axis ? cg_between(c, even[axis], even[axis] * 3 / 2) : pixels;
        size[axis] = MAX(MIN(drawn, most[axis]), 1);
        pixels /= size[axis];
    }
}

static void draw_box(cg_case *c, const cg_scene *scene, unsigned axes, const size_t most[3],
                     uint64_t size[3])
{
    uint64_t pixels = MAX(byte_limit(c, scene) / cg_scene_pixel(scene), 1);
    if (scene->sizes == CG_SIZES_LARGE && !cg_has_long_axis(scene)) {
        draw_large_box(c, pixels, axes, most, size);
        return;
    }
    for (unsigned axis = 0; axis < 3; axis++)
        size[axis] = axis < axes ? draw_length(c, scene, axes, axis, most[axis]) : 1;
    /* Halves the longest axis until the box fits, but the one that was asked for last of all. */
    while (size[0] * size[1] * size[2] > pixels) {
        unsigned longest = (unsigned)scene->axis;
        for (unsigned axis = 0; axis < 3; axis++) {
            bool is_spared = cg_has_long_axis(scene) && longest == scene->axis && size[axis] > 1;
            if (axis != scene->axis && (is_spared || size[axis] > size[longest]))
                longest = axis;
        }
        size[longest] = (size[longest] + 1) / 2;
    }
}

static uint64_t draw_range_bytes(cg_case *c, const cg_scene *scene)
{
    uint64_t most = byte_limit(c, scene);
    if (cg_has_long_axis(scene) || scene->sizes == CG_SIZES_LARGE)
        return cg_or(scene->length, most);
    if (scene->sizes == CG_SIZES_EDGES)
        return cg_round_up(cg_boundary(c, 1, MIN(most, 70000)), scene->unit);
    most = MIN(most, cg_or(scene->limit, 16 << 20));
    return cg_between(c, 1, most >> cg_between(c, 0, 8));
}

/* Room for a box of `extent`, with the largest pitches if it may have any. */
static uint64_t bytes_around(cg_case *c, const cg_scene *scene, const cg_side *side,
                             const uint64_t extent[3])
{
    bool has_pitches = scene->rect || side->type == CG_HOST;
    uint64_t width = extent[0] + (has_pitches && extent[1] * extent[2] > 1 ? MOST_ROW_PAD : 0);
    if (has_pitches && scene->pitch_multiple != CG_UNSET)
        width = cg_round_up(width, scene->pitch_multiple);
    uint64_t rows = extent[1] + (has_pitches && extent[2] > 1 ? MOST_SLICE_PAD : 0);
    uint64_t spare = cg_between(c, 0, 2) ? cg_boundary(c, 1, 300) : 0;
    return width * rows * extent[2] * cg_scene_pixel(scene) + spare;
}

static void skip_unless_axis_is_there(cg_case *c, const cg_scene *scene, cg_side *sides[2])
{
    if (!cg_has_long_axis(scene))
        return;
    uint64_t longest = scene->rect ? CG_UNSET : 0;
    for (size_t i = 0; i < 2; i++)
        if (sides[i]->type != CG_UNSET && (!cg_has_image(scene) || cg_side_is_image(sides[i])) &&
            scene->axis < cg_axes((cg_type)sides[i]->type))
            longest = MAX(longest, cg_device(c)->max_size[sides[i]->type][scene->axis]);
    if (!longest)
        cg_skip(c, CG_NO_SUCH_CASE, "neither object has axis %u", (unsigned)scene->axis);
    else if (cg_or(scene->length, 0) > longest)
        cg_skip(c, CG_OVER_LIMITS, "the device allows %zu on that axis", (size_t)longest);
}

/* Images that agree in width, or in more, invite a driver to join their rows. */
static void draw_shared_axes(cg_case *c, const cg_scene *scene, uint64_t sizes[2][3])
{
    if (!cg_side_is_image(&scene->src) || !cg_side_is_image(&scene->dst) ||
        cg_has_long_axis(scene) || scene->sizes == CG_SIZES_RANDOM)
        return;
    uint64_t shared = 3;
    if (scene->sizes != CG_SIZES_LARGE) {
        shared = cg_between(c, 0, 1);
        shared *= cg_between(c, 1, 3);
    }
    size_t model = cg_axes((cg_type)scene->dst.type) > cg_axes((cg_type)scene->src.type);
    const size_t *most = cg_device(c)->max_size[model ? scene->src.type : scene->dst.type];
    for (unsigned axis = 0; axis < MIN(shared, cg_region_axes(scene)); axis++)
        sizes[!model][axis] = MIN(sizes[model][axis], most[axis]);
}

static void draw(cg_case *c, cg_scene *scene, cg_side *sides[2], uint64_t sizes[2][3])
{
    const size_t longest = MAX(cg_or(scene->length, 0), 1 << 17),
                 largest_rect[3] = {longest, longest, longest};
    static const size_t random_rect[3] = {40000, 6400, 768}; /* a 32nd of these is drawn */
    skip_unless_axis_is_there(c, scene, sides);
    uint64_t extent[3] = {0};
    if (scene->rect)
        draw_box(c, scene, 3, scene->sizes == CG_SIZES_RANDOM ? random_rect : largest_rect, extent);
    for (size_t i = 0; i < 2; i++) {
        if (!cg_side_is_image(sides[i]))
            continue;
        cg_type type = (cg_type)sides[i]->type;
        /* Large images of one type are alike, so that the covering copy is a whole one. */
        bool is_alike = i && type == sides[0]->type && scene->sizes == CG_SIZES_RANDOM;
        if (!is_alike)
            draw_box(c, scene, cg_axes(type), cg_device(c)->max_size[type], extent);
        for (unsigned axis = 0; axis < 3; axis++)
            sizes[i][axis] = extent[axis] = cg_or(sides[i]->size[axis], extent[axis]);
    }
    draw_shared_axes(c, scene, sizes);
    uint64_t range = extent[0] ? 0 : draw_range_bytes(c, scene);
    for (size_t i = 0; i < 2; i++) {
        if (cg_side_is_image(sides[i]))
            continue;
        sizes[i][0] = range ? range : bytes_around(c, scene, sides[i], extent);
        if (range && scene->sizes != CG_SIZES_MAX && cg_between(c, 0, 1))
            sizes[i][0] += cg_boundary(c, 1, 300);
    }
    for (unsigned axis = 0; axis < 3; axis++)
        scene->extent[axis] = extent[axis];
    /* One object must hold two regions. */
    if (scene->same == CG_ONE_OBJECT)
        sizes[0][0] = cg_side_is_image(sides[0]) ? MAX(sizes[0][0], 2) : 2 * sizes[0][0];
}

void cg_settle_sizes(cg_case *c, cg_scene *scene)
{
    cg_side *sides[2] = {&scene->src, &scene->dst};
    uint64_t sizes[2][3] = {{1, 1, 1}, {1, 1, 1}};
    (scene->sizes == CG_SIZES_FIT ? fit : draw)(c, scene, sides, sizes);
    for (size_t i = 0; i < 2; i++)
        for (unsigned axis = 0; axis < 3; axis++) {
            uint64_t size = sizes[i][axis];
            if (axis == 0 && !cg_side_is_image(sides[i]))
                size = MAX(size, scene->unit);
            sides[i]->size[axis] = cg_or(sides[i]->size[axis], size);
        }
}
