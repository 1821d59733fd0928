/* One model of a transfer: a box of bytes goes from one object to another. */
#ifndef CLGAUGE_COPY_H
#define CLGAUGE_COPY_H

#include <clgauge/object.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cg_end {
    cg_object *object;
    size_t origin[3]; /* pixels in an image; otherwise bytes, rows and slices */
    /* As OpenCL takes them, 0 for tight: for a rectangle, or host memory facing an image. */
    size_t row_pitch, slice_pitch;
} cg_end;

/* Takes the place of the source in a fill. All of it must last until the case ends. */
typedef struct cg_fill {
    const void *bytes; /* what the region should hold, over and over */
    size_t size;
    const void *colour; /* for an image: what clEnqueueFillImage is given */
    /* If set, judges each pixel that differs from `bytes`. True means that it is right too. */
    bool (*accepts)(const struct cg_fill *fill, const void *pixel);
    void *data;        /* for `accepts` */
    const char *title; /* for messages: "the colour (1, 0, 0, 1)". May be NULL. */
    /* `accepts` may set this, to give wrong pixels a cause of their own. */
    const char *problem;
    /* `accepts` may set this for a pixel that it lets through, to have a warning about it. */
    bool has_doubt;
} cg_fill;

typedef struct cg_call_end {
    cl_mem mem;
    void *pointer;        /* into host memory, at `offset`; in a rectangle, at its start */
    size_t offset;        /* bytes, unless it is an image */
    const size_t *origin; /* with the mip level in its place */
    size_t row_pitch, slice_pitch;
} cg_call_end;

/* A transfer, spelled out as the arguments of an enqueue call. */
typedef struct cg_call {
    cl_command_queue queue;
    cg_call_end src, dst;
    size_t size; /* bytes in all */
    const size_t *region;
    const void *pattern; /* or colour */
    size_t pattern_size;
    cl_bool blocking;
    cl_uint wait_count;
    const cl_event *waits;
    cl_event *event;
    void *data; /* the cg_copy's */
} cg_call;

typedef struct cg_command {
    const char *name; /* "clEnqueueCopyBuffer" */
    const char *rule; /* where it is specified */
    cl_int (*enqueue)(const cg_call *call);
} cg_command;

/* What an enqueue call ends with. A driver may take another path for each. */
typedef enum cg_call_style {
    CG_CALL_EVENT = 0,    /* no wait list, and an event that is checked */
    CG_CALL_NO_EVENT = 1, /* may be combined with the next */
    CG_CALL_WAITS = 2     /* a wait list of events that hold nothing back */
} cg_call_style;

typedef struct cg_copy {
    cg_end src, dst;
    size_t region[3]; /* pixels if either end is an image; no element is 0 */
    const cg_fill *fill;
    bool rect;                 /* use the Rect command between buffers and host memory */
    bool blocking;             /* for a read or a write */
    bool converts;             /* it is a kernel, which may change NaNs, denormals and SNORM -1 */
    bool profiled;             /* cg_run uses a profiling queue, even if c->queue is none */
    unsigned style;            /* of cg_run's call: a set of cg_call_style */
    const cg_command *command; /* NULL picks OpenCL's own command for the two ends */
    void *data;                /* for that command */
} cg_copy;

/* A plain run of bytes between buffers or host memory. */
cg_copy cg_range(cg_object *src, size_t src_offset, cg_object *dst, size_t dst_offset,
                 size_t bytes);
/* All of the image, or else of the destination, from origin zero. */
cg_copy cg_whole(cg_object *src, cg_object *dst);
size_t cg_copy_bytes(const cg_copy *copy);
const cg_command *cg_command_for(const cg_copy *copy);

/* cg_event for a command that is no cg_copy. Findings name it from here on. */
cl_event *cg_event_of(cg_case *c, const cg_command *command);

/* Enqueues on c->queue, and expects the result. First reads back any result that it would
 * overwrite. It does not wait: end with cg_check. */
void cg_run(cg_case *c, const cg_copy *copy);

/* The parts of cg_run, for tests that choose queues and events themselves. Such a test waits for
 * its other queues, and calls cg_check before it overwrites a result. */
cg_call cg_call_for(cg_case *c, const cg_copy *copy);
void cg_style_call(cg_case *c, cg_call *call, unsigned style);
void cg_expect(cg_case *c, const cg_copy *copy);
/* Straight after a blocking read or write on `queue`, and its cg_expect: a read's data must be
 * there, and a write must be done with its memory and have left it alone. No other command may use
 * that memory. */
void cg_check_return(cg_case *c, const cg_copy *copy, cl_command_queue queue);

/* For cg_measure: the copies' own `command` does whatever its cg_call says, as OpenCL's do. It can
 * then be given parts of the copy and other patterns, to prime each sample (see cg_bench). */
#define CG_MEASURE_ANY_PART (1U << 31)

/* Times `count` transfers in flight together, spread over `queues` queues, and verifies each
 * sample. Their destinations must not overlap each other or any source. `flags` are added to the
 * CG_BENCH_ flags that the ends imply. */
void cg_measure(cg_case *c, const cg_copy *copies, size_t count, unsigned queues, uint32_t flags);

/* Names the case that repeats only what follows, as "test/key=value,...". The function is called
 * only if something fails, so `data` must last until the case ends. NULL withdraws it. */
typedef const char *cg_narrow_fn(cg_case *c, const void *data);
void cg_narrow(cg_case *c, cg_narrow_fn *name, const void *data);

#ifdef __cplusplus
}
#endif
#endif
