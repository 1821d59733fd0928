/* Every option, once: it gives the INI keys, the command line, --help and the ranges. */
#ifndef CONFIG_OPTION_TABLE_H
#define CONFIG_OPTION_TABLE_H

#include "config/entry.h"
#include "config/settings.h"
#include "config/words.h"

#include <clgauge/plugin.h>

typedef enum option_place {
    ON_COMMAND_LINE = 1,
    IN_GLOBAL = 2,
    IN_JOB = 4,
    IN_DEVICE = 8
} option_place;

/* Where the options' values go. */
typedef struct option_values {
    job_settings job;
    run_settings run;
    cl_command_queue_properties queue;
    char *match, *icd;
    string_list env;
    entry_list devices, cases, plugins, tests, includes, overrides;
} option_values;

typedef struct option_def option_def;
/* Reads one value, or one item of a list, into its field of option_values. */
typedef bool option_parser(const option_def *option, const entry *item, void *field, char **error);

struct option_def {
    const char *name;  /* with _; the command line spells it with - */
    const char *alias; /* a second key; a single letter is also the short option */
    const char *value; /* its name in the help; NULL for a flag */
    const char *help;
    const char *fallback; /* as a user would write it */
    const char *min, *max;
    unsigned places;
    bool repeats;
    list_syntax syntax; /* in a file; on the command line each value is one item */
    option_parser *parse;
    size_t offset;
};

/* Ends with a NULL name. */
extern const option_def option_table[];

/* By name or alias, among those allowed in any of `places`. */
const option_def *option_find(const char *key, unsigned places);

/* The sections that may hold it, for messages. */
const char *option_home(const option_def *option);

/* Checks a section or the command line, and adds its options to `options` under their full names.
 * In a job, other keys are parameters, and go to `params`. */
bool options_sort(const entry_list *written, option_place place, entry_list *options,
                  entry_list *params, char **error);

/* Takes each option from the first of the layers that has it, or else its default. `filter`,
 * `set` and `plugin_path` add up instead. The caller clears `values`, even after an error. */
bool options_resolve(const entry_list *const *layers, size_t layer_count, option_values *values,
                     char **error);
void option_values_clear(option_values *values);
void filter_list_truncate(filter_list *filters, size_t count);
void job_settings_clear(job_settings *settings);
void run_settings_clear(run_settings *settings);

#endif
