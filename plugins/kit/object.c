/* Making buffers and host memory. */
#include "access.h"
#include "make.h"

#include <clgauge/colour.h>
#include <clgauge/required.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    PAGE = 4096, /* also the guard before host memory */
    GUARD_AFTER = 512
};

const char *const cg_backing_names[] = {
    "device",     "alloc_host_ptr", "copy_host_ptr",  "use_host_ptr",
    "sub_buffer", "buffer",         "alloc_and_copy", NULL};

void cg_enlist(cg_case *c, cg_object *object, cg_object *parent)
{
    kit_case *kit = cg_kit(c);
    cg_model *model = object->model = cg_zeroed(c, sizeof *model);
    model->made_at = kit->commands;
    *kit->objects_end = object;
    kit->objects_end = &model->next;
    object->parent = parent;
    if (parent) {
        model->store = parent->model->store;
        object->offset += parent->offset;
        return;
    }
    model->store = cg_zeroed(c, sizeof *model->store);
    model->store->held = (contents){.key = cg_random(c), .special = object->shape.special};
    model->store->bytes = cg_padded_bytes(object);
}

/* Below what even an embedded device must have, a limit is no reason to skip. */
static void stop_at_limit(cg_case *c, uint64_t limit, uint64_t least, const char *message)
{
    if (limit < least && cg_has_minimums(c))
        cg_fail(c, "a limit is below the least that any device may have",
                "Querying Devices, and OpenCL Embedded Profile: the minimum values",
                "%s, where the minimum is %" PRIu64, message, least);
    cg_skip(c, CG_OVER_LIMITS, "%s", message);
}

bool cg_make_room(cg_case *c, const cg_object *object, uint64_t bytes)
{
    const cg_limits *limits = cg_device(c);
    cg_type type = object->shape.type;
    const size_t *size = object->shape.size, *most = limits->max_size[type];
    const char *title = cg_title(object);
    uint64_t needed = MAX(bytes, cg_padded_bytes(object));
    if (needed > limits->max_allocation)
        stop_at_limit(c, limits->max_allocation, cg_least_limits(120, true).max_allocation,
                      cg_text(c, "a %s of %" PRIu64 " bytes; the device allows %" PRIu64, title,
                              needed, limits->max_allocation));
    for (unsigned axis = 0; axis < 3; axis++)
        if (size[axis] > most[axis])
            stop_at_limit(c, most[axis], cg_least_limits(120, true).max_size[type][axis],
                          cg_text(c, "a %s of %zu x %zu x %zu; the device allows %zu x %zu x %zu",
                                  title, size[0], size[1], size[2], most[0], most[1], most[2]));
    const cg_allocator *kind = object->shape.allocator;
    return kind && !kind->on_device ? cg_reserve(c, 0, bytes) : cg_reserve(c, bytes, 0);
}

bool cg_created(cg_case *c, cl_mem mem, cl_int code, const char *function)
{
    if (CG_OK(c, code, function) && !mem)
        cg_fail(c, cg_text(c, "%s returned no object", function),
                "Memory Objects: a call that succeeds returns a valid object",
                "the call succeeded, and returned NULL");
    return !c->stopped;
}

/* Puts the object between guards, and returns the bytes of the whole block. */
static uint64_t add_guards(cg_object *object, size_t before)
{
    object->offset = before + object->shape.align - object->shape.align % object->pixel;
    return object->model->store->bytes += object->offset + GUARD_AFTER;
}

static void fill_block(cg_object *object, unsigned char *block)
{
    const store *whole = object->model->store;
    cg_ask_for_huge_pages(block, whole->bytes);
    cg_contents_write(whole->held, 0, block, whole->bytes);
}

