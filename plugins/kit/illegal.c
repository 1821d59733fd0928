#include "illegal.h"

#include "access.h"

#include <clgauge/device.h>
#include <string.h>

static void make_legal(trial *t)
{
    t->call = cg_spell(t->c->queue, &t->copy, &t->numbers);
    t->call.wait_count = 1;
    t->call.waits = &cg_kit(t->c)->gate;
}

static const char *triple(cg_case *c, const size_t *numbers)
{
    return numbers ? cg_text(c, "(%zu, %zu, %zu)", numbers[0], numbers[1], numbers[2]) : "NULL";
}

static const char *end_text(const trial *t, const cg_end *end, const cg_call_end *spelled)
{
    cg_case *c = t->c;
    if (!end->object)
        return cg_text(c, "a pattern of %zu bytes", t->call.pattern_size);
    const cg_shape *shape = &end->object->shape;
    const char *title = cg_title(end->object);
    if (cg_is_image(shape->type))
        return cg_text(c, "%s of a %s of %s", triple(c, spelled->origin), title,
                       triple(c, shape->size));
    if (!t->copy.rect)
        return cg_text(c, "offset %zu in %zu bytes of %s", spelled->offset, shape->size[0], title);
    return cg_text(c, "%s at pitches %zu and %zu in %zu bytes of %s", triple(c, spelled->origin),
                   spelled->row_pitch, spelled->slice_pitch, shape->size[0], title);
}

static const char *call_text(const trial *t)
{
    cg_case *c = t->c;
    const cg_copy *copy = &t->copy;
    return cg_text(c, "%s from %s to %s",
                   cg_has_region(copy) ? triple(c, t->call.region)
                                       : cg_text(c, "%zu bytes", t->call.size),
                   end_text(t, &copy->src, &t->call.src), end_text(t, &copy->dst, &t->call.dst));
}

void cg_try(trial *t, cg_codes right)
{
    cg_case *c = t->c;
    const cg_command *command = cg_command_for(&t->copy);
    t->count++;
    if (c->stopped)
        return;
    /* A command that takes an address has the offset in it. */
    if (t->call.dst.pointer && !t->copy.rect)
        t->call.dst.pointer = t->copy.dst.object->host + t->call.dst.offset;
    cl_int code = command->enqueue(&t->call);
    const char *rule = cg_text(c, "%s: the error codes of %s", command->rule, command->name);
    if (code != CL_SUCCESS && !cg_codes_have(right, code)) {
        /* If the legal call is refused too, that is the finding. */
        if (!t->moves_nothing && cg_attempt(c, &t->copy) == code)
            right = CG_CODES(code);
        cg_check(c);
    }
    cg_kit(c)->arguments = call_text(t);
    cg_refused_with(c, code, command->name, t->what, rule, right);
    cg_kit(c)->arguments = NULL;
    make_legal(t);
}

static const broken_rule *find_rule(const char *name)
{
    const broken_rule *const tables[] = {cg_rules_on_bounds, cg_rules_on_objects};
    for (size_t i = 0; i < CG_COUNT(tables); i++)
        for (const broken_rule *rule = tables[i]; rule->name; rule++)
            if (strcmp(rule->name, name) == 0)
                return rule;
    return NULL;
}

/* Away from zero on every axis, so that there are sums to go wrong. */
static void place_side(const cg_scene *scene, cg_side *side)
{
    bool is_image = cg_side_is_image(side);
    unsigned axes = is_image ? cg_axes((cg_type)side->type) : scene->rect ? 3 : 1;
    for (unsigned axis = 0; axis < axes; axis++)
        side->origin[axis] = is_image || scene->rect ? 1 : 16 * cg_scene_pixel(scene);
    if (scene->rect) {
        side->row_pitch = 64;
        side->slice_pitch = 1024;
    }
}

static void try_ends(trial *t, const broken_rule *rule)
{
    const trial_end ends[] = {{&t->copy.src, &t->call.src, t->numbers.src_origin, false},
                              {&t->copy.dst, &t->call.dst, t->numbers.dst_origin, false}};
    for (size_t i = 0; i < CG_COUNT(ends); i++) {
        trial_end at = ends[i];
        const cg_object *object = at.end->object;
        if (!object || !object->mem)
            continue;
        at.has_origin = t->copy.rect || cg_is_image(object->shape.type);
        rule->try_end(t, &at);
    }
}

void cg_break_rule(cg_case *c, const cg_scene *given, const char *name)
{
    static const cl_uint zeros[4];
    static const cg_fill fill = {zeros, sizeof *zeros, .colour = zeros};
    const broken_rule *rule = find_rule(name);
    if (!rule) {
        cg_error(c, "an unknown rule", "the kit has no rule '%s'", name);
        return;
    }
    cg_scene scene = *given;
    scene.sizes = CG_SIZES_FIT;
    scene.format = cg_or(scene.format, CG_RGBA8);
    scene.blocking = false;
    scene.general = NULL;
    scene.unit = scene.src.type == CG_UNSET ? sizeof *zeros : 1;
    place_side(&scene, &scene.src);
    place_side(&scene, &scene.dst);
    trial t = {c, .unit = scene.unit, .what = rule->what, .moves_nothing = scene.moves_nothing};
    if (!rule->prepare || rule->prepare(&scene)) {
        t.copy = cg_next_copy(c, cg_stage(c, &scene), false);
        t.copy.fill = t.copy.src.object ? NULL : &fill;
        cg_gate(c);
        if (c->stopped)
            return;
        make_legal(&t);
        if (rule->try_call)
            rule->try_call(&t);
        else
            try_ends(&t, rule);
        /* A call that is refused leaves every byte as it was. */
        cg_kit(c)->current.command = cg_command_for(&t.copy);
        cg_kit(c)->commands_checked = ++cg_kit(c)->commands;
        cg_check(c);
    }
    if (!t.count)
        cg_skip(c, CG_NO_SUCH_CASE, "this command has no rule against %s", rule->what);
}
