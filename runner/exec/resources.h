/* How many workers a device gets, and how much memory. */
#ifndef EXEC_RESOURCES_H
#define EXEC_RESOURCES_H

#include "exec/target.h"

/* If there is a worker for each core of a CPU device, keeps all threads of worker `index` on one
 * core, where none preempts another, and returns true. A driver wakes a thread for each command,
 * and waking it across cores, or at once, costs several times more than a small copy. */
bool confine_worker(pid_t worker, const device_info *device, unsigned index, unsigned workers);

/* Whether it is the user's choice, and not simply as much as the machine can spare. */
bool budget_is_chosen(const memory_budget *wanted);

typedef struct allowance {
    uint64_t host_bytes, device_bytes; /* for all workers together */
    uint64_t worker_bytes;             /* of the host's, the most that one process can have */
    unsigned workers;                  /* unless the user gives their number */
} allowance;

allowance allowance_of_run(const memory_budget *wanted);
/* Measures the target's open worker. */
allowance allowance_on_device(allowance run, const target *device);

#endif
