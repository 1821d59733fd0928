/* Offsets past 2^31 and 2^32. Writing and checking a buffer that large takes far longer than any
 * command, so one case tries every command that takes an offset in a buffer. */
#include "far.h"

enum command {
    EVERY,
    COPY_TO,
    COPY_FROM,
    RECT_TO,
    RECT_FROM,
    WRITE,
    READ,
    WRITE_RECT,
    READ_RECT,
    FROM_IMAGE,
    TO_IMAGE,
    FILL,
    MAP,
    SUB_BUFFER,
    COMMANDS
};
static const char *const commands[] = {"every",     "copy_to",    "copy_from", "rect_to",
                                       "rect_from", "write",      "read",      "write_rect",
                                       "read_rect", "from_image", "to_image",  "fill",
                                       "map",       "sub_buffer", NULL};
static const char *const axes[] = {"x", "y", "z", "slice_pitch", NULL};

const cg_param_def far_params[] = {
    CG_CHOICE("command", EVERY, commands, "what uses the large buffer"),
    CG_BYTES("offset", CG_UNSET, 0, CG_TIB,
             "in it, rounded down to 4 KiB; by default, many past 2^31 and 2^32"),
    CG_CHOICE("axis", 0, axes, "what carries `offset` in a rectangle"), CG_END};

enum {
    SLOT = 16384, /* each transfer stays within one */
    SIDE = 16,
    BYTES = 4 * SIDE * SIDE,
    ROW_PITCH = 128,
    SLICE_PITCH = 4096,
    AXES = 4,
    ROOM = COMMANDS * AXES * SLOT
};

typedef struct reach {
    enum command command;
    size_t offset;
    unsigned axis;
} reach;

static const char *name_reach(cg_case *c, const void *data)
{
    const reach *at = data;
    return cg_text(c, "far/command=%s,offset=%zu,axis=%s", commands[at->command], at->offset,
                   axes[at->axis]);
}

static bool is_rect(enum command command)
{
    return command == RECT_TO || command == RECT_FROM || command == WRITE_RECT ||
           command == READ_RECT;
}

static void through_map(cg_case *c, cg_object *large, size_t offset)
{
    cg_mapping mapping = {large, .origin = {offset}, .region = {BYTES, 1, 1}};
    if (c->stopped || !CG_OK(c,
                             cg_enqueue_map(c->queue, &mapping, CL_MAP_READ | CL_MAP_WRITE, CL_TRUE,
                                            0, NULL, NULL),
                             "clEnqueueMapBuffer"))
        return;
    cg_check_mapping(c, &mapping);
    cg_write_mapping(c, &mapping);
    cg_unmap(c, &mapping);
    cg_barrier(c);
}

static cg_object *near_end(cg_case *c, enum command command)
{
    if (command == FROM_IMAGE || command == TO_IMAGE)
        return cg_image(c, CG_IMAGE_2D, CG_RGBA8, SIDE, SIDE, 1);
    if (command >= WRITE && command <= READ_RECT)
        return cg_host_memory(c, BYTES);
    return command == FILL ? NULL : cg_buffer(c, BYTES);
}

static void transfer(cg_case *c, cg_object *large, const reach *at)
{
    static const size_t steps[] = {1, ROW_PITCH, SLICE_PITCH};
    static const cg_fill fill = {.bytes = "clgauge", .size = 8};
    enum command command = at->command;
    cg_end far = {large, .origin = {at->offset}}, near = {.object = near_end(c, command)};
    cg_copy copy = {.region = {BYTES, 1, 1}, .rect = is_rect(command)};
    if (copy.rect) {
        far = (cg_end){large, .row_pitch = ROW_PITCH, .slice_pitch = SLICE_PITCH};
        if (at->axis < CG_COUNT(steps)) {
            far.origin[at->axis] = at->offset / steps[at->axis];
        } else {
            far.origin[0] = at->offset % (2 * CG_GIB);
            far.slice_pitch = at->offset - far.origin[0];
        }
        copy.region[0] = BYTES / SIDE / 2;
        copy.region[1] = SIDE;
        copy.region[2] = 2;
    } else if (command == FROM_IMAGE || command == TO_IMAGE) {
        copy.region[0] = copy.region[1] = SIDE;
    } else if (command == SUB_BUFFER) {
        far = (cg_end){.object = cg_sub_buffer(c, large, at->offset, BYTES, 0)};
    }
    bool reads = command == COPY_FROM || command == RECT_FROM || command == READ ||
                 command == READ_RECT || command == TO_IMAGE;
    copy.src = reads ? far : near;
    copy.dst = reads ? near : far;
    copy.fill = command == FILL ? &fill : NULL;
    cg_run(c, &copy);
}

static void try_at(cg_case *c, cg_object *large, reach at)
{
    bool has_image = at.command == FROM_IMAGE || at.command == TO_IMAGE;
    if ((has_image && !cg_supports(c, CG_IMAGE_2D, CG_RGBA8, CL_MEM_READ_ONLY)) ||
        (at.command == SUB_BUFFER && at.offset % cg_device(c)->sub_buffer_alignment))
        return;
    reach *kept = cg_zeroed(c, sizeof at);
    *kept = at;
    cg_narrow(c, name_reach, kept);
    if (at.command == MAP)
        through_map(c, large, at.offset);
    else
        transfer(c, large, kept);
}

static void try_from(cg_case *c, cg_object *large, size_t offset, bool every_axis)
{
    enum command only = (enum command)cg_param(c, "command");
    for (enum command command = COPY_TO; command < COMMANDS; command++)
        for (unsigned axis = 0; axis < (is_rect(command) && every_axis ? AXES : 1); axis++) {
            if (only != EVERY && command != only)
                continue;
            try_at(c, large,
                   (reach){command, offset, every_axis ? axis : (unsigned)cg_param(c, "axis")});
            offset += SLOT;
        }
}

void reach_far(cg_case *c)
{
    uint64_t given = cg_param(c, "offset"), largest = cg_device(c)->max_allocation;
    if (given != CG_UNSET) {
        given -= given % SLICE_PITCH;
        try_from(c, cg_buffer(c, given + ROOM), given, false);
    } else {
        uint64_t last = largest >= 4 * CG_GIB + ROOM ? 4 * CG_GIB : 2 * CG_GIB;
        cg_object *large = cg_buffer(c, last + ROOM);
        for (uint64_t mark = 2 * CG_GIB; mark <= last; mark *= 2)
            try_from(c, large, mark + (mark == last ? 0 : ROOM), true);
    }
    cg_check(c);
}
