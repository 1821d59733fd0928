/* What the files of plan/ share. */
#ifndef PLAN_JOB_PLAN_H
#define PLAN_JOB_PLAN_H

#include "plan/grid.h"
#include "plan/id_pattern.h"
#include "plan/plan.h"

typedef struct job_plan {
    const job *source;
    const test_info **tests; /* those that it names, whatever the filter leaves */
    size_t test_count;
    grid *grids;
    size_t grid_count;
    id_filter filter;
} job_plan;

struct plan {
    const suite *source;
    const catalog *plugins;
    job_plan *jobs;
    string_list expect_paths;
    expectation_file **expect_files; /* one for each path */
};

/* Fills in a zeroed `planned` with all that the job lists, before `only` narrows it. */
bool job_plan_fill(job_plan *planned, const job *source, const catalog *plugins, char **error);
/* Adds a case, swept by the job's overrides. */
bool job_plan_add_id(job_plan *planned, const case_id *id, char **error);
/* Whether a word of `plugin` or `test`, which may be a glob or `all`, takes this name. */
bool job_plan_name_matches(const entry *word, const char *name);
bool job_plan_names_test(const job_plan *planned, const test_info *test);
/* Refuses a key that is a parameter of none of the jobs' tests. */
bool job_plans_check_key(const job_plan *jobs, size_t job_count, const entry *sweep, char **error);
void job_plan_clear(job_plan *planned);

/* NULL if the plan has not loaded it. */
const expectation_file *plan_expect_file(const plan *checked, const char *path);

#endif
