/* The values that one parameter takes in a sweep: "1..64, 4KiB..1GiB*2~1" or "RGBA-*".
 * Ranges stay ranges, so an axis is small however many values it has. */
#ifndef PLAN_AXIS_H
#define PLAN_AXIS_H

#include "model/catalog.h"
#include "model/device_info.h"

#define PLAN_MAX_CASES 100000000
#define AXIS_MAX_SPANS 16384

/* From `first` to `last`: `width` values in a row at the start of each `step`. */
typedef struct span {
    uint64_t first, last, step, width;
    bool may_repeat; /* an earlier span may hold some of its values */
} span;

typedef struct axis {
    span *spans;
    size_t span_count;
    uint64_t count;      /* of different values */
    char *format_source; /* its text, if it has a pattern on formats, which the device decides */
} axis;

/* Fills in a zeroed axis, which the caller clears even after an error. Patterns on formats match
 * those of `device`; with NULL, all that have a name. */
bool axis_parse(const param_info *param, const char *text, const device_info *device, axis *values,
                char **error);
axis axis_of_one(uint64_t value);
void axis_clear(axis *values);

bool axis_has(const axis *values, uint64_t value);
/* False only if they have no value in common. */
bool axis_may_overlap(const axis *a, const axis *b);

/* Visits each value once, in the order written. */
typedef struct axis_cursor {
    size_t span;
    uint64_t value;
} axis_cursor;

/* Each returns false if there is no such value. */
bool axis_first(const axis *values, axis_cursor *at);
bool axis_next(const axis *values, axis_cursor *at);

#endif
