/* The formats of `clgauge report`. Each sees the cases once, as they are read, so that results can
 * come from a pipe or from a run that is still going on. */
#ifndef REPORT_FORMAT_H
#define REPORT_FORMAT_H

#include "report/digest_data.h"

#include <stdio.h>

typedef struct report_draft {
    /* A temporary file for what is written case by case; it comes out only if all input is sound.
     */
    FILE *spool;
    uint64_t cases; /* so far, with the one being added */
    bool everything;
    void *state; /* the format's own; NULL at first */
} report_draft;

typedef struct report_format {
    const char *name, *extension;
    bool spools;
    void (*add)(report_draft *draft, const tested_device *device, const case_record *item);
    void (*write)(report_draft *draft, const digest *all, FILE *out);
    void (*free_state)(void *state);
} report_format; /* `add` and `free_state` may be NULL */

extern const report_format format_text, format_junit, format_tap, format_csv, format_html;

/* Copies the spool's bytes from `start` up to `end`, or to its end if that is negative. */
void draft_copy(const report_draft *draft, off_t start, off_t end, FILE *out);
/* Its id, with the seed and the variant if it has them, as in "fill/range (seed=2)". */
char *name_case(const case_record *item);
/* All that there is to say of a case beyond its status, as lines of "name: text". May be "". */
char *describe_case(const case_record *item);
/* What keeps results with no failure from being a success, as sentences. */
string_list describe_shortfalls(const digest *all);

#endif
