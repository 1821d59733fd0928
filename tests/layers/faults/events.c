/* Wait lists and events. */
#include "fault.h"

static void ignore_waits(struct plan *plan, struct command *c)
{
    c->wait_count = 0;
    c->waits = NULL;
}

static void waits_first_only(struct plan *plan, struct command *c)
{
    if (c->wait_count > 1)
        c->wait_count = 1;
}

static void waits_small_write(struct plan *plan, struct command *c)
{
    if (c->region[0] <= 64 * KIB)
        ignore_waits(plan, c);
}

static cl_command_queue queue_of(cl_event event)
{
    cl_command_queue queue = NULL;
    driver.clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof queue, &queue, NULL);
    return queue;
}

static void waits_other_queue(struct plan *plan, struct command *c)
{
    cl_command_queue queue = c->wait_count == 1 ? queue_of(c->waits[0]) : NULL;
    if (queue && queue != c->queue)
        ignore_waits(plan, c);
}

/* Harmless on an in-order queue. */
static void waits_same_queue(struct plan *plan, struct command *c)
{
    if (c->wait_count == 1 && queue_of(c->waits[0]) == c->queue)
        ignore_waits(plan, c);
}

static void event_ends_early(struct plan *plan, struct command *c)
{
    plan->ends_early = c->event != NULL;
}

static cl_int mistyped_info(cl_event event, cl_event_info name, size_t room, void *value,
                            size_t *size_out)
{
    cl_int status = driver.clGetEventInfo(event, name, room, value, size_out);
    cl_command_type *type = value;
    if (status == CL_SUCCESS && name == CL_EVENT_COMMAND_TYPE && type &&
        *type == CL_COMMAND_COPY_BUFFER_RECT)
        *type = CL_COMMAND_COPY_BUFFER;
    return status;
}

static void event_wrong_type(cl_icd_dispatch *calls)
{
    calls->clGetEventInfo = mistyped_info;
}

static cl_int weak_barrier(cl_command_queue queue, EVENT_PARAMETERS)
{
    return wait_count ? driver.clEnqueueMarkerWithWaitList(queue, EVENT_ARGUMENTS)
                      : driver.clEnqueueBarrierWithWaitList(queue, EVENT_ARGUMENTS);
}

static void barrier_as_marker(cl_icd_dispatch *calls)
{
    calls->clEnqueueBarrierWithWaitList = weak_barrier;
}

#define IGNORES_WAITS(label, which, text) \
    .name = (label), .operations = (which), .alter = ignore_waits, .description = (text)

static void waits_zero_copy_map(struct plan *plan, struct command *c)
{
    if (c->src.flags & CL_MEM_USE_HOST_PTR)
        ignore_waits(plan, c);
}

static void waits_blocking_read(struct plan *plan, struct command *c)
{
    if (c->blocking)
        ignore_waits(plan, c);
}

static void waits_blocking_volume_map(struct plan *plan, struct command *c)
{
    if (c->blocking && c->src.type == CL_MEM_OBJECT_IMAGE3D)
        ignore_waits(plan, c);
}

static void waits_blocking_zero_copy(struct plan *plan, struct command *c)
{
    if (c->blocking)
        waits_zero_copy_map(plan, c);
}

static void waits_without_event(struct plan *plan, struct command *c)
{
    if (!c->event && c->wait_count && queue_of(c->waits[0]))
        ignore_waits(plan, c);
}

static void event_in_place_of_blocking(struct plan *plan, struct command *c)
{
    if (c->event && is_out_of_order(c))
        c->blocking = CL_FALSE;
}

const struct fault event_faults[] = {
    {IGNORES_WAITS("waits_fill_image", FILL_IMAGE, "an image fill ignores its wait list")},
    {IGNORES_WAITS("waits_copy_rect", COPY_RECT, "a rectangle copy ignores its wait list")},
    {IGNORES_WAITS("waits_image_to_buffer", IMAGE_TO_BUFFER,
                   "an image to buffer copy ignores its wait list")},
    {IGNORES_WAITS("waits_unmap", UNMAP, "an unmap ignores its wait list")},
    {ALTERS(waits_small_write, WRITE_BUFFER, "a write of up to 64 KiB ignores its wait list")},
    {ALTERS(waits_first_only, COPIES, "a copy waits for the first event of its list alone")},
    {ALTERS(waits_other_queue, COPIES, "a copy does not wait for a command of another queue")},
    {ALTERS(waits_same_queue, COPIES, "a copy takes an out-of-order queue to be in order")},
    {ALTERS(event_ends_early, COPY_BUFFER, "a copy's event completes 5 ms before the copy starts")},
    {.name = "event_wrong_type",
     .description = "a rectangle copy's event has a plain copy's type",
     .install = event_wrong_type},
    {ALTERS(waits_zero_copy_map, MAPS, "a map of a USE_HOST_PTR object ignores its wait list")},
    {.name = "barrier_as_marker",
     .description = "a barrier with a wait list does not hold back later commands",
     .install = barrier_as_marker},
    {ALTERS(waits_blocking_read, READ_BUFFER, "a blocking read ignores its wait list")},
    {ALTERS(waits_blocking_volume_map, MAP_IMAGE,
            "a blocking map of a 3D image ignores its wait list")},
    {ALTERS(waits_blocking_zero_copy, READ_BUFFER,
            "a blocking read of a USE_HOST_PTR buffer ignores its wait list")},
    {ALTERS(waits_without_event, WRITE_RECT,
            "a rectangle write with no event does not wait for a command")},
    {ALTERS(event_in_place_of_blocking, READ_RECT,
            "out of order, a rectangle read with an event does not block")},
    {0},
};
