/* Making the transfers of a scene. */
#include "access.h"
#include "scene_parts.h"

static const cg_fill *random_fill(cg_case *c, size_t size)
{
    unsigned char *pattern = cg_zeroed(c, size);
    for (size_t i = 0; i < size; i++)
        pattern[i] = (unsigned char)cg_random(c);
    cg_fill *fill = cg_zeroed(c, sizeof *fill);
    *fill = (cg_fill){.bytes = pattern, .size = size};
    return fill;
}

static void give_pattern(cg_case *c, const cg_scene *staged, cg_copy *copy)
{
    if (copy->src.object)
        return;
    if (cg_object_is_image(copy->dst.object))
        cg_error(c, "a fill with no colour", "a scene that fills an image needs `perform`");
    do
        copy->fill = random_fill(c, staged->unit);
    while (!c->stopped && cg_changes_nothing(copy));
}

void cg_measure_scene(cg_case *c, const cg_scene *scene)
{
    const cg_scene *staged = cg_stage(c, scene);
    cg_copy copy = cg_next_copy(c, staged, false);
    give_pattern(c, staged, &copy);
    cg_measure(c, &copy, 1, 1, scene->measure_flags);
}

void cg_play(cg_case *c, const cg_scene *scene)
{
    cg_play_staged(c, cg_stage(c, scene));
}

void cg_play_staged(cg_case *c, const cg_scene *staged)
{
    for (uint64_t i = 0; i < cg_or(staged->copies, 1) && !c->stopped; i++) {
        cg_copy copy = cg_next_copy(c, staged, staged->cover && i == 0);
        if (staged->one_event && i > 0)
            copy.style |= CG_CALL_NO_EVENT;
        copy.profiled = staged->one_event && i == 0;
        while (!c->stopped && copy.src.object && cg_changes_nothing(&copy)) {
            cg_check(c);
            cg_refill(c, copy.dst.object);
        }
        if (c->stopped)
            break;
        if (staged->perform) {
            staged->perform(c, staged, &copy);
        } else {
            give_pattern(c, staged, &copy);
            cg_run(c, &copy);
        }
        /* Nothing could keep clear of a covering transfer, so it is read back at once. */
        if (staged->regions && staged->cover && i == 0 && staged->copies > 1 &&
            cg_copy_bytes(&copy) * 2 > cg_tight_bytes(copy.dst.object))
            cg_read_back(c, copy.dst.object->model->store);
    }
    cg_check(c);
}
