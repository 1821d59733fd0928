/* Several steps that look like one command: the first takes its wait list, each of the others
 * waits for the one before, and the application gets one event for all. No step blocks. */
#ifndef LAYERS_CHAIN_H
#define LAYERS_CHAIN_H

#include "command.h"

/* Host code that runs in its turn in the queue. `bytes` is the start of the side's memory. */
typedef void host_step(const struct command *c, const struct side *side, unsigned char *bytes);

/* Starts as {.whole = the command}. After a step fails, the others are left out. */
struct chain {
    const struct command *whole;
    cl_event first, last;
    cl_int status;
};

/* Hooks the event calls, so that a chain's event has the command's type and spans all steps. */
void chain_install(cl_icd_dispatch *calls);

void chain_command(struct chain *chain, struct command *step);
void chain_marker(struct chain *chain);
/* `side` is one of the sides of `c`, or NULL for a step that touches no memory. This needs a
 * device that runs native kernels and stores images row by row, as PoCL's CPU device does. */
void chain_host(struct chain *chain, host_step *run, const struct command *c,
                const struct side *side);
/* Gives out the event, waits if the command is blocking, and returns the enqueue call's code. */
cl_int chain_end(struct chain *chain);

#endif
