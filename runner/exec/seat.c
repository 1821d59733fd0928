#include "exec/seat.h"

#include "base/alloc.h"
#include "exec/capture.h"
#include "exec/watch.h"

#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#define BATCH_SECONDS 0.01
#define SLICE_SECONDS 0.05 /* a batch that takes longer was misjudged, and others should help */
#define BATCH_CASES 1024
#define BATCH_BYTES (48 << 10) /* two batches must fit in the socket */
#define DOUBTFUL_TIMEOUTS 3
#define DOUBTFUL_LOSSES 8
#define SIGNAL_GRACE_MILLISECONDS 250

bool seat_is_in_doubt(const seat *place, const seat_context *shared)
{
    return !shared->client->expects_losses &&
           (place->timeouts >= DOUBTFUL_TIMEOUTS || place->losses >= DOUBTFUL_LOSSES);
}

static void vacate(seat *place, seat_context *shared)
{
    place->failed_starts += !place->is_open;
    process_free(place->worker, false);
    place->worker = NULL;
    place->is_open = false;
    place->test = NULL;
    queue_take_back(&shared->waiting, &place->sent, place->sent.count);
}

void seat_start_worker(seat *place, seat_context *shared)
{
    place->since = shared->now;
    place->worker = driver_start_worker(shared->device->source, &place->start_error);
    open_request request = target_open_request(shared->device, seat_is_in_doubt(place, shared));
    if (place->worker)
        process_send(place->worker, FRAME_OPEN, &request, sizeof request, NULL, 0);
    else
        vacate(place, shared);
}

/* ---- Sending ------------------------------------------------------------------------------- */

static size_t next_batch_size(const seat *place, const task_queue *waiting, unsigned workers)
{
    const test_info *test = waiting->first->test;
    bool is_idle = !place->sent.count;
    if (test != place->test || test->is_benchmark || 2 * place->case_seconds > BATCH_SECONDS)
        return is_idle;
    /* Quick cases: one batch waits behind the running one, while there is plenty for all. */
    if (!is_idle && (place->sent.count > place->batch_size || waiting->count < workers))
        return 0;
    double size = fmin(BATCH_SECONDS / place->case_seconds, BATCH_CASES);
    size = fmin(size, (double)place->timed_count);
    size = fmin(size, (double)waiting->count / (2.0 * workers));
    return size >= 1 ? (size_t)size : is_idle;
}

bool seat_feed(seat *place, seat_context *shared, unsigned workers)
{
    static char strings[BATCH_BYTES];
    const task *first = shared->waiting.first;
    size_t size = place->is_open ? next_batch_size(place, &shared->waiting, workers) : 0;
    if (!size)
        return false;
    if (!place->sent.count)
        place->since = shared->now;
    if (place->test != first->test) {
        place->test = first->test;
        place->timed_count = 0;
        place->case_seconds = BATCH_SECONDS;
    }

    run_request request;
    memset(&request, 0, sizeof request); /* the padding travels too */
    request.settings = first->how->settings;
    request.slice = workers > 1 ? SLICE_SECONDS : HUGE_VAL;
    char *end = stpcpy(strings, first->test->plugin->path) + 1;
    for (const task *next = first;
         next && next->test == first->test && next->how == first->how && request.count < size &&
         next->length < (size_t)(strings + BATCH_BYTES - end);
         next = shared->waiting.first) {
        end = mempcpy(end, next->id, next->length + 1);
        queue_push(&place->sent, queue_pop(&shared->waiting));
        request.count++;
    }
    place->batch_size = request.count;
    process_send(place->worker, FRAME_RUN, &request, sizeof request, strings,
                 (size_t)(end - strings));
    return true;
}

/* ---- Receiving ----------------------------------------------------------------------------- */

static void finish_case(seat *place, seat_context *shared, result *outcome, bool lost_worker)
{
    place->losses = lost_worker && outcome->status != STATUS_FAIL ? place->losses + 1 : 0;
    place->timeouts = outcome->status == STATUS_TIMEOUT ? place->timeouts + 1 : 0;
    double weight = place->timed_count++ ? 0.25 : 1;
    place->case_seconds += weight * (fmax(outcome->seconds, 1e-6) - place->case_seconds);
    place->since = shared->now;
    free(place->traced_id);
    place->traced_id = NULL;

    task *done = queue_pop(&place->sent);
    shared->is_stopped |= !shared->client->finished(shared->client->data, done, outcome);
    result_clear(outcome);
    free(done);
}

