#include "report/groups.h"

#include "base/text.h"
#include "report/id_text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A plugin that puts sizes in its causes would otherwise make a group of each case. */
#define MOST_GROUPS 2000
#define MOST_DEVICES_NAMED 6

const char *group_kind_title(group_kind kind)
{
    static const char *const titles[GROUP_KIND_COUNT] = {
        "Failures", "Known bugs", "Known flakes", "Unexpected passes", "Warnings", "Skipped"};
    return titles[kind];
}

const char *group_replay(const group *cases)
{
    return *cases->minimal_replay ? cases->minimal_replay : cases->replay;
}

char *group_devices(const group *cases)
{
    char *list = xstrdup("");
    for (size_t i = 0; i < cases->share_count && i < MOST_DEVICES_NAMED; i++) {
        set_error(&list, "%s%s%s", list, i ? ", " : "", cases->shares[i].device->title);
        if (cases->share_count > 1)
            set_error(&list, "%s (%" PRIu64 ")", list, cases->shares[i].count);
    }
    if (cases->share_count > MOST_DEVICES_NAMED)
        set_error(&list, "%s and %zu more", list, cases->share_count - MOST_DEVICES_NAMED);
    return list;
}

const char *group_rerun_note(const group *cases)
{
    if (cases->was_cut_short)
        return "failed again; shrinking ran out of time (see --shrink)";
    if (!cases->was_rerun || cases->rerun_status == cases->status)
        return NULL;
    return cases->rerun_status <= STATUS_WARN
               ? "passed when rerun in a fresh worker: it is flaky, or needs an earlier case"
               : "ended another way when rerun in a fresh worker";
}

/* GROUP_KIND_COUNT for a plain pass. */
static group_kind kind_of(const case_record *item)
{
    status outcome = item->outcome.status;
    if (item->expected == EXPECTED_UNEXPECTED_PASS && !status_is_failure(outcome))
        return GROUP_UNEXPECTED_PASS;
    if (outcome == STATUS_PASS)
        return GROUP_KIND_COUNT;
    if (outcome == STATUS_SKIP)
        return GROUP_SKIP;
    if (outcome == STATUS_WARN)
        return GROUP_WARNING;
    if (case_is_unexpected(item))
        return GROUP_FAILURE;
    return item->expected == EXPECTED_FLAKE ? GROUP_FLAKE : GROUP_KNOWN_BUG;
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static const char *keep(digest *all, const char *text)
{
    return text ? digest_keep(all, text_clean(text, strlen(text))) : "";
}

/* What a triage record knows of its group. */
static char *triage_key(const tested_device *device, const char *id, status outcome,
                        const char *cause)
{
    return xasprintf("%s\1%.*s\1%d\1%s", device->name, (int)id_plugin_length(id), id, outcome,
                     or_empty(cause));
}

static void start_group(digest *all, const char *plugin, const char *cause, const char *reason,
                        const case_record *item)
{
    const result *outcome = &item->outcome;
    *APPEND(all->groups, all->group_count) = (group){.kind = kind_of(item),
                                                     .status = outcome->status,
                                                     .plugin = plugin,
                                                     .cause = keep(all, cause),
                                                     .reason = keep(all, reason),
                                                     .id = keep(all, item->id),
                                                     .message = keep(all, outcome->message),
                                                     .rule = keep(all, outcome->rule),
                                                     .picture = keep(all, outcome->picture),
                                                     .narrow_id = keep(all, outcome->narrow_id),
                                                     .output = keep(all, outcome->output),
                                                     .replay = keep(all, item->replay),
                                                     .minimal_id = "",
                                                     .minimal_message = "",
                                                     .minimal_replay = ""};
}

static char *group_key(const tested_device *device, const case_record *item, const char *cause,
                       const char *reason)
{
    char *key = triage_key(device, item->id, item->outcome.status, cause);
    set_error(&key, "%s\1%d\1%s", key, kind_of(item), or_empty(reason));
    return key;
}

static group *find_group(digest *all, const tested_device *device, const char *plugin,
                         const case_record *item)
{
    const char *cause = item->outcome.cause, *reason = item->reason;
    if (!cause && !status_is_failure(item->outcome.status))
        cause = item->outcome.message;
    char *key = group_key(device, item, cause, reason);
    if (all->group_count >= MOST_GROUPS && lookup_find(&all->group_places, key) == NOWHERE) {
        free(key);
        cause = "other causes, too many to list";
        reason = NULL;
        key = group_key(device, item, cause, reason);
    }
    size_t place = lookup_add(&all->group_places, key, all->group_count);
    free(key);
    if (place == all->group_count) {
        start_group(all, plugin, cause, reason, item);
        /* Two names for the group: a triage record's id tells which of several it means. */
        key = triage_key(device, item->id, item->outcome.status, cause);
        lookup_add(&all->triage_places, key, place);
        set_error(&key, "%s\1%s", key, item->id);
        lookup_add(&all->triage_places, key, place);
        free(key);
    }
    return &all->groups[place];
}

void groups_add_case(digest *all, const tested_device *device, const char *plugin,
                     const case_record *item)
{
    if (kind_of(item) == GROUP_KIND_COUNT)
        return;
    group *cases = find_group(all, device, plugin, item);
    size_t place = cases->share_count - 1;
    if (cases->share_count == 0 || cases->shares[place].device != device) {
        char *key = xasprintf("%td %zu", cases - all->groups, device->index);
        place = lookup_add(&all->share_places, key, cases->share_count);
        free(key);
        if (place == cases->share_count)
            APPEND(cases->shares, cases->share_count)->device = device;
    }
    cases->shares[place].count++;
    cases->count++;
}

void groups_add_triage(digest *all, const tested_device *device, const triage_record *triage)
{
    char *key = triage_key(device, triage->id, triage->status, triage->cause);
    size_t by_cause = lookup_find(&all->triage_places, key);
    set_error(&key, "%s\1%s", key, triage->id);
    size_t by_id = lookup_find(&all->triage_places, key);
    free(key);
    if (by_cause == NOWHERE)
        return;
    group *cases = &all->groups[by_id == NOWHERE ? by_cause : by_id];
    /* Shards each have their say. A minimal case is worth more than none. */
    if (cases->was_rerun && (*cases->minimal_id || !triage->minimal_id))
        return;
    cases->was_rerun = true;
    cases->was_cut_short = triage->was_cut_short;
    cases->rerun_status = triage->rerun_status;
    cases->minimal_id = keep(all, triage->minimal_id);
    cases->minimal_message = keep(all, triage->message);
    cases->minimal_replay = keep(all, triage->replay);
}

static int by_importance(const void *first, const void *second)
{
    const group *a = first, *b = second;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    int order = strcmp(a->plugin, b->plugin);
    return order ? order : strcmp(a->cause, b->cause);
}

void groups_finish(digest *all)
{
    if (all->group_count)
        qsort(all->groups, all->group_count, sizeof *all->groups, by_importance);
}
