/* How much memory a process has, in bytes. */
#ifndef BASE_FOOTPRINT_H
#define BASE_FOOTPRINT_H

#include <stdint.h>
#include <sys/types.h>

typedef struct footprint {
    uint64_t resident, anonymous; /* the second is without mapped files, such as libraries */
    uint64_t room; /* what `ulimit -v` and `ulimit -d` leave; UINT64_MAX if neither is set */
} footprint;

/* Of this process, or a child with the same limits. */
footprint footprint_of(pid_t process);

#endif
