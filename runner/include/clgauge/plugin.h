/* The clgauge plugin ABI, whole. Most plugins include <clgauge/kit.h>, which wraps it.
 *
 * Versions.  A runner loads any plugin of its own major version whose `needs_minor` it meets.
 *     A minor version only adds: fields at the end of a struct, flags, enum values. Every struct
 *     starts with its size; the reader takes fields beyond that size as zero and ignores fields
 *     that it does not know. Any other change is a new major version.
 * Ownership. The descriptor and all that it points to stay valid for the life of the process.
 *     The host copies any other string or struct during the call that passes it, unless the
 *     function says otherwise. Handles that come from the host are the host's: never release them.
 * Lifetimes. A cg_case, and memory from `allocate`, last until the case ends. Queues, kernels and
 *     state last as long as the worker. A worker may be killed at any time.
 * Threads.   A worker runs one case at a time, on one thread, and several workers run at once as
 *     separate processes. Call the host only from the thread that runs the test.
 */
#ifndef CLGAUGE_PLUGIN_H
#define CLGAUGE_PLUGIN_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#ifndef CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#endif
#include <CL/cl.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CG_ABI_MAJOR 1
#define CG_ABI_MINOR 1

typedef struct cg_case cg_case;

/* ---- What a plugin declares ---------------------------------------------------------------- */

/* Names of plugins, tests and parameters use a-z, 0-9 and _. Choices may also use A-Z, - and . */

typedef enum cg_param_kind {
    CG_PARAM_NUMBER, /* a whole number from `min` to `max` */
    CG_PARAM_BYTES,  /* the same, shown with units */
    CG_PARAM_CHOICE, /* an index into `choices`; put the simplest first, as shrinking prefers it */
    CG_PARAM_FORMAT  /* an image format: channel order << 16 | channel data type */
} cg_param_kind;

/* As a default: the test works the value out, and the parameter's help says how. */
#define CG_UNSET UINT64_MAX
#define CG_MAX_PARAMS 64

typedef struct cg_param_def {
    size_t size;
    const char *name;
    const char *help;
    cg_param_kind kind;
    uint64_t fallback; /* the value when a case id leaves the parameter out */
    uint64_t min, max;
    const char *const *choices; /* ends with NULL */
} cg_param_def;

#define CG_TEST_BENCHMARK 1U    /* has the device to itself, and may call `measure` */
#define CG_TEST_NEEDS_IMAGES 2U /* skipped on a device without images */

typedef struct cg_test {
    size_t size;
    const char *name;
    const char *help;
    void (*run)(cg_case *c);
    const cg_param_def *params; /* ends with an entry of size 0; may be NULL */
    /* The cases of a job that sets no parameter: "size = 1..64; src = 0, 1". May be NULL. */
    const char *sweep;
    uint32_t flags;
    /* Needs. A case on a device that lacks one is a skip that names it. */
    uint32_t opencl_version;                         /* 200 for OpenCL 2.0 */
    const char *extensions;                          /* separated by spaces */
    cl_command_queue_properties queue_properties;    /* added to those of the config */
    const cl_context_properties *context_properties; /* ends with 0; gets a context of its own */
} cg_test;

typedef struct cg_plugin {
    size_t size;
    uint16_t abi_major;   /* CG_ABI_MAJOR. This field and `size` never move. */
    uint16_t abi_minor;   /* CG_ABI_MINOR */
    uint16_t needs_minor; /* the oldest minor version of the host that will do */
    const char *name;
    const char *help;
    const cg_test *tests; /* ends with an entry of size 0 */
} cg_plugin;

/* The one symbol that a plugin exports. It must not call OpenCL. */
__attribute__((visibility("default"))) const cg_plugin *clgauge_plugin(void);

/* ---- What a plugin reports ----------------------------------------------------------------- */

/* In rising order of weight: a case ends with the first finding of the highest status. */
typedef enum cg_status {
    CG_PASS,
    CG_WARN,  /* legal or unclear, but worth knowing; the case goes on */
    CG_SKIP,  /* the device lacks something */
    CG_ERROR, /* could not test */
    CG_FAIL   /* a rule of the specification is broken */
} cg_status;

typedef struct cg_finding {
    size_t size;
    cg_status status;
    const char *cause;   /* the kind of problem, without sizes or formats: failures group by it */
    const char *rule;    /* the rule that it rests on; a CG_FAIL without one becomes a CG_ERROR */
    const char *message; /* this instance: where, expected, found */
    /* Where the wrong bytes are, or NULL. Rows of cells, each row ended by a newline:
     * 'X' wrong, 'o' right and inside the region, '.' right and outside it. */
    const char *picture;
} cg_finding;

#define CG_BENCH_LATENCY_ONLY 1U /* moves no bytes, as a zero-copy map: gets a time, not a rate */
#define CG_BENCH_WALL_CLOCK 2U   /* part of the work is the host's, so events cannot time it */
#define CG_BENCH_ON_DEVICE 4U    /* both ends are device memory: compared with the best such copy */
#define CG_BENCH_WRITE_ONLY 8U   /* reads nothing, as a fill: half the memory traffic of a copy */

