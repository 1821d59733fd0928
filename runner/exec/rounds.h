/* Takes each benchmark in several rounds, so that its figure rests on no one spell of the machine
 * and no one process. A round is one pass over all of them, in a fresh worker. */
#ifndef EXEC_ROUNDS_H
#define EXEC_ROUNDS_H

#include "exec/pool.h"

/* As pool_run, for tasks that are benchmarks. The client gets one result for each: the first that
 * has no figure, or else all rounds merged. Those that a stop cuts short get none. */
bool rounds_run(pool *workers, const pool_client *client, char **error);

#endif
