/* A run's unexpected failures, grouped by device, plugin, status and cause, for triage. */
#ifndef EXEC_FAILURES_H
#define EXEC_FAILURES_H

#include "exec/schedule.h"
#include "report/record.h"

/* Triage could not give each of more groups a useful share of its time. */
#define MAX_FAILURE_GROUPS 256

typedef struct failure_group {
    char *device, *cause;
    status status;
    char *id; /* the first of its cases */
    uint64_t key;
    const assignment *given; /* of that case; NULL until a resumed run has come across it */
    bool is_triaged;
} failure_group;

typedef struct failure_list {
    failure_group *items;
    size_t count;
} failure_list;

/* `key` tells the case from all others in the run. */
void failures_add(failure_list *failures, const case_record *item, uint64_t key,
                  const assignment *given);
void failures_assign(failure_list *failures, uint64_t key, const assignment *given);
void failures_mark_triaged(failure_list *failures, const triage_record *done);
void failures_clear(failure_list *failures);

bool group_has_symptom(const failure_group *group, status found, const char *cause);

#endif
