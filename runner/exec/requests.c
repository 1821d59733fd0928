#include "exec/requests.h"

#include "base/text.h"
#include "exec/resources.h"

#include <clgauge/calls.h>
#include <stdlib.h>
#include <string.h>

static bool has_typed_entry(const entry_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (!list->items[i].file)
            return true;
    return false;
}

/* Those of the command line, or NULL. */
static const entry_list *typed_filters(const suite *loaded)
{
    const filter_list *filters = &loaded->jobs->settings.filters;
    return filters->count && has_typed_entry(filters->items) ? filters->items : NULL;
}

requests requests_of(const schedule *work)
{
    requests asked = {.work = work,
                      .has_case = xcalloc(work->count, sizeof(bool)),
                      .has_real_case = xcalloc(work->count, sizeof(bool))};
    const entry_list *globs = typed_filters(work->loaded);
    for (size_t i = 0; globs && i < globs->count; i++)
        if (*globs->items[i].value != '!')
            APPEND(asked.filters, asked.filter_count)->pattern =
                id_pattern_of(globs->items[i].value);
    return asked;
}

void requests_count(requests *asked, const assignment *given, const case_record *item)
{
    size_t place = (size_t)(given - asked->work->items);
    asked->has_case[place] = true;
    asked->has_real_case[place] |= !case_is_skip_for(item, CG_NO_SUCH_CASE);
    for (size_t i = 0; i < asked->filter_count && case_is_checked(item); i++) {
        filter_request *filter = &asked->filters[i];
        filter->is_answered = filter->is_answered || id_pattern_takes(&filter->pattern, item->id);
    }
}

/* Takes `name`. One answer is enough, on any device. */
static void add(json_t *all, char *name, bool is_answered)
{
    char *clean = text_clean(name, strlen(name));
    if (!json_is_true(json_object_get(all, clean)))
        json_object_set_new(all, clean, json_boolean(is_answered));
    free(clean);
    free(name);
}

/* With its file, since two files may give jobs one name. */
static char *name_job(const job *work)
{
    const entry *key = work->plugins.count ? work->plugins.items : work->cases.items;
    return xasprintf("[job %s] of %s", work->name, basename(key->file));
}

/* What is left of a job after a choice of the user's says nothing of how it was written. */
static bool is_as_written(const suite *loaded, const job *work)
{
    return !typed_filters(loaded) && !work->only.count && !has_typed_entry(&work->overrides);
}

json_t *requests_to_json(const requests *asked)
{
    const schedule *work = asked->work;
    json_t *all = must(json_object()), *is_answered;
    for (size_t i = 0; i < asked->filter_count; i++)
        add(all, xasprintf("--filter '%s'", asked->filters[i].pattern.glob),
            asked->filters[i].is_answered);
    for (size_t i = 0; i < work->count; i++) {
        const assignment *given = &work->items[i];
        if (asked->has_case[i] && is_as_written(work->loaded, given->work))
            add(all, name_job(given->work), asked->has_real_case[i]);
        if (asked->has_case[i] || case_stream_lacks_formats(given->cases))
            add(all, xasprintf("the device %s", given->device->label), asked->has_case[i]);
    }
    /* Only a shard has anything to tell other shards. */
    const char *name;
    void *next;
    json_object_foreach_safe(all, next, name, is_answered)
    {
        if (json_is_true(is_answered) && work->loaded->settings.shard.count == 1)
            json_object_del(all, name);
    }
    return all;
}

void requests_clear(requests *asked)
{
    free(asked->filters);
    free(asked->has_case);
    free(asked->has_real_case);
    *asked = (requests){0};
}

bool skip_is_of_required_case(const schedule *work, const assignment *given, const result *outcome)
{
    /* With --set, a named case stands for a sweep. */
    bool is_named =
        has_typed_entry(&given->work->only) && !has_typed_entry(&given->work->overrides);
    return outcome->status == STATUS_SKIP &&
           (is_named ||
            (needs_more_memory(outcome) && budget_is_chosen(&work->loaded->settings.memory)));
}
