/* Which figures of one device changed between two runs, beyond both the noise and a threshold.
 * docs/reports.md gives the method. */
#ifndef REPORT_SPEED_CHANGES_H
#define REPORT_SPEED_CHANGES_H

#include "report/figures.h"

typedef struct speed_change {
    char *subject;                           /* an id, or a family of figures */
    size_t count;                            /* of its figures */
    double ratio;                            /* new time over old; for a family, the median */
    const figure *old_example, *new_example; /* the one, or a typical one */
} speed_change;

typedef struct speed_changes {
    speed_change *changes; /* the worst slowdown first */
    size_t change_count;
    size_t compared;
    size_t within_noise; /* moved beyond the threshold, but no more than noise can explain */
    size_t set_aside;    /* moved beyond it, but the places of the host's cores may explain that */
    /* The shares by which a family and a lone figure had to move: large ones, if there are any. */
    double family_bar, lone_bar;
    bool has_large;
} speed_changes;

/* `threshold` is a share of the old time, such as 0.1. The result points into both sets. */
speed_changes find_speed_changes(const figure_set *old_set, const figure_set *new_set,
                                 double threshold);
void speed_changes_clear(speed_changes *found);

#endif
