/* Illegal handles, pointers and pairs of objects. */
#include "illegal.h"

#include <clgauge/device.h>

static void null_pointer(trial *t)
{
    cg_call_end *ends[] = {&t->call.src, &t->call.dst};
    for (size_t i = 0; i < CG_COUNT(ends); i++)
        if (ends[i]->pointer) {
            ends[i]->pointer = NULL;
            TRY(t, CL_INVALID_VALUE);
        }
    if (t->copy.fill) {
        t->call.pattern = NULL;
        TRY(t, CL_INVALID_VALUE);
    }
}

static void null_origin(trial *t, const trial_end *at)
{
    /* Before OpenCL 3.0 this had no code. */
    if (!at->has_origin || cg_device(t->c)->version < 300)
        return;
    at->spelled->origin = NULL;
    TRY(t, CL_INVALID_VALUE);
    t->call.region = NULL;
    TRY(t, CL_INVALID_VALUE);
}

static void null_object(trial *t, const trial_end *at)
{
    at->spelled->mem = NULL;
    TRY(t, CL_INVALID_MEM_OBJECT);
}

/* The stand-in has no such region either, and a buffer has no format or dimensions. */
static void wrong_object(trial *t, const trial_end *at)
{
    bool wants_image = cg_is_image(at->end->object->shape.type);
    if (!wants_image && !cg_device(t->c)->images)
        return;
    const cg_object *other =
        wants_image ? cg_buffer(t->c, 1 << 16) : cg_image(t->c, CG_IMAGE_2D, CG_RGBA8, 128, 128, 1);
    cg_gate(t->c);
    at->spelled->mem = other->mem;
    bool has_two_images =
        cg_object_is_image(t->copy.src.object) && cg_object_is_image(t->copy.dst.object);
    if (wants_image)
        TRY(t, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_INVALID_IMAGE_SIZE,
            CL_IMAGE_FORMAT_NOT_SUPPORTED, has_two_images ? CL_IMAGE_FORMAT_MISMATCH : 0);
    else
        TRY(t, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE);
}

typedef struct foreign_queue {
    cl_context context;
    cl_command_queue queue;
    cl_event gate;
} foreign_queue;

static void release_foreign(void *state)
{
    foreign_queue *foreign = state;
    if (foreign->gate)
        clReleaseEvent(foreign->gate);
    if (foreign->queue)
        clReleaseCommandQueue(foreign->queue);
    if (foreign->context)
        clReleaseContext(foreign->context);
}

static void other_context(trial *t)
{
    cg_case *c = t->c;
    foreign_queue *foreign =
        c->host->state(c, "kit: other context", sizeof *foreign, release_foreign);
    cl_int code = CL_SUCCESS;
    cl_context_properties platform[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)c->platform, 0};
    if (!foreign->context)
        foreign->context = clCreateContext(platform, 1, &c->device, NULL, NULL, &code);
    if (CG_OK(c, code, "clCreateContext") && !foreign->queue)
        foreign->queue = clCreateCommandQueue(foreign->context, c->device, 0, &code);
    if (CG_OK(c, code, "clCreateCommandQueue") && !foreign->gate)
        foreign->gate = clCreateUserEvent(foreign->context, &code);
    CG_OK(c, code, "clCreateUserEvent");
    /* An address from another context is undefined behaviour, and has no code. */
    if (t->call.src.mem || t->call.dst.mem) {
        t->call.queue = foreign->queue;
        t->call.waits = &foreign->gate;
        TRY(t, CL_INVALID_CONTEXT);
    }
    t->call.waits = &foreign->gate;
    TRY(t, CL_INVALID_CONTEXT);
}

/* These calls cannot wait for the gate themselves, so a barrier before them does the waiting. */
static void wait_list(trial *t)
{
    cg_case *c = t->c;
    cl_command_queue queue = c->host->queue(c, 0, 1);
    cl_event hold = c->host->hold(c), none = NULL;
    CG_CALL(c, clEnqueueBarrierWithWaitList(queue, 1, &hold, NULL));
    const struct {
        cl_uint count;
        const cl_event *list;
    } lists[] = {{1, NULL}, {0, &hold}, {1, &none}};
    for (size_t i = 0; i < CG_COUNT(lists); i++) {
        t->call.queue = queue;
        t->call.wait_count = lists[i].count;
        t->call.waits = lists[i].list;
        TRY(t, CL_INVALID_EVENT_WAIT_LIST);
    }
}

static void host_access(trial *t, const trial_end *at)
{
    bool reads = at->end == &t->copy.src;
    if (!(reads ? t->call.dst.pointer : t->call.src.pointer))
        return;
    const cl_mem_flags flags[] = {CL_MEM_HOST_NO_ACCESS,
                                  reads ? CL_MEM_HOST_WRITE_ONLY : CL_MEM_HOST_READ_ONLY};
    for (size_t i = 0; i < CG_COUNT(flags); i++) {
        cg_shape shape = at->end->object->shape;
        shape.access |= flags[i];
        at->spelled->mem = cg_create(t->c, &shape)->mem;
        cg_gate(t->c);
        TRY(t, CL_INVALID_OPERATION);
    }
}

