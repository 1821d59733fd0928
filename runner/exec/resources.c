#include "exec/resources.h"

#include "base/alloc.h"

#include <dirent.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEVICE_MEMORY_SHARE 0.75 /* the rest is for the driver, and perhaps a desktop */

unsigned default_workers(const device_info *device)
{
    cpu_set_t usable;
    unsigned cores = sched_getaffinity(0, sizeof usable, &usable) == 0
                         ? (unsigned)CPU_COUNT(&usable)
                         : (unsigned)sysconf(_SC_NPROCESSORS_ONLN);
    return device_is_cpu(device) || cores < 2 ? cores : 2;
}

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

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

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

typedef struct cgroup_files {
    const char *controller; /* as in /proc/self/cgroup */
    const char *folder, *limit, *usage;
    const char *cache; /* the key in memory.stat of what the kernel gives up on demand */
} cgroup_files;

static uint64_t room_in(const char *folder, const cgroup_files *files)
{
    uint64_t limit = read_number(folder, files->limit, "", UINT64_MAX);
    if (limit == UINT64_MAX)
        return limit;
    uint64_t used = read_number(folder, files->usage, "", 0);
    used -= smaller(used, read_number(folder, "memory.stat", files->cache, 0));
    return limit - smaller(limit, used);
}

uint64_t cgroup_free_memory(const char *mount, const char *membership)
{
    static const cgroup_files versions[] = {
        {"0::", "", "memory.max", "memory.current", "inactive_file"},
        {":memory:", "/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
         "total_inactive_file"}};
    uint64_t room = UINT64_MAX;
    for (const cgroup_files *files = versions; files < versions + COUNT_OF(versions); files++) {
        const char *group = strstr(membership, files->controller);
        if (!group)
            continue;
        group += strlen(files->controller);
        char *folder =
            xasprintf("%s%s%.*s/", mount, files->folder, (int)strcspn(group, "\n"), group);
        char *below_mount = folder + strlen(mount) + strlen(files->folder);
        for (char *slash; (slash = strrchr(below_mount, '/'));) {
            *slash = '\0';
            room = smaller(room, room_in(folder, files));
        }
        free(folder);
    }
    return room;
}

uint64_t host_memory_budget(const memory_budget *wanted)
{
    if (wanted->bytes)
        return wanted->bytes;
    uint64_t unused = (uint64_t)sysconf(_SC_AVPHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t available = read_number("/proc", "meminfo", "MemAvailable:", unused >> 10) << 10;
    char *membership = read_text("/proc/self", "cgroup");
    available = smaller(available, cgroup_free_memory("/sys/fs/cgroup", membership));
    free(membership);
    return (uint64_t)((double)available * wanted->share_of_free);
}

uint64_t device_memory_budget(const memory_budget *wanted, const device_info *device)
{
    uint64_t usable = (uint64_t)((double)device->memory_bytes * DEVICE_MEMORY_SHARE);
    return wanted->bytes ? smaller(wanted->bytes, usable) : usable;
}
