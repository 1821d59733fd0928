/* Faults that depend on the commands just before: work that was put off, and stale caches. A copy
 * that would see old data is dropped, which leaves its destination just as wrong. */
#include "fault.h"

#include <string.h>

struct history {
    struct command last, before_last;
};

static void for_each_object(const struct command *c, cl_int (*apply)(cl_mem))
{
    if (c->src.type)
        apply(c->src.memory);
    if (c->dst.type)
        apply(c->dst.memory);
}

/* Records a command, and returns the two before it. Their objects are held, so that a new object
 * cannot have the same handle. */
static struct history follow(const struct command *c)
{
    static _Thread_local struct command recent[3];
    for_each_object(&recent[2], driver.clReleaseMemObject);
    memmove(&recent[1], &recent[0], 2 * sizeof *recent);
    recent[0] = *c;
    for_each_object(c, driver.clRetainMemObject);
    return (struct history){recent[1], recent[2]};
}

static bool clears_image(const struct command *c, cl_mem image)
{
    return c->operation == FILL_IMAGE && c->dst.memory == image &&
           memcmp(c->region, c->dst.extent, sizeof c->region) == 0;
}

static void clear_unseen_by_copy(struct plan *plan, struct command *c)
{
    struct history seen = follow(c);
    plan->dropped = c->operation == COPY_IMAGE && clears_image(&seen.last, c->src.memory);
}

static void clear_lands_late(struct plan *plan, struct command *c)
{
    struct history seen = follow(c);
    plan->dropped = c->operation & COPIES && clears_image(&seen.last, c->dst.memory);
}

/* The layer does not see a kernel's images, so any kernel counts. */
static void clear_unseen_by_kernel(struct plan *plan, struct command *c)
{
    struct history seen = follow(c);
    plan->dropped = c->operation == KERNEL && clears_image(&seen.last, seen.last.dst.memory);
}

static void fill_unseen_by_copy(struct plan *plan, struct command *c)
{
    struct history seen = follow(c);
    plan->dropped = c->operation & (COPY_RECT | BUFFER_TO_IMAGE) &&
                    seen.last.operation == FILL_BUFFER && seen.last.dst.memory == c->src.memory;
}

static void fill_taken_for_repeat(struct plan *plan, struct command *c)
{
    struct history seen = follow(c);
    const struct command *fill = &seen.before_last;
    plan->dropped = c->operation & FILLS && seen.last.operation & COPIES &&
                    fill->dst.memory == c->dst.memory && fill->pattern_size == c->pattern_size &&
                    memcmp(fill->pattern.bytes, c->pattern.bytes, c->pattern_size) == 0;
}

static void write_overtakes_copy(struct plan *plan, struct command *c)
{
    struct history seen = follow(c);
    if (c->operation == WRITE_IMAGE && seen.last.operation == COPY_IMAGE &&
        seen.last.src.memory == c->dst.memory && seen.last.queue == c->queue)
        plan->extra = seen.last;
}

static void stale_parent(struct plan *plan, struct command *c)
{
    struct history seen = follow(c);
    const struct side *written = &seen.last.dst;
    plan->dropped = c->operation & COPIES && seen.last.operation & (COPIES | FILLS) &&
                    written->memory != written->root && written->root == c->src.memory;
}

/* Whether `c` reads an object of `type` again, straight after a write to its parent. */
static bool rereads_part(const struct command *c, cl_mem_object_type type)
{
    struct history seen = follow(c);
    return c->operation & (COPIES | READS) && c->src.type == type && c->src.memory != c->src.root &&
           seen.before_last.src.memory == c->src.memory && seen.last.dst.memory == c->src.root;
}

static void stale_sub_buffer(struct plan *plan, struct command *c)
{
    plan->dropped = rereads_part(c, CL_MEM_OBJECT_BUFFER);
}

static void stale_buffer_image(struct plan *plan, struct command *c)
{
    plan->dropped = rereads_part(c, CL_MEM_OBJECT_IMAGE1D_BUFFER);
}

static void refuses_mapped_source(struct plan *plan, struct command *c)
{
    struct history seen = follow(c);
    if (c->operation & COPIES && seen.last.map_flags == CL_MAP_READ &&
        seen.last.src.memory == c->src.memory)
        plan->refusal = CL_INVALID_OPERATION;
}

static void map_taken_for_smaller(struct plan *plan, struct command *c)
{
    struct history seen = follow(c);
    if (c->operation & MAPS && seen.last.operation & MAPS &&
        seen.last.src.memory == c->src.memory &&
        memcmp(seen.last.src.origin, c->src.origin, sizeof c->src.origin) == 0 &&
        command_bytes(c) > command_bytes(&seen.last))
        plan->staging = STAGED_UNFILLED;
}

#define FOLLOWS(function, text) ALTERS(function, EVERY_OPERATION, text)

const struct fault history_faults[] = {
    {FOLLOWS(clear_unseen_by_copy, "an image copy does not see a fill of all of its source")},
    {FOLLOWS(clear_unseen_by_kernel, "a kernel does not see a fill of a whole image")},
    {FOLLOWS(clear_lands_late, "a fill of a whole image covers the next copy into it")},
    {FOLLOWS(fill_unseen_by_copy, "a rectangle or buffer to image copy does not see a fill")},
    {FOLLOWS(fill_taken_for_repeat, "a repeated fill is left out, although a copy came between")},
    {FOLLOWS(write_overtakes_copy, "a write to an image overtakes a copy from it")},
    {FOLLOWS(stale_parent, "a copy from a buffer does not see a write to its sub-buffer")},
    {FOLLOWS(stale_sub_buffer, "a sub-buffer, once read, does not see a write to its parent")},
    {FOLLOWS(stale_buffer_image, "a 1D buffer image, once read, does not see its buffer change")},
    {FOLLOWS(refuses_mapped_source, "a copy from an object that is mapped for reading is refused")},
    {FOLLOWS(map_taken_for_smaller, "a larger map at an open map's origin is not given the data")},
    {0},
};
