#include "exec/resources.h"

#include "base/alloc.h"
#include "base/footprint.h"
#include "exec/machine.h"

#include <dirent.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/param.h>

#define USUAL_SHARE 0.75 /* the default of --memory */

bool confine_worker(pid_t worker, const device_info *device, unsigned index, unsigned workers)
{
    cpu_set_t usable, one;
    if (!device_is_cpu(device) || sched_getaffinity(0, sizeof usable, &usable) != 0 ||
        workers != (unsigned)CPU_COUNT(&usable))
        return false;
    size_t core = 0;
    while (!CPU_ISSET(core, &usable) || index--)
        core++;
    CPU_ZERO(&one);
    CPU_SET(core, &one);
    char *path = xasprintf("/proc/%d/task", worker);
    DIR *threads = opendir(path);
    for (const struct dirent *task; threads && (task = readdir(threads));) {
        pid_t thread = (pid_t)strtol(task->d_name, NULL, 10);
        if (thread <= 0)
            continue;
        sched_setaffinity(thread, sizeof one, &one);
        sched_setscheduler(thread, SCHED_BATCH, &(struct sched_param){0});
    }
    if (threads)
        closedir(threads);
    free(path);
    return true;
}

bool budget_is_chosen(const memory_budget *wanted)
{
    return wanted->share_of_free < USUAL_SHARE;
}

allowance allowance_of_run(const memory_budget *wanted)
{
    cgroup_limits group = own_cgroup_limits();
    uint64_t unused = machine_free_memory(), cores = machine_cores();
    uint64_t share = (uint64_t)((double)MIN(unused, group.memory) * wanted->share_of_free);
    return (allowance){.host_bytes = wanted->bytes ? MIN(wanted->bytes, group.memory) : share,
                       .device_bytes = wanted->bytes ? wanted->bytes : UINT64_MAX,
                       .worker_bytes = UINT64_MAX,
                       .workers = (unsigned)MAX(MIN(cores, group.cores), 1)};
}

allowance allowance_on_device(allowance run, const target *device)
{
    run.device_bytes = MIN(run.device_bytes, device_usable_memory(device->device));
    if (!device_is_cpu(device->device))
        run.workers = MIN(run.workers, 2);
    if (!device->opened)
        return run;
    footprint idle = footprint_of(device->opened->pid);
    if (idle.room != UINT64_MAX)
        run.worker_bytes = (uint64_t)((double)idle.room * USUAL_SHARE);
    /* Each worker has a driver of its own, and those must fit in what the usual budget leaves free.
     */
    double spare = (double)run.host_bytes / USUAL_SHARE - (double)run.host_bytes;
    run.workers = (unsigned)fmax(fmin(run.workers, spare / (double)(idle.resident + 1)), 1);
    return run;
}