typedef struct cg_bench {
    size_t size;
    uint64_t bytes;       /* payload of one command */
    uint64_t working_set; /* all bytes that a sample reads or writes, to tell if it fits a cache */
    uint32_t flags;
    uint32_t commands; /* in flight in one sample; 0 means 1 */
    uint32_t queues;   /* command i goes to queue i % queues; 0 means 1 */
    void *data;        /* passed to the functions below */
    /* Enqueues command `index` of a sample on `queue`, passing `event` (which may be NULL) on to
     * OpenCL. */
    cl_int (*enqueue)(cg_case *c, void *data, uint32_t index, cl_command_queue queue,
                      cl_event *event);
    /* Not timed. Before each sample, `reset` puts other data in every destination. After it,
     * `verify` reports wrong data. */
    void (*reset)(cg_case *c, void *data);
    void (*verify)(cg_case *c, void *data);
    /* Since 1.1; may be NULL. It stands in for `reset` before most samples, is called as `enqueue`
     * is but with no event, and is not timed. It writes other data with commands like the timed
     * one, which then finds the caches and the driver as it would in a loop of its own. */
    cl_int (*prime)(cg_case *c, void *data, uint32_t index, cl_command_queue queue,
                    cl_event *event);
} cg_bench;

/* ---- What the host provides ---------------------------------------------------------------- */

typedef enum cg_memory {
    CG_MEMORY_ZEROED,   /* for bookkeeping: small, aligned for any type, never NULL */
    CG_MEMORY_PAGEABLE, /* aligned to a page, holding anything */
    CG_MEMORY_PINNED    /* the same, from a mapped CL_MEM_ALLOC_HOST_PTR buffer */
} cg_memory;

typedef void cg_release_fn(void *object);

/* A function that returns NULL or 0 has stopped the case and said why, unless noted. */
typedef struct cg_host {
    size_t size;
    /* Returns 0, without stopping the case, if the test declares no such parameter. */
    int (*param)(cg_case *c, const char *name, uint64_t *value);

    /* Anything above CG_WARN stops the case. */
    void (*report)(cg_case *c, const cg_finding *finding);
    /* Counts commands and bytes that were checked. A case that checks nothing is an error. */
    void (*checked)(cg_case *c, uint64_t commands, uint64_t bytes);
    /* Names a smaller case, "test/key=value,...", that does only what this one is doing now.
     * The next finding carries it, as does a crash under CG_CASE_TRACED. NULL withdraws it. */
    void (*narrow)(cg_case *c, const char *test_and_params);
    void (*metric)(cg_case *c, const char *name, double value, const char *unit);
    /* Warms up, then takes and verifies samples. Once per case, which runs once in each round. */
    void (*measure)(cg_case *c, const cg_bench *bench);
    /* Ends the worker after this case, with nothing flushed, waited for or released. */
    void (*abandon)(cg_case *c);

    /* Calls `release` when the case ends and its queues have drained; last in, first out. */
    void (*defer)(cg_case *c, cg_release_fn *release, void *object);
    /* Takes bytes from the memory budget for something that the plugin allocates itself. */
    int (*reserve)(cg_case *c, uint64_t device_bytes, uint64_t host_bytes);
    void *(*allocate)(cg_case *c, size_t bytes, cg_memory kind);
    /* Queue number `index` among those with these properties. c->queue is number 0 of its kind. */
    cl_command_queue (*queue)(cg_case *c, cl_command_queue_properties properties, uint32_t index);
    /* A user event that the host completes when the case ends, unless the test already has. */
    cl_event (*hold)(cg_case *c);
    /* Builds once per worker. If that fails and `optional` is set, the case is not stopped. */
    cl_kernel (*kernel)(cg_case *c, const char *source, const char *options, const char *name,
                        int optional);
    /* Memory, zeroed at first, that this plugin keeps under `key` across the cases that share
     * c->context. `release`, which may be NULL, is called on it if the worker ends in order. */
    void *(*state)(cg_case *c, const char *key, size_t bytes, cg_release_fn *release);
} cg_host;

#define CG_CASE_TRACED 1U           /* a rerun: narrow before each command, and check after it */
#define CG_CASE_VERIFY_ON_HOST 2U   /* the config forbids checking data with kernels */
#define CG_CASE_VERIFY_ON_DEVICE 4U /* the config asks for that at every size */
#define CG_CASE_BENCHMARK 8U        /* its test has CG_TEST_BENCHMARK */

struct cg_case {
    size_t size;
    const cg_host *host;
    const char *id;
    uint64_t seed; /* a hash of the id and the run's seed: the only source of randomness */
    cl_platform_id platform;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_command_queue_properties queue_properties;
    uint64_t memory_budget; /* the most bytes that this case can reserve */
    uint32_t flags;
    uint32_t stopped; /* not 0 once there is nothing to gain from going on */
    void *kit;        /* NULL at the start; the only field that a plugin (its kit) may write */
};

#ifdef __cplusplus
}
#endif
#endif
