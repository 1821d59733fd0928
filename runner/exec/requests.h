/* What the user asked for by name, and whether the run has answered it. Each of these would end a
 * run as NOTHING CHECKED if it were all that was asked for, and must not hide behind other work:
 *
 * - a plain glob of --filter, none of whose cases was checked;
 * - a job, all of whose cases have parameters that contradict each other;
 * - a device that is left with no case at all. */
#ifndef EXEC_REQUESTS_H
#define EXEC_REQUESTS_H

#include "exec/schedule.h"
#include "plan/id_pattern.h"
#include "report/record.h"

typedef struct filter_request {
    id_pattern pattern;
    bool is_answered;
} filter_request;

typedef struct requests {
    const schedule *work;
    filter_request *filters;
    size_t filter_count;
    bool *has_case, *has_real_case; /* for each assignment */
} requests;

requests requests_of(const schedule *work);
void requests_count(requests *asked, const assignment *given, const case_record *item);
/* For summary_record.requests. */
json_t *requests_to_json(const requests *asked);
void requests_clear(requests *asked);

/* For case_record.is_required. */
bool skip_is_of_required_case(const schedule *work, const assignment *given, const result *outcome);

#endif
