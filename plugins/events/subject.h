/* The command under test, with its objects. Every transfer command is driven in the same way. */
#ifndef EVENTS_SUBJECT_H
#define EVENTS_SUBJECT_H

#include <clgauge/kit.h>

#define PIXEL_FORMAT CG_FORMAT(CL_RGBA, CL_UNSIGNED_INT8)
enum {
    PIXEL = 4 /* bytes */
};

extern const char *const command_names[];

#define COMMAND_PARAM CG_CHOICE("command", 0, command_names, "the one under test")
#define SIZE_PARAM CG_BYTES("size", 64, 4, CG_TIB, "bytes to move, rounded down to whole rows")
#define SUBJECT_PARAMS \
    COMMAND_PARAM, SIZE_PARAM, CG_CHOICE("type", 0, cg_image_type_names, "of any images"), \
        CG_CHOICE("memory", 0, cg_backing_names, "what the objects are made from"), \
        CG_CHOICE("pinned", 0, cg_no_yes, "whether host memory comes from a mapped buffer")

typedef struct subject {
    cl_command_type type;
    cg_command command;
    cg_copy copy; /* of a map or an unmap, only the destination and the region count */
    cg_mapping mapping;
    cl_command_queue queue;
    cl_event event; /* if the copy's style has none, that of a marker after the command */
} subject;

/* Makes the objects that the parameters ask for, and waits until they hold their data. A finding
 * about the data will give `rule`, and `when` after the command's name. */
subject *subject_prepare(cg_case *c, const char *when, const char *rule);
/* Enqueues a transfer that must come before the subject: if the two swap, the result differs. */
cl_event subject_precede(cg_case *c, subject *s, cl_command_queue queue, cl_event gate);
void subject_enqueue(cg_case *c, subject *s, cl_command_queue queue, cl_uint wait_count,
                     const cl_event *waits);
/* Whether the command has a blocking form, which `copy.blocking` asks for. */
bool subject_can_block(const subject *s);
/* Straight after a blocking call: the host's side of the command must be over. */
void subject_check_return(cg_case *c, subject *s);
/* Flushes its queue and waits for its event. */
void subject_await(cg_case *c, subject *s);
/* Ends a map. subject_check does that too. */
void subject_unmap(cg_case *c, subject *s);
/* Checks the data through c->queue, without waiting for the subject's own queue. */
void subject_check(cg_case *c, subject *s);

/* A fill with one pixel: as a colour for an image, or else as a pattern. */
const cg_fill *pixel_fill(cg_case *c, const cl_uchar pixel[PIXEL], bool of_image);
const cg_fill *random_fill(cg_case *c, bool of_image);

/* Enqueues any transfer, enters it in the model, and returns its event. */
cl_event enqueue_transfer(cg_case *c, const cg_copy *copy, cl_command_queue queue,
                          cl_uint wait_count, const cl_event *waits);

#endif
