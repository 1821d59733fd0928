/* The workers of one device: starts them, feeds them batches, and replaces those that die. */
#ifndef EXEC_POOL_H
#define EXEC_POOL_H

#include "exec/interference.h"
#include "exec/target.h"
#include "exec/task.h"

typedef struct pool pool;

typedef struct pool_client {
    void *data;
    /* The pool takes the task. NULL when there are no more. */
    task *(*next)(void *data);
    /* Gets each task's result, once, and may take over its strings. False ends pool_run. */
    bool (*finished)(void *data, const task *done, result *outcome);
    /* Called at least at each tick, with a running case or NULL. False ends pool_run. */
    bool (*tick)(void *data, const char *activity);
    bool expects_losses; /* crashes and time-outs in a row are no sign of a dead device */
} pool_client;

/* Takes the target's open worker, if it still has one. */
pool *pool_new(target *device);
/* Returns when all tasks are done, the client says so, or a signal asks the run to stop.
 * Fails if the device is dead or a worker cannot be killed. */
bool pool_run(pool *workers, const pool_client *client, char **error);
/* Ends its workers, and drops the tasks that a stop has left. `meter` may be NULL. */
void pool_retire(pool *workers, interference *meter);
/* Whether it has sent out any task. */
bool pool_is_used(const pool *workers);
/* Whether it has no worker, so that its next task will get a fresh one. */
bool pool_is_empty(const pool *workers);
/* `in_haste` is as for process_free. */
void pool_free(pool *workers, bool in_haste);

#endif
