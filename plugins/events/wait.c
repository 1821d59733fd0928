/* One command must wait for another. The first is held while the second has its chance to jump
 * ahead, which would show in its status and in the data. */
#include "holding.h"
#include "subject.h"
#include "tests.h"

enum link {
    USER_EVENT,  /* the host completes it once the first command has ended */
    OTHER_QUEUE, /* the first command's event */
    SAME_QUEUE,  /* the same, on one out-of-order queue */
    MARKER,      /* a marker on the first command's queue, with no wait list */
    BARRIER,     /* no wait list: a barrier between the two on an out-of-order queue */
    QUEUE_ORDER, /* no wait list: one in-order queue */
    MARKER_LIST, /* a marker on the second's out-of-order queue, which waits for the first */
    BARRIER_LIST /* no wait list: a barrier in that marker's place */
};
static const char *const link_names[] = {"user_event",  "other_queue",  "same_queue",
                                         "marker",      "barrier",      "queue_order",
                                         "marker_list", "barrier_list", NULL};

const cg_param_def wait_params[] = {
    SUBJECT_PARAMS,
    CG_CHOICE("behind", 0, link_names, "what holds the command back"),
    CG_NUMBER("before", 0, 0, 4096,
              "other events in the wait list, ahead of the one that holds it"),
    CG_NUMBER("after", 0, 0, 4096, "other events after that one"),
    CG_CHOICE("event", 1, cg_no_yes, "whether the call asks for one"),
    CG_CHOICE("blocking", 0, cg_no_yes, "for a read, a write or a map"),
    CG_END};

/* Returns the event that the second command is to wait for, or NULL if its queue sees to that. */
static cl_event link_to(cg_case *c, enum link link, cl_command_queue first_queue, cl_event first,
                        cl_command_queue queue)
{
    cl_event marker = NULL;
    switch (link) {
    case USER_EVENT:
        return new_hold(c);
    case MARKER:
        CG_CALL(c, clEnqueueMarkerWithWaitList(first_queue, 0, NULL, &marker));
        return cg_own_event(c, marker);
    case BARRIER:
        CG_CALL(c, clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL));
        return NULL;
    case MARKER_LIST:
        CG_CALL(c, clEnqueueMarkerWithWaitList(queue, 1, &first, &marker));
        return cg_own_event(c, marker);
    case BARRIER_LIST:
        CG_CALL(c, clEnqueueBarrierWithWaitList(queue, 1, &first, NULL));
        return NULL;
    case QUEUE_ORDER:
        return NULL;
    default:
        return first;
    }
}

/* The other events of the list are user events. Every second one is complete from the start, and
 * the rest complete after the call, unless that blocks. */
static void enqueue_waiting(cg_case *c, subject *s, cl_command_queue queue, cl_event link)
{
    size_t before = cg_param(c, "before"), count = before + (link != NULL) + cg_param(c, "after");
    cl_event *others = cg_zeroed(c, (count + 1) * sizeof *others);
    cl_event *list = cg_zeroed(c, (count + 1) * sizeof *list);
    size_t other_count = 0;
    for (size_t i = 0; i < count; i++)
        list[i] = link && i == before ? link : (others[other_count++] = new_hold(c));
    bool blocks = s->copy.blocking;
    for (size_t i = 0; i < other_count; i++)
        if (i % 2 || blocks)
            release(c, others[i]);
    subject_enqueue(c, s, queue, (cl_uint)count, list);
    /* The list is the caller's again, so a driver that reads it late must find it changed. */
    if (link && other_count)
        list[before] = others[0];
    for (size_t i = 0; i < other_count && !blocks; i += 2)
        release(c, others[i]);
}

typedef struct race {
    enum link link;
    cl_command_queue first_queue, queue;
    cl_event gate, first, awaited;
} race;

static void call_and_watch(cg_case *c, subject *s, const race *r)
{
    enqueue_waiting(c, s, r->queue, r->awaited);
    flush_held(c, r->first_queue);
    flush_held(c, r->queue);
    tempt_driver(c);

    /* Asked in this order, an early first command cannot get the second one blamed. */
    bool is_early = has_started(c, s->event);
    if (has_started(c, r->first))
        fail_as_early(c, "the transfer ahead of the one under test");
    if (is_early)
        fail_as_early(c, s->command.name);

    release(c, r->gate);
    CG_CALL(c, clFlush(r->first_queue));
    CG_CALL(c, clWaitForEvents(1, &r->first));
    if (r->link == USER_EVENT)
        release(c, r->awaited);
}

/* Nothing can be watched from inside the call, so only the data show whether it waited. */
static void call_blocking(cg_case *c, subject *s, const race *r)
{
    if (r->link == USER_EVENT)
        cg_skip(c, CG_NO_SUCH_CASE, "the host cannot complete the event while it is in the call");
    cg_complete_soon(c, r->gate);
    CG_CALL(c, clFlush(r->first_queue));
    enqueue_waiting(c, s, r->queue, r->awaited);
    subject_check_return(c, s);
    CG_CALL(c, clWaitForEvents(1, &r->first));
}

void test_wait(cg_case *c)
{
    enum link link = (enum link)cg_param(c, "behind");
    bool is_unordered = link == SAME_QUEUE || link == BARRIER;
    cl_command_queue first_queue = side_queue(c, is_unordered ? OUT_OF_ORDER : IN_ORDER, 0);
    bool is_relayed = link == MARKER_LIST || link == BARRIER_LIST;
    cl_command_queue queue = is_unordered || link == QUEUE_ORDER
                                 ? first_queue
                                 : side_queue(c, is_relayed ? OUT_OF_ORDER : IN_ORDER, 1);

    subject *s = subject_prepare(c, " behind another command", WAIT_RULE);
    s->copy.blocking = cg_param(c, "blocking");
    s->copy.style = cg_param(c, "event") ? CG_CALL_EVENT : CG_CALL_NO_EVENT;
    if (s->copy.blocking && !subject_can_block(s))
        cg_skip(c, CG_NO_SUCH_CASE, "only reads, writes and maps can block");
    race r = {.link = link, .first_queue = first_queue, .queue = queue, .gate = new_hold(c)};
    r.first = subject_precede(c, s, first_queue, r.gate);
    r.awaited = link_to(c, link, first_queue, r.first, queue);
    (s->copy.blocking ? call_blocking : call_and_watch)(c, s, &r);
    subject_await(c, s);
    subject_check(c, s);
}
