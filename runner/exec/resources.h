/* How many workers a device gets, and how much memory. */
#ifndef EXEC_RESOURCES_H
#define EXEC_RESOURCES_H

#include "config/settings.h"
#include "model/device_info.h"

#include <sys/types.h>

unsigned default_workers(const device_info *device);
/* If there is a worker for each core of a CPU device, keeps all threads of worker `index` on one
 * core, where none preempts another, and returns true. A driver wakes a thread for each command,
 * and waking it across cores, or at once, costs several times more than a small copy. */
bool confine_worker(pid_t worker, const device_info *device, unsigned index, unsigned workers);

/* For all workers together. */
uint64_t host_memory_budget(const memory_budget *wanted);
uint64_t device_memory_budget(const memory_budget *wanted, const device_info *device);

/* The least room that the control groups in `membership`, the text of /proc/self/cgroup, and their
 * ancestors under `mount` have left; UINT64_MAX if none has a limit. */
uint64_t cgroup_free_memory(const char *mount, const char *membership);

#endif
