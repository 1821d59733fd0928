#include "exec/pool.h"

#include "base/alloc.h"
#include "exec/resources.h"
#include "exec/seat.h"
#include "exec/watch.h"

#include <poll.h>
#include <stdlib.h>

#define LOOK_AHEAD_TASKS 16384
#define MAX_FAILED_STARTS 2
#define MAX_TIMEOUTS_IN_A_ROW 16
/* One worker may well finish so few cases before a second could start, so it gets a tick to try. */
#define FEW_TASKS 32
#define HEAD_START_SECONDS 0.02
/* A GPU switches between two processes at every wait, which takes longer than a quick case. */
#define QUICK_CASE_SECONDS 0.0015

struct pool {
    seat_context shared;
    seat *seats;
    struct pollfd *doorbells;
    unsigned seat_count;
    double started;
    bool is_used;
};

pool *pool_new(target *device)
{
    pool *workers = xcalloc(1, sizeof *workers);
    *workers = (pool){.shared.device = device,
                      .seats = xcalloc(1, sizeof(seat)),
                      .doorbells = xcalloc(1, sizeof(struct pollfd)),
                      .seat_count = 1};
    workers->seats[0] = (seat){.worker = device->opened, .is_open = device->opened};
    device->opened = NULL;
    return workers;
}

static void clear_seats(seat *seats, unsigned count, bool in_haste)
{
    for (unsigned i = 0; i < count; i++)
        seat_dismiss(&seats[i]);
    for (unsigned i = 0; i < count; i++)
        seat_clear(&seats[i], in_haste);
}

void pool_free(pool *workers, bool in_haste)
{
    clear_seats(workers->seats, workers->seat_count, in_haste);
    queue_clear(&workers->shared.waiting);
    free(workers->seats);
    free(workers->doorbells);
    free(workers);
}

void pool_retire(pool *workers, interference *meter)
{
    for (unsigned i = 0; meter && i < workers->seat_count; i++)
        if (workers->seats[i].worker)
            interference_add_worker(meter, workers->seats[i].worker->pid);
    clear_seats(workers->seats, workers->seat_count, false);
    queue_clear(&workers->shared.waiting);
}

bool pool_is_used(const pool *workers)
{
    return workers->is_used;
}

bool pool_is_empty(const pool *workers)
{
    for (unsigned i = 0; i < workers->seat_count; i++)
        if (workers->seats[i].worker)
            return false;
    return true;
}

/* The first running case, or NULL. */
static const task *running_task(const pool *workers)
{
    for (unsigned i = 0; i < workers->seat_count; i++)
        if (workers->seats[i].sent.first)
            return workers->seats[i].sent.first;
    return NULL;
}

/* Workers that lose their seats are gone on return, and with them the memory that they kept. */
static void resize(pool *workers, unsigned count)
{
    seat *seats = xcalloc(count, sizeof *seats);
    unsigned kept = 0;
    for (seat *old = workers->seats; old < workers->seats + workers->seat_count; old++)
        if (old->is_open && !old->worker->is_confined && kept < count) {
            seats[kept++] = *old;
            *old = (seat){0};
        }
    clear_seats(workers->seats, workers->seat_count, false);
    free(workers->seats);
    free(workers->doorbells);
    workers->seats = seats;
    workers->doorbells = xcalloc(count, sizeof *workers->doorbells);
    workers->seat_count = count;
}

static bool next_task_fits(const pool *workers)
{
    const task *next = workers->shared.waiting.first;
    return next && next->how->workers == workers->seat_count;
}

static void feed_workers(pool *workers)
{
    for (unsigned i = 0; i < workers->seat_count && next_task_fits(workers); i++) {
        process *worker = workers->seats[i].worker;
        if (workers->seats[i].is_open && !worker->is_confined)
            worker->is_confined =
                confine_worker(worker->pid, workers->shared.device->device, i, workers->seat_count);
    }
    /* In rounds, so that each has a batch before any has two. */
    for (bool fed = true; fed;) {
        fed = false;
        for (unsigned i = 0; i < workers->seat_count && next_task_fits(workers); i++) {
            seat *place = &workers->seats[i];
            fed |= seat_feed(place, &workers->shared, workers->seat_count);
            if (next_task_fits(workers) && workers->shared.waiting.first->how->takes_turns &&
                place->sent.count && place->case_seconds < QUICK_CASE_SECONDS)
                break;
        }
    }
}

