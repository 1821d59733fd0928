/* The speed of maps, and the evidence for whether they move any data.
 *
 * A sample starts with a mapped object, unmaps it and maps again, so that both can be verified
 * afterwards. A map for writing discards what the unmap has stored, so it goes to a second object.
 */
#include "map_timing.h"

#include <math.h>
#include <time.h>

enum {
    /* Moving this much takes many times longer than any command takes to start. */
    PROBE_BYTES = 16 << 20,
    PROBE_ROUNDS = 5
};
/* A read into pinned memory is a driver's fastest way to the host. A map that takes less than this
 * share of its time cannot have moved the data. */
static const double SHARE_OF_A_READ = 0.2;

typedef struct mapped_object {
    cg_mapping mapping;
    /* Its first pixel to another buffer and back: the device then has the only current copy. */
    cg_copy touches[2];
    cg_call touch_calls[2];
} mapped_object;

typedef struct map_work {
    mapped_object *objects, *spares; /* the latter may be NULL */
    unsigned count;
    cl_map_flags flags;
    bool touched; /* the device uses the object between two maps */
} map_work;

static size_t bytes_of(const cg_shape *shape, size_t pixel)
{
    return shape->size[0] * shape->size[1] * shape->size[2] * pixel;
}

static mapped_object prepare(cg_case *c, cg_object *object)
{
    const size_t *size = object->shape.size;
    cg_object *store = object->parent ? object->parent : object;
    cg_object *other = cg_buffer(c, store->pixel);
    mapped_object made = {
        {.object = object, .region = {size[0], size[1], size[2]}},
        .touches = {cg_range(store, 0, other, 0, 1), cg_range(other, 0, store, 0, 1)}};
    for (size_t i = 0; i < CG_COUNT(made.touches); i++)
        made.touch_calls[i] = cg_call_for(c, &made.touches[i]);
    return made;
}

static cl_int keep_order(const cg_case *c, cl_command_queue queue, cl_int code)
{
    bool is_needed = c->queue_properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    return code == CL_SUCCESS && is_needed ? clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL)
                                           : code;
}

static cl_int unmap(const cg_case *c, cl_command_queue queue, cg_mapping *mapping)
{
    void *pointer = mapping->pointer;
    if (!pointer)
        return CL_SUCCESS;
    mapping->pointer = NULL;
    return keep_order(c, queue,
                      clEnqueueUnmapMemObject(queue, mapping->object->mem, pointer, 0, NULL, NULL));
}

static cl_int map(cg_case *c, const map_work *work, cl_command_queue queue, cg_mapping *mapping,
                  cl_event *event)
{
    cl_int code = cg_enqueue_map(queue, mapping, work->flags, CL_FALSE, 0, NULL, event);
    if (code != CL_SUCCESS)
        CG_OK(c, code, cg_map_command(mapping->object->shape.type)->name);
    return code;
}

static cl_int remap(cg_case *c, void *data, uint32_t index, cl_command_queue queue, cl_event *event)
{
    const map_work *work = data;
    mapped_object *one = &work->objects[index];
    cl_int code = unmap(c, queue, &one->mapping);
    for (size_t i = 0; work->touched && i < CG_COUNT(one->touches) && code == CL_SUCCESS; i++) {
        one->touch_calls[i].queue = queue;
        code =
            keep_order(c, queue, cg_command_for(&one->touches[i])->enqueue(&one->touch_calls[i]));
    }
    if (work->spares) {
        mapped_object unmapped = *one;
        *one = work->spares[index];
        work->spares[index] = unmapped;
    }
    return code == CL_SUCCESS ? map(c, work, queue, &one->mapping, event) : code;
}

/* Also after the case has stopped, since an object should not be released while it is mapped. */
static void unmap_all(cg_case *c, const map_work *work)
{
    for (unsigned i = 0; i < work->count; i++)
        CG_OK(c, unmap(c, c->queue, &work->objects[i].mapping), "clEnqueueUnmapMemObject");
}

/* Leaves the object mapped, with new data on the side that they must come from. */
static void open_with_new_data(cg_case *c, const map_work *work, cg_mapping *mapping)
{
    if (mapping->pointer)
        return;
    if (work->flags == CL_MAP_READ)
        cg_refill(c, mapping->object);
    if (!c->stopped)
        map(c, work, c->queue, mapping, NULL);
    CG_CALL(c, clFinish(c->queue));
    if (work->flags != CL_MAP_READ)
        cg_write_mapping(c, mapping);
}

static void reset(cg_case *c, void *data)
{
    const map_work *work = data;
    for (unsigned i = 0; i < work->count; i++)
        open_with_new_data(c, work, &work->objects[i].mapping);
}

static cl_int prime(cg_case *c, void *data, uint32_t index, cl_command_queue queue, cl_event *event)
{
    const map_work *work = data;
    open_with_new_data(c, work, &work->objects[index].mapping);
    if (c->stopped)
        return CL_SUCCESS;
    if (!work->spares)
        return remap(c, data, index, queue, event);
    cg_mapping *spare = &work->spares[index].mapping;
    cl_int code = keep_order(c, queue, map(c, work, queue, spare, event));
    return code == CL_SUCCESS ? unmap(c, queue, spare) : code;
}

