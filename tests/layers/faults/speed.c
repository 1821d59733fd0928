/* Faults that change how long commands take, or seem to take, and nothing else. */
#include "fault.h"

#include "base/clock.h"

#include <stdatomic.h>
#include <stdlib.h>

static double setting(const char *variable, double otherwise)
{
    const char *text = getenv(variable);
    return text ? strtod(text, NULL) : otherwise;
}

static void spin_until(double end)
{
    while (clock_seconds() < end)
        continue;
}

/* Copies on one in-order queue take turns, so one start time serves them all. */
static _Atomic double copy_started;

static void note_start(const struct command *c, const struct side *side, unsigned char *bytes)
{
    copy_started = clock_seconds();
}

static void stretch_by(double factor)
{
    spin_until(copy_started + (clock_seconds() - copy_started) * factor);
}

static void stretch(const struct command *c, const struct side *side, unsigned char *bytes)
{
    stretch_by(setting("CLGAUGE_SLOW_FACTOR", 1.2));
}

static void quadruple(const struct command *c, const struct side *side, unsigned char *bytes)
{
    stretch_by(4);
}

static void slow(struct plan *plan, struct command *c)
{
    double bytes = (double)command_bytes(c);
    if (bytes < setting("CLGAUGE_SLOW_FROM", 0) || bytes > setting("CLGAUGE_SLOW_TO", bytes))
        return;
    plan->before = note_start;
    plan->after = stretch;
}

static void alignment_cliff(struct plan *plan, struct command *c)
{
    if (c->region[0] < 128 * MIB || (uintptr_t)c->src.host % (4 * KIB) > 64)
        return;
    plan->before = note_start;
    plan->after = quadruple;
}

static void slow_enqueue(struct plan *plan, struct command *c)
{
    spin_until(clock_seconds() + 200e-6);
}

static void dawdle(const struct command *c, const struct side *side, unsigned char *bytes)
{
    spin_until(clock_seconds() + 50e-3);
}

/* Set from a copy until the next clFinish. */
static atomic_bool has_copy;

static void start_late(struct plan *plan, struct command *c)
{
    plan->before = dawdle;
    has_copy = c->event;
}

static cl_int finish_early(cl_command_queue queue)
{
    return atomic_exchange(&has_copy, false) ? driver.clFlush(queue) : driver.clFinish(queue);
}

static void hasty_finish(cl_icd_dispatch *calls)
{
    calls->clFinish = finish_early;
}

const struct fault speed_faults[] = {
    {ALTERS(slow, COPIES, "each copy takes longer, by the clock and by its event"),
     .outcome = "pass"},
    {ALTERS(alignment_cliff, WRITE_BUFFER,
            "a write of 128 MiB or more from the first 65 bytes of a page takes 4 times as long"),
     .outcome = "pass"},
    {ALTERS(slow_enqueue, EVERY_OPERATION, "each enqueue call takes 200 us longer"),
     .outcome = "pass"},
    {.name = "hasty_finish",
     .description = "copies start late, and clFinish does not wait for one that has an event",
     .operations = COPIES,
     .alter = start_late,
     .install = hasty_finish},
    {0},
};
