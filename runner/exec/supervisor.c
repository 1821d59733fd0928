#include "exec/supervisor.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "exec/pool.h"
#include "exec/triage.h"
#include "exec/watch.h"

#include <stdlib.h>

#define MIXED_TOGETHER 4096

/* Benchmarks and large cases each need the machine alone. They run after the rest, so that the
 * other workers are ended only once. */
typedef enum stage {
    STAGE_CHECKS,
    STAGE_BENCHMARKS,
    STAGE_LARGE_CASES,
    STAGE_COUNT
} stage;

typedef struct device_run {
    journal *log;
    const target *device;
    stage now;
    size_t cursor;        /* the assignment that is being read */
    bool *has_benchmarks; /* for each assignment */
    task_queue benchmarks, large_cases;
} device_run;

static bool fails_fast(const journal *log)
{
    return log->work->loaded->settings.fail_fast && log->has_unexpected;
}

static bool goes_on(const journal *log)
{
    return !fails_fast(log) && !log->write_error && !watch_signal() && !process_trouble();
}

static bool skips_as_never(journal *log, const assignment *given, const char *id)
{
    const char *reason = expectations_never(case_stream_expectations(given->cases), id);
    if (reason) {
        result skipped = {.status = STATUS_SKIP,
                          .cause = xstrdup("never run on this driver"),
                          .message = xstrdup(reason)};
        journal_add_case(log, given, id, &skipped);
        result_clear(&skipped);
    }
    return reason;
}

static task *next_of_assignment(device_run *run, const assignment *given)
{
    bool wants_benchmarks = run->now == STAGE_BENCHMARKS;
    planned_case next;
    while (case_stream_next(given->cases, &next)) {
        run->has_benchmarks[run->cursor] |= next.test->is_benchmark;
        if (next.test->is_benchmark == wants_benchmarks && !journal_has(run->log, given, next.id) &&
            !skips_as_never(run->log, given, next.id))
            return task_new(next.test, next.id, wants_benchmarks ? &given->alone : &given->shared);
    }
    case_stream_rewind(given->cases);
    return NULL;
}

static task *next_in_order(device_run *run)
{
    for (; run->cursor < run->log->work->count; run->cursor++) {
        const assignment *given = &run->log->work->items[run->cursor];
        bool is_wanted = given->device == run->device &&
                         (run->now == STAGE_CHECKS || run->has_benchmarks[run->cursor]);
        task *next = is_wanted ? next_of_assignment(run, given) : NULL;
        if (next)
            return next;
    }
    return NULL;
}

static int by_hash(const void *first, const void *second)
{
    uint64_t a = hash_text((*(task *const *)first)->id, 0);
    uint64_t b = hash_text((*(task *const *)second)->id, 0);
    return (a > b) - (a < b);
}

/* In a mixed order, a spell in which the machine is slow cannot pass for a slow test. */
static void mix_benchmarks(device_run *run)
{
    task *some[MIXED_TOGETHER];
    size_t count = 0;
    while (count < MIXED_TOGETHER && (some[count] = next_in_order(run)))
        count++;
    qsort(some, count, sizeof *some, by_hash);
    for (size_t i = 0; i < count; i++)
        queue_push(&run->benchmarks, some[i]);
}

static task *next_task(void *data)
{
    device_run *run = data;
    if (run->now == STAGE_CHECKS)
        return next_in_order(run);
    if (run->now == STAGE_LARGE_CASES)
        return queue_pop(&run->large_cases);
    if (!run->benchmarks.count)
        mix_benchmarks(run);
    return queue_pop(&run->benchmarks);
}

static bool take_result(void *data, const task *done, result *outcome)
{
    device_run *run = data;
    const assignment *given = done->how->owner;
    if ((done->how->workers > 1 && needs_more_memory(outcome)) ||
        (!done->is_second_try && ran_out_of_memory(outcome))) {
        task *again = task_new(done->test, done->id, &given->alone);
        again->is_second_try = ran_out_of_memory(outcome);
        queue_push(&run->large_cases, again);
        return true;
    }
    if (done->is_second_try)
        note_second_try(outcome);
    journal_add_case(run->log, given, done->id, outcome);
    return !fails_fast(run->log);
}

static bool show_progress(void *data, const char *activity)
{
    return journal_tick(((device_run *)data)->log, activity);
}

/* If the device dies, its `failure` says so. */
static void run_on_device(journal *log, target *device, bool is_last)
{
    device_run run = {log, device, .has_benchmarks = xcalloc(log->work->count, sizeof(bool))};
    pool_client client = {&run, next_task, take_result, show_progress, .expects_losses = false};
    pool *workers = pool_new(device);
    for (; run.now < STAGE_COUNT && goes_on(log) && !device->failure; run.now++) {
        run.cursor = 0;
        do {
            /* A fresh worker holds no memory from earlier cases. */
            if (run.now == STAGE_LARGE_CASES && run.large_cases.count)
                pool_retire(workers);
            pool_run(workers, &client, &device->failure);
        } while (run.now == STAGE_LARGE_CASES && run.large_cases.count && goes_on(log) &&
                 !device->failure);
    }
    journal_tick(log, NULL);
    pool_free(workers, is_last && goes_on(log) && !device->failure && !triage_is_due(log));
    queue_clear(&run.benchmarks);
    queue_clear(&run.large_cases);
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
