/* The drivers that a device section's `icd` and `env` bring into view, and their devices. */
#ifndef EXEC_DRIVER_H
#define EXEC_DRIVER_H

#include "config/suite.h"
#include "exec/process.h"

#define MAX_SPARES 4

typedef struct driver {
    const device_choice *choice;
    string_list environment; /* for process_start */
    double timeout;          /* of a case */
    device_list found;
    string_list missing;         /* a sentence for each installed driver that does not work */
    process *lister;             /* has paid for the driver's start; whoever wants it may take it */
    process *spares[MAX_SPARES]; /* the oldest first */
    unsigned spare_count;
} driver;

/* Has a worker list the devices. It is an error if there is none, or if a layer or a driver that
 * `icd` names does not load. Call driver_clear either way. */
bool driver_survey(driver *surveyed, const device_choice *choice, double timeout, char **error);
void driver_clear(driver *surveyed);

process *driver_start_worker(driver *surveyed, char **error);
/* From now on, up to so many workers load the driver before they are needed. They open no device,
 * since one may allow only a single process. */
void driver_keep_spares(driver *surveyed, unsigned count);
/* How long a driver may take to start and to open a device. */
double driver_start_seconds(const driver *surveyed);

/* Whether a SEL takes this one of the devices. NULL takes the first GPU, else the first device. */
bool device_is_selected(const device_list *found, size_t index, const char *selection);
/* Whether the SEL might have taken a device of a driver that is missing. */
bool driver_may_miss_a_device(const driver *surveyed, const char *selection);
/* On stderr. */
void driver_name_missing(const driver *surveyed);
/* A table, then a line for each platform that has no device; a new string. */
char *device_list_text(const device_list *found);

#endif
