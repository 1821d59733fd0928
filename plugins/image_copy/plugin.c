/* clEnqueueCopyImage, clEnqueueCopyImageToBuffer and clEnqueueCopyBufferToImage. */
#include "kernel_writer.h"
#include "throughput.h"

#include <clgauge/kit.h>
#include <string.h>

#define TYPE_PARAMS \
    CG_CHOICE("from", CG_IMAGE_2D, cg_device_type_names, "the source's type"), \
        CG_CHOICE("to", CG_IMAGE_2D, cg_device_type_names, \
                  "the destination's, unless same=object")

static const cg_param_def region_params[] = {TYPE_PARAMS, CG_IMAGE_TRANSFER_PARAMS, CG_SAME_PARAM,
                                             CG_CALL_PARAM, CG_END};

static cg_scene image_scene(cg_case *c)
{
    cg_scene scene = cg_scene_of(c);
    if (scene.same == CG_ONE_OBJECT)
        scene.dst.type = scene.src.type;
    if (scene.src.type == CG_BUFFER && scene.dst.type == CG_BUFFER)
        cg_skip(c, CG_NO_SUCH_CASE, "neither end is an image");
    scene.cover = true;
    scene.general = "region";
    scene.general_params = region_params;
    return scene;
}

static void copy_regions(cg_case *c)
{
    cg_scene scene = image_scene(c);
    cg_play(c, &scene);
}

static const cg_param_def random_params[] = {TYPE_PARAMS,
                                             CG_FORMAT_PARAM,
                                             CG_SAME_PARAM,
                                             CG_MIPMAPS_PARAM,
                                             CG_MEMORY_PARAM("src", CG_UNSET),
                                             CG_MEMORY_PARAM("dst", CG_UNSET),
                                             CG_RANDOM_PARAMS,
                                             CG_CALL_PARAM,
                                             CG_PITCH_MULTIPLE_PARAM,
                                             CG_ACCESS_PARAMS("src", CG_UNSET),
                                             CG_ACCESS_PARAMS("dst", CG_UNSET),
                                             CG_END};

enum {
    SIDE = 256
};
enum part {
    WHOLE,
    FIXED,
    RANDOM
};
static const char *const parts[] = {"whole", "fixed", "random", NULL};
static const char *const writers[] = {"host", "kernel", NULL};
static const cg_param_def square_params[] = {
    CG_CHOICE("part", WHOLE, parts, "fixed: each quarter to the next; random: eight rectangles"),
    CG_CHOICE("writer", 0, writers, "of the source; a kernel writes only RGBA-UNORM_INT8"),
    CG_FORMAT_PARAM, CG_DRAW_PARAM, CG_END};

static void aim_at_quarter(cg_side *side, unsigned quarter)
{
    side->origin[0] = quarter % 2 ? SIDE / 2 : 0;
    side->origin[1] = quarter / 2 % 2 ? SIDE / 2 : 0;
}

static void copy_in_square(cg_case *c)
{
    static const unsigned copy_counts[] = {[WHOLE] = 1, [FIXED] = 4, [RANDOM] = 8};
    uint64_t part = cg_param(c, "part");
    cg_scene scene = image_scene(c);
    scene.src.type = scene.dst.type = CG_IMAGE_2D;
    scene.src.size[0] = scene.src.size[1] = scene.dst.size[0] = scene.dst.size[1] = SIDE;
    scene.sizes = CG_SIZES_RANDOM;
    cg_scene *staged = cg_stage(c, &scene);
    if (cg_param(c, "writer")) {
        write_with_kernel(c, staged->src_object);
        staged->general = NULL; /* no case of it has such a source */
    }
    for (unsigned i = 0; i < copy_counts[part]; i++) {
        if (part == FIXED) {
            staged->region[0] = staged->region[1] = SIDE / 2;
            aim_at_quarter(&staged->src, i);
            aim_at_quarter(&staged->dst, i + 1);
        }
        cg_copy copy = cg_next_copy(c, staged, part == WHOLE);
        cg_run(c, &copy);
    }
    cg_check(c);
}

static const char *const rules[] = {CG_COMMON_RULES,
                                    CG_REGION_RULES,
                                    "format_mismatch",
                                    "overlap",
                                    "own_buffer",
                                    "mip_level",
                                    NULL};
static const cg_param_def illegal_params[] = {CG_RULE_PARAM(rules), TYPE_PARAMS, CG_FORMAT_PARAM,
                                              CG_END};

static void refuse(cg_case *c)
{
    cg_scene scene = image_scene(c);
    const char *rule = rules[cg_param(c, "rule")];
    if (strcmp(rule, "overlap") == 0)
        scene.dst.type = scene.src.type;
    cg_break_rule(c, &scene, rule);
}

CG_PLUGIN("image_copy", "Copies between images of all types, and between images and buffers",
          CG_TEST("region", "One copy, as the parameters give it", .run = copy_regions,
                  .params = region_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "from = all; to = 2d, 3d; src_x = 0, 1"),
          CG_TEST("square", "2D to 2D at 256 x 256, whole and in rectangles", .run = copy_in_square,
                  .params = square_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "part = all; format = all"),
          CG_TEST("random", "Random regions of images of random sizes", .run = copy_regions,
                  .params = random_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "from = all; to = all; format = all"),
          CG_TEST("illegal", "Copies that must be refused", .run = refuse, .params = illegal_params,
                  .flags = CG_TEST_NEEDS_IMAGES, .sweep = "rule = all"),
          THROUGHPUT_TESTS)
