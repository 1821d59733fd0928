/* The run record of a run, and whether an earlier one is of the same run. */
#ifndef EXEC_HEADING_H
#define EXEC_HEADING_H

#include "exec/schedule.h"
#include "report/record.h"

#include <limits.h>

/* With the storage that the record points into. */
typedef struct heading {
    run_record run;
    run_device *devices;
    char *suite_names;
    char time[32], host[HOST_NAME_MAX + 1], fingerprint[SUITE_FINGERPRINT_SIZE];
} heading;

/* The targets must still have their open workers. */
void heading_fill(heading *head, const schedule *work);
void heading_clear(heading *head);

/* The error goes on from "it is from". The host may differ: a requeued task can land on any node.
 */
bool is_same_run(const run_record *found, const run_record *wanted, char **error);

#endif
