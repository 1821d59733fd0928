/* Running a transfer, and entering it in the model. */
#include "access.h"
#include "commands.h"
#include "pairing.h"

#include <string.h>

cg_copy cg_range(cg_object *src, size_t src_offset, cg_object *dst, size_t dst_offset, size_t bytes)
{
    return (cg_copy){.src = {.object = src, .origin = {src_offset}},
                     .dst = {.object = dst, .origin = {dst_offset}},
                     .region = {bytes, 1, 1}};
}

cg_copy cg_whole(cg_object *src, cg_object *dst)
{
    cg_copy copy = {.src.object = src, .dst.object = dst};
    bool by_source = cg_object_is_image(src) && !cg_object_is_image(dst);
    memcpy(copy.region, (by_source ? src : dst)->shape.size, sizeof copy.region);
    return copy;
}

static bool meets_any(const span *box, const patch *from)
{
    for (; from; from = from->below)
        if (cg_spans_meet(box, &from->box))
            return true;
    return false;
}

static bool end_fits(const cg_copy *copy, const cg_end *end)
{
    const cg_object *object = end->object;
    if (!object)
        return true;
    if (!cg_is_image(object->shape.type))
        return cg_end_span(copy, end).end - object->offset <= object->shape.size[0];
    for (unsigned axis = 0; axis < 3; axis++)
        if (end->origin[axis] + copy->region[axis] > object->shape.size[axis])
            return false;
    return true;
}

bool cg_copy_fits(const cg_copy *copy)
{
    return cg_copy_bytes(copy) && end_fits(copy, &copy->src) && end_fits(copy, &copy->dst);
}

bool cg_overlaps_itself(const cg_copy *copy)
{
    const cg_object *source = copy->src.object;
    if (!source || source->model->store != copy->dst.object->model->store)
        return false;
    span read = cg_end_span(copy, &copy->src), written = cg_end_span(copy, &copy->dst);
    return cg_spans_meet(&read, &written);
}

static bool regions_meet(const cg_copy *a, const cg_copy *b)
{
    for (unsigned axis = 0; axis < 3; axis++)
        if (a->dst.origin[axis] >= b->dst.origin[axis] + b->region[axis] ||
            b->dst.origin[axis] >= a->dst.origin[axis] + a->region[axis])
            return false;
    return true;
}

bool cg_overwrites(const cg_copy *copy)
{
    const cg_object *object = copy->dst.object;
    const store *written = object->model->store;
    for (const patch *over = written->held.top; over != written->checked; over = over->below) {
        /* Within one image, coordinates tell sooner than a walk along the rows. */
        if (over->copy && over->copy->dst.object == object && cg_is_image(object->shape.type)) {
            if (regions_meet(copy, over->copy))
                return true;
            continue;
        }
        span box = cg_end_span(copy, &copy->dst);
        if (cg_spans_meet(&box, &over->box))
            return true;
    }
    return false;
}

bool cg_changes_nothing(const cg_copy *copy)
{
    unsigned char coming[8];
    size_t bytes = MIN(sizeof coming, copy->region[0] * cg_copy_pixel(copy));
    if (copy->src.object) {
        cg_contents_write(copy->src.object->model->store->held,
                          cg_end_place(copy, &copy->src).offset, coming, bytes);
    } else {
        bytes = MIN(bytes, copy->fill->size);
        memcpy(coming, copy->fill->bytes, bytes);
    }
    return cg_contents_match(copy->dst.object->model->store->held,
                             cg_end_place(copy, &copy->dst).offset, coming, bytes);
}

bool cg_may_run(cg_case *c, const cg_copy *copy)
{
    bool has_source = copy->src.object || (copy->fill && copy->fill->size);
    if (!c->stopped && !(has_source && cg_copy_fits(copy)))
        cg_error(c, "the test made an illegal transfer",
                 "it has no source, or its region is empty or leaves its object");
    return !c->stopped;
}

