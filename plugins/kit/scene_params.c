/* The standard parameters: reading them into a scene, and naming one transfer by them. */
#include "scene_parts.h"

#include <inttypes.h>
#include <string.h>

const char *const cg_sizes_names[] = {"edges", "random", "max", "large", NULL};
const char *const cg_same_names[] = {"no", "object", "siblings", NULL};
const char *const cg_no_yes[] = {"no", "yes", NULL};
const char *const cg_access_names[] = {"any", "read_write", "read_only", "write_only", NULL};
const char *const cg_host_access_names[] = {"any", "read_only", "write_only", "none", NULL};
const char *const cg_regions_names[] = {"anywhere", "apart", NULL};
const char *const cg_call_names[] = {"event",          "no_event", "waits",
                                     "waits_no_event", "random",   NULL};
const char *const cg_data_names[] = {"random", "special", NULL};
const char *const cg_traits_names[] = {"plain", "random", NULL};

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments name members */
#define KEY(name, field) {name, offsetof(cg_scene, field)}
#define NAMED(field) KEY(#field, field)
#define SIDE_KEY(side, field) KEY(#side "_" #field, side.field)
#define SIDE_KEYS(side) \
    KEY(#side "_size", side.size[0]), KEY(#side "_width", side.size[0]), \
    KEY(#side "_height", side.size[1]), KEY(#side "_depth", side.size[2]), \
    KEY(#side, side.origin[0]), KEY(#side "_x", side.origin[0]), \
    KEY(#side "_y", side.origin[1]), KEY(#side "_z", side.origin[2]), \
    SIDE_KEY(side, levels), SIDE_KEY(side, memory), SIDE_KEY(side, access), \
    SIDE_KEY(side, host_access), SIDE_KEY(side, align), SIDE_KEY(side, row_pad), \
    SIDE_KEY(side, slice_pad), SIDE_KEY(side, pinned), SIDE_KEY(side, level), \
    SIDE_KEY(side, row_pitch), SIDE_KEY(side, slice_pitch), SIDE_KEY(side, part)
/* NOLINTEND(bugprone-macro-parentheses) */

static const struct key {
    const char *name;
    size_t offset;
} keys[] = {
    KEY("from", src.type), KEY("to", dst.type),
    SIDE_KEYS(src), SIDE_KEYS(dst),
    KEY("size", region[0]), KEY("width", region[0]), KEY("height", region[1]),
    KEY("depth", region[2]),
    NAMED(format), NAMED(same), NAMED(via), NAMED(data), NAMED(blocking), NAMED(sizes), NAMED(axis),
    NAMED(length), NAMED(limit), NAMED(traits), NAMED(mipmaps), NAMED(copies), NAMED(regions),
    NAMED(call), NAMED(pitch_multiple)};
/* clang-format on */

static uint64_t *field(cg_scene *scene, const struct key *key)
{
    return (uint64_t *)((char *)scene + key->offset);
}

cg_scene cg_scene_of(cg_case *c)
{
    cg_scene scene = {0};
    memset(&scene, 0xff, offsetof(cg_scene, rect));
    for (size_t i = 0; i < CG_COUNT(keys); i++)
        c->host->param(c, keys[i].name, field(&scene, &keys[i]));
    return scene;
}

typedef struct extra_param {
    const struct extra_param *next;
    const char *name;
    uint64_t value;
} extra_param;

typedef struct named_copy {
    const cg_scene *scene;
    cg_copy copy;
    const extra_param *extras;
} named_copy;

static void pin_side(cg_side *side, const cg_end *end)
{
    if (!end->object) {
        memset(side, 0xff, sizeof *side);
        return;
    }
    for (unsigned axis = 0; axis < 3; axis++) {
        side->origin[axis] = end->origin[axis];
        if (axis >= cg_axes(end->object->shape.type))
            side->size[axis] = CG_UNSET;
    }
    side->level = end->object->level;
    side->row_pitch = end->row_pitch;
    side->slice_pitch = end->slice_pitch;
}

static uint64_t value_of(cg_case *c, const named_copy *named, cg_scene *exact, const char *name)
{
    for (const extra_param *extra = named->extras; extra; extra = extra->next)
        if (strcmp(extra->name, name) == 0)
            return extra->value;
    for (size_t i = 0; i < CG_COUNT(keys); i++)
        if (strcmp(keys[i].name, name) == 0)
            return *field(exact, &keys[i]);
    return cg_param_or(c, name, CG_UNSET);
}

static const char *value_text(cg_case *c, const cg_param_def *param, uint64_t value)
{
    char name[CG_FORMAT_NAME_SIZE];
    if (param->kind == CG_PARAM_CHOICE)
        return param->choices[value];
    if (param->kind == CG_PARAM_FORMAT)
        return cg_text(c, "%s", cg_format_name((cg_format)value, name));
    return cg_text(c, "%" PRIu64, value);
}

static const char *name_copy(cg_case *c, const void *data)
{
    const named_copy *named = data;
    cg_scene exact = *named->scene;
    pin_side(&exact.src, &named->copy.src);
    pin_side(&exact.dst, &named->copy.dst);
    for (unsigned axis = 0; axis < 3; axis++)
        exact.region[axis] = axis < cg_region_axes(&exact) ? named->copy.region[axis] : CG_UNSET;
    if (exact.same == CG_ONE_OBJECT)
        memset(exact.dst.size, 0xff, offsetof(cg_side, origin) - offsetof(cg_side, size));
    exact.blocking = named->copy.blocking;
    exact.call = named->copy.style;
    const char *text = exact.general, *separator = "/";
    for (const cg_param_def *param = exact.general_params; param->size; param++) {
        uint64_t value = value_of(c, named, &exact, param->name);
        if (value == CG_UNSET || value == param->fallback)
            continue;
        text = cg_text(c, "%s%s%s=%s", text, separator, param->name, value_text(c, param, value));
        separator = ",";
    }
    return text;
}

void cg_name_copy(cg_case *c, const cg_scene *staged, const cg_copy *copy)
{
    if (!staged->general)
        return;
    named_copy *named = cg_zeroed(c, sizeof *named);
    *named = (named_copy){staged, *copy, NULL};
    cg_narrow(c, name_copy, named);
}

void cg_narrow_also(cg_case *c, const char *name, uint64_t value)
{
    const step *current = &cg_kit(c)->current;
    if (current->narrow != name_copy)
        return;
    named_copy *named = (named_copy *)current->narrow_data;
    extra_param *extra = cg_zeroed(c, sizeof *extra);
    *extra = (extra_param){named->extras, name, value};
    named->extras = extra;
    cg_narrow(c, name_copy, named);
}
