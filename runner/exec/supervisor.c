#include "exec/supervisor.h"

#include "base/alloc.h"
#include "exec/rounds.h"
#include "exec/triage.h"
#include "exec/watch.h"

#include <stdlib.h>

typedef struct device_run {
    journal *log;
    const target *device;
    bool wants_benchmarks;
    size_t cursor;        /* the assignment that is being read */
    bool *has_benchmarks; /* for each assignment */
    task_queue to_run_alone;
} device_run;

static bool fails_fast(const journal *log)
{
    return log->work->loaded->settings.fail_fast && log->has_unexpected;
}

static bool goes_on(const journal *log)
{
    return !fails_fast(log) && !log->write_error && !watch_signal() && !process_trouble();
}

static bool skips_as_never(journal *log, const assignment *given, const planned_case *next)
{
    const char *reason = expectations_never(case_stream_expectations(given->cases), next->id);
    if (reason) {
        result skipped = {.status = STATUS_SKIP,
                          .cause = xstrdup("never run on this driver"),
                          .message = xstrdup(reason)};
        journal_add_case(log, given, next->test, next->id, &skipped);
        result_clear(&skipped);
    }
    return reason;
}

static task *next_of_assignment(device_run *run, const assignment *given)
{
    bool wants_benchmarks = run->wants_benchmarks;
    planned_case next;
    while (case_stream_next(given->cases, &next)) {
        run->has_benchmarks[run->cursor] |= next.test->is_benchmark;
        if (next.test->is_benchmark == wants_benchmarks && !journal_has(run->log, given, next.id) &&
            !skips_as_never(run->log, given, &next))
            return task_new(next.test, next.id,
                            wants_benchmarks ? &given->in_rounds : &given->shared);
    }
    case_stream_rewind(given->cases);
    return NULL;
}

static task *next_in_order(void *data)
{
    device_run *run = data;
    for (; run->cursor < run->log->work->count; run->cursor++) {
        const assignment *given = &run->log->work->items[run->cursor];
        bool is_wanted = given->device == run->device &&
                         (!run->wants_benchmarks || run->has_benchmarks[run->cursor]);
        task *next = is_wanted ? next_of_assignment(run, given) : NULL;
        if (next)
            return next;
    }
    return NULL;
}

static task *next_to_run_alone(void *data)
{
    return queue_pop(&((device_run *)data)->to_run_alone);
}

static bool record_result(void *data, const task *done, result *outcome)
{
    device_run *run = data;
    if (done->is_second_try)
        note_second_try(outcome);
    journal_add_case(run->log, done->how->owner, done->test, done->id, outcome);
    return !fails_fast(run->log);
}

static bool record_or_put_off(void *data, const task *done, result *outcome)
{
    if (!(done->how->workers > 1 && needs_more_memory(outcome)) &&
        (done->is_second_try || !ran_out_of_memory(outcome)))
        return record_result(data, done, outcome);
    const assignment *given = done->how->owner;
    task *again = task_new(done->test, done->id, &given->alone);
    again->is_second_try = ran_out_of_memory(outcome);
    queue_push(&((device_run *)data)->to_run_alone, again);
    return true;
}

static bool show_progress(void *data, const char *activity)
{
    return journal_tick(((device_run *)data)->log, activity);
}

/* If the device dies, its `failure` says so. Large cases and benchmarks each need the machine
 * alone. They run after the rest, so that the other workers are ended only once. */
static void run_on_device(journal *log, target *device, bool is_last)
{
    device_run run = {log, device, .has_benchmarks = xcalloc(log->work->count, sizeof(bool))};
    pool_client client = {&run, next_in_order, record_or_put_off, show_progress, false};
    pool *workers = pool_new(device);
    pool_run(workers, &client, &device->failure);

    client.next = next_to_run_alone;
    while (run.to_run_alone.count && goes_on(log) && !device->failure) {
        pool_retire(workers, NULL); /* a fresh one holds no memory from earlier cases */
        pool_run(workers, &client, &device->failure);
    }

    run.wants_benchmarks = true;
    run.cursor = 0;
    client.next = next_in_order;
    client.finished = record_result;
    if (goes_on(log) && !device->failure)
        rounds_run(workers, &client, &device->failure);

    journal_tick(log, NULL);
    pool_free(workers, is_last && goes_on(log) && !device->failure && !triage_is_due(log));
    queue_clear(&run.to_run_alone);
    free(run.has_benchmarks);
}

static run_ending explain_ending(const journal *log, char **message)
{
    const char *obstacle = log->write_error ? log->write_error : process_trouble();
    if (obstacle) {
        set_error(message, "%s", obstacle);
        return ENDING_ABORTED;
    }
    if (watch_signal()) {
        *message = signal_name(watch_signal());
        set_error(message, "stopped by %s", *message);
        return ENDING_INTERRUPTED;
    }
    const target_list *targets = log->work->targets;
    for (size_t i = 0; i < targets->count && !log->was_complete; i++)
        if (targets->items[i].failure)
            set_error(message, "%s%s%s", *message ? *message : "", *message ? "\n" : "",
                      targets->items[i].failure);
    if (*message)
        return ENDING_ABORTED;
    return fails_fast(log) && log->recorded < log->work->planned ? ENDING_FAIL_FAST
                                                                 : ENDING_COMPLETE;
}

run_ending supervise(journal *log, const catalog *plugins, char **message)
{
    target_list *targets = log->work->targets;
    for (size_t i = 0; i < targets->count && !log->was_complete && goes_on(log); i++)
        run_on_device(log, &targets->items[i], i + 1 == targets->count);
    if (triage_is_due(log) && !log->write_error && !watch_signal() && !process_trouble())
        triage_failures(log, plugins);
    return explain_ending(log, message);
}
