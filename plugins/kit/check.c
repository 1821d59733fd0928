/* When objects are compared with the model, and which. */
#include "access.h"
#include "diagnose.h"

#include <string.h>

enum {
    LARGEST_TWIN = 64 << 20,
    MOST_OWN_STAGING = 16 << 20
};

patch *cg_add_patch(cg_case *c, cg_object *object, span box)
{
    contents *held = &object->model->store->held;
    patch *added = cg_zeroed(c, sizeof *added);
    *added = (patch){.below = held->top, .box = box, .made_by = cg_kit(c)->current};
    held->top = added;
    return added;
}

patch *cg_add_pattern(cg_case *c, cg_object *object, const size_t origin[3], const size_t region[3])
{
    patch *added =
        cg_add_patch(c, object, cg_span_in(object, origin, region, cg_place_in(object, origin)));
    added->source = (contents){.key = cg_random(c), .special = object->shape.special};
    return added;
}

void cg_refill(cg_case *c, cg_object *object)
{
    if (c->stopped)
        return;
    cg_barrier(c);
    if (object->shape.type == CG_HOST)
        CG_CALL(c, clFinish(c->queue));
    store *block = object->model->store;
    if (block->bytes == cg_tight_bytes(object))
        block->held = (contents){.key = cg_random(c), .special = object->shape.special};
    else
        cg_add_pattern(c, object, (size_t[3]){0}, object->shape.size);
    block->checked = block->held.top;
    object->model->checked_at = 0;
    cg_write_object(c, object);
}

void cg_expected(const cg_object *object, const size_t origin[3], size_t bytes, void *out)
{
    cg_contents_write(object->model->store->held, cg_place_in(object, origin).offset, out, bytes);
}

sighting cg_sighting(cg_case *c, const cg_object *object, span box, const unsigned char *found,
                     const char *read_by)
{
    const kit_case *kit = cg_kit(c);
    const store *block = object->model->store;
    sighting seen = {.object = object,
                     .box = box,
                     .found = found,
                     .expected = block->held,
                     .checked = block->checked,
                     .latest = kit->current,
                     .read_by = read_by};
    if (object->model->made_at == kit->commands)
        seen.latest.command = NULL;
    return seen;
}

void cg_judge(cg_case *c, const sighting *seen)
{
    if (c->stopped)
        return;
    c->host->checked(c, 0, seen->box.width * seen->box.rows * seen->box.slices);
    if (!cg_contents_match_box(seen->expected, &seen->box, seen->found))
        cg_diagnose(c, seen);
}

void cg_judge_later(cg_case *c, const sighting *seen)
{
    kit_case *kit = cg_kit(c);
    sighting *kept = memcpy(cg_zeroed(c, sizeof *seen), seen, sizeof *seen);
    *kit->sightings_end = kept;
    kit->sightings_end = &kept->next;
}

/* Waits for the queue, and judges the sightings from `first` on. */
static void settle(cg_case *c, sighting **first)
{
    CG_CALL(c, clFinish(c->queue));
    const sighting *seen = *first;
    *first = NULL;
    cg_kit(c)->sightings_end = first;
    for (; seen; seen = seen->next)
        cg_judge(c, seen);
}

void cg_judge_all(cg_case *c)
{
    settle(c, &cg_kit(c)->sightings);
}

static void judge_host_box(cg_case *c, const cg_object *object, place at, uint64_t width,
                           uint64_t rows, uint64_t slices)
{
    if (!width || !rows)
        return;
    sighting seen =
        cg_sighting(c, object, cg_span(at, at, width, rows, slices), object->model->block, NULL);
    cg_judge(c, &seen);
}

void cg_check_host_now(cg_case *c, cg_object *object)
{
    if (c->stopped || !object->model->block)
        return;
    const size_t *size = object->shape.size;
    uint64_t start = object->offset, end = start + cg_padded_bytes(object);
    uint64_t row = size[0] * object->pixel, slice = size[1] * object->row_pitch;
    if (!object->mem) {
        judge_host_box(c, object, (place){0}, object->model->store->bytes, 1, 1);
        return;
    }
    /* The driver may keep the contents elsewhere, so only the bytes around them can be checked. */
    judge_host_box(c, object, (place){0}, start, 1, 1);
    judge_host_box(c, object, (place){.offset = end}, object->model->store->bytes - end, 1, 1);
    judge_host_box(c, object, (place){start + row, object->row_pitch, object->slice_pitch},
                   object->row_pitch - row, size[1], size[2]);
    judge_host_box(c, object, (place){start + slice, object->slice_pitch, 0},
                   object->slice_pitch - slice, size[2], 1);
}

/* From now on each read-back waits, and all use one block of memory. */
static void share_staging(cg_case *c)
{
    kit_case *kit = cg_kit(c);
    if (!kit->shares_staging)
        cg_judge_all(c); /* later results must not overtake those that wait */
    kit->shares_staging = true;
}

static bool is_due(const kit_case *kit, const cg_object *object, const store *only)
{
    return object->model->checked_at != kit->commands && (!only || object->model->store == only);
}

/* Reads back the objects of one store, or of all, that a command may have changed. */
static void read_objects(cg_case *c, const store *only)
{
    kit_case *kit = cg_kit(c);
    bool must_wait = !only;
    kit->is_reading_back = true;
    if (kit->own_staging_bytes > MOST_OWN_STAGING)
        share_staging(c);
    cg_barrier(c);
    for (cg_object *object = kit->objects; object && !c->stopped; object = object->model->next) {
        if (!is_due(kit, object, only))
            continue;
        if (object->mem || object->model->transfer)
            cg_read_object(c, object);
        else
            must_wait = true;
    }
    if (must_wait)
        cg_judge_all(c);
    for (cg_object *object = kit->objects; object; object = object->model->next) {
        if (!is_due(kit, object, only))
            continue;
        if (must_wait)
            cg_check_host_now(c, object);
        if (must_wait || !object->model->block)
            object->model->checked_at = kit->commands;
    }
    kit->is_reading_back = false;
}

void cg_read_back(cg_case *c, store *block)
{
    read_objects(c, block);
    block->checked = block->held.top;
}

void cg_check_object(cg_case *c, const cg_object *object)
{
    if (c->stopped)
        return;
    share_staging(c);
    cg_read_back(c, object->model->store);
}

void cg_check(cg_case *c)
{
    kit_case *kit = cg_kit(c);
    if (c->stopped)
        return;
    read_objects(c, NULL);
    for (cg_object *object = kit->objects; object; object = object->model->next)
        object->model->store->checked = object->model->store->held.top;
    cg_check_events(c);
    c->host->checked(c, kit->commands - kit->commands_checked, 0);
    kit->commands_checked = kit->commands;
}

void cg_check_twin(cg_case *c, const cg_object *object)
{
    uint64_t bytes = cg_padded_bytes(object);
    if (!(object->mem || object->model->transfer) || object->level || bytes > LARGEST_TWIN ||
        cg_kit(c)->reserved + bytes > c->memory_budget / 8)
        return;
    sighting **first = cg_kit(c)->sightings_end;
    cg_object *twin = cg_create(c, &object->shape);
    if (!c->stopped)
        cg_read_object(c, twin);
    settle(c, first);
}
