#ifndef REPORT_VERDICT_H
#define REPORT_VERDICT_H

#include "report/digest_data.h"

/* Sets the gaps, remarks and verdict. */
void reach_verdict(digest *all);

typedef enum mood {
    MOOD_GOOD,
    MOOD_FAIR, /* nothing new, but there are known bugs */
    MOOD_BAD
} mood;

mood verdict_mood(const digest *all);

/* "quick, seed 7, on node1, 2027-01-31T12:00:00Z, 4.2 s"; the caller frees it. */
char *describe_runs(const digest *all);

#endif
