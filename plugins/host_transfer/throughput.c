/* The speed of reads and writes, with each kind of host memory. */
#include "throughput.h"

#include "map_timing.h"

#include <stdlib.h>

enum {
    PAGE = 4096
};

enum op {
    WRITE,
    READ,
    BOTH,
    MAP_READ,
    MAP_WRITE
};
static const char *const ops[] = {"write", "read", "both", "map_read", "map_write", NULL};
static const char *const rect_ops[] = {"write", "read", "both", NULL};

enum host {
    PAGEABLE,
    PINNED,
    USE_HOST_PTR
};
static const char *const hosts[] = {"pageable", "pinned", "use_host_ptr", NULL};

/* clang-format off */
#define TRAFFIC_PARAMS(op_names) \
    CG_CHOICE("op", WRITE, op_names, "both: a write and a read at once; a map includes its unmap"), \
    CG_CHOICE("host", PAGEABLE, hosts, \
              "the host's memory: plain, or a map of an ALLOC_HOST_PTR or a USE_HOST_PTR object"), \
    CG_NUMBER("align", 0, 0, PAGE - 1, "bytes from a page boundary to the host's memory"), \
    CG_NUMBER("in_flight", CG_UNSET, 1, 1024, \
              "commands in each direction before a wait; by default, enough for every queue"), \
    CG_NUMBER("queues", CG_UNSET, 1, 64, "that share the commands; by default, one a direction")

const cg_param_def throughput_params[] = {
    CG_BYTES("size", 64 * CG_MIB, 1, CG_TIB, "bytes that one command moves"),
    TRAFFIC_PARAMS(ops), CG_END};

const cg_param_def throughput_rect_params[] = {
    CG_BYTES("size", 16 * CG_MIB, 1, CG_TIB, "bytes that one command moves, in whole rows"),
    CG_BYTES("width", 4 * CG_KIB, 1, CG_GIB, "of a row"),
    CG_BYTES("pad", 64, 0, CG_MIB, "between two rows in the buffer"),
    CG_BYTES("host_pad", 0, 0, CG_MIB, "between two rows in the host's memory"),
    TRAFFIC_PARAMS(rect_ops), CG_END};

const cg_param_def throughput_image_params[] = {
    CG_CHOICE("type", CG_IMAGE_2D, cg_image_type_names, "of the image"),
    CG_FORMAT_PARAM,
    CG_NUMBER("width", CG_UNSET, 1, CG_MOST_ROWS, "by default 2048, or 256 with three axes"),
    CG_NUMBER("height", CG_UNSET, 1, CG_MIB, "or layers of a 1D array; the same default"),
    CG_NUMBER("depth", 64, 1, CG_MIB, "or layers of a 2D array"),
    CG_NUMBER("host_pad", 0, 0, 65536, "pixels between two rows in the host's memory"),
    TRAFFIC_PARAMS(ops), CG_END};
/* clang-format on */

/* What one command moves. */
typedef struct load {
    cg_shape shape; /* of the buffer or the image */
    size_t region[3];
    size_t pixel;
    bool rect;
    size_t row_pitch, host_row_pitch; /* 0 for tight */
} load;

static void CL_CALLBACK free_block(cl_mem mem, void *block)
{
    (void)mem;
    free(block);
}

typedef struct lent_memory {
    cl_command_queue queue;
    cl_mem mem;
    void *pointer;
} lent_memory;

static void unmap_lent(void *data)
{
    const lent_memory *lent = data;
    clEnqueueUnmapMemObject(lent->queue, lent->mem, lent->pointer, 0, NULL, NULL);
    clFinish(lent->queue);
}

/* The application's own memory, made known to the driver, which may then pin it. */
static void *lend_to_driver(cg_case *c, size_t bytes, size_t align)
{
    void *block = NULL;
    if (!c->stopped && c->host->reserve(c, bytes, bytes + align) &&
        posix_memalign(&block, PAGE, bytes + align) != 0)
        cg_skip(c, "out of memory", "%zu bytes of host memory were refused", bytes);
    if (!block)
        return NULL;
    cl_int code = CL_SUCCESS;
    lent_memory *lent = cg_zeroed(c, sizeof *lent);
    lent->queue = c->queue;
    lent->mem = cg_own_mem(
        c, clCreateBuffer(c->context, CL_MEM_USE_HOST_PTR, bytes, (char *)block + align, &code));
    if (!CG_OK(c, code, "clCreateBuffer")) {
        free(block);
        return NULL;
    }
    CG_CALL(c, clSetMemObjectDestructorCallback(lent->mem, free_block, block));
    lent->pointer = clEnqueueMapBuffer(c->queue, lent->mem, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                       bytes, 0, NULL, NULL, &code);
    if (CG_OK(c, code, "clEnqueueMapBuffer"))
        c->host->defer(c, unmap_lent, lent);
    return lent->pointer;
}

