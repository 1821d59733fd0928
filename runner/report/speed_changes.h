/* Which figures of one device changed between two runs. docs/compare.md gives the method. */
#ifndef REPORT_SPEED_CHANGES_H
#define REPORT_SPEED_CHANGES_H

#include "report/figures.h"

/* In rising order of weight for a reader. */
typedef enum speed_finding {
    SPEED_UNCHANGED, /* as far as the data show */
    SPEED_FASTER,
    SPEED_UNCLEAR, /* it may be slower, and the data cannot tell */
    SPEED_SLOWER,
    SPEED_FINDING_COUNT
} speed_finding;

typedef enum measure {
    MEASURE_TIME,    /* the command's own, by its event */
    MEASURE_LATENCY, /* from the enqueue call to the end of the wait */
    MEASURE_COUNT
} measure;

typedef struct figure_pair {
    const figure *old_figure, *new_figure;
    double ratios[MEASURE_COUNT]; /* new over old; 0 unless both figures have the measure */
    speed_finding finding;
    measure decided_by;
    bool has_rounds; /* enough for a rank test */
} figure_pair;

typedef struct speed_changes {
    figure_pair *pairs; /* in the order of the new run's figures */
    size_t pair_count, counts[SPEED_FINDING_COUNT];
    string_list doubts; /* why the comparison is inconclusive, unless something is slower */
} speed_changes;

/* A figure's median by one measure, or 0. */
double figure_seconds(const figure *one, measure which);

/* `threshold` is a share of the old time, such as 0.1. The result points into both sets. */
speed_changes find_speed_changes(const figure_set *old_set, const figure_set *new_set,
                                 double threshold);
void speed_changes_clear(speed_changes *found);

#endif
