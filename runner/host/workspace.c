#include "host/workspace.h"

#include "base/alloc.h"
#include "host/programs.h"

#include <stdlib.h>
#include <string.h>

workspace *workspace_open(cl_platform_id platform, cl_device_id device,
                          const cl_context_properties *asked_for, cl_int *code)
{
    size_t count = 0;
    while (asked_for && asked_for[count])
        count += 2;
    cl_context_properties *properties = xcalloc(count + 3, sizeof *properties);
    properties[0] = CL_CONTEXT_PLATFORM;
    properties[1] = (cl_context_properties)platform;
    if (count)
        memcpy(properties + 2, asked_for, count * sizeof *properties);
    cl_context context = clCreateContext(properties, 1, &device, NULL, NULL, code);
    free(properties);
    if (!context)
        return NULL;
    workspace *space = xcalloc(1, sizeof *space);
    *space = (workspace){.asked_for = asked_for, .device = device, .context = context};
    return space;
}

void workspace_close(workspace *space)
{
    while (space->state_count) {
        kept_state *state = &space->states[--space->state_count];
        if (state->release)
            state->release(state->memory);
        free(state->memory);
        free(state->key);
    }
    programs_release(space);
    pinned_recycle(&space->pinned);
    pinned_release_idle(&space->pinned);
    for (size_t i = 0; i < space->queue_count; i++)
        clReleaseCommandQueue(space->queues[i].queue);
    clReleaseContext(space->context);
    free(space->states);
    free(space->queues);
    free(space);
}

cl_command_queue workspace_queue(workspace *space, cl_command_queue_properties properties,
                                 uint32_t index, cl_int *code)
{
    for (size_t i = 0; i < space->queue_count; i++) {
        kept_queue *kept = &space->queues[i];
        if (kept->properties == properties && kept->index == index) {
            kept->in_use = true;
            return kept->queue;
        }
    }
    cl_command_queue queue = clCreateCommandQueue(space->context, space->device, properties, code);
    if (queue)
        *APPEND(space->queues, space->queue_count) = (kept_queue){queue, properties, index, true};
    return queue;
}

cl_int workspace_drain(workspace *space)
{
    /* One queue may wait for another, so all are flushed before any is waited for. */
    for (size_t i = 1; i < space->queue_count; i++)
        if (space->queues[i].in_use)
            clFlush(space->queues[i].queue);
    cl_int code = CL_SUCCESS;
    for (size_t i = 0; i < space->queue_count && code == CL_SUCCESS; i++) {
        if (space->queues[i].in_use)
            code = clFinish(space->queues[i].queue);
        space->queues[i].in_use = false;
    }
    return code;
}

void *workspace_state(workspace *space, const void *owner, const char *key, size_t bytes,
                      cg_release_fn *release)
{
    for (size_t i = 0; i < space->state_count; i++)
        if (space->states[i].owner == owner && strcmp(space->states[i].key, key) == 0)
            return space->states[i].memory;
    void *memory = xcalloc(1, bytes);
    *APPEND(space->states, space->state_count) = (kept_state){owner, xstrdup(key), memory, release};
    return memory;
}
