/* The worker's side of the plugin ABI. Everything here runs driver or plugin code, so only a
 * worker process may call it. */
#ifndef HOST_HOST_H
#define HOST_HOST_H

#include "model/case_id.h"
#include "model/causes.h"
#include "model/device_info.h"
#include "model/result.h"
#include "model/verify_mode.h"

/* Loads a plugin for the life of the process. The error gives the cause, without the path. */
const plugin_info *host_load_plugin(const char *path, char **error);
/* Those loaded so far. */
const catalog *host_plugins(void);

typedef struct device_list {
    device_info *devices;
    size_t device_count;
    char **empty_platforms; /* names of the platforms that have no device */
    size_t empty_platform_count;
} device_list;

/* Asks the ICD loader. With no driver, both lists are empty. */
device_list host_list_devices(void);
void device_list_clear(device_list *list);

/* One device with its context, and all that is kept from case to case. */
typedef struct session session;

session *session_open(unsigned platform_index, unsigned device_index, char **error);
const device_info *session_device(const session *open);
void session_close(session *open);

/* The same for a batch of cases; plain data. */
typedef struct case_settings {
    uint64_t seed;
    cl_command_queue_properties queue_properties;
    uint64_t host_budget, device_budget; /* bytes, for this worker */
    verify_mode verify;
    double precision; /* sample until the interval's half-width is this share of the median */
    double time_cap;  /* or for this many seconds, in all rounds together */
    unsigned rounds;  /* that a benchmark gets */
    bool traced;      /* CG_CASE_TRACED */
} case_settings;

/* The cause of an error that a second try might avoid: memory within the budget was refused. */
#define CAUSE_OUT_OF_MEMORY "out of memory"
/* The cause of the warning that a figure has fallen back to wall time. */
#define CAUSE_DOUBTFUL_EVENTS "event times disagree with the wall clock"

/* Under `traced`, told each narrow id as the plugin names it, so that it outlives a crash. */
typedef void trace_fn(const char *narrow_id);

/* Runs the case with this canonical id, whose plugin is loaded, and fills in all of `outcome` but
 * `output`. False means that the process must now _exit, without session_close or any other
 * OpenCL call: an illegal command may be waiting in a queue, or the context may be dead. */
bool session_run(session *open, const char *id, const case_settings *settings, trace_fn *trace,
                 result *outcome);

#endif
