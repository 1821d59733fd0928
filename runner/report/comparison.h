/* What changed between two results files. */
#ifndef REPORT_COMPARISON_H
#define REPORT_COMPARISON_H

#include "report/speed_changes.h"
#include "report/verdict_changes.h"

typedef struct device_pair {
    const tested_device *old_device, *new_device; /* the first may be NULL */
    speed_changes speeds;
} device_pair;

typedef struct comparison {
    digest *old_run, *new_run;
    double threshold;
    string_list differences; /* in devices, drivers and configs */
    device_pair *pairs;
    size_t pair_count;
    verdict_changes verdicts;
    size_t figures[SPEED_FINDING_COUNT]; /* of all devices */
    string_list doubts;                  /* why it cannot say that nothing got worse */
} comparison;

/* Clear `found` afterwards, whatever the answer. */
bool compare_files(const char *old_path, const char *new_path, double threshold, comparison *found,
                   char **error);
void comparison_clear(comparison *found);
/* 1 for a regression; else 3 if there is any doubt. */
exit_status comparison_exit_status(const comparison *found);
/* `shows_all` lists every figure, and every group of changed verdicts. */
void comparison_print(FILE *out, const comparison *found, bool shows_all);

#endif
