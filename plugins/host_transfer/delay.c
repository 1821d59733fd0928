#include "delay.h"

#include <pthread.h>
#include <time.h>

enum {
    DELAY_NS = 2000000
};

typedef struct delay {
    pthread_t thread;
    cl_event event;
} delay;

static void *release_queue(void *event)
{
    nanosleep(&(struct timespec){.tv_nsec = DELAY_NS}, NULL);
    clSetUserEventStatus(event, CL_COMPLETE);
    return NULL;
}

static void join(void *data)
{
    pthread_join(((const delay *)data)->thread, NULL);
}

void delay_queue(cg_case *c)
{
    if (c->stopped || !cg_param_or(c, "delayed", false))
        return;
    cl_int code = CL_SUCCESS;
    delay *held = cg_zeroed(c, sizeof *held);
    held->event = cg_own_event(c, clCreateUserEvent(c->context, &code));
    if (!CG_OK(c, code, "clCreateUserEvent"))
        return;
    CG_CALL(c, clEnqueueBarrierWithWaitList(c->queue, 1, &held->event, NULL));
    if (pthread_create(&held->thread, NULL, release_queue, held->event) == 0) {
        c->host->defer(c, join, held);
    } else {
        release_queue(held->event);
        cg_error(c, "no thread", "the thread that ends the delay could not be started");
    }
}
