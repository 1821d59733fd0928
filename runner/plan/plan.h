/* A suite's jobs, checked against the plugins, as streams of case ids.
 *
 *     plan *checked = plan_new(loaded, plugins, &error);
 *     for each device of the run:
 *         device_plan *on_device = device_plan_new(checked, device);
 *         for each job that runs on it, in order:
 *             case_stream *cases = device_plan_add(on_device, job_index, queue);
 *             while (case_stream_next(cases, &next)) ...
 */
#ifndef PLAN_PLAN_H
#define PLAN_PLAN_H

#include "config/suite.h"
#include "model/case_id.h"
#include "plan/expectations.h"

typedef struct plan plan;

/* Finds every mistake in the config, expectation files included, so that nothing later can fail.
 * Both arguments must outlive the plan. */
plan *plan_new(const suite *loaded, const catalog *plugins, char **error);
/* Whether the job's ids depend on the device's formats. */
bool plan_needs_formats(const plan *checked, size_t job_index);
const catalog *plan_plugins(const plan *checked);
bool plan_uses(const plan *checked, const plugin_info *plugin);
/* Of each test that has cases: {"plugin/test": {"key": "value"}}. */
json_t *plan_defaults(const plan *checked);
void plan_free(plan *checked);

typedef struct device_plan device_plan;
typedef struct case_stream case_stream;

/* `device` must outlive the result. With NULL, patterns match every format that has a name, and
 * no expectation applies. */
device_plan *device_plan_new(const plan *checked, const device_info *device);
/* The job's cases that pass its filters and are in the shard, less those that a job added earlier
 * has with the same seed, queue and way of checking. The device plan owns the stream; streams may
 * be read in any order. */
case_stream *device_plan_add(device_plan *on_device, size_t job_index,
                             cl_command_queue_properties queue);
void device_plan_free(device_plan *on_device);

typedef struct planned_case {
    const test_info *test;
    size_t length;
    char id[CASE_ID_SIZE]; /* canonical */
} planned_case;

/* False at the end. Cases marked `never` are given too: see expectations_never. */
bool case_stream_next(case_stream *cases, planned_case *next);
void case_stream_rewind(case_stream *cases);
/* Exact, from the start, without moving the stream. A product of the sweeps' sizes, unless a
 * filter, a shard or an overlap makes it walk the ids, at some ten million a second. */
uint64_t case_stream_count(const case_stream *cases);
/* `text` is the id's canonical spelling. */
bool case_stream_has(const case_stream *cases, const case_id *id, const char *text);
/* Whether a test of its job has no case because the device has none of its formats. */
bool case_stream_lacks_formats(const case_stream *cases);
/* How its job differs from the device's first, such as "queue=none,verify=host"; "" if it does not.
 * With the seed, this tells apart the cases that have one id. */
const char *case_stream_variant(const case_stream *cases);
/* The job's expectations that apply to this device; never NULL. */
const expectations *case_stream_expectations(const case_stream *cases);

#endif
