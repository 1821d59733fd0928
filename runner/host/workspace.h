/* A context and all that is kept with it from case to case. */
#ifndef HOST_WORKSPACE_H
#define HOST_WORKSPACE_H

#include "host/pinned.h"

typedef struct kept_queue {
    cl_command_queue queue;
    cl_command_queue_properties properties;
    uint32_t index;
    bool in_use; /* by the current case */
} kept_queue;

typedef struct kept_state {
    const void *owner;
    char *key;
    void *memory;
    cg_release_fn *release;
} kept_state;

typedef struct workspace {
    const cl_context_properties *asked_for; /* by a test; NULL for the shared context */
    cl_device_id device;
    cl_context context;
    kept_queue *queues;
    size_t queue_count;
    struct kept_program *programs;
    size_t program_count;
    kept_state *states;
    size_t state_count;
    pinned_pool pinned;
} workspace;

workspace *workspace_open(cl_platform_id platform, cl_device_id device,
                          const cl_context_properties *asked_for, cl_int *code);
void workspace_close(workspace *space);

cl_command_queue workspace_queue(workspace *space, cl_command_queue_properties properties,
                                 uint32_t index, cl_int *code);
/* Waits for every queue that the current case has used. */
cl_int workspace_drain(workspace *space);
void *workspace_state(workspace *space, const void *owner, const char *key, size_t bytes,
                      cg_release_fn *release);

#endif
