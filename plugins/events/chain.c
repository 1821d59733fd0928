/* Data pass from a write through random copies to a read. Only events keep the steps in order. */
#include "holding.h"
#include "subject.h"
#include "tests.h"

#include <inttypes.h>

enum route {
    TWO_QUEUES,
    ONE_UNORDERED,
    MIXED /* each step draws one of two in-order and two out-of-order queues */
};
static const char *const route_names[] = {"two_queues", "out_of_order", "mixed", NULL};

enum {
    MOST_STEPS = 64,
    MOST_QUEUES = 4
};

const cg_param_def chain_params[] = {
    CG_CHOICE("route", 0, route_names, "the queues that the steps go to"),
    CG_NUMBER("steps", 8, 2, MOST_STEPS, "commands in the chain"),
    SIZE_PARAM,
    CG_CHOICE("held", 1, cg_no_yes, "whether a user event holds the chain until it is all queued"),
    CG_DRAW_PARAM,
    CG_END};

static unsigned open_queues(cg_case *c, enum route route, cl_command_queue queues[MOST_QUEUES])
{
    unsigned count = route == MIXED ? MOST_QUEUES : route == TWO_QUEUES ? 2 : 1;
    for (unsigned i = 0; i < count; i++)
        queues[i] = side_queue(c, route == ONE_UNORDERED || i >= 2 ? OUT_OF_ORDER : IN_ORDER, i);
    return count;
}

static void make_steps(cg_case *c, cg_copy *steps, size_t count)
{
    size_t region[3], bytes = cg_region_of(cg_param(c, "size"), PIXEL_FORMAT, 2, region);
    cg_object *from = cg_host_memory(c, bytes);
    for (size_t i = 0; i < count; i++) {
        bool to_image = cg_between(c, 0, 1) && cg_device(c)->images;
        cg_object *to = i == count - 1 ? cg_host_memory(c, bytes)
                        : to_image ? cg_image(c, CG_IMAGE_2D, PIXEL_FORMAT, region[0], region[1], 1)
                                   : cg_buffer(c, bytes);
        steps[i] = cg_whole(from, to);
        if (cg_between(c, 0, 1) && !cg_is_image(from->shape.type) && !cg_is_image(to->shape.type)) {
            steps[i].rect = true;
            steps[i].region[0] = bytes / region[1];
            steps[i].region[1] = region[1];
        }
        from = to;
    }
    CG_CALL(c, clFinish(c->queue));
}

/* The specification orders the states of one command only, so this is no failure. */
static void compare_times(cg_case *c, cl_event earlier, cl_event later)
{
    cl_ulong end = 0, start = 0;
    CG_CALL(c, clGetEventProfilingInfo(earlier, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    CG_CALL(c,
            clGetEventProfilingInfo(later, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    if (start < end)
        cg_warn(c, "by its timestamps, a command starts before the one that it waits for ends",
                "Execution Model", "it starts %" PRIu64 " ns before", end - start);
}

void test_chain(cg_case *c)
{
    enum route route = (enum route)cg_param(c, "route");
    size_t count = cg_param(c, "steps");
    cl_command_queue queues[MOST_QUEUES];
    unsigned queue_count = open_queues(c, route, queues);
    cg_copy steps[MOST_STEPS];
    make_steps(c, steps, count);

    /* Step i waits for events[i]. */
    bool is_held = cg_param(c, "held");
    cl_event events[MOST_STEPS + 1] = {new_hold(c)};
    if (!is_held)
        release(c, events[0]);
    for (size_t i = 0; i < count; i++) {
        cl_command_queue queue = queues[(route == MIXED ? cg_random(c) : i) % queue_count];
        events[i + 1] = enqueue_transfer(c, &steps[i], queue, 1, &events[i]);
        flush_held(c, queue);
    }
    if (is_held) {
        tempt_driver(c);
        /* From the end, so that the blame goes to the step that set the later ones free. */
        const cg_copy *early = NULL;
        for (size_t i = count; i > 0; i--)
            early = has_started(c, events[i]) ? &steps[i - 1] : early;
        if (early)
            fail_as_early(c, cg_text(c, "%s in a chain", cg_command_for(early)->name));
        release(c, events[0]);
    }
    for (unsigned i = 0; i < queue_count; i++)
        CG_CALL(c, clFlush(queues[i]));
    CG_CALL(c, clWaitForEvents((cl_uint)count, &events[1]));
    cg_check(c);
    for (size_t i = 1; i < count && c->queue_properties & CL_QUEUE_PROFILING_ENABLE; i++)
        compare_times(c, events[i], events[i + 1]);
}