static cg_object *host_memory(cg_case *c, const load *moved)
{
    size_t row = moved->host_row_pitch ? moved->host_row_pitch : moved->region[0] * moved->pixel;
    size_t bytes = row * moved->region[1] * moved->region[2], align = cg_param(c, "align");
    uint64_t kind = cg_param(c, "host");
    if (kind == USE_HOST_PTR)
        return cg_adopt(c, &(cg_foreign){bytes, .address = lend_to_driver(c, bytes, align)});
    return cg_create(
        c, &(cg_shape){.type = CG_HOST, .size = {bytes}, .align = align, .pinned = kind == PINNED});
}

static cg_copy transfer_of(cg_case *c, const load *moved, bool reads)
{
    cg_end device = {cg_create(c, &moved->shape), .row_pitch = moved->row_pitch};
    cg_end host = {host_memory(c, moved), .row_pitch = moved->host_row_pitch};
    return (cg_copy){.src = reads ? device : host,
                     .dst = reads ? host : device,
                     .region = {moved->region[0], moved->region[1], moved->region[2]},
                     .rect = moved->rect};
}

/* A map has no host memory but the object's own, so `host` says what the object is made from. */
static cg_shape shape_to_map(cg_case *c, const load *moved)
{
    static const cg_backing backings[] = {
        [PAGEABLE] = CG_ON_DEVICE, [PINNED] = CG_ALLOC_HOST_PTR, [USE_HOST_PTR] = CG_USE_HOST_PTR};
    cg_shape shape = moved->shape;
    shape.backing = backings[cg_param(c, "host")];
    shape.align = cg_param(c, "align");
    shape.row_pad = cg_param_or(c, "host_pad", 0);
    if ((shape.align || shape.row_pad) && shape.backing != CG_USE_HOST_PTR)
        cg_skip(c, CG_NO_SUCH_CASE, "without USE_HOST_PTR, the driver lays out a map's memory");
    return shape;
}

static void measure(cg_case *c, const load *moved)
{
    uint64_t op = cg_param(c, "op");
    unsigned directions = op == BOTH ? 2 : 1;
    unsigned queues = (unsigned)cg_param_or(c, "queues", directions);
    size_t count = directions * cg_param_or(c, "in_flight", (queues + directions - 1) / directions);
    if (count < queues)
        cg_skip(c, CG_NO_SUCH_CASE, "%zu commands cannot keep %u queues busy", count, queues);
    if (cg_param(c, "align") % moved->pixel)
        cg_skip(c, CG_NO_SUCH_CASE, "an image's host memory must be aligned to a pixel");
    if (op >= MAP_READ) {
        cg_shape shape = shape_to_map(c, moved);
        measure_maps(c, &shape, op == MAP_READ ? CL_MAP_READ : CL_MAP_WRITE_INVALIDATE_REGION,
                     (unsigned)count, queues);
        return;
    }
    cg_copy *copies = cg_zeroed(c, count * sizeof *copies);
    for (size_t i = 0; i < count; i++)
        copies[i] = transfer_of(c, moved, op == BOTH ? i % 2 : op == READ);
    cg_measure(c, copies, count, queues, 0);
}

void measure_range(cg_case *c)
{
    size_t size = cg_param(c, "size");
    measure(c, &(load){{.type = CG_BUFFER, .size = {size}}, {size, 1, 1}, .pixel = 1});
}

void measure_rect(cg_case *c)
{
    size_t width = cg_param(c, "width"), rows = cg_param(c, "size") / width;
    load moved = {.region = {width, rows, 1},
                  .pixel = 1,
                  .rect = true,
                  .row_pitch = width + cg_param(c, "pad"),
                  .host_row_pitch = width + cg_param(c, "host_pad")};
    moved.shape = (cg_shape){.type = CG_BUFFER, .size = {moved.row_pitch * rows}};
    if (!rows)
        cg_skip(c, CG_NO_SUCH_CASE, "the size is less than one row");
    measure(c, &moved);
}

void measure_image(cg_case *c)
{
    cg_shape shape = {.type = (cg_type)cg_param(c, "type"),
                      .format = (cg_format)cg_param(c, "format")};
    unsigned axes = cg_axes(shape.type);
    size_t side = axes == 3 ? 256 : 2048, pad = cg_param(c, "host_pad");
    shape.size[0] = cg_param_or(c, "width", side);
    shape.size[1] = axes > 1 ? cg_param_or(c, "height", side) : 1;
    shape.size[2] = axes > 2 ? cg_param(c, "depth") : 1;
    cg_pixel pixel = {.bytes = 1};
    cg_format_pixel(shape.format, &pixel);
    measure(c, &(load){shape,
                       {shape.size[0], shape.size[1], shape.size[2]},
                       pixel.bytes,
                       .host_row_pitch = pad ? (shape.size[0] + pad) * pixel.bytes : 0});
}
