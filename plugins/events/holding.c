#include "holding.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

static const double SECOND = 1e9, POLL = 100e3, PAUSE = 1e6, PATIENCE = 50e6,
                    FLUSH_PATIENCE = 500e6;

double host_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * SECOND + (double)now.tv_nsec;
}

void sleep_for(double nanoseconds)
{
    struct timespec left = {.tv_sec = (time_t)(nanoseconds / SECOND)};
    left.tv_nsec = (long)(nanoseconds - (double)left.tv_sec * SECOND);
    while (nanosleep(&left, &left) != 0 && errno == EINTR)
        continue;
}

cl_command_queue side_queue(cg_case *c, cl_command_queue_properties order, unsigned index)
{
    cl_command_queue_properties profiling = c->queue_properties & CL_QUEUE_PROFILING_ENABLE;
    return c->stopped ? NULL : c->host->queue(c, order | profiling, 1 + index);
}

cl_event new_hold(cg_case *c)
{
    return c->stopped ? NULL : c->host->hold(c);
}

void release(cg_case *c, cl_event hold)
{
    CG_CALL(c, clSetUserEventStatus(hold, CL_COMPLETE));
}

typedef struct flush_trial {
    bool tried, blocks;
    cl_event hold;
    atomic_bool returned;
} flush_trial;

static void *end_trial(void *data)
{
    flush_trial *trial = data;
    for (double end = host_time() + FLUSH_PATIENCE; !trial->returned && host_time() < end;)
        sleep_for(POLL);
    trial->blocks = !trial->returned;
    clSetUserEventStatus(trial->hold, CL_COMPLETE);
    return NULL;
}

/* Nothing forbids a clFlush that waits for its commands, and with held ones it would never return.
 * So it is tried once per worker, while another thread stands ready to release them. */
static bool flush_blocks(cg_case *c)
{
    flush_trial *trial = c->host->state(c, "flush", sizeof *trial, NULL);
    if (trial->tried)
        return trial->blocks;
    trial->hold = new_hold(c);
    CG_CALL(c, clEnqueueMarkerWithWaitList(c->queue, 1, &trial->hold, NULL));
    pthread_t releaser;
    if (!c->stopped && pthread_create(&releaser, NULL, end_trial, trial) != 0)
        cg_error(c, "no thread", "pthread_create failed");
    if (c->stopped)
        return true;
    CG_CALL(c, clFlush(c->queue));
    trial->returned = true;
    pthread_join(releaser, NULL);
    trial->tried = true;
    return trial->blocks;
}

void flush_held(cg_case *c, cl_command_queue queue)
{
    if (!c->stopped && !flush_blocks(c))
        CG_CALL(c, clFlush(queue));
}

cl_int status_of(cg_case *c, cl_event event)
{
    cl_int state = CL_COMPLETE;
    CG_CALL(c,
            clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL));
    return state;
}

bool has_started(cg_case *c, cl_event event)
{
    cl_int state = status_of(c, event);
    return state == CL_RUNNING || state == CL_COMPLETE;
}

void tempt_driver(cg_case *c)
{
    /* A later marker on a free queue shows that the driver's threads have had their turn. It may
     * be stuck behind the held commands, so it is polled and not waited for. */
    cl_event marker = NULL;
    CG_CALL(c, clEnqueueMarkerWithWaitList(c->queue, 0, NULL, &marker));
    cg_own_event(c, marker);
    CG_CALL(c, clFlush(c->queue));
    for (double end = host_time() + PATIENCE; !has_started(c, marker) && host_time() < end;)
        sleep_for(POLL);
    if (!c->stopped)
        sleep_for(PAUSE);
}

void fail_as_early(cg_case *c, const char *command)
{
    cg_fail(c, cg_text(c, "%s: started too soon", command), WAIT_RULE,
            "its event was running or complete while a user event that it depends on was not");
}
