/* The cases of one test: every combination of the values of its axes. */
#ifndef PLAN_GRID_H
#define PLAN_GRID_H

#include "config/entry.h"
#include "model/case_id.h"
#include "plan/axis.h"

typedef struct grid {
    const test_info *test;
    uint64_t given; /* as in case_id */
    axis *axes;     /* one for each parameter; meaningful where given */
} grid;

/* The test's one case with no parameter given. */
grid grid_new(const test_info *test);
grid grid_of_id(const case_id *id);
/* A copy whose patterns on formats match what this device reports. */
grid grid_for_device(const grid *cases, const device_info *device);
void grid_clear(grid *cases);

/* Gives new values to each parameter that `sweeps` names and the test has. */
bool grid_apply(grid *cases, const entry_list *sweeps, char **error);
bool grid_apply_stock_sweep(grid *cases, char **error);

/* Stops counting above PLAN_MAX_CASES. */
uint64_t grid_count(const grid *cases);
bool grid_has(const grid *cases, const case_id *id);
/* False only if they have no case in common. */
bool grid_may_overlap(const grid *a, const grid *b);
bool grid_needs_formats(const grid *cases);

typedef struct grid_cursor {
    case_id id;
    axis_cursor axes[CG_MAX_PARAMS];
} grid_cursor;

/* Each returns false if there is no such case. The last parameter changes fastest. */
bool grid_first(const grid *cases, grid_cursor *at);
bool grid_next(const grid *cases, grid_cursor *at);

#endif
