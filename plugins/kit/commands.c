/* OpenCL's transfer commands: which one serves a pair of ends, and its arguments. */
#include "commands.h"

#include "state.h"

#define WAITS a->wait_count, a->waits, a->event

static cl_int copy_buffer(const cg_call *a)
{
    return clEnqueueCopyBuffer(a->queue, a->src.mem, a->dst.mem, a->src.offset, a->dst.offset,
                               a->size, WAITS);
}

static cl_int read_buffer(const cg_call *a)
{
    return clEnqueueReadBuffer(a->queue, a->src.mem, a->blocking, a->src.offset, a->size,
                               a->dst.pointer, WAITS);
}

static cl_int write_buffer(const cg_call *a)
{
    return clEnqueueWriteBuffer(a->queue, a->dst.mem, a->blocking, a->dst.offset, a->size,
                                a->src.pointer, WAITS);
}

static cl_int fill_buffer(const cg_call *a)
{
    return clEnqueueFillBuffer(a->queue, a->dst.mem, a->pattern, a->pattern_size, a->dst.offset,
                               a->size, WAITS);
}

static cl_int copy_rect(const cg_call *a)
{
    return clEnqueueCopyBufferRect(a->queue, a->src.mem, a->dst.mem, a->src.origin, a->dst.origin,
                                   a->region, a->src.row_pitch, a->src.slice_pitch,
                                   a->dst.row_pitch, a->dst.slice_pitch, WAITS);
}

static cl_int read_rect(const cg_call *a)
{
    return clEnqueueReadBufferRect(a->queue, a->src.mem, a->blocking, a->src.origin, a->dst.origin,
                                   a->region, a->src.row_pitch, a->src.slice_pitch,
                                   a->dst.row_pitch, a->dst.slice_pitch, a->dst.pointer, WAITS);
}

static cl_int write_rect(const cg_call *a)
{
    return clEnqueueWriteBufferRect(a->queue, a->dst.mem, a->blocking, a->dst.origin, a->src.origin,
                                    a->region, a->dst.row_pitch, a->dst.slice_pitch,
                                    a->src.row_pitch, a->src.slice_pitch, a->src.pointer, WAITS);
}

static cl_int copy_image(const cg_call *a)
{
    return clEnqueueCopyImage(a->queue, a->src.mem, a->dst.mem, a->src.origin, a->dst.origin,
                              a->region, WAITS);
}

static cl_int read_image(const cg_call *a)
{
    return clEnqueueReadImage(a->queue, a->src.mem, a->blocking, a->src.origin, a->region,
                              a->dst.row_pitch, a->dst.slice_pitch, a->dst.pointer, WAITS);
}

static cl_int write_image(const cg_call *a)
{
    return clEnqueueWriteImage(a->queue, a->dst.mem, a->blocking, a->dst.origin, a->region,
                               a->src.row_pitch, a->src.slice_pitch, a->src.pointer, WAITS);
}

static cl_int fill_image(const cg_call *a)
{
    return clEnqueueFillImage(a->queue, a->dst.mem, a->pattern, a->dst.origin, a->region, WAITS);
}

static cl_int image_to_buffer(const cg_call *a)
{
    return clEnqueueCopyImageToBuffer(a->queue, a->src.mem, a->dst.mem, a->src.origin, a->region,
                                      a->dst.offset, WAITS);
}

static cl_int buffer_to_image(const cg_call *a)
{
    return clEnqueueCopyBufferToImage(a->queue, a->src.mem, a->dst.mem, a->src.offset,
                                      a->dst.origin, a->region, WAITS);
}

static cl_int no_such_command(const cg_call *a)
{
    (void)a;
    return CL_INVALID_OPERATION;
}

enum end_kind {
    BUFFER,
    IMAGE,
    HOST,
    RECT,
    HOST_RECT,
    FILL,
    KINDS
};

#define BUFFERS "Reading, Writing and Copying Buffer Objects"
#define IMAGES "Reading, Writing and Copying Image Objects"
#define BETWEEN "Copying Between Image and Buffer Objects"

