#include "exec/rounds.h"

#include "base/alloc.h"
#include "exec/merge.h"
#include "exec/watch.h"

#include <stdio.h>
#include <stdlib.h>

/* A long sweep goes in batches, since an interrupted run loses the rounds of the one in progress.
 */
#define BATCH_BENCHMARKS 4096
#define BATCH_SAMPLING_SECONDS 60

typedef struct benchmark {
    terms how; /* first, so that the task of a round leads back here */
    task *planned;
    result *rounds;
    size_t round_count;
    bool is_reported;
} benchmark;

typedef struct batch {
    const pool_client *client;
    benchmark *items;
    size_t count, cursor;
    unsigned pass, most_rounds;
    bool is_stopped;
} batch;

static bool wants_a_round(const benchmark *one)
{
    return !one->is_reported && one->round_count < one->how.settings.rounds;
}

static void report(batch *all, benchmark *one, result *outcome)
{
    one->is_reported = true;
    all->is_stopped |= !all->client->finished(all->client->data, one->planned, outcome);
}

static task *next_round(void *data)
{
    for (batch *all = data; all->cursor < all->count;) {
        benchmark *one = &all->items[all->cursor++];
        if (wants_a_round(one))
            return task_new(one->planned->test, one->planned->id, &one->how);
    }
    return NULL;
}

static bool take_round(void *data, const task *done, result *outcome)
{
    batch *all = data;
    benchmark *one = (benchmark *)done->how;
    if (ran_out_of_memory(outcome) && !one->planned->is_second_try) {
        one->planned->is_second_try = true; /* in the next pass, and so in a fresh worker */
    } else if (!outcome->timing) {
        report(all, one, outcome);
    } else {
        *APPEND(one->rounds, one->round_count) = *outcome;
        *outcome = (result){0};
    }
    return !all->is_stopped;
}

static bool show_round(void *data, const char *activity)
{
    batch *all = data;
    char *text =
        activity
            ? xasprintf("round %u of %u: %s", all->pass + 1,
                        all->pass < all->most_rounds ? all->most_rounds : all->pass + 1, activity)
            : NULL;
    all->is_stopped |= !all->client->tick(all->client->data, text);
    free(text);
    return !all->is_stopped;
}

static bool any_wants_a_round(const batch *all)
{
    for (size_t i = 0; i < all->count; i++)
        if (wants_a_round(&all->items[i]))
            return true;
    return false;
}

static void gather(batch *all)
{
    for (double seconds = 0; all->count < BATCH_BENCHMARKS && seconds < BATCH_SAMPLING_SECONDS;) {
        task *next = all->client->next(all->client->data);
        if (!next)
            return;
        *APPEND(all->items, all->count) = (benchmark){.how = *next->how, .planned = next};
        seconds += next->how->settings.time_cap;
        if (next->how->settings.rounds > all->most_rounds)
            all->most_rounds = next->how->settings.rounds;
    }
}

static void report_figures(batch *all, double lost_share)
{
    for (size_t place = 0; place < all->count; place++) {
        benchmark *one = &all->items[place];
        if (!one->is_reported && !wants_a_round(one)) {
            result merged = merge_rounds(one->rounds, one->round_count);
            merged.timing->interference = lost_share;
            report(all, one, &merged);
            result_clear(&merged);
        }
        while (one->round_count)
            result_clear(&one->rounds[--one->round_count]);
        free(one->rounds);
        free(one->planned);
    }
    free(all->items);
}

static bool run_batch(pool *workers, batch *all, char **error)
{
    pool_client passes = {all, next_round, take_round, show_round, all->client->expects_losses};
    if (pool_is_used(workers))
        pool_retire(workers, NULL);
    interference meter = interference_start();
    bool lives = true;
    for (; lives && !all->is_stopped && !watch_signal() && any_wants_a_round(all); all->pass++) {
        all->cursor = 0;
        lives = pool_run(workers, &passes, error);
        pool_retire(workers, &meter);
    }
    report_figures(all, interference_share(&meter));
    return lives;
}

bool rounds_run(pool *workers, const pool_client *client, char **error)
{
    for (;;) {
        batch all = {.client = client};
        gather(&all);
        if (!all.count)
            return true;
        if (!run_batch(workers, &all, error))
            return false;
        if (all.is_stopped || watch_signal())
            return true;
    }
}
