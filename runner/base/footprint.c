#include "base/footprint.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

/* As in proc_pid_statm(5). */
enum {
    SIZE,
    RESIDENT,
    SHARED,
    DATA = 5,
    FIELD_COUNT
};

static uint64_t room_under(unsigned resource, uint64_t used)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return UINT64_MAX;
    return limit.rlim_cur - MIN(limit.rlim_cur, used);
}

footprint footprint_of(pid_t process)
{
    char path[40], text[160] = "", *next = text;
    snprintf(path, sizeof path, "/proc/%d/statm", (int)process);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file >= 0 && read(file, text, sizeof text - 1) < 0)
        *text = '\0';
    if (file >= 0)
        close(file);
    uint64_t bytes[FIELD_COUNT];
    for (size_t i = 0; i < FIELD_COUNT; i++)
        bytes[i] = strtoull(next, &next, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t space = room_under(RLIMIT_AS, bytes[SIZE]),
             data = room_under(RLIMIT_DATA, bytes[DATA]);
    return (footprint){bytes[RESIDENT], bytes[RESIDENT] - bytes[SHARED], MIN(space, data)};
}