host_source cg_host_source(cg_case *c, cg_object *object)
{
    static const cl_mem_flags flags[] = {[CG_ALLOC_HOST_PTR] = CL_MEM_ALLOC_HOST_PTR,
                                         [CG_COPY_HOST_PTR] = CL_MEM_COPY_HOST_PTR,
                                         [CG_USE_HOST_PTR] = CL_MEM_USE_HOST_PTR,
                                         [CG_ALLOC_AND_COPY] =
                                             CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR};
    cg_backing backing = object->shape.backing;
    if (!cg_takes_host_pointer(backing))
        return (host_source){flags[backing], NULL};
    /* Not the host's memory: a driver may use the block until the object's destructor runs. */
    void *block = NULL;
    /* With an `align` of 0, the memory must suit any image. */
    size_t boundary = MAX(PAGE, cg_image_alignment(c) * CG_LARGEST_PIXEL);
    uint64_t bytes = add_guards(object, boundary);
    if (cg_reserve(c, 0, bytes) && posix_memalign(&block, boundary, bytes) != 0)
        cg_skip(c, "out of memory", "%" PRIu64 " bytes of host memory were refused", bytes);
    if (!block)
        return (host_source){0};
    fill_block(object, block);
    return (host_source){flags[backing], (char *)block + object->offset};
}

static void CL_CALLBACK free_block(cl_mem mem, void *block)
{
    (void)mem;
    free(block);
}

void cg_settle_in(cg_case *c, cg_object *object, host_source source, cl_mem mem)
{
    object->mem = cg_own_mem(c, mem);
    if (!source.pointer) {
        cg_write_object(c, object);
        return;
    }
    unsigned char *block = (unsigned char *)source.pointer - object->offset;
    if (mem && source.flags & CL_MEM_USE_HOST_PTR) {
        object->host = source.pointer;
        object->model->block = block;
        CG_OK(c, clSetMemObjectDestructorCallback(mem, free_block, block),
              "clSetMemObjectDestructorCallback");
        return;
    }
    /* The memory is ours again, so a driver that copies it late must find other data. */
    explicit_bzero(block, object->model->store->bytes);
    free(block);
}

static void make_buffer(cg_case *c, cg_object *buffer)
{
    cg_enlist(c, buffer, NULL);
    if (!cg_make_room(c, buffer, buffer->shape.size[0]))
        return;
    host_source source = cg_host_source(c, buffer);
    if (c->stopped)
        return;
    const cg_allocator *kind = buffer->shape.allocator;
    cl_mem_flags flags = buffer->shape.access | source.flags;
    size_t bytes = buffer->shape.size[0];
    cl_int code = CL_SUCCESS;
    cl_mem mem = kind ? kind->create(c, kind, flags, bytes, source.pointer)
                      : clCreateBuffer(c->context, flags, bytes, source.pointer, &code);
    cg_created(c, mem, code, kind ? kind->title : "clCreateBuffer");
    buffer->model->plain_buffer = buffer->shape.backing != CG_USE_HOST_PTR &&
                                  !(buffer->shape.access & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY));
    cg_settle_in(c, buffer, source, mem);
}

static void make_host_memory(cg_case *c, cg_object *object)
{
    cg_enlist(c, object, NULL);
    if (c->stopped)
        return;
    uint64_t bytes = add_guards(object, PAGE);
    cg_kit(c)->reserved += bytes;
    unsigned char *block =
        c->host->allocate(c, bytes, object->shape.pinned ? CG_MEMORY_PINNED : CG_MEMORY_PAGEABLE);
    if (!block)
        return;
    fill_block(object, block);
    object->model->block = block;
    object->host = block + object->offset;
}

typedef struct allocation {
    cg_case *c;
    const cg_allocator *kind;
    unsigned char *address;
} allocation;

static void release_allocation(void *data)
{
    const allocation *made = data;
    made->kind->release(made->c, made->address);
}

static void make_with_allocator(cg_case *c, cg_object *object)
{
    const cg_allocator *kind = object->shape.allocator;
    cg_enlist(c, object, NULL);
    object->model->transfer = kind->transfer;
    uint64_t bytes = kind->transfer ? object->shape.size[0] : add_guards(object, PAGE);
    if (!cg_make_room(c, object, bytes))
        return;
    allocation *made = cg_zeroed(c, sizeof *made);
    *made = (allocation){c, kind, kind->allocate(c, kind, bytes)};
    if (!made->address) {
        cg_skip(c, "out of memory", "a %s of %" PRIu64 " bytes was refused", kind->title, bytes);
        return;
    }
    c->host->defer(c, release_allocation, made);
    object->host = made->address + object->offset;
    if (kind->transfer) {
        cg_write_object(c, object);
    } else {
        object->model->block = made->address;
        fill_block(object, made->address);
    }
}

