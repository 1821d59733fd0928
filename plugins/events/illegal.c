/* Calls on events for which the specification requires a code. None of them can move data. */
#include "holding.h"
#include "subject.h"
#include "tests.h"

#define EVENTS "Event Objects"
#define PROFILING "Profiling Operations on Memory Objects and Kernels"

/* Makes the call unless the case has stopped. `function` is also its name in the report. */
#define REFUSE(c, wanted, what, rule, function, ...) \
    ((c)->stopped \
         ? (void)0 \
         : cg_refused((c), function(__VA_ARGS__), #function, (what), (rule), (wanted), (wanted)))

static subject *enqueued(cg_case *c, cl_command_queue queue, cl_event hold)
{
    subject *s = subject_prepare(c, "", EVENTS);
    subject_enqueue(c, s, queue, hold != NULL, &hold);
    return s;
}

static cl_event finished(cg_case *c)
{
    subject *s = enqueued(c, side_queue(c, IN_ORDER, 0), NULL);
    subject_await(c, s);
    subject_check(c, s);
    return s->event;
}

static void refuse_times(cg_case *c, cl_event event, const char *what)
{
    cl_ulong time = 0;
    for (cl_uint name = CL_PROFILING_COMMAND_QUEUED; name <= CL_PROFILING_COMMAND_END; name++)
        REFUSE(c, CL_PROFILING_INFO_NOT_AVAILABLE, what, PROFILING, clGetEventProfilingInfo, event,
               name, sizeof time, &time, NULL);
}

static void no_profiling(cg_case *c)
{
    /* The data go unchecked: cg_check would ask this event for its times. */
    subject *s = enqueued(c, c->host->queue(c, 0, 1), NULL);
    subject_await(c, s);
    refuse_times(c, s->event, "a command of a queue without profiling");
    subject_unmap(c, s);
}

static void unfinished(cg_case *c)
{
    cl_event hold = new_hold(c);
    subject *s = enqueued(c, side_queue(c, IN_ORDER, 0), hold);
    refuse_times(c, s->event, "a command that is not complete");
    release(c, hold);
    subject_await(c, s);
    subject_check(c, s);
}

static void user_times(cg_case *c)
{
    cl_event user = new_hold(c);
    refuse_times(c, user, "a user event");
    release(c, user);
    refuse_times(c, user, "a user event");
}

static void unknown_query(cg_case *c)
{
    cl_event event = finished(c);
    cl_ulong answer = 0;
    REFUSE(c, CL_INVALID_VALUE, "an unknown query", PROFILING, clGetEventProfilingInfo, event,
           CL_EVENT_CONTEXT, sizeof answer, &answer, NULL);
    REFUSE(c, CL_INVALID_VALUE, "an unknown query", EVENTS, clGetEventInfo, event,
           CL_PROFILING_COMMAND_END, sizeof answer, &answer, NULL);
}

static void short_answer(cg_case *c)
{
    cl_event event = finished(c);
    cl_ulong answer = 0;
    REFUSE(c, CL_INVALID_VALUE, "too little room for the answer", PROFILING,
           clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_END, sizeof answer - 1, &answer,
           NULL);
    REFUSE(c, CL_INVALID_VALUE, "too little room for the answer", EVENTS, clGetEventInfo, event,
           CL_EVENT_COMMAND_TYPE, sizeof(cl_command_type) - 1, &answer, NULL);
}

static void null_event(cg_case *c)
{
    cl_event list[] = {finished(c), NULL};
    cl_ulong answer = 0;
    REFUSE(c, CL_INVALID_EVENT, "a NULL event", PROFILING, clGetEventProfilingInfo, NULL,
           CL_PROFILING_COMMAND_END, sizeof answer, &answer, NULL);
    REFUSE(c, CL_INVALID_EVENT, "a NULL event", EVENTS, clGetEventInfo, NULL, CL_EVENT_COMMAND_TYPE,
           sizeof answer, &answer, NULL);
    REFUSE(c, CL_INVALID_EVENT, "a NULL event", EVENTS, clSetUserEventStatus, NULL, CL_COMPLETE);
    /* Nor does it belong to the other event's context. */
    if (!c->stopped)
        cg_refused(c, clWaitForEvents(2, list), "clWaitForEvents", "a NULL event", EVENTS,
                   CL_INVALID_EVENT, CL_INVALID_CONTEXT);
}

static void empty_wait(cg_case *c)
{
    cl_event event = finished(c);
    REFUSE(c, CL_INVALID_VALUE, "no events", EVENTS, clWaitForEvents, 0, &event);
    REFUSE(c, CL_INVALID_VALUE, "no events", EVENTS, clWaitForEvents, 1, NULL);
}

static void release_context(void *context)
{
    clReleaseContext(context);
}

static void two_contexts(cg_case *c)
{
    cl_event list[] = {finished(c), NULL};
    cl_int code = CL_SUCCESS;
    cl_context_properties platform[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)c->platform, 0};
    cl_context other = clCreateContext(platform, 1, &c->device, NULL, NULL, &code);
    if (other)
        c->host->defer(c, release_context, other);
    if (!CG_OK(c, code, "clCreateContext"))
        return;
    list[1] = cg_own_event(c, clCreateUserEvent(other, &code));
    CG_OK(c, code, "clCreateUserEvent");
    release(c, list[1]);
    REFUSE(c, CL_INVALID_CONTEXT, "events of two contexts", EVENTS, clWaitForEvents, 2, list);
    REFUSE(c, CL_INVALID_CONTEXT, "an event of another context", EVENTS,
           clEnqueueMarkerWithWaitList, c->queue, 1, &list[1], NULL);
    REFUSE(c, CL_INVALID_CONTEXT, "an event of another context", EVENTS,
           clEnqueueBarrierWithWaitList, c->queue, 1, &list[1], NULL);
}

static void wait_list(cg_case *c)
{
    static const char what[] = "a wait list that disagrees with its count";
    cl_event event = finished(c);
    for (cl_uint count = 0; count <= 1; count++) {
        REFUSE(c, CL_INVALID_EVENT_WAIT_LIST, what, EVENTS, clEnqueueMarkerWithWaitList, c->queue,
               count, count ? NULL : &event, NULL);
        REFUSE(c, CL_INVALID_EVENT_WAIT_LIST, what, EVENTS, clEnqueueBarrierWithWaitList, c->queue,
               count, count ? NULL : &event, NULL);
    }
}

static void not_user_event(cg_case *c)
{
    cl_event event = finished(c);
    REFUSE(c, CL_INVALID_EVENT, "a command's event", EVENTS, clSetUserEventStatus, event,
           CL_COMPLETE);
}

static void bad_status(cg_case *c)
{
    cl_event user = new_hold(c);
    for (cl_int state = CL_RUNNING; state <= CL_QUEUED; state++)
        REFUSE(c, CL_INVALID_VALUE, "a status above CL_COMPLETE", EVENTS, clSetUserEventStatus,
               user, state);
}

static void status_twice(cg_case *c)
{
    cl_event user = new_hold(c);
    release(c, user);
    REFUSE(c, CL_INVALID_OPERATION, "a second status", EVENTS, clSetUserEventStatus, user,
           CL_COMPLETE);
}

static void CL_CALLBACK ignore(cl_event event, cl_int state, void *data)
{
    (void)event, (void)state, (void)data;
}

static void bad_callback(cg_case *c)
{
    cl_event event = finished(c);
    REFUSE(c, CL_INVALID_VALUE, "no function", EVENTS, clSetEventCallback, event, CL_COMPLETE, NULL,
           NULL);
    REFUSE(c, CL_INVALID_VALUE, "the status CL_QUEUED", EVENTS, clSetEventCallback, event,
           CL_QUEUED, ignore, NULL);
}

static void terminated(cg_case *c)
{
    cl_event hold = new_hold(c);
    subject *s = enqueued(c, side_queue(c, IN_ORDER, 0), hold);
    if (c->stopped)
        return;
    /* A terminated command may leave the context unusable. */
    c->host->abandon(c);
    CG_CALL(c, clSetUserEventStatus(hold, -1));
    if (c->stopped)
        return;
    static const char what[] = "a command behind a failed user event";
    static const char rule[] =
        EVENTS ": a negative status terminates the commands that wait for a user event";
    cl_int code = clWaitForEvents(1, &s->event), state = -1;
    clGetEventInfo(s->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    c->host->checked(c, 1, 0);
    if (code == CL_SUCCESS && state == CL_COMPLETE)
        cg_fail(c, cg_text(c, "clWaitForEvents accepted %s", what), rule,
                "the call succeeded, and the command's status is CL_COMPLETE");
    else if (code != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
        cg_warn(c, cg_text(c, "clWaitForEvents gave an unlikely code for %s", what),
                "Execution Model: once a command is terminated, calls on its context are "
                "implementation-defined",
                "%s, not CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST", cg_code_name(code));
}

/* Each is a function above, and a value of the parameter `rule`. */
#define RULES(X) \
    X(no_profiling), X(unfinished), X(user_times), X(unknown_query), X(short_answer), \
        X(null_event), X(empty_wait), X(two_contexts), X(wait_list), X(not_user_event), \
        X(bad_status), X(status_twice), X(bad_callback), X(terminated)
#define NAME(function) #function
#define FUNCTION(function) function

static const char *const rule_names[] = {RULES(NAME), NULL};
const cg_param_def illegal_params[] = {CG_RULE_PARAM(rule_names), COMMAND_PARAM, CG_END};

void test_illegal(cg_case *c)
{
    static void (*const breakers[])(cg_case *) = {RULES(FUNCTION)};
    breakers[cg_param(c, "rule")](c);
}