/* The source gets room for a region before it and after it, and the destination lies further on. */
static bool within_one_object(cg_scene *scene)
{
    if (scene->src.type != scene->dst.type)
        return false;
    bool is_range = !scene->rect && !cg_side_is_image(&scene->dst);
    scene->same = CG_ONE_OBJECT;
    for (unsigned axis = 0; axis < cg_region_axes(scene); axis++) {
        scene->region[axis] = is_range ? 100 : 3;
        scene->src.origin[axis] = scene->region[axis];
        scene->dst.origin[axis] = 2 * scene->region[axis];
    }
    return true;
}

/* The same place, and one shared byte or pixel at either corner. */
static void overlap(trial *t)
{
    for (int direction = -1; direction <= 1; direction++) {
        for (unsigned axis = 0; axis < 3; axis++)
            t->numbers.dst_origin[axis] =
                t->copy.src.origin[axis] + (size_t)direction * (t->copy.region[axis] - 1);
        t->call.dst.offset = t->numbers.dst_origin[0];
        TRY(t, CL_MEM_COPY_OVERLAP);
    }
}

static bool within_one_rect(cg_scene *scene)
{
    return scene->rect && within_one_object(scene);
}

/* Before OpenCL 3.1, only a difference in both pitches is listed. */
static void unequal_pitches(trial *t)
{
    t->call.src.row_pitch /= 2;
    t->call.src.slice_pitch /= 2;
    TRY(t, CL_INVALID_VALUE);
    if (cg_device(t->c)->version < 310)
        return;
    t->call.src.slice_pitch /= 2;
    TRY(t, CL_INVALID_VALUE);
}

static bool between_buffers(cg_scene *scene)
{
    return scene->src.type == CG_BUFFER && scene->dst.type == CG_BUFFER;
}

/* Their offsets are far apart, and only their origins in the parent make them meet. */
static void sibling_overlap(trial *t)
{
    cg_case *c = t->c;
    size_t bytes = t->copy.dst.object->shape.size[0];
    size_t shift = cg_round_up(bytes, cg_device(c)->sub_buffer_alignment);
    cg_object *parent = cg_buffer(c, shift + bytes);
    t->call.src.mem = cg_sub_buffer(c, parent, 0, shift + bytes, 0)->mem;
    t->call.dst.mem = cg_sub_buffer(c, parent, shift, bytes, 0)->mem;
    t->call.src.offset = t->numbers.src_origin[0] += shift;
    cg_gate(c);
    TRY(t, CL_MEM_COPY_OVERLAP);
}

static void format_mismatch(trial *t)
{
    static const cg_format others[] = {CG_FORMAT(CL_RGBA, CL_UNSIGNED_INT8),
                                       CG_FORMAT(CL_BGRA, CL_UNORM_INT8),
                                       CG_FORMAT(CL_RGBA, CL_FLOAT), CG_RGBA8};
    cg_shape shape = t->copy.dst.object->shape;
    if (!t->copy.src.object || !cg_is_image(t->copy.src.object->shape.type) ||
        !cg_is_image(shape.type))
        return;
    for (size_t i = 0; i < CG_COUNT(others); i++) {
        shape.format = others[i];
        if (shape.format == t->copy.dst.object->shape.format ||
            !cg_supports(t->c, shape.type, shape.format, shape.access))
            continue;
        t->call.dst.mem = cg_create(t->c, &shape)->mem;
        cg_gate(t->c);
        TRY(t, CL_IMAGE_FORMAT_MISMATCH);
    }
}

static void own_buffer(trial *t, const trial_end *at)
{
    const cg_object *image = at->end->object;
    bool is_source = at->end == &t->copy.src;
    const cg_object *other = is_source ? t->copy.dst.object : t->copy.src.object;
    if (image->shape.type != CG_IMAGE_1D_BUFFER || !other || other->shape.type != CG_BUFFER)
        return;
    cg_call_end *buffer = is_source ? &t->call.dst : &t->call.src;
    buffer->mem = image->parent->mem;
    buffer->offset = 0;
    t->numbers.region[0] = 1;
    TRY(t, CL_INVALID_MEM_OBJECT);
}

const broken_rule cg_rules_on_objects[] = {
    {"null_pointer", "a NULL host pointer or pattern", .try_call = null_pointer},
    {"null_origin", "a NULL origin or region", .try_end = null_origin},
    {"null_object", "a NULL memory object", .try_end = null_object},
    {"wrong_object", "a buffer for an image, or an image for a buffer", .try_end = wrong_object},
    {"other_context", "a queue or an event of another context", .try_call = other_context},
    {"wait_list", "an invalid wait list", .try_call = wait_list},
    {"host_access", "a transfer that the host access flag forbids", .try_end = host_access},
    {"overlap", "regions that overlap", .try_call = overlap, .prepare = within_one_object},
    {"unequal_pitches", "unequal pitches within one buffer", .try_call = unequal_pitches,
     .prepare = within_one_rect},
    {"sibling_overlap", "regions that overlap in two sub-buffers", .try_call = sibling_overlap,
     .prepare = between_buffers},
    {"format_mismatch", "images of different formats", .try_call = format_mismatch},
    {"own_buffer", "a 1D buffer image with its own buffer", .try_end = own_buffer},
    {0}};
