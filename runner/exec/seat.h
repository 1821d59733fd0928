/* One place in a pool: the worker that holds it, and the cases that this worker has been sent. */
#ifndef EXEC_SEAT_H
#define EXEC_SEAT_H

#include "exec/pool.h"

typedef struct seat {
    process *worker; /* NULL if the seat is empty */
    bool is_open;    /* the worker has opened the device */
    double since;    /* when it was started, or began the first of `sent` */
    task_queue sent;
    char *traced_id; /* the last narrow id of the running case */

    /* For sizing batches: the last one sent, and how cases of its test have gone. */
    const test_info *test;
    size_t batch_size, timed_count;
    double case_seconds;

    /* For telling a dead device. Each counts events in a row. */
    unsigned failed_starts, losses, timeouts;
    char *start_error;
} seat;

/* What the seats of a pool share. */
typedef struct seat_context {
    const target *device;
    const pool_client *client;
    task_queue waiting;
    double now;      /* by watch_clock */
    bool is_stopped; /* the client wants no more results */
} seat_context;

/* Whether so many workers were lost here that the next must first show that the device works. */
bool seat_is_in_doubt(const seat *place, const seat_context *shared);
void seat_start_worker(seat *place, seat_context *shared);
/* Sends a batch of the waiting tasks if the worker can use one. `workers` share those tasks. */
bool seat_feed(seat *place, seat_context *shared, unsigned workers);
/* Passes on results, and deals with a worker that has died or is overdue. */
void seat_attend(seat *place, seat_context *shared);
/* Starts to end the worker, so that several can go at once. */
void seat_dismiss(seat *place);
void seat_clear(seat *place, bool in_haste);

#endif
