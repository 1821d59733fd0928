#include "exec/machine.h"

#include "base/alloc.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

/* "" if the file cannot be read. */
static char *read_text(const char *folder, const char *name)
{
    char *path = xasprintf("%s/%s", folder, name), *text = NULL;
    FILE *file = fopen(path, "re");
    bool is_read = file && getdelim(&text, &(size_t){0}, '\0', file) > 0;
    if (file)
        fclose(file);
    free(path);
    if (is_read)
        return text;
    free(text);
    return xstrdup("");
}

/* The number that follows `key` in the file. */
static uint64_t read_number(const char *folder, const char *name, const char *key, uint64_t absent)
{
    char *text = read_text(folder, name), *end = NULL;
    const char *found = strstr(text, key), *digits = found ? found + strlen(key) : "";
    uint64_t number = strtoull(digits, &end, 10);
    if (end == digits)
        number = absent;
    free(text);
    return number;
}

/* The files of both versions are looked for in every group, which has those of one. */
static void tighten(cgroup_limits *limits, const char *group)
{
    static const struct {
        const char *limit, *usage;
        const char *cache; /* the key in memory.stat of what the kernel gives up on demand */
    } memory[] = {{"memory.max", "memory.current", "inactive_file"},
                  {"memory.high", "memory.current", "inactive_file"},
                  {"memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"}};
    static const struct {
        const char *quota, *period, *before_period;
    } cpu[] = {{"cpu.max", "cpu.max", " "}, {"cpu.cfs_quota_us", "cpu.cfs_period_us", ""}};
    for (size_t i = 0; i < COUNT_OF(memory); i++) {
        uint64_t limit = read_number(group, memory[i].limit, "", UINT64_MAX);
        if (limit == UINT64_MAX)
            continue;
        uint64_t used = read_number(group, memory[i].usage, "", 0);
        uint64_t cache = read_number(group, "memory.stat", memory[i].cache, 0);
        used -= MIN(used, cache);
        limits->memory = MIN(limits->memory, limit - MIN(limit, used));
    }
    for (size_t i = 0; i < COUNT_OF(cpu); i++) {
        uint64_t quota =
            read_number(group, cpu[i].quota, "", UINT64_MAX); /* -1 reads as that too */
        uint64_t period = read_number(group, cpu[i].period, cpu[i].before_period, 0);
        if (quota != UINT64_MAX && period)
            limits->cores = MIN(limits->cores, (quota + period - 1) / period);
    }
}

/* In a container, the upper part of the path may not be mounted. */
static void tighten_up_to_root(cgroup_limits *limits, const char *mount, const char *hierarchy,
                               const char *path)
{
    char *group = xasprintf("%s/%s%s/", mount, hierarchy, strcmp(path, "/") ? path : "");
    char *below_root = group + strlen(mount) + 1 + strlen(hierarchy);
    for (char *slash; (slash = strrchr(below_root, '/'));) {
        *slash = '\0';
        tighten(limits, group);
    }
    free(group);
}

cgroup_limits cgroup_limits_in(const char *mount, const char *membership)
{
    cgroup_limits limits = {UINT64_MAX, UINT64_MAX};
    char *copy = xstrdup(membership), *rest = copy;
    /* Each line is ID:CONTROLLERS:PATH, with no controller in version 2. */
    for (char *path; (path = strsep(&rest, "\n"));) {
        strsep(&path, ":");
        char *controllers = strsep(&path, ":");
        if (!path)
            continue;
        /* Controllers that are mounted together have a folder of all their names, or of each. */
        if (strchr(controllers, ','))
            tighten_up_to_root(&limits, mount, controllers, path);
        for (const char *name; (name = strsep(&controllers, ","));)
            if (!*name || strcmp(name, "cpu") == 0 || strcmp(name, "memory") == 0)
                tighten_up_to_root(&limits, mount, name, path);
    }
    free(copy);
    return limits;
}

cgroup_limits own_cgroup_limits(void)
{
    char *membership = read_text("/proc/self", "cgroup");
    cgroup_limits limits = cgroup_limits_in("/sys/fs/cgroup", membership);
    free(membership);
    return limits;
}

uint64_t machine_free_memory(void)
{
    uint64_t unused = (uint64_t)sysconf(_SC_AVPHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    return read_number("/proc", "meminfo", "MemAvailable:", unused >> 10) << 10;
}

unsigned machine_cores(void)
{
    cpu_set_t usable;
    return sched_getaffinity(0, sizeof usable, &usable) == 0
               ? (unsigned)CPU_COUNT(&usable)
               : (unsigned)sysconf(_SC_NPROCESSORS_ONLN);
}
