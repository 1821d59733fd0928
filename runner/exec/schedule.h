/* Which job runs on which device, and on what terms. */
#ifndef EXEC_SCHEDULE_H
#define EXEC_SCHEDULE_H

#include "exec/target.h"
#include "exec/task.h"
#include "plan/plan.h"

/* One job on one device. It is the owner of its terms. */
typedef struct assignment {
    const job *work;
    target *device;
    cl_command_queue_properties queue;
    case_stream *cases;
    unsigned usual_workers; /* as many as the cores and the memory have room for */
    terms shared;           /* beside other workers, with a share of the memory */
    terms alone;            /* with the machine to itself */
    terms in_rounds;        /* the same, for a benchmark whose figure is wanted */
} assignment;

typedef struct schedule {
    const suite *loaded;
    const plan *checked;
    target_list *targets;
    device_plan **plans; /* one for each target */
    assignment *items;   /* by device, then by job */
    size_t count;
    uint64_t planned; /* cases in all */
} schedule;

/* The arguments must outlive it. */
schedule schedule_make(const suite *loaded, const plan *checked, target_list *targets);
void schedule_clear(schedule *all);

/* A shell command that runs this case again. `timeout` is left out if it is 0. */
char *replay_command(const schedule *all, const assignment *given, const test_info *test,
                     const char *id, double timeout);

#endif
