/* Hands transfers to the host's timing loop. */
#include "access.h"

typedef struct timed {
    const cg_copy *copies;
    cg_call *calls;
    const cg_command **commands;
    size_t count;
} timed;

static cl_int enqueue(cg_case *c, void *data, uint32_t index, cl_command_queue queue,
                      cl_event *event)
{
    const timed *work = data;
    cg_call *call = &work->calls[index];
    call->queue = queue;
    call->event = event;
    cl_int code = work->commands[index]->enqueue(call);
    if (code != CL_SUCCESS) /* the host would report it too, but does not know the name */
        CG_OK(c, code, work->commands[index]->name);
    return code;
}

static bool is_first_to_write(const timed *work, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (work->copies[i].dst.object == work->copies[index].dst.object)
            return false;
    return true;
}

/* A copy of one byte would pass one time in 256 without running, if any new data would do. */
static void renew_destination(cg_case *c, const cg_copy *copy)
{
    do
        cg_refill(c, copy->dst.object);
    while (!c->stopped && cg_changes_nothing(copy));
}

static void reset(cg_case *c, void *data)
{
    const timed *work = data;
    for (size_t i = 0; i < work->count; i++)
        if (is_first_to_write(work, i))
            renew_destination(c, &work->copies[i]);
    for (size_t i = 0; i < work->count; i++)
        cg_expect(c, &work->copies[i]);
}

static void verify(cg_case *c, void *data)
{
    (void)data;
    cg_check(c);
}

static bool is_host(const cg_object *object)
{
    if (object && object->shape.allocator)
        return !object->shape.allocator->on_device;
    return object && object->shape.type == CG_HOST;
}

void cg_measure(cg_case *c, const cg_copy *copies, size_t count, unsigned queues, uint32_t flags)
{
    timed work = {copies, cg_zeroed(c, count * sizeof(cg_call)),
                  cg_zeroed(c, count * sizeof(cg_command *)), count};
    cg_bench bench = {sizeof bench,     .flags = flags,  .commands = (uint32_t)count,
                      .queues = queues, .data = &work,   .enqueue = enqueue,
                      .reset = reset,   .verify = verify};
    uint64_t payload = 0;
    for (size_t i = 0; i < count && cg_may_run(c, &copies[i]); i++) {
        const cg_object *src = copies[i].src.object, *dst = copies[i].dst.object;
        work.calls[i] = cg_call_for(c, &copies[i]);
        work.commands[i] = cg_command_for(&copies[i]);
        payload += work.calls[i].size;
        bench.working_set += work.calls[i].size * (src ? 2 : 1);
        /* A driver may stage host memory outside the time that its events cover. */
        bench.flags |= is_host(src) || is_host(dst) ? CG_BENCH_WALL_CLOCK : CG_BENCH_ON_DEVICE;
        bench.flags |= src ? 0 : CG_BENCH_WRITE_ONLY;
    }
    if (c->stopped || !count)
        return;
    bench.bytes = payload / count;
    c->host->measure(c, &bench);
}
