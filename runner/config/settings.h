/* The value of every option, once the command line, a job and [global] have been laid over each
 * other. config/option_table.c gives each its name, range and default. */
#ifndef CONFIG_SETTINGS_H
#define CONFIG_SETTINGS_H

#include "config/entry.h"
#include "model/verify_mode.h"

#include <stdbool.h>
#include <stdint.h>

/* The globs of each place that has some, the command line first. A case must pass them all. */
typedef struct filter_list {
    entry_list *items;
    size_t count;
} filter_list;

typedef struct job_settings {
    uint64_t seed;
    double timeout;   /* seconds for one case */
    unsigned workers; /* for each device; 0 leaves it to the runner */
    verify_mode verify;
    double precision, time_cap; /* as in case_settings */
    uint64_t timing_rounds;
    filter_list filters;
    string_list expect_files; /* paths */
} job_settings;

typedef struct shard {
    uint32_t index, count; /* from 1; the whole run is 1/1 */
} shard;

/* For all workers together. Exactly one field is not 0. */
typedef struct memory_budget {
    uint64_t bytes;
    double share_of_free;
} memory_budget;

typedef struct run_settings {
    uint64_t seed;            /* for the run record; a job may have another */
    string_list plugin_paths; /* in the order to search them, before paths_plugin_folder() */
    char *output;             /* NULL if none was named; never NULL with `resume` */
    bool resume, fail_fast;
    shard shard;
    memory_budget memory;
    double shrink; /* seconds for all reruns and shrinking; 0 means none */
} run_settings;

#endif