/* A batch system signals every process of a job, in no set order. A worker that dies of that has
 * not crashed, and its case is for a resumed run. */
static bool died_with_the_job(const char *ending)
{
    static const char *const from_outside[] = {"SIGTERM", "SIGKILL", "SIGINT", "SIGHUP"};
    for (size_t i = 0; i < COUNT_OF(from_outside) && !watch_signal(); i++)
        if (strcmp(ending, from_outside[i]) == 0)
            poll(NULL, 0, SIGNAL_GRACE_MILLISECONDS);
    return watch_signal();
}

/* The running case takes the blame, and the rest of the batch goes back. */
static void blame_running_case(seat *place, seat_context *shared, status verdict)
{
    result outcome = {.status = verdict,
                      .seconds = shared->now - place->since,
                      .cause = process_kill(place->worker),
                      .narrow_id = place->traced_id};
    place->traced_id = NULL;
    outcome.output = capture_take(place->worker->capture_fd);
    if (verdict == STATUS_TIMEOUT) {
        free(outcome.cause);
        outcome.cause = xstrdup("timed out");
        outcome.message = xasprintf("no result in %g s", task_time_limit(place->sent.first));
    } else if (died_with_the_job(outcome.cause)) {
        result_clear(&outcome);
        return;
    } else {
        outcome.message =
            xasprintf("the worker ended with %s%s", outcome.cause,
                      strcmp(outcome.cause, "SIGKILL") ? "" : ", perhaps because memory ran out");
    }
    finish_case(place, shared, &outcome, true);
}

static void lose_worker(seat *place, seat_context *shared, status verdict)
{
    if (!place->is_open)
        process_explain_loss(
            place->worker,
            verdict == STATUS_TIMEOUT ? driver_start_seconds(shared->device->source) : 0,
            &place->start_error);
    else if (place->sent.first)
        blame_running_case(place, shared, verdict);
    vacate(place, shared);
}

static void take_opening(seat *place, seat_context *shared, const frame *reply)
{
    json_t *answer = answer_value(reply, &place->start_error);
    place->is_open = answer && target_is_device(shared->device, answer, &place->start_error);
    json_decref(answer);
    if (place->is_open) {
        place->failed_starts = 0;
    } else {
        set_error(&place->start_error, "failed (%s)", place->start_error);
        process_quote_output(place->worker, &place->start_error);
        vacate(place, shared);
    }
}

static void take_reply(seat *place, seat_context *shared, const frame *reply)
{
    result outcome;
    bool is_last;
    uint32_t count;
    if (!place->is_open) {
        take_opening(place, shared, reply);
    } else if (reply->kind == FRAME_RESULT && place->sent.first &&
               frame_read_result(reply, &outcome, &is_last)) {
        finish_case(place, shared, &outcome, is_last);
        if (is_last)
            vacate(place, shared);
    } else if (reply->kind == FRAME_TRACE) {
        free(place->traced_id);
        place->traced_id = reply->length ? must(strndup(reply->body, reply->length)) : NULL;
    } else if (reply->kind == FRAME_GIVE_BACK && frame_read_head(reply, &count, sizeof count)) {
        queue_take_back(&shared->waiting, &place->sent, count);
    } else {
        lose_worker(place, shared, STATUS_CRASH); /* something else wrote to its pipe */
    }
}

static bool is_overdue(const seat *place, const seat_context *shared)
{
    double waited = shared->now - place->since;
    if (!place->is_open)
        return waited > driver_start_seconds(shared->device->source);
    return place->sent.first && waited > task_time_limit(place->sent.first);
}

void seat_attend(seat *place, seat_context *shared)
{
    bool has_ended = place->worker && process_has_ended(place->worker);
    for (frame reply;
         place->worker && !shared->is_stopped && process_receive(place->worker, &reply);)
        take_reply(place, shared, &reply);
    if (place->worker && !shared->is_stopped && (has_ended || is_overdue(place, shared)))
        lose_worker(place, shared, has_ended ? STATUS_CRASH : STATUS_TIMEOUT);
}

void seat_dismiss(seat *place)
{
    if (place->is_open && !place->sent.count)
        process_dismiss(place->worker);
}

void seat_clear(seat *place, bool in_haste)
{
    process_free(place->worker, in_haste);
    queue_clear(&place->sent);
    free(place->traced_id);
    free(place->start_error);
    *place = (seat){0};
}
