/* INI files and the command line, resolved into jobs and the devices that they run on.
 * No plugin is consulted here: plan/plan.h checks the jobs against the catalog. */
#ifndef CONFIG_SUITE_H
#define CONFIG_SUITE_H

#include "config/entry.h"
#include "config/settings.h"

#include <clgauge/plugin.h>
#include <jansson.h>

/* A [device] section or a bare SEL, which may match several devices. No two are alike. */
typedef struct device_choice {
    char *section;   /* its name, unique in the run; NULL for a bare SEL */
    char *match;     /* a SEL; NULL for the default device */
    char *icd;       /* a driver library or .icd file; NULL for the installed drivers */
    string_list env; /* NAME=VALUE */
} device_choice;

/* Whether they load one driver in one way. */
bool device_choices_share_driver(const device_choice *a, const device_choice *b);

typedef struct job_device {
    size_t choice; /* an index into the suite's devices */
    cl_command_queue_properties queue;
} job_device;

typedef struct job {
    char *name;
    job_settings settings;
    job_device *devices; /* at least one */
    size_t device_count;

    /* What it runs, as written; for plan/. */
    entry_list plugins, tests;
    entry_list params;    /* its own: they replace a test's stock sweep */
    entry_list overrides; /* from `set`: they go on top of either; one for each key */
    entry_list cases;     /* its own `case` key, one id an entry */
    entry_list only;      /* `case` in [global] or on the command line */
    bool takes_unlisted;  /* runs those of `only` that no other job lists */
} job;

typedef struct suite {
    string_list names; /* as given; none for --case alone */
    run_settings settings;
    device_choice *devices; /* only those that a job uses */
    size_t device_count;
    job *jobs;
    size_t job_count;
} suite;

/* `names` are files or installed suites; none means quick, unless the command line has a `case`.
 * Every error is a wrong call or config. */
suite *suite_load(const string_list *names, const entry_list *command_line, char **error);
void suite_free(suite *loaded);

/* The resolved config, for the run record. */
json_t *suite_to_json(const suite *loaded);

#define SUITE_FINGERPRINT_SIZE 17
/* Hex digits that tell which cases run, and with what data, queues and checking. It leaves out the
 * shard, the output, workers, time limits, expectations and paths, so it is the same on every
 * machine. */
void suite_fingerprint(const suite *loaded, char text[SUITE_FINGERPRINT_SIZE]);

/* The value of --queue that gives these properties. */
const char *queue_name(cl_command_queue_properties properties);
const char *verify_name(verify_mode mode);

#endif
