#include "exec/failures.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

bool group_has_symptom(const failure_group *group, status found, const char *cause)
{
    return group->status == found && strcmp(group->cause, cause ? cause : "") == 0;
}

static failure_group *find_group(failure_list *failures, const char *device, const char *id,
                                 status found, const char *cause)
{
    size_t plugin_length = strcspn(id, "/") + 1;
    for (size_t i = 0; i < failures->count; i++) {
        failure_group *group = &failures->items[i];
        if (group_has_symptom(group, found, cause) && strncmp(group->id, id, plugin_length) == 0 &&
            strcmp(group->device, device) == 0)
            return group;
    }
    return NULL;
}

void failures_add(failure_list *failures, const case_record *item, const assignment *given)
{
    const result *outcome = &item->outcome;
    if (!case_is_unexpected(item) || outcome->status == STATUS_ERROR ||
        failures->count == MAX_FAILURE_GROUPS ||
        find_group(failures, item->device, item->id, outcome->status, outcome->cause))
        return;
    *APPEND(failures->items, failures->count) =
        (failure_group){.device = xstrdup(item->device),
                        .cause = xstrdup(outcome->cause ? outcome->cause : ""),
                        .status = outcome->status,
                        .id = xstrdup(item->id),
                        .given = given};
}

void failures_mark_triaged(failure_list *failures, const triage_record *done)
{
    failure_group *group = find_group(failures, done->device, done->id, done->status, done->cause);
    if (group)
        group->is_triaged = true;
}

void failures_clear(failure_list *failures)
{
    for (size_t i = 0; i < failures->count; i++) {
        free(failures->items[i].device);
        free(failures->items[i].cause);
        free(failures->items[i].id);
    }
    free(failures->items);
    *failures = (failure_list){0};
}
