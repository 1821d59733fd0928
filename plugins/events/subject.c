#include "subject.h"

#include <string.h>

enum role {
    NOTHING,
    BUFFER,
    IMAGE,
    HOST
};

const char *const command_names[] = {
    "copy_buffer",  "copy_rect",   "copy_image", "image_to_buffer", "buffer_to_image",
    "read_buffer",  "read_rect",   "read_image", "write_buffer",    "write_rect",
    "write_image",  "fill_buffer", "fill_image", "map_buffer",      "map_image",
    "unmap_buffer", "unmap_image", NULL};

/* In the order of the names. */
static const struct kind {
    cl_command_type type;
    enum role from, to;
    bool rect;
    const char *function; /* where the ends do not tell */
} kinds[] = {
    {CL_COMMAND_COPY_BUFFER, BUFFER, BUFFER, false, NULL},
    {CL_COMMAND_COPY_BUFFER_RECT, BUFFER, BUFFER, true, NULL},
    {CL_COMMAND_COPY_IMAGE, IMAGE, IMAGE, false, NULL},
    {CL_COMMAND_COPY_IMAGE_TO_BUFFER, IMAGE, BUFFER, false, NULL},
    {CL_COMMAND_COPY_BUFFER_TO_IMAGE, BUFFER, IMAGE, false, NULL},
    {CL_COMMAND_READ_BUFFER, BUFFER, HOST, false, NULL},
    {CL_COMMAND_READ_BUFFER_RECT, BUFFER, HOST, true, NULL},
    {CL_COMMAND_READ_IMAGE, IMAGE, HOST, false, NULL},
    {CL_COMMAND_WRITE_BUFFER, HOST, BUFFER, false, NULL},
    {CL_COMMAND_WRITE_BUFFER_RECT, HOST, BUFFER, true, NULL},
    {CL_COMMAND_WRITE_IMAGE, HOST, IMAGE, false, NULL},
    {CL_COMMAND_FILL_BUFFER, NOTHING, BUFFER, false, NULL},
    {CL_COMMAND_FILL_IMAGE, NOTHING, IMAGE, false, NULL},
    {CL_COMMAND_MAP_BUFFER, NOTHING, BUFFER, false, "clEnqueueMapBuffer"},
    {CL_COMMAND_MAP_IMAGE, NOTHING, IMAGE, false, "clEnqueueMapImage"},
    {CL_COMMAND_UNMAP_MEM_OBJECT, NOTHING, BUFFER, false, "clEnqueueUnmapMemObject"},
    {CL_COMMAND_UNMAP_MEM_OBJECT, NOTHING, IMAGE, false, "clEnqueueUnmapMemObject"},
};
_Static_assert(CG_COUNT(kinds) + 1 == CG_COUNT(command_names), "a kind for each name");

enum {
    ROW_GAP = 8 /* keeps a driver from treating a rectangle as a range */
};

static bool is_map(const subject *s)
{
    return s->type == CL_COMMAND_MAP_BUFFER || s->type == CL_COMMAND_MAP_IMAGE;
}

static bool is_unmap(const subject *s)
{
    return s->type == CL_COMMAND_UNMAP_MEM_OBJECT;
}

static cl_int enqueue_map(const cg_call *call)
{
    return cg_enqueue_map(call->queue, call->data, CL_MAP_READ, call->blocking, call->wait_count,
                          call->waits, call->event);
}

static cl_int enqueue_unmap(const cg_call *call)
{
    const cg_mapping *mapping = call->data;
    return clEnqueueUnmapMemObject(call->queue, call->dst.mem, mapping->pointer, call->wait_count,
                                   call->waits, call->event);
}

/* Fills the mapping of `data` from a twin of the mapped object. */
static cl_int read_into_mapping(const cg_call *call)
{
    const cg_mapping *mapping = call->data;
    cg_type type = mapping->object->shape.type;
    if (type == CG_BUFFER)
        return clEnqueueReadBuffer(call->queue, call->src.mem, CL_FALSE, 0, call->size,
                                   mapping->pointer, call->wait_count, call->waits, call->event);
    size_t row_pitch = type == CG_IMAGE_1D_ARRAY ? mapping->slice_pitch : mapping->row_pitch;
    return clEnqueueReadImage(call->queue, call->src.mem, CL_FALSE, call->src.origin, call->region,
                              row_pitch, cg_axes(type) == 3 ? mapping->slice_pitch : 0,
                              mapping->pointer, call->wait_count, call->waits, call->event);
}

