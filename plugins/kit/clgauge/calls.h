/* Findings, parameters, random numbers and checked OpenCL calls.
 *
 * Once a case has stopped (a skip, an error or a failure), kit functions and CG_CALL do nothing,
 * so a test needs no error paths. It need only look at c->stopped before it uses a raw pointer. */
#ifndef CLGAUGE_CALLS_H
#define CLGAUGE_CALLS_H

#include <clgauge/plugin.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CG_PRINTF(at) __attribute__((format(printf, (at), (at) + 1)))
#define CG_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* `cause` names the kind of problem, without sizes or formats; `rule` is what it rests on. */
CG_PRINTF(4) void cg_fail(cg_case *c, const char *cause, const char *rule, const char *format, ...);
CG_PRINTF(4) void cg_warn(cg_case *c, const char *cause, const char *rule, const char *format, ...);
CG_PRINTF(3) void cg_skip(cg_case *c, const char *cause, const char *format, ...);
CG_PRINTF(3) void cg_error(cg_case *c, const char *cause, const char *format, ...);
/* Causes of skips: the parameters describe nothing that OpenCL has, or too much for the device. */
#define CG_NO_SUCH_CASE "these parameters make no case"
#define CG_OVER_LIMITS "over the device's limits"
/* Text that lasts until the case ends. */
CG_PRINTF(2) const char *cg_text(cg_case *c, const char *format, ...);
/* Zeroed memory that lasts until the case ends. Never NULL. */
void *cg_zeroed(cg_case *c, size_t bytes);

uint64_t cg_param(cg_case *c, const char *name);
/* `otherwise` if the test does not declare the parameter, or if its value is CG_UNSET. */
uint64_t cg_param_or(cg_case *c, const char *name, uint64_t otherwise);

/* The case's own stream. Ranges include both ends. */
uint64_t cg_random(cg_case *c);
uint64_t cg_between(cg_case *c, uint64_t low, uint64_t high);
/* Mostly an end of the range, or a power of two or its neighbour. */
uint64_t cg_boundary(cg_case *c, uint64_t low, uint64_t high);

const char *cg_code_name(cl_int code);

/* Judges the code of a legal call. Running out of memory is legal, and no failure. `call` starts
 * with the function's name, which later findings about the data will also carry. */
bool cg_succeeded(cg_case *c, cl_int code, const char *call, const char *file, int line);
#define CG_OK(c, code, name) cg_succeeded((c), (code), (name), __FILE__, __LINE__)
#define CG_CALL(c, call) ((void)(!(c)->stopped && CG_OK((c), (call), #call)))

/* What cg_succeeded makes of an error code, in a case that has reserved so many bytes. */
typedef struct cg_judgement {
    cg_status status;
    const char *rule;
    char cause[256], message[512];
    bool may_lose_context; /* drivers also say with this code that the context is lost */
} cg_judgement;
cg_judgement cg_judge_code(cl_int code, const char *call, const char *file, int line,
                           uint64_t reserved);

/* An extension's function, or NULL and a skip:  CG_FUNCTION(c, clMemFreeINTEL_fn, "...") */
typedef void cg_function_fn(void);
cg_function_fn *cg_function(cg_case *c, const char *name);
#define CG_FUNCTION(c, type, name) ((type)cg_function((c), (name)))
bool cg_has_extension(cg_case *c, const char *name);

/* Each releases the object when the case ends, and returns it. NULL is let through. */
cl_mem cg_own_mem(cg_case *c, cl_mem mem);
cl_event cg_own_event(cg_case *c, cl_event event);
cl_sampler cg_own_sampler(cg_case *c, cl_sampler sampler);

/* Where an enqueue call can put its event. cg_check wants the command complete and, on a profiling
 * queue, its timestamps in order. */
cl_event *cg_event(cg_case *c);
/* Later commands on c->queue wait for earlier ones, even if the queue is out of order. */
void cg_barrier(cg_case *c);
/* Another thread completes the user event in 2 ms, so a blocking call may wait for it. */
void cg_complete_soon(cg_case *c, cl_event event);

/* An illegal call must never run, so it goes behind this event, which never completes:
 *
 *     cl_int code = clEnqueueCopyBuffer(c->queue, ..., 1, cg_gate(c), NULL);
 *     cg_refused(c, code, "clEnqueueCopyBuffer", "a long range", rule, CL_INVALID_VALUE, 0);
 *
 * Make no such call once the case has stopped, and never a blocking one. cg_gate first checks all
 * that is pending. cg_refused wants the code `wanted`, or `also_right` if that is not 0. If the
 * call was accepted, it fails the case and, unless it is a clCreate or clGet call, ends the worker.
 */
const cl_event *cg_gate(cg_case *c);
void cg_refused(cg_case *c, cl_int code, const char *function, const char *what, const char *rule,
                cl_int wanted, cl_int also_right);

/* Where the conditions of several codes hold, any of them is right. Messages name the first, and
 * zeros are left out. */
typedef struct cg_codes {
    cl_int list[8];
} cg_codes;
#define CG_CODES(...) ((cg_codes){{__VA_ARGS__}})
bool cg_codes_have(cg_codes codes, cl_int code);
void cg_refused_with(cg_case *c, cl_int code, const char *function, const char *what,
                     const char *rule, cg_codes right);

#ifdef __cplusplus
}
#endif
#endif
