/* Completing a user event while the case's own thread is in a blocking call. */
#include <clgauge/calls.h>
#include <pthread.h>
#include <time.h>

enum {
    DELAY_NS = 2000000
};

static void *complete(void *event)
{
    nanosleep(&(struct timespec){.tv_nsec = DELAY_NS}, NULL);
    clSetUserEventStatus(event, CL_COMPLETE);
    return NULL;
}

static void join(void *thread)
{
    pthread_join(*(const pthread_t *)thread, NULL);
}

void cg_complete_soon(cg_case *c, cl_event event)
{
    if (!event)
        return;
    pthread_t *thread = cg_zeroed(c, sizeof *thread);
    /* A hold is released before the thread is joined. */
    clRetainEvent(cg_own_event(c, event));
    if (pthread_create(thread, NULL, complete, event) == 0) {
        c->host->defer(c, join, thread);
    } else {
        complete(event);
        cg_error(c, "no thread", "the thread that ends the delay could not be started");
    }
}
