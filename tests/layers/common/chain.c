#include "chain.h"

#include "registry.h"

#include <stdatomic.h>

/* The event of a chain's last step, while the application holds it. */
struct disguise {
    cl_event last, first;
    cl_command_type type;
    atomic_uint references;
};

struct host_call {
    void *root; /* a cl_mem, which the driver replaces with the address of its bytes */
    host_step *run;
    struct command command;
    struct side side;
};

static struct registry disguises;

static cl_uint wait_count(const struct chain *chain)
{
    return chain->last ? 1 : chain->whole->wait_count;
}

static const cl_event *waits(const struct chain *chain)
{
    return chain->last ? &chain->last : chain->whole->waits;
}

static void append(struct chain *chain, cl_event event)
{
    if (chain->status != CL_SUCCESS)
        return;
    if (chain->last) {
        driver.clReleaseEvent(chain->last);
    } else {
        chain->first = event;
        driver.clRetainEvent(event);
    }
    chain->last = event;
}

void chain_command(struct chain *chain, struct command *step)
{
    if (chain->status != CL_SUCCESS)
        return;
    cl_event event = NULL;
    struct command linked = *step;
    linked.blocking = CL_FALSE;
    linked.wait_count = wait_count(chain);
    linked.waits = waits(chain);
    linked.event = &event;
    chain->status = command_submit(&linked);
    step->mapped = linked.mapped;
    append(chain, event);
}

void chain_marker(struct chain *chain)
{
    cl_event event = NULL;
    if (chain->status == CL_SUCCESS)
        chain->status = driver.clEnqueueMarkerWithWaitList(chain->whole->queue, wait_count(chain),
                                                           waits(chain), &event);
    append(chain, event);
}

static void CL_CALLBACK run_host_call(void *arguments)
{
    struct host_call *call = arguments;
    call->run(&call->command, &call->side,
              call->root ? (unsigned char *)call->root + call->side.root_offset : call->side.host);
}

void chain_host(struct chain *chain, host_step *run, const struct command *c,
                const struct side *side)
{
    struct host_call call = {.run = run, .command = *c};
    if (side)
        call.side = *side;
    cl_mem root = call.side.root;
    call.root = root;
    const void *place = &call.root;
    cl_event event = NULL;
    if (chain->status == CL_SUCCESS)
        chain->status = driver.clEnqueueNativeKernel(
            c->queue, run_host_call, &call, sizeof call, root ? 1 : 0, root ? &root : NULL,
            root ? &place : NULL, wait_count(chain), waits(chain), &event);
    append(chain, event);
}

cl_int chain_end(struct chain *chain)
{
    const struct command *whole = chain->whole;
    if (chain->status == CL_SUCCESS && whole->blocking)
        chain->status = driver.clWaitForEvents(1, &chain->last);
    if (chain->status == CL_SUCCESS && whole->event) {
        struct disguise *disguise = registry_add(&disguises, chain->last, sizeof *disguise);
        disguise->first = chain->first;
        disguise->type = command_type(whole);
        disguise->references = 1;
        *whole->event = chain->last;
    } else if (chain->last) {
        driver.clReleaseEvent(chain->first);
        driver.clReleaseEvent(chain->last);
    }
    return chain->status;
}

static cl_int retain_event(cl_event event)
{
    struct disguise *disguise = registry_find(&disguises, event);
    if (disguise)
        disguise->references++;
    return driver.clRetainEvent(event);
}

static cl_int release_event(cl_event event)
{
    struct disguise *disguise = registry_find(&disguises, event);
    if (disguise && --disguise->references == 0) {
        driver.clReleaseEvent(disguise->first);
        registry_remove(&disguises, event);
    }
    return driver.clReleaseEvent(event);
}

static cl_int event_info(cl_event event, cl_event_info name, size_t room, void *value,
                         size_t *size_out)
{
    const struct disguise *disguise = registry_find(&disguises, event);
    if (disguise && name == CL_EVENT_COMMAND_TYPE)
        return layer_answer(&disguise->type, sizeof disguise->type, room, value, size_out);
    return driver.clGetEventInfo(event, name, room, value, size_out);
}

static cl_int profiling_info(cl_event event, cl_profiling_info name, size_t room, void *value,
                             size_t *size_out)
{
    const struct disguise *disguise = registry_find(&disguises, event);
    cl_int status = driver.clGetEventProfilingInfo(event, name, room, value, size_out);
    if (status == CL_SUCCESS && disguise && name <= CL_PROFILING_COMMAND_START)
        return driver.clGetEventProfilingInfo(disguise->first, name, room, value, size_out);
    return status;
}

void chain_install(cl_icd_dispatch *calls)
{
    calls->clRetainEvent = retain_event;
    calls->clReleaseEvent = release_event;
    calls->clGetEventInfo = event_info;
    calls->clGetEventProfilingInfo = profiling_info;
}
