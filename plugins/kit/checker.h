/* The kernels that write and compare the pattern, once they have shown that they work. */
#ifndef KIT_CHECKER_H
#define KIT_CHECKER_H

#include "state.h"

enum {
    MAX_FLAT_PATCHES = 64
};

/* A model in the form that the kernels take. It must last until the commands have run. */
typedef struct flat_contents {
    cl_ulong key;
    cl_uint count;
    flat_patch patches[];
} flat_contents;

typedef struct checker checker;

/* NULL if the model, of an object of so many bytes, is too deep or too long for the kernels. */
const flat_contents *cg_flatten(cg_case *c, contents held, uint64_t bytes);
/* NULL if the device has no compiler or is big-endian, or the kernels fail their self-test. */
checker *cg_checker(cg_case *c);

/* These enqueue on c->queue. cg_checker_load comes first, and clears the tally. */
cl_int cg_checker_load(cg_case *c, checker *tools, const flat_contents *model);
cl_int cg_checker_run(cg_case *c, checker *tools, bool writes, cl_mem buffer, uint64_t bytes,
                      uint64_t position);
/* Waits. True if every comparison since the load has run, and found no difference. */
bool cg_checker_is_content(cg_case *c, checker *tools);

#endif