static bool is_made_by(const cg_allocator *kind, cg_type type)
{
    return type == CG_HOST ? kind->allocate && kind->release : type == CG_BUFFER && kind->create;
}

static cg_object *laid_out(cg_case *c, const cg_shape *shape)
{
    cg_object *object = cg_zeroed(c, sizeof *object);
    cg_shape made = *shape;
    if (!cg_is_image(shape->type))
        made.row_pad = made.slice_pad = made.levels = 0;
    cg_lay_out(object, &made);
    return object;
}

cg_object *cg_sub_buffer(cg_case *c, cg_object *parent, size_t origin, size_t bytes,
                         cl_mem_flags access)
{
    cg_shape shape = parent->shape;
    shape.size[0] = bytes;
    shape.backing = CG_IN_SUB_BUFFER;
    shape.access |= access;
    cg_object *part = laid_out(c, &shape);
    part->offset = origin;
    cg_enlist(c, part, parent);
    if (c->stopped)
        return part;
    cl_int code = CL_SUCCESS;
    cl_buffer_region region = {origin, bytes};
    part->mem = cg_own_mem(
        c, clCreateSubBuffer(parent->mem, access, CL_BUFFER_CREATE_TYPE_REGION, &region, &code));
    cg_created(c, part->mem, code, "clCreateSubBuffer");
    part->host = parent->host ? parent->host + origin : NULL;
    return part;
}

cg_object *cg_lone_sub_buffer(cg_case *c, const cg_shape *shape, size_t alignment)
{
    size_t origin = (1 + shape->align) * alignment;
    cg_object *parent = laid_out(c, &(cg_shape){.type = CG_BUFFER,
                                                .size = {origin + shape->size[0] + alignment},
                                                .special = shape->special,
                                                .via = shape->via,
                                                .allocator = shape->allocator});
    make_buffer(c, parent);
    cg_object *part = cg_sub_buffer(c, parent, origin, shape->size[0], shape->access);
    part->shape.align = shape->align;
    return part;
}

cg_object *cg_create(cg_case *c, const cg_shape *shape)
{
    cg_object *object = laid_out(c, shape);
    if (shape->allocator && !is_made_by(shape->allocator, shape->type))
        cg_error(c, "a cg_allocator lacks a function",
                 "a CG_BUFFER needs create, and CG_HOST memory needs allocate and release");
    if (shape->type == CG_HOST && shape->allocator)
        make_with_allocator(c, object);
    else if (shape->type == CG_HOST)
        make_host_memory(c, object);
    else if (shape->type != CG_BUFFER)
        cg_make_image(c, object);
    else if (shape->backing == CG_IN_SUB_BUFFER)
        return cg_lone_sub_buffer(c, &object->shape, cg_device(c)->sub_buffer_alignment);
    else
        make_buffer(c, object);
    return object;
}

cg_object *cg_buffer(cg_case *c, size_t bytes)
{
    return cg_create(c, &(cg_shape){.type = CG_BUFFER, .size = {bytes}});
}

cg_object *cg_host_memory(cg_case *c, size_t bytes)
{
    return cg_create(c, &(cg_shape){.type = CG_HOST, .size = {bytes}});
}

cg_object *cg_image(cg_case *c, cg_type type, cg_format format, size_t width, size_t height,
                    size_t depth)
{
    return cg_create(c,
                     &(cg_shape){.type = type, .format = format, .size = {width, height, depth}});
}

cg_object *cg_adopt(cg_case *c, const cg_foreign *memory)
{
    cg_object *object = laid_out(
        c, &(cg_shape){.type = memory->mem ? CG_BUFFER : CG_HOST, .size = {memory->bytes}});
    cg_enlist(c, object, NULL);
    if (!memory->mem && !memory->address)
        cg_error(c, "no memory to adopt", "cg_adopt needs a cl_mem or an address");
    cg_kit(c)->reserved += memory->bytes;
    object->mem = memory->mem;
    object->host = memory->address;
    object->model->plain_buffer = memory->mem != NULL;
    if (!memory->mem)
        object->model->block = memory->address;
    cg_write_object(c, object);
    return object;
}
