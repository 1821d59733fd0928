/* What an event says of its command, and that the data are there once it is complete. */
#include "holding.h"
#include "subject.h"
#include "tests.h"

enum sync {
    WAIT,
    FINISH,
    DEPENDANT /* the read-back waits for the event; the host does not */
};
static const char *const sync_names[] = {"wait", "finish", "dependant", NULL};

const cg_param_def complete_params[] = {
    SUBJECT_PARAMS, CG_CHOICE("sync", 0, sync_names, "how the check waits for the command"),
    CG_CHOICE("out_of_order", 0, cg_no_yes, "the command's queue"), CG_END};

static void check_identity(cg_case *c, cl_event event, const char *maker, cl_command_type type,
                           cl_command_queue queue)
{
    static const char rule[] = "Event Objects: clGetEventInfo";
    cl_command_type its_type = 0;
    cl_command_queue its_queue = c->queue; /* never the right answer */
    cl_context its_context = NULL;
    CG_CALL(c, clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof its_type, &its_type, NULL));
    CG_CALL(c, clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof its_queue, &its_queue, NULL));
    CG_CALL(c, clGetEventInfo(event, CL_EVENT_CONTEXT, sizeof its_context, &its_context, NULL));
    if (its_type != type)
        cg_fail(c, "an event has the wrong command type", rule,
                "%s: CL_EVENT_COMMAND_TYPE is 0x%X, not 0x%X", maker, its_type, type);
    if (its_queue != queue)
        cg_fail(c, "an event names the wrong queue", rule, "%s: CL_EVENT_COMMAND_QUEUE is not %s",
                maker, queue ? "the command's queue" : "NULL");
    if (its_context != c->context)
        cg_fail(c, "an event names the wrong context", rule,
                "%s: CL_EVENT_CONTEXT is not the context that the event was made in", maker);
}

static void flush_and_finish(cg_case *c, subject *s)
{
    CG_CALL(c, clFlush(s->queue));
    CG_CALL(c, clFinish(s->queue));
    cl_int state = status_of(c, s->event);
    if (state <= CL_COMPLETE)
        return;
    /* The command's memory must outlast it. */
    subject_await(c, s);
    cg_fail(c, "clFinish returned before a flushed command was complete",
            "Flush and Finish: clFinish returns once every earlier command has completed",
            "the status of %s was still %d", s->command.name, state);
}

void test_complete(cg_case *c)
{
    cl_command_queue queue =
        side_queue(c, cg_param(c, "out_of_order") ? OUT_OF_ORDER : IN_ORDER, 0);
    subject *s = subject_prepare(
        c, "", "Execution Model: when a command is complete, its results are visible");
    subject_enqueue(c, s, queue, 0, NULL);
    switch ((enum sync)cg_param(c, "sync")) {
    case WAIT:
        subject_await(c, s);
        break;
    case FINISH:
        flush_and_finish(c, s);
        break;
    case DEPENDANT:
        CG_CALL(c, clFlush(queue));
        CG_CALL(c, clEnqueueBarrierWithWaitList(c->queue, 1, &s->event, NULL));
        break;
    }
    subject_check(c, s);
    check_identity(c, s->event, s->command.name, s->type, queue);
    check_identity(c, new_hold(c), "clCreateUserEvent", CL_COMMAND_USER, NULL);
}
