/* A planted driver bug. Each kind has a file that ends with its part of the table. */
#ifndef FAULTS_FAULT_H
#define FAULTS_FAULT_H

#include "../common/chain.h"
#include "rules.h"

#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)
#define GIB ((size_t)1 << 30)

/* How a map goes through a second copy of the mapped bytes. */
enum staging {
    NOT_STAGED,
    STAGED_PADDED,   /* faithfully, with wider pitches */
    STAGED_UNFILLED, /* the application does not get the object's data */
    STAGED_SHORT,    /* the last byte is not written back */
    WRITES_UNDONE    /* the application gets the real memory, which the unmap restores */
};

/* What becomes of one enqueue call. It starts as the call alone, unchanged. */
struct plan {
    struct command command;
    struct command extra; /* runs after `command`, if it has an operation */
    cl_int refusal;       /* the call fails with this code */
    bool dropped;         /* a marker takes the command's place */
    bool ends_early;      /* the event completes, and only then does the command start */
    host_step *before, *after, *after_on_src, *after_on_dst;
    enum staging staging;
    bool reports_tight_pitch; /* of a mapped image */
};

struct stamps {
    cl_ulong queued, submit, start, end, complete;
};

/* A text, or else a number of the query's own size, unless the query is to fail. */
struct answer {
    cl_device_info query;
    cl_ulong number;
    const char *text;
    cl_int status;
};
#define OPENCL_1_2 \
    { \
        CL_DEVICE_VERSION, .text = "OpenCL 1.2 planted" \
    }

/* Which hooks are set is up to the fault. */
struct fault {
    const char *name;
    const char *description;
    /* Called for commands among `operations` that break `rule`: legal ones, by default. */
    unsigned operations;
    enum rule rule;
    void (*alter)(struct plan *plan, struct command *c);
    const char *outcome; /* where it is not the kind's */
    /* Changes a finished command's times, or returns an error. */
    cl_int (*restamp)(cl_command_type type, struct stamps *stamps);
    /* Replaces other entry points. */
    void (*install)(cl_icd_dispatch *calls);
    /* OpenCL C for faults/image_reads.cl. */
    const char *kernel_patch;
    cl_addressing_mode addressing_asked, addressing_used;
    /* For faults/refusals.c: the driver's code, and what the application gets for it. */
    cl_int code_given, code_returned;
    /* For faults/answers.c: what clGetDeviceInfo says instead. */
    struct answer answers[3];
    /* For faults/formats.c: the formats that the device lacks, where a field of 0 matches any. With
     * a stand-in, it is instead one that the device gains, and stores as that. */
    cl_image_format format, stand_in;
};

/* The start of a table row for a fault that alters commands, named after its function. */
#define ALTERS(function, which, text) \
    .name = #function, .operations = (which), .alter = (function), .description = (text)

/* Each ends with a row that has no name. */
extern const struct fault geometry_faults[], image_type_faults[], timestamp_faults[],
    event_faults[], host_pointer_faults[], conversion_faults[], kernel_read_faults[],
    threshold_faults[], validation_faults[], refusal_faults[], fill_faults[], sub_buffer_faults[],
    history_faults[], plain_faults[], legal_oddities[], legal_codes[], legal_refusals[],
    chain_faults[], claim_faults[];

extern const struct fault rare_faults[], speed_faults[];

extern const struct fault *chosen_fault;

/* plan.c: carries out a call as the chosen fault would have it. */
cl_int plan_and_run(struct command *c);

/* staging.c. The second returns false if the pointer is not that of a staged map. */
void staging_map(struct chain *chain, struct command *map, enum staging staging);
bool staging_unmap(struct command *unmap, cl_int *status);

/* timestamps.c and kernel_reads.c: the machinery behind `restamp` and `kernel_patch`. */
void restamp_install(cl_icd_dispatch *calls);
void kernel_patch_install(cl_icd_dispatch *calls);
/* Divides each time by `divisor`, rounding down, and multiplies it by `factor`. */
void stamps_scale(struct stamps *s, cl_ulong divisor, cl_ulong factor);

/* answers.c and formats.c: the machinery behind `answers` and `format`. */
void answers_install(cl_icd_dispatch *calls);
void formats_install(cl_icd_dispatch *calls);

/* arguments.c: remembers the buffers given to kernels. */
void arguments_install(cl_icd_dispatch *calls);
cl_mem last_buffer_argument(cl_kernel kernel);

/* helpers.c */
/* The command's memory object; the source, if it has two. */
struct side *device_side(struct command *c);
bool is_profiled(const struct command *c);
bool is_out_of_order(const struct command *c);
/* Whether just one of its ends has this type. */
bool has_one(const struct command *c, cl_mem_object_type type);
/* Takes `count` off the end of an axis of the region, and drops a command with nothing left. */
void shorten(struct plan *plan, int axis, size_t count);
/* Moves the part of a linear command from byte `at` on into plan->extra. */
struct command *split(struct plan *plan, size_t at);
void flip_last_byte(const struct command *c, const struct side *side, unsigned char *bytes);
/* Passes each channel of each pixel of the region through `change`. One end is an image. */
void change_channels(const struct command *c, const struct side *side, unsigned char *bytes,
                     cl_uint (*change)(cl_uint value, cl_channel_type type));
/* Whether an image fill's colour is four floats for an unsigned normalized type. */
bool fills_unorm(const struct command *c);

/* conversions.c: turns -128 into -127, or -32768 into -32767 in an SNORM_INT16 image. */
host_step raise_lowest_values;
/* The same file: adds `steps` of a code to a UNORM fill colour, and rounds it down. */
void shift_colour(struct command *c, double steps);
void fill_one_code_down(struct plan *plan, struct command *c);
/* legal.c: makes signalling NaNs quiet. */
void quiet_nans(struct plan *plan, struct command *c);

#endif
