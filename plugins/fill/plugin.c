/* clEnqueueFillBuffer and clEnqueueFillImage. */
#include "fills.h"
#include "throughput.h"

#include <clgauge/kit.h>
#include <math.h>

/* ---- Buffers -------------------------------------------------------------------------------- */

#define PATTERN_PARAMS \
    PATTERN_PARAM, CG_CHOICE("bytes", 0, pattern_kind_names, "what the pattern holds"), \
        CG_CHOICE("held", 0, cg_no_yes, "the fill waits until its pattern has been overwritten")

static const cg_param_def buffer_params[] = {
    CG_BYTES("size", CG_UNSET, 1, CG_TIB, "bytes to fill; by default 4 KiB, or all that fit"),
    CG_RANGE_PARAMS("dst"),
    PATTERN_PARAMS,
    CG_OBJECT_PARAMS("dst"),
    CG_SET_UP_PARAMS,
    CG_CALL_PARAM,
    CG_PART_PARAM("dst_part"),
    CG_END};
static const cg_param_def random_params[] = {
    PATTERN_PARAMS, CG_MEMORY_PARAM("dst", CG_UNSET), CG_RANDOM_PARAMS,
    CG_CALL_PARAM,  CG_PART_PARAM("dst_part"),        CG_ACCESS_PARAMS("dst", CG_UNSET),
    CG_END};

static cg_scene buffer_scene(cg_case *c)
{
    cg_scene scene = cg_scene_of(c);
    scene.dst.type = CG_BUFFER;
    scene.unit = pattern_size(c);
    scene.cover = true;
    scene.perform = fill_buffer;
    scene.general = "buffer";
    scene.general_params = buffer_params;
    return scene;
}

static void fill_ranges(cg_case *c)
{
    cg_scene scene = buffer_scene(c);
    cg_play(c, &scene);
}

enum {
    LINE = 64
};

static const cg_param_def ends_params[] = {
    PATTERN_PARAM, CG_NUMBER("lines", 0, 0, 65536, "the fills hold this many times 128 bytes"),
    CG_NUMBER("extra", 1, 1, 128, "and this many patterns more"), CG_MEMORY_PARAM("dst", 0),
    CG_END};

static void fill_at_every_head(cg_case *c)
{
    cg_scene scene = buffer_scene(c);
    size_t size = cg_param(c, "lines") * 2 * LINE + cg_param(c, "extra") * scene.unit;
    size_t heads = scene.unit < LINE ? LINE / scene.unit : 2;
    /* Each fill has a slot that starts on a 256-byte boundary, with room for an overrun. */
    size_t slot = (size / 256 + 2) * 256;
    scene.region[0] = size;
    scene.dst.size[0] = heads * slot;
    cg_scene *staged = cg_stage(c, &scene);
    for (size_t head = 0; head < heads && !c->stopped; head++) {
        staged->dst.origin[0] = head * (slot + scene.unit);
        cg_copy copy = cg_next_copy(c, staged, false);
        fill_buffer(c, staged, &copy);
    }
    cg_check(c);
}

/* ---- Images --------------------------------------------------------------------------------- */

#define COLOURS_PARAM CG_CHOICE("colours", 0, colour_kind_names, "the kind of colour to draw")
#define COMPONENT_PARAM(name) \
    CG_NUMBER(name, CG_UNSET, 0, UINT32_MAX, "the bits of a float or an integer; by default drawn")

static const cg_param_def image_params[] = {TYPE_PARAM,
                                            CG_FORMAT_PARAM,
                                            CG_REGION_PARAMS,
                                            CG_ORIGIN_PARAMS("dst"),
                                            CG_IMAGE_PARAMS("dst"),
                                            CG_OBJECT_PARAMS("dst"),
                                            CG_SET_UP_PARAMS,
                                            COMPONENT_PARAM("red"),
                                            COMPONENT_PARAM("green"),
                                            COMPONENT_PARAM("blue"),
                                            COMPONENT_PARAM("alpha"),
                                            CG_CALL_PARAM,
                                            CG_END};
static const cg_param_def random_image_params[] = {TYPE_PARAM,
                                                   CG_FORMAT_PARAM,
                                                   COLOURS_PARAM,
                                                   CG_MIPMAPS_PARAM,
                                                   CG_MEMORY_PARAM("dst", CG_UNSET),
                                                   CG_RANDOM_PARAMS,
                                                   CG_CALL_PARAM,
                                                   CG_PITCH_MULTIPLE_PARAM,
                                                   CG_ACCESS_PARAMS("dst", CG_UNSET),
                                                   CG_END};

static cg_scene image_scene(cg_case *c)
{
    cg_scene scene = cg_scene_of(c);
    scene.dst.type = cg_param(c, "type");
    scene.cover = true;
    scene.perform = fill_image;
    scene.general = "image";
    scene.general_params = image_params;
    return scene;
}

static void fill_regions(cg_case *c)
{
    cg_scene scene = image_scene(c);
    cg_play(c, &scene);
}

static const cg_param_def colour_params[] = {
    TYPE_PARAM,    CG_FORMAT_PARAM,
    COLOURS_PARAM, CG_NUMBER("copies", 16, 1, 1024, "fills, each with another colour"),
    CG_DRAW_PARAM, CG_END};

