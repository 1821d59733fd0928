#include "exec/triage.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "exec/pool.h"
#include "exec/shrink.h"
#include "exec/watch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Each rerun of a hang costs its whole time limit, so it gets a shorter one. */
#define HANGS_IN_A_SHARE 8
#define SHORTEST_LIMIT_SECONDS 0.25
#define PART_ON_OFFER 0.25 /* to one group, of the time that no other is sure to need */

/* The triage of one group. */
typedef struct inquiry {
    journal *log;
    const catalog *plugins;
    const failure_group *group;
    pool *workers;
    terms how;
    double deadline; /* by watch_clock */
    bool is_over;    /* nothing more can be run */
    hash_set ruled_out;
    /* Of the last case that failed as the group does. */
    char *message;
    bool had_fresh_worker;

    /* The case that is being run. */
    task *pending;
    result outcome;
    bool has_outcome, is_first_of_worker;
} inquiry;

static task *hand_over_case(void *data)
{
    inquiry *review = data;
    task *next = review->pending;
    review->pending = NULL;
    return next;
}

static bool keep_outcome(void *data, const task *done, result *outcome)
{
    (void)done;
    inquiry *review = data;
    review->outcome = *outcome;
    review->has_outcome = true;
    *outcome = (result){0};
    return true;
}

static bool has_time(void *data, const char *activity)
{
    (void)activity;
    inquiry *review = data;
    return journal_tick(review->log, "shrinking failures") && watch_clock() < review->deadline;
}

/* False if time ran out first. Else the result is in `outcome`. */
static bool run_one(inquiry *review, const test_info *test, const char *id)
{
    result_clear(&review->outcome);
    review->has_outcome = false;
    if (review->is_over)
        return false;
    pool_client client = {review, hand_over_case, keep_outcome, has_time, .expects_losses = true};
    review->pending = task_new(test, id, &review->how);
    review->is_first_of_worker = pool_is_empty(review->workers);
    char *error = NULL;
    pool_run(review->workers, &client, &error);
    free(error); /* the cases have their verdicts; only this second look is lost */
    free(hand_over_case(review));
    review->is_over = !review->has_outcome;
    return review->has_outcome;
}

static bool outcome_is_the_groups(inquiry *review)
{
    if (!review->has_outcome ||
        !group_has_symptom(review->group, review->outcome.status, review->outcome.cause))
        return false;
    free(review->message);
    review->message = review->outcome.message;
    review->outcome.message = NULL;
    review->had_fresh_worker = review->is_first_of_worker;
    return true;
}

static bool reproduces(void *data, const case_id *candidate)
{
    inquiry *review = data;
    char id[CASE_ID_SIZE];
    case_id_format(candidate, id);
    if (hash_set_has(&review->ruled_out, hash_text(id, 0)) ||
        expectations_never(case_stream_expectations(review->group->given->cases), id))
        return false;
    run_one(review, candidate->test, id);
    if (outcome_is_the_groups(review))
        return true;
    hash_set_add(&review->ruled_out, hash_text(id, 0));
    return false;
}

static bool parse_id(const catalog *plugins, const char *text, case_id *id)
{
    char *error = NULL;
    bool is_valid = text && case_id_parse(plugins, text, id, &error);
    free(error);
    return is_valid;
}

/* Moves on to the narrow id of the last outcome, if that fails in the same way. */
static bool follow_narrow_id(inquiry *review, case_id *failing)
{
    case_id narrow;
    if (!parse_id(review->plugins, review->outcome.narrow_id, &narrow) ||
        !reproduces(review, &narrow))
        return false;
    *failing = narrow;
    return true;
}

static void narrow_down(inquiry *review, case_id *failing)
{
    if (follow_narrow_id(review, failing))
        return;
    review->how.settings.traced = true;
    run_one(review, failing->test, review->group->id);
    review->how.settings.traced = false;
    follow_narrow_id(review, failing);
}

static void replace_worker(inquiry *review)
{
    pool_free(review->workers, false);
    review->workers = pool_new(review->group->given->device);
    review->is_over = false;
}

/* On the terms that the case first ran on, but with no other worker about. */
static bool rerun(inquiry *review, const test_info *test, double share)
{
    const assignment *given = review->group->given;
    review->how = test->is_benchmark ? given->alone : given->shared;
    review->how.workers = 1;
    if (review->group->status == STATUS_TIMEOUT) {
        double limit = fmax(round(share / HANGS_IN_A_SHARE * 10) / 10, SHORTEST_LIMIT_SECONDS);
        review->how.timeout = fmin(review->how.timeout, limit);
    }
    if (run_one(review, test, review->group->id) && needs_more_memory(&review->outcome)) {
        review->how.settings = given->alone.settings;
        run_one(review, test, review->group->id);
    }
    return review->has_outcome;
}

