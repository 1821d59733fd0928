/* Which cases came to another verdict in a second run. */
#ifndef REPORT_VERDICT_CHANGES_H
#define REPORT_VERDICT_CHANGES_H

#include "report/digest_data.h"

#include <stdio.h>

#define EXAMPLES_KEPT 3
#define STATUS_ABSENT STATUS_COUNT /* the file has no such case */

/* In the order of the report. Those before CHANGE_MISSING are regressions. */
typedef enum change_kind {
    CHANGE_NEWLY_FAILING,
    CHANGE_FAILING_OTHERWISE, /* with another status or cause */
    CHANGE_LOST,              /* it was checked, and no longer is */
    CHANGE_FAILING_AT_FIRST_RUN,
    CHANGE_MISSING, /* the same as lost, but the new run did not get to it or did not plan it */
    CHANGE_FIXED,
    CHANGE_OTHER,
    CHANGE_KIND_COUNT
} change_kind;

/* What a comparison needs of a case's outcome. */
typedef struct verdict {
    status status;
    const char *cause; /* may be empty */
    bool is_checked;
} verdict;

/* The cases of one plugin on one device that changed in one way. */
typedef struct verdict_change {
    change_kind kind;
    const tested_device *device;
    const char *plugin;
    verdict before, after;
    uint64_t count;
    const char *names[EXAMPLES_KEPT]; /* ids, each with its variant */
    const char *message, *replay;     /* of the first; may be empty */
} verdict_change;

/* Starts as zeros. Give it all old cases, then all new ones, then finish it. */
typedef struct verdict_changes {
    verdict_change *items; /* once finished, by kind, and the most cases first */
    size_t count;
    uint64_t cases[CHANGE_KIND_COUNT];
    uint64_t in_both, only_new;

    /* For gathering. */
    struct old_case *old_cases;
    size_t old_count;
    FILE *old_text; /* writes `old_strings` */
    char *old_strings;
    size_t old_string_bytes;
    lookup places;
    string_list texts; /* owns the strings of the items */
} verdict_changes;

void verdict_changes_add_old(verdict_changes *all, const tested_device *device,
                             const case_record *item);
/* `partner` is the device of the old run that it is compared with, or NULL. */
void verdict_changes_add_new(verdict_changes *all, const tested_device *device,
                             const tested_device *partner, const case_record *item);
/* `absent_is` says what to make of an old case that the new run lacks: lost, or missing. */
void verdict_changes_finish(verdict_changes *all, const digest *old_run, change_kind absent_is);
void verdict_changes_clear(verdict_changes *all);

#endif
