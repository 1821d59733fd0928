/* clEnqueueCopyBuffer and clEnqueueCopyBufferRect. */
#include "far.h"
#include "throughput.h"

#include <clgauge/kit.h>

#define PART_PARAMS CG_PART_PARAM("src_part"), CG_PART_PARAM("dst_part")
#define BUFFER_PARAMS \
    CG_SAME_PARAM, CG_OBJECT_PARAMS("src"), CG_OBJECT_PARAMS("dst"), CG_SET_UP_PARAMS, \
        CG_CALL_PARAM, PART_PARAMS

static const cg_param_def range_params[] = {
    CG_BYTES("size", CG_UNSET, 1, CG_TIB, "bytes to copy; by default 4 KiB, or all that fit"),
    CG_RANGE_PARAMS("src"), CG_RANGE_PARAMS("dst"), BUFFER_PARAMS, CG_END};

static const cg_param_def rect_params[] = {
    CG_REGION_PARAMS,     CG_ORIGIN_PARAMS("src"), CG_PITCH_PARAMS("src"),
    CG_SIZE_PARAM("src"), CG_ORIGIN_PARAMS("dst"), CG_PITCH_PARAMS("dst"),
    CG_SIZE_PARAM("dst"), BUFFER_PARAMS,           CG_END};

static cg_scene between_buffers(cg_case *c, bool rect)
{
    cg_scene scene = cg_scene_of(c);
    scene.src.type = scene.dst.type = CG_BUFFER;
    scene.rect = rect;
    scene.cover = true;
    scene.general = rect ? "rect" : "range";
    scene.general_params = rect ? rect_params : range_params;
    return scene;
}

static void copy_ranges(cg_case *c)
{
    cg_scene scene = between_buffers(c, false);
    cg_play(c, &scene);
}

static void copy_rects(cg_case *c)
{
    cg_scene scene = between_buffers(c, true);
    cg_play(c, &scene);
}

static const cg_param_def whole_params[] = {
    CG_BYTES("size", CG_UNSET, 1, CG_TIB, "of both buffers; by default, drawn up to 16 MiB"),
    CG_DRAW_PARAM, CG_END};

static void copy_whole(cg_case *c)
{
    cg_scene scene = between_buffers(c, false);
    uint64_t drawn = cg_between(c, 1, 16 * CG_MIB >> cg_between(c, 0, 16));
    scene.src.size[0] = scene.dst.size[0] = scene.region[0] = cg_param_or(c, "size", drawn);
    cg_play(c, &scene);
}

enum {
    SMALL_BUFFER = 1024,
    LONGEST_SMALL_COPY = 32,
    SLOT = 2 * LONGEST_SMALL_COPY /* holds any small copy at any alignment */
};

static const cg_param_def small_params[] = {
    CG_NUMBER("src", 0, 0, LONGEST_SMALL_COPY - 1, "the source's offset from a 64-byte boundary"),
    CG_NUMBER("dst", 0, 0, LONGEST_SMALL_COPY - 1, "the same for the destination"), CG_END};

static void copy_small(cg_case *c)
{
    cg_scene scene = between_buffers(c, false);
    scene.src.size[0] = scene.dst.size[0] = SMALL_BUFFER;
    scene.via = CG_VIA_MAP;
    cg_scene *staged = cg_stage(c, &scene);
    for (size_t size = 1; size <= LONGEST_SMALL_COPY; size++) {
        staged->region[0] = size;
        staged->dst.origin[0] = scene.dst.origin[0] + size * SLOT % SMALL_BUFFER;
        /* A slot's second copy comes from elsewhere, so it cannot pass on what the first left. */
        size_t round = size * SLOT / SMALL_BUFFER;
        staged->src.origin[0] = scene.src.origin[0] + (size + round) * SLOT % SMALL_BUFFER;
        cg_copy copy = cg_next_copy(c, staged, false);
        cg_run(c, &copy);
    }
    cg_check(c);
}

static const cg_param_def random_params[] = {CG_SAME_PARAM,
                                             CG_MEMORY_PARAM("src", CG_UNSET),
                                             CG_MEMORY_PARAM("dst", CG_UNSET),
                                             CG_RANDOM_PARAMS,
                                             CG_CALL_PARAM,
                                             PART_PARAMS,
                                             CG_PITCH_MULTIPLE_PARAM,
                                             CG_ACCESS_PARAMS("src", CG_UNSET),
                                             CG_ACCESS_PARAMS("dst", CG_UNSET),
                                             CG_END};

static const char *const range_rules[] = {CG_COMMON_RULES, "overlap", "sibling_overlap", NULL};
static const char *const rect_rules[] = {CG_COMMON_RULES, CG_REGION_RULES,   "wrapped_product",
                                         "short_pitch",   "uneven_slice",    "unequal_pitches",
                                         "overlap",       "sibling_overlap", NULL};
#define ILLEGAL_PARAMS(rules) \
    CG_RULE_PARAM(rules), CG_MEMORY_PARAM("src", 0), CG_MEMORY_PARAM("dst", 0), CG_END
static const cg_param_def illegal_range_params[] = {ILLEGAL_PARAMS(range_rules)};
static const cg_param_def illegal_rect_params[] = {ILLEGAL_PARAMS(rect_rules)};

static void refuse_range(cg_case *c)
{
    cg_scene scene = between_buffers(c, false);
    cg_break_rule(c, &scene, range_rules[cg_param(c, "rule")]);
}

static void refuse_rect(cg_case *c)
{
    cg_scene scene = between_buffers(c, true);
    cg_break_rule(c, &scene, rect_rules[cg_param(c, "rule")]);
}

CG_PLUGIN("buffer_copy", "Copies between buffers: ranges and rectangles",
          CG_TEST("range", "One range, as the parameters give it", .run = copy_ranges,
                  .params = range_params, .sweep = "size = 1..1MiB*4~1; src = 0, 1; dst = 0, 3"),
          CG_TEST("whole", "All of one buffer to another of the same size", .run = copy_whole,
                  .params = whole_params, .sweep = "draw = 1..16"),
          CG_TEST("small", "1 to 32 bytes in 1 KiB buffers that are written and read through maps",
                  .run = copy_small, .params = small_params, .sweep = "src = all; dst = all"),
          CG_TEST("random", "Ranges at random offsets", .run = copy_ranges, .params = random_params,
                  .sweep = "same = no, object; sizes = edges, random; traits = all; draw = 1..8"),
          CG_TEST("rect", "One rectangle, as the parameters give it", .run = copy_rects,
                  .params = rect_params, .sweep = "height = 1, 13; depth = 1, 5; src_x = 0, 1"),
          CG_TEST("random_rect", "Rectangles with random origins and pitches", .run = copy_rects,
                  .params = random_params,
                  .sweep = "same = no, object; sizes = edges, random; traits = all; draw = 1..8"),
          CG_TEST("far", "Every command at offsets past 2^31 and 2^32 in one buffer",
                  .run = reach_far, .params = far_params),
          CG_TEST("illegal", "Ranges that must be refused", .run = refuse_range,
                  .params = illegal_range_params, .sweep = "rule = all"),
          CG_TEST("illegal_rect", "Rectangles that must be refused", .run = refuse_rect,
                  .params = illegal_rect_params, .sweep = "rule = all"),
          THROUGHPUT_TESTS)
