/* What changed between two results files. */
#ifndef REPORT_COMPARISON_H
#define REPORT_COMPARISON_H

#include "report/digest_data.h"
#include "report/speed_changes.h"

#include <stdio.h>

#define EXAMPLES_KEPT 5
#define STATUS_ABSENT STATUS_COUNT /* the old file has no such case */

/* The cases of one plugin on one device that went from one status to another. */
typedef struct verdict_change {
    const tested_device *device;
    status before, after;
    bool is_regression;
    uint64_t count;
    const char *plugin, *cause;
    const char *ids[EXAMPLES_KEPT];
    const char *message, *replay; /* of the first */
} verdict_change;

typedef struct device_pair {
    const tested_device *old_device, *new_device;
    speed_changes speeds;
} device_pair;

typedef struct comparison {
    digest *old_run, *new_run;
    double threshold;
    string_list differences; /* in devices, drivers and configs */
    device_pair *pairs;
    size_t pair_count;
    verdict_change *changes; /* regressions first */
    size_t change_count;
    uint64_t in_both, only_old, only_new;
    uint64_t failing_now, slowdowns; /* the regressions: cases, and figures */
} comparison;

/* Clear `found` afterwards, whatever the answer. */
bool compare_files(const char *old_path, const char *new_path, double threshold, comparison *found,
                   char **error);
void comparison_clear(comparison *found);
/* 1 for a regression; else 3 if the new run is unfinished, or the two checked nothing in common. */
exit_status comparison_exit_status(const comparison *found);
void comparison_print(FILE *out, const comparison *found);

#endif
