/* What this machine, and the control groups that clgauge is in, have to spare. */
#ifndef EXEC_MACHINE_H
#define EXEC_MACHINE_H

#include <stdint.h>

/* Each is UINT64_MAX where no group has a limit. */
typedef struct cgroup_limits {
    uint64_t memory; /* bytes that are left */
    uint64_t cores;  /* the CPU quota, rounded up */
} cgroup_limits;

/* The tightest of the groups in `membership`, the text of /proc/self/cgroup, and of their ancestors
 * under `mount`. */
cgroup_limits cgroup_limits_in(const char *mount, const char *membership);
cgroup_limits own_cgroup_limits(void);

/* MemAvailable. */
uint64_t machine_free_memory(void);
/* Those that clgauge may run on. */
unsigned machine_cores(void);

#endif