static void verify(cg_case *c, void *data)
{
    const map_work *work = data;
    for (unsigned i = 0; i < work->count; i++)
        (work->flags == CL_MAP_READ ? cg_check_mapping
                                    : cg_write_mapping)(c, &work->objects[i].mapping);
    unmap_all(c, work);
    for (unsigned i = 0; i < work->count && work->spares; i++) {
        cg_check_object(c, work->spares[i].mapping.object);
        cg_check_object(c, work->objects[i].mapping.object);
    }
}

/* A last touch tells the model what the others have left in their buffers. */
static void check_everything(cg_case *c, const map_work *work)
{
    for (unsigned i = 0; i < work->count; i++) {
        cg_run(c, &work->objects[i].touches[0]);
        if (work->spares)
            cg_run(c, &work->spares[i].touches[0]);
    }
    cg_check(c);
}

/* ---- Does a map move data? ----------------------------------------------------------------- */

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static cl_int enqueue_read(cg_case *c, void *data, uint32_t index, cl_command_queue queue,
                           cl_event *event)
{
    (void)index;
    cg_call call = cg_call_for(c, data);
    call.queue = queue;
    call.event = event;
    return cg_command_for(data)->enqueue(&call);
}

/* The first round is left out: it may find nothing to unmap, or pages to fault in. */
static double shortest_time(cg_case *c, const cg_bench *probe)
{
    double shortest = INFINITY;
    for (int round = 0; round <= PROBE_ROUNDS && !c->stopped; round++) {
        double start = now();
        CG_OK(c, probe->enqueue(c, probe->data, 0, c->queue, NULL), "a trial map or read");
        CG_CALL(c, clFinish(c->queue));
        double seconds = now() - start;
        if (round && seconds < shortest)
            shortest = seconds;
    }
    return shortest;
}

/* A driver may share only memory of a certain length or pitch, so those remainders are kept. */
static cg_shape enlarged(cg_case *c, const cg_object *object)
{
    cg_shape shape = object->shape;
    if (shape.type == CG_BUFFER || shape.type == CG_IMAGE_1D_BUFFER) {
        shape.type = CG_BUFFER;
        shape.size[0] = shape.size[0] * object->pixel + PROBE_BYTES;
        return shape;
    }
    if (shape.type == CG_IMAGE_1D)
        shape.type = CG_IMAGE_2D;
    const size_t *most = cg_device(c)->max_size[shape.type];
    for (unsigned axis = 3; axis-- > 0;)
        while (bytes_of(&shape, object->pixel) < PROBE_BYTES && 2 * shape.size[axis] <= most[axis])
            shape.size[axis] *= 2;
    return shape;
}

/* Sets work->touched if data move only when the device has used the object: a driver that keeps a
 * copy on each side would otherwise pass for one that shares memory. */
static bool moves_data(cg_case *c, map_work *work)
{
    mapped_object larger;
    map_work trial = {work->objects, .count = 1, .flags = work->flags};
    cg_object *object = work->objects->mapping.object;
    if (bytes_of(&object->shape, object->pixel) < PROBE_BYTES) {
        cg_shape shape = enlarged(c, object);
        larger = prepare(c, object = cg_create(c, &shape));
        trial.objects = &larger;
    }
    cg_shape pinned = {
        .type = CG_HOST, .size = {bytes_of(&object->shape, object->pixel)}, .pinned = true};
    cg_copy read = cg_whole(object, cg_create(c, &pinned));
    double read_time = shortest_time(c, &(cg_bench){.data = &read, .enqueue = enqueue_read});
    cg_expect(c, &read);

    cg_bench maps = {.data = &trial, .enqueue = remap};
    double share = shortest_time(c, &maps) / read_time;
    if (share < SHARE_OF_A_READ) {
        trial.touched = true;
        share = shortest_time(c, &maps) / read_time;
        work->touched = share >= SHARE_OF_A_READ;
    }
    verify(c, &trial);
    check_everything(c, &trial);
    return share >= SHARE_OF_A_READ;
}

void measure_maps(cg_case *c, const cg_shape *shape, cl_map_flags flags, unsigned count,
                  unsigned queues)
{
    map_work work = {cg_zeroed(c, count * sizeof *work.objects), .count = count, .flags = flags};
    if (flags != CL_MAP_READ)
        work.spares = cg_zeroed(c, count * sizeof *work.spares);
    for (unsigned i = 0; i < count; i++) {
        work.objects[i] = prepare(c, cg_create(c, shape));
        if (work.spares)
            work.spares[i] = prepare(c, cg_create(c, shape));
    }
    const cg_object *first = work.objects->mapping.object;
    size_t bytes = bytes_of(&first->shape, first->pixel);
    bool has_rate = !c->stopped && moves_data(c, &work);
    cg_bench bench = {sizeof bench,
                      .bytes = bytes,
                      .working_set = 2 * (uint64_t)bytes * count,
                      .flags = CG_BENCH_WALL_CLOCK | (has_rate ? 0 : CG_BENCH_LATENCY_ONLY),
                      .commands = count,
                      .queues = queues,
                      .data = &work,
                      .enqueue = remap,
                      .reset = reset,
                      .verify = verify,
                      .prime = prime};
    if (!c->stopped)
        c->host->measure(c, &bench);
    unmap_all(c, &work);
    check_everything(c, &work);
}