const cg_fill *pixel_fill(cg_case *c, const cl_uchar pixel[PIXEL], bool of_image)
{
    struct {
        cg_fill fill;
        cl_uint colour[PIXEL];
        cl_uchar bytes[PIXEL];
    } *made = cg_zeroed(c, sizeof *made);
    for (size_t i = 0; i < PIXEL; i++)
        made->colour[i] = made->bytes[i] = pixel[i];
    made->fill = (cg_fill){made->bytes, PIXEL, .colour = of_image ? made->colour : NULL};
    return &made->fill;
}

const cg_fill *random_fill(cg_case *c, bool of_image)
{
    cl_uchar pixel[PIXEL];
    for (size_t i = 0; i < PIXEL; i++)
        pixel[i] = (cl_uchar)cg_random(c);
    return pixel_fill(c, pixel, of_image);
}

static cg_end make_end(cg_case *c, enum role role, const cg_copy *copy, size_t bytes)
{
    const size_t *region = copy->region;
    if (role == NOTHING)
        return (cg_end){0};
    cg_backing backing =
        role == HOST ? CG_ON_DEVICE : (cg_backing)cg_param_or(c, "memory", CG_ON_DEVICE);
    if (role == IMAGE)
        return (cg_end){
            .object = cg_create(c, &(cg_shape){.type = (cg_type)cg_param_or(c, "type", CG_IMAGE_2D),
                                               .format = PIXEL_FORMAT,
                                               .size = {region[0], region[1], region[2]},
                                               .backing = backing})};
    size_t row_pitch = copy->rect ? region[0] + ROW_GAP : 0;
    cg_shape shape = {.type = role == HOST ? CG_HOST : CG_BUFFER,
                      .size = {copy->rect ? row_pitch * region[1] : bytes},
                      .backing = backing,
                      .pinned = cg_param_or(c, "pinned", false)};
    return (cg_end){.object = cg_create(c, &shape), .row_pitch = row_pitch};
}

static cg_copy make_transfer(cg_case *c, const struct kind *kind)
{
    cg_copy copy = {.rect = kind->rect};
    bool has_image = kind->from == IMAGE || kind->to == IMAGE;
    unsigned axes = has_image ? cg_axes((cg_type)cg_param_or(c, "type", CG_IMAGE_2D)) : 1;
    size_t bytes =
        cg_region_of(cg_param_or(c, "size", 64), PIXEL_FORMAT, kind->rect ? 2 : axes, copy.region);
    if (!has_image)
        copy.region[0] *= PIXEL;
    copy.src = make_end(c, kind->from, &copy, bytes);
    copy.dst = make_end(c, kind->to, &copy, bytes);
    if (kind->from == NOTHING && !kind->function)
        copy.fill = random_fill(c, has_image);
    return copy;
}

subject *subject_prepare(cg_case *c, const char *when, const char *rule)
{
    const struct kind *kind = &kinds[cg_param(c, "command")];
    subject *s = cg_zeroed(c, sizeof *s);
    s->type = kind->type;
    s->copy = make_transfer(c, kind);
    s->mapping.object = s->copy.dst.object;
    memcpy(s->mapping.region, s->copy.region, sizeof s->mapping.region);

    s->command = kind->function
                     ? (cg_command){kind->function, NULL, is_map(s) ? enqueue_map : enqueue_unmap}
                     : *cg_command_for(&s->copy);
    s->command.name = cg_text(c, "%s%s", s->command.name, when);
    s->command.rule = rule;
    s->copy.command = &s->command;
    s->copy.data = &s->mapping;
    if (is_unmap(s)) {
        CG_CALL(c, cg_enqueue_map(c->queue, &s->mapping, CL_MAP_WRITE, CL_TRUE, 0, NULL, NULL));
        cg_write_mapping(c, &s->mapping);
    }
    CG_CALL(c, clFinish(c->queue));
    return s;
}

