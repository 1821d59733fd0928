/* OpenCL handles that last until the case ends, and the checks on events. */
#include "state.h"

#include <inttypes.h>

static void release_mem(void *mem)
{
    clReleaseMemObject(mem);
}

static void release_event(void *event)
{
    clReleaseEvent(event);
}

static void release_sampler(void *sampler)
{
    clReleaseSampler(sampler);
}

static void *own(cg_case *c, cg_release_fn *release, void *handle)
{
    if (handle)
        c->host->defer(c, release, handle);
    return handle;
}

cl_mem cg_own_mem(cg_case *c, cl_mem mem)
{
    return own(c, release_mem, mem);
}

cl_event cg_own_event(cg_case *c, cl_event event)
{
    return own(c, release_event, event);
}

cl_sampler cg_own_sampler(cg_case *c, cl_sampler sampler)
{
    return own(c, release_sampler, sampler);
}

static void release_watched(void *watched)
{
    cl_event event = ((watched_event *)watched)->event;
    if (event)
        clReleaseEvent(event);
}

cl_event *cg_event(cg_case *c)
{
    kit_case *kit = cg_kit(c);
    watched_event *watched = cg_zeroed(c, sizeof *watched);
    *watched = (watched_event){.next = kit->events,
                               .made_by = kit->current,
                               .has_times = c->queue_properties & CL_QUEUE_PROFILING_ENABLE};
    kit->events = own(c, release_watched, watched);
    return &watched->event;
}

cl_event *cg_event_of(cg_case *c, const cg_command *command)
{
    cg_kit(c)->current.command = command;
    return cg_event(c);
}

static void check_timestamps(cg_case *c, cl_event event, const char *command)
{
    static const char rule[] = "Profiling Operations on Memory Objects and Kernels";
    cl_ulong times[4] = {0};
    for (cl_uint i = 0; i < CG_COUNT(times); i++) {
        cl_int code = clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_QUEUED + i,
                                              sizeof times[i], &times[i], NULL);
        if (code != CL_SUCCESS)
            cg_fail(c, cg_text(c, "%s: timestamps are missing", command), rule,
                    "clGetEventProfilingInfo returned %s for a complete command on a profiling "
                    "queue",
                    cg_code_name(code));
    }
    if (times[0] > times[1] || times[1] > times[2] || times[2] > times[3])
        cg_fail(c, cg_text(c, "%s: timestamps are out of order", command),
                "Execution Model: a command is queued, submitted, started and ended in that order",
                "queued %" PRIu64 ", submitted %" PRIu64 ", started %" PRIu64 ", ended %" PRIu64,
                times[0], times[1], times[2], times[3]);
    /* The clock's origin is open, but this is how times look that were never taken. */
    else if (!times[3] && !c->stopped)
        cg_warn(c, cg_text(c, "%s: all timestamps are 0", command), rule,
                "the command is complete, and was on a profiling queue");
}

static void check_event(cg_case *c, const watched_event *watched)
{
    const char *command = watched->made_by.command ? watched->made_by.command->name : "a command";
    cl_event event = watched->event;
    if (!event) {
        cg_fail(c, cg_text(c, "%s: no event", command),
                "Event Objects: an enqueue call that succeeds returns the event asked for",
                "%s succeeded and left its event NULL", command);
        return;
    }
    cl_int state = CL_COMPLETE;
    CG_CALL(c,
            clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL));
    if (state < 0) {
        cg_error(c, cg_text(c, "%s: the command ended with an error", command),
                 "its event's status is %s (%d)", cg_code_name(state), state);
        c->host->abandon(c);
    } else if (state != CL_COMPLETE) {
        cg_fail(c, cg_text(c, "%s: not complete after clFinish", command),
                "Flush and Finish: clFinish returns once every earlier command has completed",
                "its event's status is %d", state);
    } else if (watched->has_times) {
        check_timestamps(c, event, command);
    }
}

void cg_check_events(cg_case *c)
{
    kit_case *kit = cg_kit(c);
    step current = kit->current;
    for (; kit->events && !c->stopped; kit->events = kit->events->next) {
        kit->current = kit->events->made_by;
        check_event(c, kit->events);
    }
    kit->current = current;
}

void cg_barrier(cg_case *c)
{
    if (c->queue_properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        CG_CALL(c, clEnqueueBarrierWithWaitList(c->queue, 0, NULL, NULL));
}
