#include <clgauge/calls.h>
#include <clgauge/device.h>
#include <clgauge/pointers.h>

const char *const cg_pointer_copy_rules[] = {"null_pointer", "overlap", "other_context",
                                             "wait_list", NULL};
const char *const cg_pointer_fill_rules[] = {"null_pointer",  "pattern_size", "unaligned_fill",
                                             "other_context", "wait_list",    NULL};

static size_t pattern_size(cg_case *c)
{
    size_t size = cg_param_or(c, "pattern", 4);
    if (size & (size - 1))
        cg_skip(c, CG_NO_SUCH_CASE, "the size of a pattern is a power of two");
    if (size > sizeof(cl_int16) && !cg_device(c)->int64)
        cg_skip(c, CG_OVER_LIMITS, "the device has no type of %zu bytes", size);
    return size;
}

void cg_pointer_test(cg_case *c, const cg_pointer_api *api, cg_pointer_use use,
                     const cg_param_def *copy_params, const cg_param_def *fill_params)
{
    uint64_t src_kind = cg_param_or(c, "src_kind", CG_UNSET);
    bool is_fill = src_kind == CG_UNSET;
    const char *const *rules = is_fill ? cg_pointer_fill_rules : cg_pointer_copy_rules;

    cg_scene scene = cg_scene_of(c);
    scene.user = api->prepare(c);
    scene.command = is_fill ? &api->fill : &api->copy;
    scene.general = is_fill ? "fill" : "copy";
    scene.general_params = is_fill ? fill_params : copy_params;
    scene.cover = true;
    scene.measure_flags = CG_MEASURE_ANY_PART;
    scene.dst.type = CG_HOST;
    scene.dst_allocator = api->kinds[cg_param(c, "dst_kind")];
    if (is_fill) {
        scene.unit = pattern_size(c);
    } else {
        scene.src.type = CG_HOST;
        scene.src_allocator = api->kinds[src_kind];
    }

    if (use == CG_POINTER_CHECK)
        cg_play(c, &scene);
    else if (use == CG_POINTER_REFUSE)
        cg_break_rule(c, &scene, rules[cg_param(c, "rule")]);
    else
        cg_measure_scene(c, &scene);
}
