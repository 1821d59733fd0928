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
    char *id;                /* the first of its cases */
    const assignment *given; /* of that case */
    bool is_triaged;
} failure_group;

typedef struct failure_list {
    failure_group *items;
    size_t count;
} failure_list;

void failures_add(failure_list *failures, const case_record *item, const assignment *given);
void failures_mark_triaged(failure_list *failures, const triage_record *done);
void failures_clear(failure_list *failures);

bool group_has_symptom(const failure_group *group, status found, const char *cause);

#endif
