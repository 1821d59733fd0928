/* How much of the workers' time other processes take, from the kernel's own accounts. */
#ifndef EXEC_INTERFERENCE_H
#define EXEC_INTERFERENCE_H

#include <sys/types.h>

typedef struct interference {
    double started, others_before, waited; /* seconds */
} interference;

interference interference_start(void);
/* Call it just before a worker is ended. */
void interference_add_worker(interference *meter, pid_t worker);
/* A share of the time since the start, from 0 to 1. The workers must be gone. */
double interference_share(const interference *meter);

#endif
