#include "on_device.h"

#include "access.h"
#include "checker.h"

#include <clgauge/device.h>

enum {
    LARGEST_WINDOW = 32 << 20,
    SMALLEST_WINDOW = 64 << 10,
    SAMPLE_BYTES = 16 << 10
};

/* One to write through and one to read through, or a copy that did nothing would pass. */
typedef struct windows {
    cl_mem buffers[2];
    size_t bytes;
} windows;

static void release_windows(void *state)
{
    windows *kept = state;
    for (size_t i = 0; i < CG_COUNT(kept->buffers); i++)
        if (kept->buffers[i])
            clReleaseMemObject(kept->buffers[i]);
}

/* Kernels see an image, or a buffer that they may not use, through a buffer of this size. Each
 * plugin's windows outlive their case, so they take only a sliver of the memory budget. */
static windows *kept_windows(cg_case *c)
{
    windows *kept = c->host->state(c, "kit: windows", sizeof *kept, release_windows);
    uint64_t most = MIN(c->memory_budget / 128, cg_device(c)->max_allocation / 16);
    if (!kept->bytes)
        kept->bytes = cg_round_up(MIN(LARGEST_WINDOW, most), SMALLEST_WINDOW);
    return kept;
}

static cl_mem window_buffer(cg_case *c, bool writes)
{
    windows *kept = kept_windows(c);
    if (!kept->buffers[writes])
        kept->buffers[writes] = clCreateBuffer(c->context, 0, kept->bytes, NULL, NULL);
    return kept->buffers[writes];
}

static bool is_suitable(cg_case *c, const cg_object *object)
{
    uint64_t bytes = cg_tight_bytes(object);
    if (c->stopped || c->flags & CG_CASE_VERIFY_ON_HOST || !object->mem || object->parent ||
        object->shape.via != CG_VIA_FASTEST || bytes != cg_padded_bytes(object))
        return false;
    return c->flags & CG_CASE_VERIFY_ON_DEVICE ||
           (!cg_device(c)->shares_host_memory && bytes > SMALL_OBJECT);
}

/* Enqueues a kernel over every byte of the object. NULL if it is left to the host. */
static checker *sweep(cg_case *c, cg_object *object, bool writes)
{
    if (!is_suitable(c, object))
        return NULL;
    const flat_contents *model = cg_flatten(c, object->model->store->held, cg_tight_bytes(object));
    checker *tools = model ? cg_checker(c) : NULL;
    if (!tools)
        return NULL;
    cg_object window = cg_plain_object(CG_BUFFER, kept_windows(c)->bytes);
    bool is_direct = object->model->plain_buffer;
    window.mem = is_direct ? object->mem : window_buffer(c, writes);
    if (!window.mem)
        return NULL;
    CG_OK(c, cg_checker_load(c, tools, model), "clEnqueueWriteBuffer");
    size_t most = is_direct ? SIZE_MAX : kept_windows(c)->bytes;
    for (piece part = {0}; !c->stopped && cg_next_piece(object, most, &part);) {
        span box = cg_piece_span(object, &part);
        if (!is_direct && !writes)
            cg_move_piece(c, object, &part, &window, false);
        if (!c->stopped)
            CG_OK(c, cg_checker_run(c, tools, writes, window.mem, box.width, box.to.offset),
                  "clEnqueueNDRangeKernel");
        if (!is_direct && writes)
            cg_move_piece(c, object, &part, &window, true);
    }
    return tools;
}

bool cg_write_on_device(cg_case *c, cg_object *object)
{
    return sweep(c, object, true);
}

/* The host reads a little of the object by another route: where the latest command began to
 * write, or else anywhere. It does not use cg_random, which would change the rest of the case. */
static void check_sample(cg_case *c, cg_object *object)
{
    const contents *held = &object->model->store->held;
    const size_t *size = object->shape.size;
    uint64_t at = held->top ? held->top->box.to.offset - object->offset : held->key;
    at = at % cg_tight_bytes(object) / object->pixel;
    piece part = {.origin = {at % size[0], at / size[0] % size[1], at / size[0] / size[1]}};
    size_t pixels = SAMPLE_BYTES / object->pixel;
    for (unsigned axis = 0; axis < 3; axis++) {
        part.region[axis] = MIN(pixels, size[axis] - part.origin[axis]);
        pixels /= part.region[axis];
    }
    cg_read_piece_later(c, object, &part);
}

device_verdict cg_compare_on_device(cg_case *c, cg_object *object)
{
    checker *tools = sweep(c, object, false);
    if (!tools || c->stopped)
        return DEVICE_NOT_ASKED;
    if (!cg_bars_host(object, false))
        check_sample(c, object);
    if (!cg_checker_is_content(c, tools))
        return DEVICE_FOUND_DIFFERENCE;
    c->host->checked(c, 0, cg_tight_bytes(object));
    return DEVICE_FOUND_NONE;
}
