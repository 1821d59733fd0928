/* Mistakes that leave a valid plan, but one with less in it than the user asked for. */
#ifndef PLAN_SLIPS_H
#define PLAN_SLIPS_H

#include "plan/job_plan.h"

/* Refuses a filter, a named case or a `set` that comes to nothing, and a plan that lacks a plugin
 * which it would have used had that loaded. */
bool plan_check_for_slips(const plan *checked, char **error);

#endif