static void start_workers(pool *workers)
{
    size_t wanted = 0, alive = 0, starting = 0;
    for (const task *next = workers->shared.waiting.first;
         next && next->how->workers == workers->seat_count && wanted < workers->seat_count;
         next = next->next)
        wanted++;
    for (unsigned i = 0; i < workers->seat_count; i++) {
        alive += workers->seats[i].worker != NULL;
        starting += workers->seats[i].worker && !workers->seats[i].is_open;
    }
    if (alive && workers->shared.waiting.count < FEW_TASKS &&
        workers->shared.now - workers->started < HEAD_START_SECONDS)
        return;
    for (unsigned i = 0; i < workers->seat_count && starting < wanted; i++) {
        seat *place = &workers->seats[i];
        if (!place->worker && place->failed_starts < MAX_FAILED_STARTS) {
            seat_start_worker(place, &workers->shared);
            starting++;
        }
    }
}

/* A device may allow fewer processes than there are seats, so one seat that fails is not enough. */
static bool device_lives(const pool *workers, char **error)
{
    const seat_context *shared = &workers->shared;
    unsigned failed = 0;
    for (const seat *place = workers->seats; place < workers->seats + workers->seat_count;
         place++) {
        if (!shared->client->expects_losses && place->timeouts >= MAX_TIMEOUTS_IN_A_ROW)
            return FAIL(error,
                        "gave up on device %s: %u cases in a row timed out; to run the rest, leave "
                        "these out with --filter '!GLOB', or raise --timeout if they are only slow",
                        shared->device->label, place->timeouts);
        if (place->failed_starts && seat_is_in_doubt(place, shared))
            return FAIL(error,
                        "device %s is dead: after %u cases in a row lost their worker, a new one "
                        "that only wrote and read 4 bytes %s",
                        shared->device->label, place->losses, place->start_error);
        if (place->failed_starts >= MAX_FAILED_STARTS && ++failed == workers->seat_count)
            return FAIL(error, "device %s is dead: each new worker %s", shared->device->label,
                        place->start_error);
    }
    return true;
}

static void await_doorbell(pool *workers)
{
    for (unsigned i = 0; i < workers->seat_count; i++) {
        const process *worker = workers->seats[i].worker;
        workers->doorbells[i] = (struct pollfd){worker ? worker->socket_fd : -1, POLLIN, 0};
    }
    poll(workers->doorbells, workers->seat_count, TICK_MILLISECONDS);
}

bool pool_run(pool *workers, const pool_client *client, char **error)
{
    seat_context *shared = &workers->shared;
    shared->client = client;
    shared->is_stopped = false;
    workers->started = watch_clock();
    for (bool has_more = true; !watch_signal();) {
        while (has_more && shared->waiting.count < LOOK_AHEAD_TASKS) {
            task *next = client->next(client->data);
            has_more = next;
            if (next)
                queue_push(&shared->waiting, next);
        }
        if (process_trouble())
            return FAIL(error, "%s", process_trouble());
        if (!shared->waiting.first && !running_task(workers))
            break;
        if (!device_lives(workers, error))
            return false;
        if (shared->waiting.first && !next_task_fits(workers) && !running_task(workers))
            resize(workers, shared->waiting.first->how->workers);
        workers->is_used = true;
        shared->now = watch_clock();
        feed_workers(workers);
        start_workers(workers);

        const task *running = running_task(workers);
        if (!client->tick(client->data, running ? running->id : NULL))
            break;
        await_doorbell(workers);
        for (unsigned i = 0; i < workers->seat_count; i++) {
            shared->now = watch_clock();
            seat_attend(&workers->seats[i], shared);
        }
        if (shared->is_stopped)
            break;
    }
    return true;
}
