/* The ids of one job on one device. Repeats are found by asking earlier grids whether they hold an
 * id, so no id is ever stored. */
#include "base/hash.h"
#include "plan/job_plan.h"

#include <stdlib.h>
#include <string.h>

typedef struct part {
    grid cases;
    const job_plan *job;
    const struct part **rivals; /* earlier parts that may hold some of its cases */
    size_t rival_count;
} part;

struct case_stream {
    part *parts;
    size_t part_count;
    const job_settings *settings;
    cl_command_queue_properties queue;
    char *variant;
    shard wanted;
    expectations *known;
    size_t current; /* the part that the cursor is in */
    bool has_begun; /* that part */
    grid_cursor cursor;
};

struct device_plan {
    const plan *checked;
    const device_info *device;
    case_stream **streams;
    size_t stream_count;
};

device_plan *device_plan_new(const plan *checked, const device_info *device)
{
    device_plan *on_device = xcalloc(1, sizeof *on_device);
    *on_device = (device_plan){.checked = checked, .device = device};
    return on_device;
}

static void find_rivals(const device_plan *on_device, const case_stream *cases, part *added)
{
    for (size_t i = 0; i < on_device->stream_count; i++) {
        const case_stream *other = on_device->streams[i];
        if (other->settings->seed != cases->settings->seed ||
            strcmp(other->variant, cases->variant) != 0)
            continue;
        for (size_t j = 0; j < other->part_count; j++)
            if (grid_may_overlap(&other->parts[j].cases, &added->cases))
                *APPEND(added->rivals, added->rival_count) = &other->parts[j];
    }
}

static char *name_variant(const case_stream *cases, const case_stream *first)
{
    string_list parts = {0};
    if (cases->queue != first->queue) {
        char *queue = string_list_take(&parts, xasprintf("queue=%s", queue_name(cases->queue)));
        char *comma = strchr(queue, ',');
        if (comma) /* it would start another key */
            *comma = '+';
    }
    if (cases->settings->verify != first->settings->verify)
        string_list_take(&parts, xasprintf("verify=%s", verify_name(cases->settings->verify)));
    char *variant = string_list_join(&parts, ",");
    string_list_clear(&parts);
    return variant;
}

case_stream *device_plan_add(device_plan *on_device, size_t job_index,
                             cl_command_queue_properties queue)
{
    const plan *checked = on_device->checked;
    const job_plan *planned = &checked->jobs[job_index];
    case_stream *cases = xcalloc(1, sizeof *cases);
    *APPEND(on_device->streams, on_device->stream_count) = cases;
    cases->settings = &planned->source->settings;
    cases->queue = queue;
    cases->variant = name_variant(cases, on_device->streams[0]);
    cases->wanted = checked->source->settings.shard;
    cases->parts = xcalloc(planned->grid_count, sizeof *cases->parts);
    for (; cases->part_count < planned->grid_count; cases->part_count++) {
        part *added = &cases->parts[cases->part_count];
        added->cases = grid_for_device(&planned->grids[cases->part_count], on_device->device);
        added->job = planned;
        find_rivals(on_device, cases, added);
    }
    cases->known = expectations_new();
    const string_list *paths = &planned->source->settings.expect_files;
    for (size_t i = 0; on_device->device && planned->grid_count && i < paths->count; i++)
        expectations_add(cases->known, plan_expect_file(checked, paths->items[i]),
                         on_device->device);
    return cases;
}

void device_plan_free(device_plan *on_device)
{
    if (!on_device)
        return;
    for (size_t i = 0; i < on_device->stream_count; i++) {
        case_stream *cases = on_device->streams[i];
        for (size_t j = 0; j < cases->part_count; j++) {
            grid_clear(&cases->parts[j].cases);
            free(cases->parts[j].rivals);
        }
        expectations_free(cases->known);
        free(cases->variant);
        free(cases->parts);
        free(cases);
    }
    free(on_device->streams);
    free(on_device);
}

static bool is_kept(const part *from, shard wanted, const case_id *id, const char *text)
{
    if (wanted.count > 1 && hash_text(text, 0) % wanted.count != wanted.index - 1)
        return false;
    for (size_t i = 0; i < from->rival_count; i++) {
        const part *rival = from->rivals[i];
        if (grid_has(&rival->cases, id) && id_filter_passes(&rival->job->filter, text))
            return false;
    }
    return id_filter_passes(&from->job->filter, text);
}

/* Moves to the part's next case that is kept. `has_begun` is false before the first. */
static bool part_next(const part *from, shard wanted, grid_cursor *at, bool *has_begun,
                      planned_case *next)
{
    while ((*has_begun = *has_begun ? grid_next(&from->cases, at) : grid_first(&from->cases, at))) {
        next->test = from->cases.test;
        next->length = case_id_format(&at->id, next->id);
        if (is_kept(from, wanted, &at->id, next->id))
            return true;
    }
    return false;
}

bool case_stream_next(case_stream *cases, planned_case *next)
{
    for (; cases->current < cases->part_count; cases->current++)
        if (part_next(&cases->parts[cases->current], cases->wanted, &cases->cursor,
                      &cases->has_begun, next))
            return true;
    return false;
}

void case_stream_rewind(case_stream *cases)
{
    cases->current = 0;
    cases->has_begun = false;
}

uint64_t case_stream_count(const case_stream *cases)
{
    uint64_t count = 0;
    grid_cursor at;
    planned_case next;
    for (size_t i = 0; i < cases->part_count; i++) {
        const part *each = &cases->parts[i];
        if (cases->wanted.count == 1 && !each->rival_count &&
            !each->job->source->settings.filters.count)
            count += grid_count(&each->cases);
        else
            for (bool has_begun = false; part_next(each, cases->wanted, &at, &has_begun, &next);)
                count++;
    }
    return count;
}

bool case_stream_has(const case_stream *cases, const case_id *id, const char *text)
{
    for (size_t i = 0; i < cases->part_count; i++)
        if (grid_has(&cases->parts[i].cases, id) &&
            is_kept(&cases->parts[i], cases->wanted, id, text))
            return true;
    return false;
}

bool case_stream_lacks_formats(const case_stream *cases)
{
    for (size_t i = 0; i < cases->part_count; i++)
        if (!grid_count(&cases->parts[i].cases))
            return true;
    return false;
}

const char *case_stream_variant(const case_stream *cases)
{
    return cases->variant;
}

const expectations *case_stream_expectations(const case_stream *cases)
{
    return cases->known;
}
