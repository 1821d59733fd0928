/* Shows how far a run is: a bar on a terminal, and a plain line now and then elsewhere. */
#ifndef REPORT_PROGRESS_H
#define REPORT_PROGRESS_H

#include "report/record.h"

#include <stdio.h>

typedef struct progress progress;

/* `done` of the `total` cases were run earlier, by the run that this one resumes. */
progress *progress_start(FILE *out, uint64_t done, uint64_t total);
/* Counts a case; draws nothing. */
void progress_count(progress *state, const case_record *item);
/* Draws if it is time to. `activity` is a case id or a few words, and may be NULL. */
void progress_tick(progress *state, const char *activity);
/* Takes the bar off the screen, and frees. `state` may be NULL. */
void progress_end(progress *state);

#endif