static void fill_with_colours(cg_case *c)
{
    cg_scene scene = image_scene(c);
    for (unsigned axis = 0; axis < 3; axis++)
        scene.region[axis] = axis ? 1 : 2;
    scene.dst.size[0] = 2 * scene.copies;
    cg_scene *staged = cg_stage(c, &scene);
    for (uint64_t i = 0; i < scene.copies && !c->stopped; i++) {
        staged->dst.origin[0] = 2 * i;
        cg_copy copy = cg_next_copy(c, staged, false);
        fill_image(c, staged, &copy);
    }
    cg_check(c);
}

static const cg_param_def large_params[] = {TYPE_PARAM, CG_FORMAT_PARAM, CG_DRAW_PARAM, CG_END};

/* As the Khronos suite draws them: from 16 to a part of the limit, leaning to the large end. */
static void draw_large_size(cg_case *c, cg_scene *scene)
{
    const cg_limits *limits = cg_device(c);
    cg_type type = (cg_type)scene->dst.type;
    cg_pixel layout = {.bytes = 1};
    cg_format_pixel((cg_format)scene->format, &layout);
    double most_bytes = (double)limits->max_allocation / (cg_axes(type) == 3 ? 16 : 4), bytes;
    do {
        bytes = (double)layout.bytes;
        for (unsigned axis = 0; axis < cg_axes(type); axis++) {
            size_t most =
                limits->max_size[type][axis] >> (type == CG_IMAGE_2D_ARRAY && axis < 2 ? 6 : 5);
            double share = log2(1 + (double)cg_between(c, 0, UINT32_MAX) / UINT32_MAX);
            scene->dst.size[axis] =
                16 + (uint64_t)ceil(share * (double)(most > 16 ? most - 16 : 0));
            bytes *= (double)scene->dst.size[axis];
        }
    } while (bytes > most_bytes && bytes > CG_MIB);
}

static void fill_large(cg_case *c)
{
    cg_scene scene = image_scene(c);
    draw_large_size(c, &scene);
    scene.sizes = CG_SIZES_RANDOM;
    cg_scene *staged = cg_stage(c, &scene);
    /* The whole fill comes last, so that the others have varied data around them. */
    for (unsigned left = 9; left-- > 0 && !c->stopped;) {
        for (unsigned axis = 0; axis < cg_axes((cg_type)scene.dst.type); axis++)
            staged->region[axis] =
                cg_between(c, left ? 8 : scene.dst.size[axis], scene.dst.size[axis]);
        cg_copy copy = cg_next_copy(c, staged, false);
        fill_image(c, staged, &copy);
    }
    cg_check(c);
}

/* ---- Illegal calls -------------------------------------------------------------------------- */

static const char *const buffer_rules[] = {CG_COMMON_RULES, "null_pointer", "pattern_size",
                                           "unaligned_fill", NULL};
static const char *const image_rules[] = {CG_COMMON_RULES, CG_REGION_RULES, "null_pointer",
                                          "mip_level", NULL};
static const cg_param_def illegal_params[] = {CG_RULE_PARAM(buffer_rules),
                                              CG_MEMORY_PARAM("dst", 0), CG_END};
static const cg_param_def illegal_image_params[] = {CG_RULE_PARAM(image_rules), TYPE_PARAM,
                                                    CG_FORMAT_PARAM, CG_END};

static void refuse_buffer(cg_case *c)
{
    cg_scene scene = cg_scene_of(c);
    scene.dst.type = CG_BUFFER;
    cg_break_rule(c, &scene, buffer_rules[cg_param(c, "rule")]);
}

static void refuse_image(cg_case *c)
{
    cg_scene scene = image_scene(c);
    cg_break_rule(c, &scene, image_rules[cg_param(c, "rule")]);
}

CG_PLUGIN("fill", "Fills of buffers with patterns, and of images with colours",
          CG_TEST("buffer", "One fill of a buffer, as the parameters give it", .run = fill_ranges,
                  .params = buffer_params,
                  .sweep = "size = 128..1MiB*4; dst = 0, 128; pattern = all"),
          CG_TEST("ends", "Fills of one size that start at every place in a 64-byte line",
                  .run = fill_at_every_head, .params = ends_params,
                  .sweep = "pattern = all; lines = 0, 2; extra = 1..17"),
          CG_TEST("random", "Random ranges of buffers", .run = fill_ranges, .params = random_params,
                  .sweep = "pattern = all; bytes = all; held = all; traits = all"),
          CG_TEST("image", "One fill of an image, as the parameters give it", .run = fill_regions,
                  .params = image_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "type = all; dst_x = 0, 1"),
          CG_TEST("random_image", "Random regions of images of random sizes", .run = fill_regions,
                  .params = random_image_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "type = all; format = all"),
          CG_TEST("colour", "Many colours, each in two pixels of its own", .run = fill_with_colours,
                  .params = colour_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "format = all; colours = all"),
          CG_TEST("large_image", "Eight regions and the whole, at the Khronos suite's sizes",
                  .run = fill_large, .params = large_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "type = all; format = all; draw = 1..3"),
          CG_TEST("illegal", "Fills of buffers that must be refused", .run = refuse_buffer,
                  .params = illegal_params, .sweep = "rule = all"),
          CG_TEST("illegal_image", "Fills of images that must be refused", .run = refuse_image,
                  .params = illegal_image_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "rule = all; type = all"),
          THROUGHPUT_TESTS)
