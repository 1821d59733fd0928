/* The host's view of a running case, and the functions of cg_host that work on it. */
#ifndef HOST_SCOPE_H
#define HOST_SCOPE_H

#include "host/host.h"
#include "host/loader.h"
#include "host/workspace.h"

typedef struct deferred {
    cg_release_fn *release;
    void *object;
} deferred;

typedef struct scope {
    cg_case abi; /* first, so that a cg_case * is a scope * */
    case_id id;
    const loaded_test *test;
    const case_settings *settings;
    const device_info *device;
    workspace *space;
    trace_fn *trace;

    result *outcome;
    cg_status verdict;
    char *narrow_id;
    bool abandoned;

    deferred *releases;
    size_t release_count;
    cl_event *holds;
    size_t hold_count;
    uint64_t device_bytes, host_bytes; /* reserved */
} scope;

static inline scope *scope_of(cg_case *c)
{
    return (scope *)c;
}

/* verdict.c */
void scope_report(cg_case *c, const cg_finding *given);
/* The host's own findings. It must not use the kit's calls on a case: c->kit belongs to the plugin,
 * whose kit may be of another release. */
__attribute__((format(printf, 4, 5))) void scope_note(cg_case *c, cg_status weight,
                                                      const char *cause, const char *format, ...);
void scope_judge(cg_case *c, cl_int code, const char *call, const char *file, int line);
#define SCOPE_JUDGE(c, code, name) scope_judge((c), (code), (name), __FILE__, __LINE__)
#define SCOPE_CALL(c, call) ((c)->stopped ? (void)0 : SCOPE_JUDGE((c), (call), #call))
void scope_checked(cg_case *c, uint64_t commands, uint64_t bytes);
void scope_narrow(cg_case *c, const char *test_and_params);
void scope_metric(cg_case *c, const char *name, double value, const char *unit);
void scope_abandon(cg_case *c);
/* Settles outcome->status once the case has ended. */
void scope_conclude(scope *running);

/* resources.c */
void scope_defer(cg_case *c, cg_release_fn *release, void *object);
int scope_reserve(cg_case *c, uint64_t device_bytes, uint64_t host_bytes);
void *scope_allocate(cg_case *c, size_t bytes, cg_memory kind);
cl_command_queue scope_queue(cg_case *c, cl_command_queue_properties properties, uint32_t index);
cl_event scope_hold(cg_case *c);
cl_kernel scope_kernel(cg_case *c, const char *source, const char *options, const char *name,
                       int optional);
void *scope_state(cg_case *c, const char *key, size_t bytes, cg_release_fn *release);
/* Drains the queues and releases all that the case made, unless the case is abandoned. */
void scope_release(scope *running);

/* kept_memory.c */
/* Makes the C library keep freed memory. A benchmark turns that off. On a CPU its speed depends on
 * where in a page the driver's buffers start, which must be as in any other program, whatever ran
 * before. */
void scope_keep_freed_memory(bool keeps);

/* timing.c */
void scope_measure(cg_case *c, const cg_bench *bench);

#endif
