#include "exec/interference.h"

#include "base/alloc.h"
#include "base/clock.h"

#include <glob.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static double cpu_seconds(int whose)
{
    struct rusage used;
    getrusage(whose, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) * 1e-6;
}

/* Seconds for which the usable cores were neither idle nor ours. Only differences mean anything. */
static double others_seconds(void)
{
    cpu_set_t usable;
    FILE *file = sched_getaffinity(0, sizeof usable, &usable) ? NULL : fopen("/proc/stat", "re");
    if (!file)
        return 0;
    double busy = 0, now = clock_seconds(), tick = 1 / (double)sysconf(_SC_CLK_TCK);
    for (char line[256]; fgets(line, sizeof line, file);) {
        size_t core;
        double idle, awaiting_disk;
        if (line[3] != ' ' && /* not the sum of all */
            sscanf(line, "cpu%zu %*f %*f %*f %lf %lf", &core, &idle, &awaiting_disk) == 3 &&
            CPU_ISSET(core, &usable))
            busy += now - (idle + awaiting_disk) * tick;
    }
    fclose(file);
    return busy - cpu_seconds(RUSAGE_SELF) - cpu_seconds(RUSAGE_CHILDREN);
}

interference interference_start(void)
{
    return (interference){.started = clock_seconds(), .others_before = others_seconds()};
}

void interference_add_worker(interference *meter, pid_t worker)
{
    char *pattern = xasprintf("/proc/%d/task/*/schedstat", (int)worker);
    glob_t threads = {0};
    glob(pattern, GLOB_NOSORT, NULL, &threads);
    for (size_t i = 0; i < threads.gl_pathc; i++) {
        FILE *file = fopen(threads.gl_pathv[i], "re");
        double nanoseconds;
        if (file && fscanf(file, "%*f %lf", &nanoseconds) == 1)
            meter->waited += nanoseconds * 1e-9;
        if (file)
            fclose(file);
    }
    globfree(&threads);
    free(pattern);
}

/* A worker's threads also wait for each other, and other processes also run on cores that the
 * workers do not need. What they took from the workers is at most the lesser of the two. */
double interference_share(const interference *meter)
{
    double lost = fmin(meter->waited, others_seconds() - meter->others_before);
    return fmin(fmax(lost / (clock_seconds() - meter->started), 0), 1);
}