/* A worker that has seen failures may fail for that reason alone, so a fresh one has the last word.
 * A hang is not worth waiting for again. */
static bool holds_in_fresh_worker(inquiry *review, const case_id *minimal)
{
    if (review->had_fresh_worker || review->group->status == STATUS_TIMEOUT)
        return true;
    replace_worker(review);
    return reproduces(review, minimal) || review->is_over;
}

/* False if time ran out first. */
static bool find_minimal(inquiry *review, case_id failing, double own_deadline,
                         char minimal[CASE_ID_SIZE])
{
    char *first_message = review->message ? xstrdup(review->message) : NULL;
    double last_deadline = review->deadline;
    review->deadline = own_deadline;
    narrow_down(review, &failing);
    shrink_case(&failing, reproduces, review);
    review->deadline = last_deadline;
    bool is_finished = !review->is_over;

    case_id_format(&failing, minimal);
    if (strcmp(minimal, review->group->id) == 0 || holds_in_fresh_worker(review, &failing)) {
        free(first_message);
        return is_finished;
    }
    snprintf(minimal, CASE_ID_SIZE, "%s", review->group->id);
    free(review->message);
    review->message = first_message;
    return is_finished;
}

/* The rerun may take time from later groups, up to `deadline`; shrinking keeps to `share`. */
static void triage_group(journal *log, const catalog *plugins, const failure_group *group,
                         case_id failing, double share, double deadline)
{
    double own_deadline = watch_clock() + share;
    inquiry review = {log, plugins, group, pool_new(group->given->device), .deadline = deadline};
    if (rerun(&review, failing.test, share)) {
        triage_record found = {.id = group->id,
                               .device = group->device,
                               .status = group->status,
                               .cause = *group->cause ? group->cause : NULL,
                               .rerun_status = review.outcome.status};
        char minimal[CASE_ID_SIZE], *replay = NULL;
        if (outcome_is_the_groups(&review)) {
            found.was_cut_short = !find_minimal(&review, failing, own_deadline, minimal);
            replay = replay_command(log->work, group->given, failing.test, minimal,
                                    group->status == STATUS_TIMEOUT ? review.how.timeout : 0);
            found.minimal_id = minimal;
            found.message = review.message;
            found.replay = replay;
        }
        if (!watch_signal()) /* a resumed run does it in full */
            journal_add_triage(log, &found);
        free(replay);
    }
    pool_free(review.workers, false);
    hash_set_clear(&review.ruled_out);
    result_clear(&review.outcome);
    free(review.message);
}

static bool is_due(const failure_group *group)
{
    return !group->is_triaged && !group->given->device->failure;
}

bool triage_is_due(const journal *log)
{
    bool has_due = false;
    for (size_t i = 0; i < log->failures.count; i++)
        has_due |= is_due(&log->failures.items[i]);
    return log->work->loaded->settings.shrink > 0 && !log->was_complete && has_due;
}

/* A group that is waiting for its turn. */
typedef struct turn {
    failure_group *group;
    case_id failing;
} turn;

/* Those with the most to shrink come first. Hangs come last, as they use up all that they get. */
static int by_urgency(const void *first, const void *second)
{
    const turn *a = first, *b = second;
    int hangs = (a->group->status == STATUS_TIMEOUT) - (b->group->status == STATUS_TIMEOUT);
    if (hangs)
        return hangs;
    if (a->failing.test->param_count != b->failing.test->param_count)
        return a->failing.test->param_count > b->failing.test->param_count ? -1 : 1;
    return a->group < b->group ? -1 : 1;
}

/* A few groups need many times what the rest do, so the first half of the budget is on offer to
 * whichever needs it. The second half is shared evenly, since every group needs a fresh worker. */
static double next_share(double left, double budget, size_t groups)
{
    return fmin(left / (double)groups + fmax(left - budget / 2, 0) * PART_ON_OFFER, left);
}

void triage_failures(journal *log, const catalog *plugins)
{
    turn *turns = xcalloc(log->failures.count, sizeof *turns);
    size_t count = 0;
    for (size_t i = 0; i < log->failures.count; i++) {
        turn *next = &turns[count];
        next->group = &log->failures.items[i];
        count += is_due(next->group) && parse_id(plugins, next->group->id, &next->failing);
    }
    qsort(turns, count, sizeof *turns, by_urgency);

    double budget = log->work->loaded->settings.shrink, deadline = watch_clock() + budget, left;
    for (size_t i = 0; i < count && (left = deadline - watch_clock()) > 0; i++) {
        /* Most of the time would otherwise go to waiting for drivers to load. */
        const assignment *given = turns[i].group->given;
        driver_keep_spares(given->device->source, given->usual_workers);
        triage_group(log, plugins, turns[i].group, turns[i].failing,
                     next_share(left, budget, count - i), deadline);
    }
    free(turns);
}