static const cg_command commands[KINDS][KINDS] = {
    [BUFFER][BUFFER] = {"clEnqueueCopyBuffer", BUFFERS, copy_buffer},
    [BUFFER][HOST] = {"clEnqueueReadBuffer", BUFFERS, read_buffer},
    [HOST][BUFFER] = {"clEnqueueWriteBuffer", BUFFERS, write_buffer},
    [FILL][BUFFER] = {"clEnqueueFillBuffer", "Filling Buffer Objects", fill_buffer},
    [RECT][RECT] = {"clEnqueueCopyBufferRect", BUFFERS, copy_rect},
    [RECT][HOST_RECT] = {"clEnqueueReadBufferRect", BUFFERS, read_rect},
    [HOST_RECT][RECT] = {"clEnqueueWriteBufferRect", BUFFERS, write_rect},
    [IMAGE][IMAGE] = {"clEnqueueCopyImage", IMAGES, copy_image},
    [IMAGE][HOST] = {"clEnqueueReadImage", IMAGES, read_image},
    [HOST][IMAGE] = {"clEnqueueWriteImage", IMAGES, write_image},
    [FILL][IMAGE] = {"clEnqueueFillImage", "Filling Image Objects", fill_image},
    [IMAGE][BUFFER] = {"clEnqueueCopyImageToBuffer", BETWEEN, image_to_buffer},
    [BUFFER][IMAGE] = {"clEnqueueCopyBufferToImage", BETWEEN, buffer_to_image},
};

static enum end_kind kind_of(const cg_object *object, bool rect)
{
    if (!object)
        return FILL;
    if (cg_is_image(object->shape.type))
        return IMAGE;
    if (object->shape.type == CG_HOST)
        return rect ? HOST_RECT : HOST;
    return rect ? RECT : BUFFER;
}

const cg_command *cg_command_for(const cg_copy *copy)
{
    static const cg_command none = {"a transfer that OpenCL has no command for", "",
                                    no_such_command};
    if (copy->command)
        return copy->command;
    const cg_command *command =
        &commands[kind_of(copy->src.object, copy->rect)][kind_of(copy->dst.object, copy->rect)];
    return command->name ? command : &none;
}

static cg_call_end spell_end(const cg_copy *copy, const cg_end *end, size_t origin[4])
{
    const cg_object *object = end->object;
    if (!object)
        return (cg_call_end){0};
    cg_origin_with_level(object, end->origin, origin);
    cg_call_end spelled = {.mem = object->mem,
                           .offset = end->origin[0],
                           .origin = origin,
                           .row_pitch = end->row_pitch,
                           .slice_pitch = end->slice_pitch};
    if (object->host && object->shape.type == CG_HOST)
        spelled.pointer = object->host + (copy->rect ? 0 : spelled.offset);
    return spelled;
}

cg_call cg_spell(cl_command_queue queue, const cg_copy *copy, call_numbers *numbers)
{
    for (unsigned axis = 0; axis < 3; axis++)
        numbers->region[axis] = copy->region[axis];
    cg_call call = {.queue = queue,
                    .src = spell_end(copy, &copy->src, numbers->src_origin),
                    .dst = spell_end(copy, &copy->dst, numbers->dst_origin),
                    .size = cg_copy_bytes(copy),
                    .region = numbers->region,
                    .blocking = copy->blocking,
                    .data = copy->data};
    if (copy->fill) {
        call.pattern = copy->fill->colour ? copy->fill->colour : copy->fill->bytes;
        call.pattern_size = copy->fill->size;
    }
    return call;
}

cg_call cg_call_for(cg_case *c, const cg_copy *copy)
{
    cg_kit(c)->current.command = cg_command_for(copy);
    return cg_spell(c->queue, copy, cg_zeroed(c, sizeof(call_numbers)));
}

cl_int cg_enqueue_map(cl_command_queue queue, cg_mapping *mapping, cl_map_flags flags,
                      cl_bool blocking, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    const cg_object *object = mapping->object;
    cl_int code = CL_SUCCESS;
    size_t origin[4];
    cg_origin_with_level(object, mapping->origin, origin);
    if (cg_is_image(object->shape.type))
        mapping->pointer = clEnqueueMapImage(
            queue, object->mem, blocking, flags, origin, mapping->region, &mapping->row_pitch,
            &mapping->slice_pitch, wait_count, waits, event, &code);
    else
        mapping->pointer = clEnqueueMapBuffer(queue, object->mem, blocking, flags, origin[0],
                                              mapping->region[0], wait_count, waits, event, &code);
    return code;
}
