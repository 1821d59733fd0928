/* Hands transfers to the host's timing loop. */
#include "access.h"
#include "pairing.h"
#include "primer.h"

typedef struct timed_copy {
    const cg_copy *copy;
    const cg_command *command;
    cg_copy primers[MOST_PRIMERS];
    cg_call call, primer_calls[MOST_PRIMERS];
    size_t primer_count;
    /* The top of its destination's model before a sample: as it was filled, and once primed. The
     * second lets a finding say that a lost command left the data as they were. */
    const patch *filled, *primed;
    bool is_first_to_write;
} timed_copy;

typedef struct timed {
    timed_copy *copies;
    size_t count;
    bool has_run, was_primed; /* since the destinations were last filled */
} timed;

static store *destination(const timed_copy *one)
{
    return one->copy->dst.object->model->store;
}

static cl_int submit(cg_case *c, const timed_copy *one, cg_call *call, cl_command_queue queue,
                     cl_event *event)
{
    call->queue = queue;
    call->event = event;
    cl_int code = one->command->enqueue(call);
    if (code == CL_SUCCESS)
        return code;
    if (cg_excuse_refusal(c, one->copy, code))
        cg_skip(c, "a copy that a driver may refuse", "it was refused with %s", cg_code_name(code));
    else /* the host would report it too, but does not know the name */
        CG_OK(c, code, one->command->name);
    return code;
}

static cl_int enqueue(cg_case *c, void *data, uint32_t index, cl_command_queue queue,
                      cl_event *event)
{
    timed *work = data;
    timed_copy *one = &work->copies[index];
    work->has_run = true;
    return submit(c, one, &one->call, queue, event);
}

static cl_int prime(cg_case *c, void *data, uint32_t index, cl_command_queue queue, cl_event *event)
{
    (void)event;
    timed *work = data;
    timed_copy *one = &work->copies[index];
    work->was_primed = true;
    cl_int code = CL_SUCCESS;
    for (size_t i = 0; i < one->primer_count && code == CL_SUCCESS; i++)
        code = submit(c, one, &one->primer_calls[i], queue, NULL);
    return code;
}

static void note_models(cg_case *c, const timed *work)
{
    timed_copy *end = work->copies + work->count;
    uint64_t commands = cg_kit(c)->commands;
    for (timed_copy *one = work->copies; one < end; one++)
        one->filled = destination(one)->held.top;
    for (timed_copy *one = work->copies; one < end; one++)
        for (size_t i = 0; i < one->primer_count; i++)
            cg_expect(c, &one->primers[i]);
    for (timed_copy *one = work->copies; one < end; one++)
        one->primed = destination(one)->held.top;
    cg_kit(c)->commands = commands; /* primers are never checked */
}

static void reset(cg_case *c, void *data)
{
    timed *work = data;
    for (timed_copy *one = work->copies; one < work->copies + work->count; one++) {
        if (work->has_run && one->is_first_to_write)
            cg_refill(c, one->copy->dst.object);
        /* A copy of one byte would pass one time in 256 without running, if any data would do. */
        while (!c->stopped && cg_changes_nothing(one->copy))
            cg_refill(c, one->copy->dst.object);
    }
    note_models(c, work);
    work->has_run = work->was_primed = false;
}

/* Checks the destinations alone. Damage to a source stays, for the check at the end. */
static void verify(cg_case *c, void *data)
{
    const timed *work = data;
    const timed_copy *end = work->copies + work->count;
    for (const timed_copy *one = work->copies; one < end; one++)
        destination(one)->checked = destination(one)->held.top =
            work->was_primed ? one->primed : one->filled;
    for (const timed_copy *one = work->copies; one < end; one++)
        cg_expect(c, one->copy);
    for (const timed_copy *one = work->copies; one < end; one++)
        if (one->is_first_to_write)
            cg_check_object(c, one->copy->dst.object);
}

static bool is_host(const cg_object *object)
{
    if (object && object->shape.allocator)
        return !object->shape.allocator->on_device;
    return object && object->shape.type == CG_HOST;
}

static timed_copy prepare(cg_case *c, const cg_copy *copies, size_t index, bool is_primed)
{
    const cg_copy *copy = &copies[index];
    timed_copy made = {copy, cg_command_for(copy), .call = cg_call_for(c, copy),
                       .is_first_to_write = true};
    for (size_t i = 0; i < index; i++)
        made.is_first_to_write &= copies[i].dst.object != copy->dst.object;
    made.primer_count = is_primed ? cg_make_primers(c, copy, made.primers) : 0;
    for (size_t i = 0; i < made.primer_count && !c->stopped; i++)
        made.primer_calls[i] = cg_call_for(c, &made.primers[i]);
    return made;
}

void cg_measure(cg_case *c, const cg_copy *copies, size_t count, unsigned queues, uint32_t flags)
{
    timed work = {cg_zeroed(c, count * sizeof(timed_copy)), .count = count};
    cg_bench bench = {sizeof bench,
                      .flags = flags & ~CG_MEASURE_ANY_PART,
                      .commands = (uint32_t)count,
                      .queues = queues,
                      .data = &work,
                      .enqueue = enqueue,
                      .reset = reset,
                      .verify = verify,
                      .prime = prime};
    for (size_t i = 0; i < count; i++)
        if (copies[i].command && !(flags & CG_MEASURE_ANY_PART))
            bench.prime = NULL;
    uint64_t payload = 0;
    for (size_t i = 0; i < count && cg_may_run(c, &copies[i]); i++) {
        const cg_object *src = copies[i].src.object, *dst = copies[i].dst.object;
        work.copies[i] = prepare(c, copies, i, bench.prime);
        payload += work.copies[i].call.size;
        bench.working_set += work.copies[i].call.size * (src ? 2 : 1);
        /* A driver may stage host memory outside the time that its events cover. */
        bench.flags |= is_host(src) || is_host(dst) ? CG_BENCH_WALL_CLOCK : CG_BENCH_ON_DEVICE;
        bench.flags |= src ? 0 : CG_BENCH_WRITE_ONLY;
    }
    if (c->stopped || !count)
        return;
    bench.bytes = payload / count;
    c->host->measure(c, &bench);
    cg_check(c);
}