void cg_expect(cg_case *c, const cg_copy *copy)
{
    if (!cg_may_run(c, copy))
        return;
    kit_case *kit = cg_kit(c);
    kit->current.command = cg_command_for(copy);
    kit->commands++;
    patch *added = cg_add_patch(c, copy->dst.object, cg_end_span(copy, &copy->dst));
    added->copy = memcpy(cg_zeroed(c, sizeof *copy), copy, sizeof *copy);
    if (!copy->src.object)
        return;
    added->source = copy->src.object->model->store->held;
    if (added->source.top == added)
        added->source.top = added->below;
    /* A source that is still plain pattern is quicker to check, and a kernel can do it. */
    span read = cg_end_span(copy, &copy->src);
    if (!meets_any(&read, added->source.top))
        added->source.top = NULL;
}

void cg_style_call(cg_case *c, cg_call *call, unsigned style)
{
    if (style & CG_CALL_WAITS) {
        cl_event *list = cg_zeroed(c, 2 * sizeof *list);
        CG_CALL(c, clEnqueueMarkerWithWaitList(call->queue, 0, NULL, &list[0]));
        cg_own_event(c, list[0]);
        list[1] = c->stopped ? NULL : c->host->hold(c);
        CG_CALL(c, clSetUserEventStatus(list[1], CL_COMPLETE));
        call->wait_count = c->stopped ? 0 : 2;
        call->waits = c->stopped ? NULL : list;
    }
    if (!(style & CG_CALL_NO_EVENT))
        call->event = cg_event(c);
}

static void invert(unsigned char *bytes, size_t count)
{
    enum {
        RUN = 64 /* a loop of fixed length is vectorized even at -O2 */
    };
    for (; count >= RUN; count -= RUN, bytes += RUN)
        for (size_t i = 0; i < RUN; i++)
            bytes[i] ^= 0xff;
    while (count--)
        bytes[count] ^= 0xff;
}

void cg_check_return(cg_case *c, const cg_copy *copy, cl_command_queue queue)
{
    if (c->stopped)
        return;
    bool reads = copy->dst.object->shape.type == CG_HOST;
    cg_object *host = reads ? copy->dst.object : copy->src.object;
    if (!reads) {
        /* A driver that reads the memory late finds other data, and its damage is not wiped out. */
        invert(host->host, host->shape.size[0]);
        CG_CALL(c, clFinish(queue));
        invert(host->host, host->shape.size[0]);
    }
    cg_check_host_now(c, host);
}

cl_int cg_attempt(cg_case *c, const cg_copy *copy)
{
    if (!cg_may_run(c, copy))
        return CL_SUCCESS;
    if (cg_overwrites(copy))
        cg_read_back(c, copy->dst.object->model->store);

    call_numbers numbers;
    cg_call call = cg_spell(c->queue, copy, &numbers);
    const cg_command *command = cg_kit(c)->current.command = cg_command_for(copy);
    bool steps_aside = copy->profiled && !(c->queue_properties & CL_QUEUE_PROFILING_ENABLE);
    if (steps_aside) {
        CG_CALL(c, clFinish(c->queue));
        call.queue = c->host->queue(c, c->queue_properties | CL_QUEUE_PROFILING_ENABLE, 0);
    }
    cg_style_call(c, &call, copy->style);
    if (c->stopped)
        return CL_SUCCESS;
    if (call.event)
        cg_kit(c)->events->has_times |= steps_aside;
    cl_int code = command->enqueue(&call);
    if (code != CL_SUCCESS) {
        if (call.event)
            cg_kit(c)->events = cg_kit(c)->events->next;
        if (!cg_excuse_refusal(c, copy, code))
            CG_OK(c, code, command->name);
        cg_kit(c)->commands++; /* it must have left every byte as it was */
        return code;
    }
    if (steps_aside)
        CG_CALL(c, clFinish(call.queue));
    cg_expect(c, copy);
    if (copy->blocking && copy->dst.object->shape.type == CG_HOST)
        cg_check_return(c, copy, call.queue);
    cg_barrier(c);
    if (c->flags & CG_CASE_TRACED)
        cg_check(c);
    return code;
}

void cg_run(cg_case *c, const cg_copy *copy)
{
    cg_attempt(c, copy);
}
