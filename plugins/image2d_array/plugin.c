/* clEnqueueCopyImage from a 2D image to a layer of a 2D array, and back. */
#include "throughput.h"

#include <clgauge/kit.h>

static const char *const pitches[] = {"tight", "padded", NULL};
static const char *const event_choices[] = {"each", "first", NULL};

#define COMMON_PARAMS \
    CG_CHOICE("pitches", 0, pitches, "padded: images use host memory with spare pixels and rows"), \
        CG_MIPMAPS_PARAM, \
        CG_CHOICE("events", 0, event_choices, "the copies whose event is checked"), \
        CG_REGIONS_PARAM, CG_DRAW_PARAM, CG_END

static const cg_param_def region_params[] = {DIRECTION_PARAM, CG_IMAGE_TRANSFER_PARAMS, CG_END};

static cg_scene directed_scene(cg_case *c)
{
    cg_scene scene = cg_scene_of(c);
    bool from_array = cg_param(c, "direction");
    scene.src.type = from_array ? CG_IMAGE_2D_ARRAY : CG_IMAGE_2D;
    scene.dst.type = from_array ? CG_IMAGE_2D : CG_IMAGE_2D_ARRAY;
    scene.general = "region";
    scene.general_params = region_params;
    return scene;
}

static void copy_region(cg_case *c)
{
    cg_scene scene = directed_scene(c);
    cg_play(c, &scene);
}

static void pad(cg_case *c, cg_side *side)
{
    side->memory = CG_USE_HOST_PTR;
    side->row_pad = cg_between(c, 1, 64);
    side->slice_pad = cg_between(c, 1, 3);
}

/* One covering copy and eight random regions. */
static void copy_nine(cg_case *c, cg_scene *scene, enum cg_sizes sizes)
{
    scene->sizes = sizes;
    scene->copies = 9;
    scene->cover = true;
    scene->one_event = cg_param(c, "events");
    if (cg_param(c, "pitches")) {
        pad(c, &scene->src);
        pad(c, &scene->dst);
    }
    cg_play(c, scene);
}

static const cg_param_def small_params[] = {DIRECTION_PARAM,
                                            CG_FORMAT_PARAM,
                                            CG_NUMBER("width", 4, 1, 65536, "of both images"),
                                            CG_NUMBER("height", 4, 1, 65536, "of both images"),
                                            CG_NUMBER("layers", 4, 1, 65536, "of the array"),
                                            COMMON_PARAMS};

static void copy_small(cg_case *c)
{
    cg_scene scene = directed_scene(c);
    /* Here, width and height are those of the images, not of the region. */
    for (unsigned axis = 0; axis < 2; axis++) {
        scene.src.size[axis] = scene.dst.size[axis] = scene.region[axis];
        scene.region[axis] = CG_UNSET;
    }
    (scene.src.type == CG_IMAGE_2D ? &scene.dst : &scene.src)->size[2] = cg_param(c, "layers");
    copy_nine(c, &scene, CG_SIZES_RANDOM);
}

static const cg_param_def random_params[] = {DIRECTION_PARAM, CG_FORMAT_PARAM, CG_LIMIT_PARAM,
                                             COMMON_PARAMS};

static void copy_random(cg_case *c)
{
    cg_scene scene = directed_scene(c);
    copy_nine(c, &scene, CG_SIZES_RANDOM);
}

static const cg_param_def max_params[] = {DIRECTION_PARAM, CG_FORMAT_PARAM, CG_AXIS_PARAM,
                                          CG_LIMIT_PARAM, COMMON_PARAMS};

static void copy_max(cg_case *c)
{
    cg_scene scene = directed_scene(c);
    copy_nine(c, &scene, CG_SIZES_MAX);
}

static const char *const rules[] = {CG_COMMON_RULES, CG_REGION_RULES, "format_mismatch",
                                    "mip_level", NULL};
static const cg_param_def illegal_params[] = {CG_RULE_PARAM(rules), DIRECTION_PARAM, CG_END};

static void refuse(cg_case *c)
{
    cg_scene scene = directed_scene(c);
    cg_break_rule(c, &scene, rules[cg_param(c, "rule")]);
}

CG_PLUGIN("image2d_array", "Copies between a 2D image and a 2D image array, in both directions",
          CG_TEST("region", "One copy, as the parameters give it", .run = copy_region,
                  .params = region_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "direction = all; format = all"),
          CG_TEST("small", "A covering copy and eight random regions, at a given size",
                  .run = copy_small, .params = small_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "direction = all; format = all; width = 4..16; height = 4..12; "
                           "layers = 4..8; pitches = all"),
          CG_TEST("random", "The same, at random sizes up to a 32nd of the device's limits",
                  .run = copy_random, .params = random_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "direction = all; format = all; pitches = all; draw = 1..3"),
          CG_TEST("max", "The same, with one axis at the device's limit", .run = copy_max,
                  .params = max_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "direction = all; format = all; axis = all; pitches = all"),
          CG_TEST("illegal", "Copies that must be refused", .run = refuse, .params = illegal_params,
                  .flags = CG_TEST_NEEDS_IMAGES, .sweep = "rule = all; direction = all"),
          THROUGHPUT_TESTS)
