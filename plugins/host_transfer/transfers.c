/* Reads and writes of ranges, rectangles and images. */
#include "transfers.h"

#include "delay.h"
#include "stage.h"

#define PINNED_PARAM(fallback) \
    CG_CHOICE("pinned", fallback, cg_no_yes, "the host's memory is a mapped ALLOC_HOST_PTR buffer")
#define CALL_PARAMS OP_PARAM, BLOCKING_PARAM(0), DELAYED_PARAM, PINNED_PARAM(0), CG_CALL_PARAM
#define BUFFER_PARAMS PART_PARAM, CG_OBJECT_PARAMS("src"), CG_OBJECT_PARAMS("dst"), CG_SET_UP_PARAMS

/* clang-format off */
const cg_param_def range_params[] = {
    CALL_PARAMS,
    CG_BYTES("size", CG_UNSET, 1, CG_TIB, "bytes to move; by default 4 KiB, or all that fit"),
    CG_RANGE_PARAMS("src"), CG_RANGE_PARAMS("dst"), BUFFER_PARAMS, CG_END};

const cg_param_def rect_params[] = {
    CALL_PARAMS, CG_REGION_PARAMS,
    CG_ORIGIN_PARAMS("src"), CG_PITCH_PARAMS("src"), CG_SIZE_PARAM("src"),
    CG_ORIGIN_PARAMS("dst"), CG_PITCH_PARAMS("dst"), CG_SIZE_PARAM("dst"), BUFFER_PARAMS, CG_END};

const cg_param_def image_params[] = {
    CALL_PARAMS, TYPE_PARAM(CG_IMAGE_2D, cg_image_type_names), CG_IMAGE_TRANSFER_PARAMS,
    CG_PITCH_PARAMS("src"), CG_PITCH_PARAMS("dst"), CG_END};

const cg_param_def random_params[] = {
    OP_PARAM, TYPE_PARAM(CG_BUFFER, types_and_rect), CG_FORMAT_PARAM, MEMORY_PARAM, PART_PARAM,
    CG_MIPMAPS_PARAM, BLOCKING_PARAM(CG_UNSET), DELAYED_PARAM, PINNED_PARAM(CG_UNSET),
    CG_RANDOM_PARAMS, CG_CALL_PARAM, CG_PITCH_MULTIPLE_PARAM, ACCESS_PARAM, CG_END};
/* clang-format on */

static void write_and_reuse(cg_case *c, const cg_copy *copy)
{
    const cg_command *command = cg_command_for(copy);
    cg_call call = cg_call_for(c, copy);
    cg_style_call(c, &call, copy->style);
    if (c->stopped || !CG_OK(c, command->enqueue(&call), command->name))
        return;
    cg_expect(c, copy);
    cg_check_return(c, copy, c->queue);
    cg_refill(c, copy->src.object);
}

static void perform(cg_case *c, const cg_scene *staged, cg_copy *copy)
{
    bool reads = staged->dst.type == CG_HOST, reuses = copy->blocking && !reads;
    cg_narrow_also(c, "pinned", reads ? staged->dst.pinned : staged->src.pinned);
    /* An earlier write may still need the memory, and an earlier result would outwait the delay. */
    if (reuses || cg_param(c, "delayed"))
        cg_check(c);
    delay_queue(c);
    (reuses ? write_and_reuse : cg_run)(c, copy);
}

static void transfer(cg_case *c, uint64_t type)
{
    cg_scene scene = host_scene(c, type, is_read(c));
    scene.general = type == RECT ? "rect" : type == CG_BUFFER ? "range" : "image";
    scene.general_params = type == RECT        ? rect_params
                           : type == CG_BUFFER ? range_params
                                               : image_params;
    scene.perform = perform;
    cg_play(c, &scene);
}

void transfer_range(cg_case *c)
{
    transfer(c, CG_BUFFER);
}

void transfer_rect(cg_case *c)
{
    transfer(c, RECT);
}

void transfer_by_type(cg_case *c)
{
    transfer(c, cg_param(c, "type"));
}

const cg_param_def round_trip_params[] = {
    TYPE_PARAM(CG_IMAGE_2D, cg_image_type_names),
    CG_FORMAT_PARAM,
    CG_CHOICE("dst_access", 0, cg_access_names, "the image's kernel access flag"),
    CG_LIMIT_PARAM,
    CG_DRAW_PARAM,
    CG_END};

void round_trip(cg_case *c)
{
    cg_scene scene = object_scene(c, cg_param(c, "type"));
    scene.sizes = CG_SIZES_RANDOM;
    scene.via = CG_VIA_TEST;
    cg_object *image = cg_stage(c, &scene)->dst_object;
    const size_t *size = image->shape.size;
    cg_object *host = cg_host_memory(c, size[0] * size[1] * size[2] * image->pixel);
    cg_copy write = cg_whole(host, image), read = cg_whole(image, host);
    /* Only the read looks at the image, so wrong data may be the work of either command. */
    cg_command *both = cg_zeroed(c, sizeof *both);
    *both = *cg_command_for(&read);
    both->name = "clEnqueueWriteImage then clEnqueueReadImage";
    read.command = both;
    cg_run(c, &write);
    cg_check(c);
    cg_refill(c, host);
    cg_run(c, &read);
    cg_check(c);
}

static const char *const rules[] = {
    CG_COMMON_RULES, CG_REGION_RULES, "null_pointer",     "host_access", "wrapped_product",
    "short_pitch",   "uneven_slice",  "flat_slice_pitch", "mip_level",   NULL};
const cg_param_def illegal_params[] = {
    CG_RULE_PARAM(rules), OP_PARAM,     TYPE_PARAM(CG_BUFFER, types_and_rect),
    CG_FORMAT_PARAM,      MEMORY_PARAM, CG_END};

void refuse_transfer(cg_case *c)
{
    cg_scene scene = host_scene(c, cg_param(c, "type"), is_read(c));
    cg_break_rule(c, &scene, rules[cg_param(c, "rule")]);
}