static cl_event enqueue_call(cg_case *c, const cg_copy *copy, cl_command_queue queue,
                             cl_uint wait_count, const cl_event *waits)
{
    if (c->stopped)
        return NULL;
    cg_call call = cg_call_for(c, copy);
    call.queue = queue;
    call.wait_count = wait_count;
    call.waits = wait_count ? waits : NULL;
    cg_style_call(c, &call, copy->style);
    const cg_command *command = cg_command_for(copy);
    const char *function = cg_text(c, "%.*s", (int)strcspn(command->name, " "), command->name);
    if (CG_OK(c, command->enqueue(&call), function) && call.event && !*call.event)
        cg_fail(c, cg_text(c, "%s: no event", function),
                "Event Objects: an enqueue call that succeeds returns the event asked for",
                "the call succeeded and left its event NULL");
    return call.event ? *call.event : NULL;
}

cl_event enqueue_transfer(cg_case *c, const cg_copy *copy, cl_command_queue queue,
                          cl_uint wait_count, const cl_event *waits)
{
    cl_event event = enqueue_call(c, copy, queue, wait_count, waits);
    cg_expect(c, copy);
    return event;
}

cl_event subject_precede(cg_case *c, subject *s, cl_command_queue queue, cl_event gate)
{
    static const cg_command into_mapping = {"clEnqueueRead* into a mapping, ahead of its unmap",
                                            "Unmapping Mapped Memory Objects", read_into_mapping};
    /* Host memory is the driver's from the call on, so a write is raced for its destination. */
    cg_object *raced = s->copy.src.object;
    if (!raced || raced->shape.type == CG_HOST)
        raced = s->copy.dst.object;
    const size_t *size = raced->shape.size;
    cg_object *other_data = is_unmap(s) ? cg_create(c, &raced->shape)
                                        : cg_buffer(c, raced->pixel * size[0] * size[1] * size[2]);
    /* A driver may never free an object that is still mapped. */
    if (c->stopped && is_unmap(s) && s->mapping.pointer)
        cg_unmap(c, &s->mapping);
    cg_copy copy = cg_whole(other_data, raced);
    copy.command = is_unmap(s) ? &into_mapping : NULL;
    copy.data = &s->mapping;
    CG_CALL(c, clFinish(c->queue));
    return enqueue_transfer(c, &copy, queue, 1, &gate);
}

void subject_enqueue(cg_case *c, subject *s, cl_command_queue queue, cl_uint wait_count,
                     const cl_event *waits)
{
    s->queue = queue;
    s->event = is_map(s) || is_unmap(s) ? enqueue_call(c, &s->copy, queue, wait_count, waits)
                                        : enqueue_transfer(c, &s->copy, queue, wait_count, waits);
    if (s->copy.style & CG_CALL_NO_EVENT) {
        CG_CALL(c, clEnqueueMarkerWithWaitList(queue, 0, NULL, &s->event));
        cg_own_event(c, s->event);
    }
}

bool subject_can_block(const subject *s)
{
    const cg_object *source = s->copy.src.object;
    return is_map(s) || s->copy.dst.object->shape.type == CG_HOST ||
           (source && source->shape.type == CG_HOST);
}

void subject_check_return(cg_case *c, subject *s)
{
    if (is_map(s))
        cg_check_mapping(c, &s->mapping);
    else
        cg_check_return(c, &s->copy, s->queue);
}

void subject_await(cg_case *c, subject *s)
{
    CG_CALL(c, clFlush(s->queue));
    CG_CALL(c, clWaitForEvents(1, &s->event));
}

void subject_unmap(cg_case *c, subject *s)
{
    if (is_map(s) && !c->stopped)
        cg_unmap(c, &s->mapping);
}

void subject_check(cg_case *c, subject *s)
{
    if (is_map(s)) {
        CG_CALL(c, clFinish(c->queue));
        if (!c->stopped)
            cg_check_mapping(c, &s->mapping);
    }
    subject_unmap(c, s);
    cg_check(c);
}
