/* Faults that strike one command in a hundred, or now and then, for the benchmark loop to catch. */
#include "fault.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

/* Of the commands of the chosen fault, in this process. */
static bool is_hundredth(void)
{
    static atomic_uint count;
    return ++count % 100 == 0;
}

static void flip_middle_bit(const struct command *c, const struct side *side, unsigned char *bytes)
{
    bytes[side_row_start(c, side, command_rows(c) / 2) + command_row_bytes(c) / 2] ^= 1;
}

static void spoil(struct plan *plan, struct command *c)
{
    if (c->operation == KERNEL) {
        side_set_memory(&c->dst, last_buffer_argument(c->kernel));
        c->region[0] = c->region[1] = c->region[2] = 1;
    }
    if ((c->dst.memory || c->dst.host) && is_hundredth())
        plan->after_on_dst = flip_middle_bit;
}

static void lose(struct plan *plan, struct command *c)
{
    plan->dropped = is_hundredth();
}

static void cut_short(struct plan *plan, struct command *c)
{
    if (is_hundredth())
        shorten(plan, 0, c->operation == FILL_BUFFER ? c->pattern_size : 1);
}

static void rare_stale_map(struct plan *plan, struct command *c)
{
    if (c->map_flags == CL_MAP_READ && is_hundredth())
        plan->staging = STAGED_UNFILLED;
}

static void rare_short_unmap(struct plan *plan, struct command *c)
{
    if (c->map_flags != CL_MAP_READ && is_hundredth())
        plan->staging = STAGED_SHORT;
}

static void refuses_large_copies(struct plan *plan, struct command *c)
{
    if (command_bytes(c) >= MIB)
        plan->refusal = CL_MEM_OBJECT_ALLOCATION_FAILURE;
}

static void loses_large_copies(struct plan *plan, struct command *c)
{
    static bool is_lost;
    if (is_lost)
        plan->refusal = CL_OUT_OF_RESOURCES;
    plan->dropped = is_lost |= c->operation & COPIES && command_bytes(c) >= MIB;
}

static void short_of_memory_once(struct plan *plan, struct command *c)
{
    const char *path = getenv("CLGAUGE_FAULT_FILE");
    int file = path ? open(path, O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, 0600) : -1;
    if (file >= 0) {
        close(file);
        plan->refusal = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    }
}

#define RARELY(title, function, which, text) \
    .name = (title), .operations = (which), .alter = (function), .description = (text)

const struct fault rare_faults[] = {
    {RARELY("rare_wrong_copy", spoil, COPIES, "one copy in 100 gets one bit wrong")},
    {RARELY("rare_wrong_fill", spoil, FILLS, "one fill in 100 gets one bit wrong")},
    {RARELY("rare_wrong_read", spoil, READS, "one read in 100 gets one bit wrong")},
    {RARELY("rare_wrong_write", spoil, WRITES, "one write in 100 gets one bit wrong")},
    {RARELY("rare_wrong_kernel", spoil, KERNEL, "one kernel in 100 gets one bit wrong"),
     .install = arguments_install},
    {RARELY("rare_lost_copy", lose, COPIES | KERNEL, "one copy or kernel in 100 does nothing")},
    {RARELY("rare_lost_fill", lose, FILLS, "one fill in 100 does nothing")},
    {RARELY("rare_lost_read", lose, READS, "one read in 100 does nothing")},
    {RARELY("rare_lost_write", lose, WRITES, "one write in 100 does nothing")},
    {RARELY("rare_short_command", cut_short, COPIES | FILLS | WRITES,
            "one copy, fill or write in 100 leaves out the end of its rows")},
    {ALTERS(rare_stale_map, MAPS, "one map for reading in 100 shows zeros")},
    {ALTERS(rare_short_unmap, MAPS, "one map for writing in 100 loses its last byte")},
    {ALTERS(refuses_large_copies, COPIES, "a copy of 1 MiB or more is refused for lack of memory"),
     .outcome = "error"},
    {ALTERS(loses_large_copies, EVERY_OPERATION,
            "a copy of 1 MiB or more does nothing, and later commands give CL_OUT_OF_RESOURCES"),
     .outcome = "error"},
    {ALTERS(short_of_memory_once, COPIES,
            "a copy that can create $CLGAUGE_FAULT_FILE is refused for lack of memory"),
     .outcome = "warn"},
    {0},
};
