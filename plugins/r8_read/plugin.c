/* Image reads in kernels: read_imagef, read_imagei, read_imageui and the image query functions. */
#include "illegal.h"
#include "kernels.h"
#include "query.h"
#include "throughput.h"
#include "verdict.h"

#include <clgauge/kit.h>

static const char *const samplers[] = {"host", "source", NULL};
static const char *const components[] = {"first", "others", NULL};
static const char *const accesses[] = {"read_only", "read_write", NULL};

#define SAMPLING_PARAMS \
    CG_CHOICE("coords", CG_UNSET, coordinate_names, \
              "by default int, or normalized for the repeats, or samplerless for a 1D buffer"), \
        CG_CHOICE("addressing", CG_UNSET, addressing_names, \
                  "by default clamp_to_edge, or none without a sampler"), \
        CG_CHOICE("sampler", 0, samplers, "where the sampler is made"), \
        CG_CHOICE("components", 0, components, "those of the four that are judged")

#define IMAGE_PARAMS \
    TYPE_PARAM, R8_FORMAT_PARAM, CG_NUMBER("width", 19, 1, INT32_MAX, "of the image"), \
        CG_NUMBER("height", 13, 1, INT32_MAX, "rows, or layers of a 1D array"), \
        CG_NUMBER("depth", 5, 1, INT32_MAX, "slices, or layers of a 2D array"), \
        CG_CHOICE("memory", 0, cg_backing_names, "what the image is made from"), \
        CG_CHOICE("access", 0, accesses, "the image's kernel access flag"), \
        CG_NUMBER("align", 0, 0, 4095, "of host memory, in bytes past a page"), \
        CG_NUMBER("row_pad", 0, 0, 65536, "spare pixels in a row of the image's memory"), \
        CG_NUMBER("slice_pad", 0, 0, 4096, "spare rows in a slice of the image's memory"), \
        CG_SET_UP_PARAMS

static const cg_param_def read_params[] = {IMAGE_PARAMS, SAMPLING_PARAMS, CG_END};
static const cg_param_def query_params[] = {IMAGE_PARAMS, CG_END};
static const cg_param_def random_params[] = {
    TYPE_PARAM,
    R8_FORMAT_PARAM,
    CG_CHOICE("memory", CG_UNSET, cg_backing_names, "what the image is made from"),
    CG_DRAWN_OBJECT_PARAMS,
    SAMPLING_PARAMS,
    CG_DRAW_PARAM,
    CG_END};

/* Names the case of the `read` test that has the same image. */
static void narrow_to(cg_case *c, const cg_scene *staged, bool read_write)
{
    const cg_side *side = &staged->dst;
    cg_next_copy(c, staged, true); /* its region is the size of the image */
    cg_narrow_also(c, "memory", side->memory);
    cg_narrow_also(c, "access", read_write);
    cg_narrow_also(c, "align", side->align);
    cg_narrow_also(c, "row_pad", side->row_pad);
    cg_narrow_also(c, "slice_pad", side->slice_pad);
}

/* The image is a scene's destination, which needs no source. */
static const cg_object *make_image(cg_case *c)
{
    cg_scene scene = cg_scene_of(c);
    cg_side *side = &scene.dst;
    side->type = cg_param(c, "type");
    for (unsigned axis = 0; axis < 3; axis++) {
        side->size[axis] = axis < cg_axes((cg_type)side->type) ? scene.region[axis] : 1;
        scene.region[axis] = CG_UNSET;
    }
    side->memory = cg_param_or(c, "memory", CG_UNSET);
    side->align = cg_param_or(c, "align", CG_UNSET);
    side->row_pad = cg_param_or(c, "row_pad", CG_UNSET);
    side->slice_pad = cg_param_or(c, "slice_pad", CG_UNSET);
    bool may_draw = scene.traits == 1 &&
                    cg_supports(c, (cg_type)side->type, (cg_format)scene.format, CL_MEM_READ_WRITE);
    bool read_write = cg_param_or(c, "access", may_draw && cg_between(c, 0, 1));
    side->access = read_write ? 1 : 2; /* among cg_access_names */
    side->host_access = 0;
    bool is_drawn = scene.sizes != CG_UNSET;
    scene.general = is_drawn ? "read" : NULL;
    scene.general_params = read_params;
    const cg_scene *staged = cg_stage(c, &scene);
    narrow_to(c, staged, read_write);
    return staged->dst_object;
}

static sampling sampling_of(cg_case *c)
{
    uint64_t mode = cg_param(c, "addressing");
    bool repeats = mode == ADDRESS_REPEAT || mode == ADDRESS_MIRRORED_REPEAT;
    uint64_t coords = cg_param_or(c, "coords",
                                  cg_param(c, "type") == CG_IMAGE_1D_BUFFER ? COORDS_SAMPLERLESS
                                  : repeats                                 ? COORDS_NORMALIZED
                                                                            : COORDS_INT);
    if (mode == CG_UNSET)
        mode = coords == COORDS_SAMPLERLESS ? ADDRESS_NONE : ADDRESS_CLAMP_TO_EDGE;
    return (sampling){(coordinates)coords, (addressing)mode, cg_param(c, "sampler")};
}

static void check_reads(cg_case *c)
{
    const cg_object *image = make_image(c);
    bool others = cg_param(c, "components");
    if (others && layout_of(image).channels[0].name == 'd')
        cg_skip(c, CG_NO_SUCH_CASE, "a depth has one component");
    reading read = read_in_kernel(c, image, sampling_of(c));
    judge_reading(c, &read, others ? 1 : 0, others ? 3 : 0);
}

static void check_queries(cg_case *c)
{
    query_in_kernel(c, make_image(c));
}

CG_PLUGIN("r8_read", "Kernels that read images: the 8-bit R formats first, and all the others",
          CG_TEST("read", "Reads inside and outside one image, as the parameters give it",
                  .run = check_reads, .params = read_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "width = 512, 1, 33, 511; height = 512, 1, 17; components = all"),
          CG_TEST("random", "The same, on images of random sizes and traits", .run = check_reads,
                  .params = random_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "type = all; format = all; traits = all; components = all"),
          CG_TEST("query", "The image query functions", .run = check_queries,
                  .params = query_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "type = all; format = all"),
          CG_TEST("illegal", "Samplers and kernel arguments that must be refused",
                  .run = break_rule, .params = illegal_params, .flags = CG_TEST_NEEDS_IMAGES,
                  .sweep = "rule = all"),
          THROUGHPUT_TESTS)
