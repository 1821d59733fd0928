/* What a case takes from the host, and how it is given back. */
#include "base/alloc.h"
#include "host/kept_memory.h"
#include "host/programs.h"
#include "host/scope.h"

#include <clgauge/calls.h>
#include <inttypes.h>
#include <stdlib.h>

void scope_defer(cg_case *c, cg_release_fn *release, void *object)
{
    scope *running = scope_of(c);
    *APPEND(running->releases, running->release_count) = (deferred){release, object};
}

static uint64_t saturating_sum(uint64_t a, uint64_t b)
{
    return a + b < a ? UINT64_MAX : a + b;
}

static bool fits(cg_case *c, uint64_t needed, uint64_t budget, const char *where)
{
    if (needed > budget)
        scope_note(c, CG_SKIP, CAUSE_OVER_BUDGET,
                   "needs at least %" PRIu64 " MiB of %s memory, and the budget is %" PRIu64
                   " MiB (see the option 'memory')",
                   (needed >> 20) + 1, where, budget >> 20);
    return needed <= budget;
}

/* No option would help, so this is not the budget's doing. */
static bool fits_device(cg_case *c, uint64_t needed)
{
    uint64_t usable = device_usable_memory(scope_of(c)->device);
    if (needed > usable)
        scope_note(c, CG_SKIP, CG_OVER_LIMITS,
                   "needs at least %" PRIu64
                   " MiB of device memory, and the device can spare %" PRIu64 " MiB",
                   (needed >> 20) + 1, usable >> 20);
    return needed <= usable;
}

int scope_reserve(cg_case *c, uint64_t device_bytes, uint64_t host_bytes)
{
    scope *running = scope_of(c);
    if (running->device->shares_host_memory)
        host_bytes = saturating_sum(host_bytes, device_bytes);
    device_bytes = saturating_sum(device_bytes, running->device_bytes);
    host_bytes = saturating_sum(host_bytes, running->host_bytes);
    if (!fits_device(c, device_bytes) ||
        !fits(c, host_bytes, running->settings->host_budget, "host") ||
        !fits(c, device_bytes, running->settings->device_budget, "device"))
        return 0;
    kept_memory_make_room(host_bytes, running->settings->host_budget);
    running->device_bytes = device_bytes;
    running->host_bytes = host_bytes;
    return 1;
}

void *scope_allocate(cg_case *c, size_t bytes, cg_memory kind)
{
    void *memory = NULL;
    cl_int code = CL_OUT_OF_HOST_MEMORY;
    if (kind == CG_MEMORY_ZEROED) {
        memory = xcalloc(1, bytes);
        scope_defer(c, free, memory);
        return memory;
    }
    if (!scope_reserve(c, 0, bytes))
        return NULL;
    if (kind == CG_MEMORY_PINNED) {
        uint64_t most = scope_of(c)->device->max_allocation_bytes;
        if (bytes + HOST_PAGE_SIZE > most) {
            scope_note(
                c, CG_SKIP, CG_OVER_LIMITS,
                "%zu bytes of pinned memory and a page to align them; the device allows %" PRIu64,
                bytes, most);
            return NULL;
        }
        /* On a queue of its own, since the case's may be held back. */
        cl_command_queue queue = scope_queue(c, 0, UINT32_MAX);
        if (!queue)
            return NULL;
        memory = pinned_take(&scope_of(c)->space->pinned, c->context, queue, bytes, most, &code);
    } else if (posix_memalign(&memory, HOST_PAGE_SIZE, bytes ? bytes : 1) == 0) {
        scope_defer(c, free, memory);
    }
    if (!memory)
        scope_note(c, CG_SKIP, "out of memory", "%zu bytes of %s host memory were refused with %s",
                   bytes, kind == CG_MEMORY_PINNED ? "pinned" : "pageable", cg_code_name(code));
    return memory;
}

cl_command_queue scope_queue(cg_case *c, cl_command_queue_properties properties, uint32_t index)
{
    scope *running = scope_of(c);
    cl_command_queue_properties missing = properties & ~running->device->queue_properties;
    if (missing & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) {
        scope_note(c, CG_SKIP, "no out-of-order queues", "the device has no out-of-order queues");
        return NULL;
    }
    cl_int code = CL_SUCCESS;
    cl_command_queue queue = workspace_queue(running->space, properties, index, &code);
    if (!queue)
        scope_note(c, CG_ERROR, "no queue",
                   "clCreateCommandQueue with properties 0x%" PRIx64 " gave %s", properties,
                   cg_code_name(code));
    return queue;
}

cl_event scope_hold(cg_case *c)
{
    scope *running = scope_of(c);
    cl_int code = CL_SUCCESS;
    cl_event event = clCreateUserEvent(c->context, &code);
    if (event)
        *APPEND(running->holds, running->hold_count) = event;
    else
        scope_note(c, CG_ERROR, "no user event", "clCreateUserEvent gave %s", cg_code_name(code));
    return event;
}

cl_kernel scope_kernel(cg_case *c, const char *source, const char *options, const char *name,
                       int optional)
{
    cl_bool has_compiler = CL_TRUE; /* if the query fails, the build will tell */
    clGetDeviceInfo(c->device, CL_DEVICE_COMPILER_AVAILABLE, sizeof has_compiler, &has_compiler,
                    NULL);
    if (!has_compiler) {
        if (!optional)
            scope_note(c, CG_SKIP, "no compiler", "the device has no OpenCL C compiler");
        return NULL;
    }
    char *error = NULL;
    cl_kernel kernel = programs_kernel(scope_of(c)->space, source, options, name, &error);
    if (!kernel && !optional)
        scope_note(c, CG_ERROR, "a kernel did not build", "%s", error);
    free(error);
    return kernel;
}

void *scope_state(cg_case *c, const char *key, size_t bytes, cg_release_fn *release)
{
    scope *running = scope_of(c);
    return workspace_state(running->space, running->id.test->plugin, key, bytes, release);
}

static void drain(scope *running)
{
    for (size_t i = 0; i < running->hold_count; i++) {
        cl_int state = CL_COMPLETE;
        clGetEventInfo(running->holds[i], CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state,
                       NULL);
        if (state > CL_COMPLETE)
            clSetUserEventStatus(running->holds[i], CL_COMPLETE);
    }
    cl_int code = workspace_drain(running->space);
    if (code != CL_SUCCESS) {
        scope_note(&running->abi, CG_ERROR, "a queue did not drain", "clFinish gave %s",
                   cg_code_name(code));
        running->abandoned = true;
    }
}

void scope_release(scope *running)
{
    if (running->space && !running->abandoned)
        drain(running);
    if (running->abandoned)
        return;
    for (size_t i = 0; i < running->hold_count; i++)
        clReleaseEvent(running->holds[i]);
    while (running->release_count) {
        deferred last = running->releases[--running->release_count];
        last.release(last.object);
    }
    free(running->holds);
    free(running->releases);
    if (running->space)
        kept_memory_take_back(&running->space->pinned, running->host_bytes,
                              running->settings->host_budget);
}
