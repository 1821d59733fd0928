/* The devices of a run. */
#ifndef EXEC_TARGET_H
#define EXEC_TARGET_H

#include "exec/driver.h"

typedef struct target {
    char *label; /* unique in the run */
    driver *source;
    device_info *device; /* the driver's; it has its formats once it is open */
    bool *chosen_by;     /* for each of the suite's device choices */
    process *opened;     /* a worker that has it open, for the first pool to take */
    char *failure;       /* why it could not be opened */
} target;

typedef struct target_list {
    target *items;
    size_t count;
    driver *drivers;
    size_t driver_count;
} target_list;

/* Finds and opens the devices. A choice that matches none is an error, and so is it if no device
 * opens. Call targets_clear either way. */
bool targets_find(target_list *targets, const suite *loaded, char **error);
void targets_clear(target_list *targets);

/* Of any job: how patient to be with what is not a case, such as a driver that is starting. */
double longest_timeout(const suite *loaded);

/* How the job runs on this device, or NULL if it does not. */
const job_device *target_use(const target *device, const job *work);
open_request target_open_request(const target *device, bool probe);
/* Whether a worker's answer to that is this device. If a driver has stopped loading, the devices of
 * the others move up into its place. */
bool target_is_device(const target *device, json_t *opened, char **error);

#endif
