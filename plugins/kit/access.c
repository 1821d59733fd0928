#include "access.h"

#include "commands.h"
#include "on_device.h"

#include <clgauge/device.h>
#include <inttypes.h>
#include <sys/mman.h>

enum {
    STAGING_BYTES = 8 << 20,
    HUGE_PAGE = 2 << 20,
    /* From this size on, saving a copy is worth the wait for a map. */
    WORTH_MAPPING = 128 << 10
};

const char *const cg_via_names[] = {"fastest", "transfer", "map", "buffer", NULL};

bool cg_next_piece(const cg_object *object, size_t most_bytes, piece *part)
{
    /* Pieces are cut along the last axis of which one step fits. */
    const size_t *size = object->shape.size;
    size_t step_bytes = object->pixel;
    unsigned cut = 0;
    while (cut < 2 && size[cut] <= most_bytes / step_bytes)
        step_bytes *= size[cut++];
    part->origin[cut] += part->region[cut];
    for (unsigned axis = cut; part->origin[axis] == size[axis]; part->origin[++axis]++) {
        if (axis == 2)
            return false;
        part->origin[axis] = 0;
    }
    for (unsigned axis = 0; axis < 3; axis++)
        part->region[axis] = axis < cut ? size[axis] : 1;
    part->region[cut] = MIN(most_bytes / step_bytes, size[cut] - part->origin[cut]);
    return true;
}

span cg_piece_span(const cg_object *object, const piece *part)
{
    return cg_span_in(object, part->origin, part->region,
                      cg_tight_place(part->region[0] * object->pixel, part->region[1]));
}

const char *cg_move_piece(cg_case *c, cg_object *object, const piece *part, cg_object *other,
                          bool into_object)
{
    if (c->stopped)
        return "";
    cg_end inside = {object, {part->origin[0], part->origin[1], part->origin[2]}, 0, 0};
    cg_end outside = {.object = other};
    cg_copy copy = {.src = into_object ? outside : inside,
                    .dst = into_object ? inside : outside,
                    .region = {part->region[0], part->region[1], part->region[2]}};
    call_numbers numbers;
    cg_call call = cg_spell(c->queue, &copy, &numbers);
    const char *name = "the plugin's own transfer";
    if (object->model && object->model->transfer) {
        CG_OK(
            c,
            object->model->transfer(c, call.dst.pointer, call.src.pointer, call.size, into_object),
            name);
    } else {
        const cg_command *command = cg_command_for(&copy);
        CG_OK(c, command->enqueue(&call), name = command->name);
    }
    cg_barrier(c);
    return name;
}

static unsigned char *host_block(cg_case *c, uint64_t bytes)
{
    const cg_limits *limits = cg_device(c);
    bool pins = !limits->shares_host_memory && bytes <= limits->max_allocation / 2;
    return c->host->allocate(c, bytes, pins ? CG_MEMORY_PINNED : CG_MEMORY_PAGEABLE);
}

/* Memory for one move alone, which can therefore wait for the end of the case. */
static unsigned char *own_staging(cg_case *c, uint64_t bytes)
{
    cg_kit(c)->own_staging_bytes += bytes;
    return host_block(c, bytes);
}

/* Two blocks, or a read that did nothing would find what was written. */
static unsigned char *shared_staging(cg_case *c, bool writes)
{
    unsigned char **kept = &cg_kit(c)->staging[writes];
    if (!*kept)
        *kept = host_block(c, STAGING_BYTES);
    return *kept;
}

/* Likewise, an object has one buffer to be written through and one to be read through. */
static cl_mem relay_buffer(cg_case *c, cg_object *object, size_t bytes, bool writes)
{
    cl_mem *kept = &object->model->relays[writes];
    if (!*kept && cg_reserve(c, bytes, 0)) {
        cl_int code = CL_SUCCESS;
        *kept = cg_own_mem(c, clCreateBuffer(c->context, 0, bytes, NULL, &code));
        CG_OK(c, code, "clCreateBuffer");
    }
    return *kept;
}

cg_object cg_plain_object(cg_type type, size_t bytes)
{
    cg_object plain;
    cg_lay_out(&plain, &(cg_shape){.type = type, .size = {bytes}});
    return plain;
}

/* Returns the name of the command that touched the object. */
static const char *move_to_or_from_host(cg_case *c, cg_object *object, const piece *part,
                                        cg_object *host, cg_object *relay, bool writes)
{
    if (!relay->mem)
        return cg_move_piece(c, object, part, host, writes);
    piece all = {
        .region = {object->pixel * part->region[0] * part->region[1] * part->region[2], 1, 1}};
    if (writes)
        cg_move_piece(c, relay, &all, host, true);
    const char *name = cg_move_piece(c, object, part, relay, writes);
    if (!writes)
        cg_move_piece(c, relay, &all, host, false);
    return name;
}

static void judge_read(cg_case *c, const cg_object *object, span box, const unsigned char *found,
                       const char *read_by, bool waits)
{
    if (waits)
        CG_CALL(c, clFinish(c->queue));
    sighting seen = cg_sighting(c, object, box, found, read_by);
    (waits ? cg_judge : cg_judge_later)(c, &seen);
}

static void through_host(cg_case *c, cg_object *object, bool relayed, bool writes)
{
    uint64_t bytes = cg_tight_bytes(object);
    cg_object host = cg_plain_object(CG_HOST, MIN(bytes, STAGING_BYTES));
    cg_object relay = cg_plain_object(CG_BUFFER, host.shape.size[0]);
    bool waits = bytes > SMALL_OBJECT || cg_kit(c)->shares_staging;
    host.host = waits ? shared_staging(c, writes) : own_staging(c, bytes);
    relay.mem = relayed ? relay_buffer(c, object, relay.shape.size[0], writes) : NULL;
    for (piece part = {0}; !c->stopped && cg_next_piece(object, STAGING_BYTES, &part);) {
        span box = cg_piece_span(object, &part);
        if (writes)
            cg_contents_write_box(object->model->store->held, &box, host.host);
        const char *name = move_to_or_from_host(c, object, &part, &host, &relay, writes);
        if (!writes)
            judge_read(c, object, box, host.host, name, waits);
        else if (waits)
            CG_CALL(c, clFinish(c->queue));
    }
}

void cg_read_piece_later(cg_case *c, cg_object *object, const piece *part)
{
    span box = cg_piece_span(object, part);
    cg_object host = cg_plain_object(CG_HOST, box.width * box.rows * box.slices);
    bool waits = cg_kit(c)->shares_staging;
    host.host = waits ? shared_staging(c, false) : own_staging(c, host.shape.size[0]);
    judge_read(c, object, box, host.host, cg_move_piece(c, object, part, &host, false), waits);
}

void cg_read_piece_now(cg_case *c, cg_object *object, const piece *part, unsigned char *out)
{
    size_t bytes = MIN(cg_tight_bytes(object), STAGING_BYTES);
    cg_object host = cg_plain_object(CG_HOST, bytes), relay = cg_plain_object(CG_BUFFER, bytes);
    host.host = out;
    relay.mem = cg_bars_host(object, false) ? relay_buffer(c, object, bytes, false) : NULL;
    move_to_or_from_host(c, object, part, &host, &relay, false);
    CG_CALL(c, clFinish(c->queue));
}

bool cg_bars_host(const cg_object *object, bool writes)
{
    return object->shape.access &
           (CL_MEM_HOST_NO_ACCESS | (writes ? CL_MEM_HOST_READ_ONLY : CL_MEM_HOST_WRITE_ONLY));
}

static cg_via choose_via(cg_case *c, const cg_object *object, bool writes)
{
    if (object->model->transfer)
        return CG_VIA_TRANSFER;
    if (cg_bars_host(object, writes))
        return CG_VIA_BUFFER;
    if (object->shape.via != CG_VIA_FASTEST)
        return object->shape.via;
    return cg_device(c)->shares_host_memory && cg_tight_bytes(object) >= WORTH_MAPPING
               ? CG_VIA_MAP
               : CG_VIA_TRANSFER;
}

static void through(cg_case *c, cg_object *object, bool writes)
{
    cg_via via = choose_via(c, object, writes);
    if (via == CG_VIA_MAP)
        cg_through_map(c, object, writes);
    else
        through_host(c, object, via == CG_VIA_BUFFER, writes);
}

void cg_ask_for_huge_pages(unsigned char *block, size_t bytes)
{
    if (bytes / HUGE_PAGE < 2)
        return;
    size_t head = -(uintptr_t)block % HUGE_PAGE;
    madvise(block + head, (bytes - head) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}

void cg_write_object(cg_case *c, cg_object *object)
{
    if (c->stopped || object->shape.via == CG_VIA_TEST)
        return;
    if (!object->mem && !object->model->transfer)
        cg_contents_write(object->model->store->held, object->offset, object->host,
                          object->shape.size[0]);
    else if (!cg_write_on_device(c, object))
        through(c, object, true);
}

/* The host reads by the route that the kernel saw, then by the usual one. If it finds nothing, the
 * kernel looks again: a compiler's bug would show again, and data that came late would not. */
static void confirm_difference(cg_case *c, cg_object *object)
{
    cg_judge_all(c);
    uint64_t before = cg_kit(c)->differences;
    if (!object->model->plain_buffer)
        through_host(c, object, true, false);
    if (!c->stopped)
        through(c, object, false);
    cg_judge_all(c);
    if (c->stopped || cg_kit(c)->differences != before)
        return;
    const char *where =
        cg_text(c, "in a %s of %" PRIu64 " bytes", cg_title(object), cg_tight_bytes(object));
    if (cg_compare_on_device(c, object) == DEVICE_FOUND_NONE)
        cg_error(c, "a kernel found wrong bytes that were right later", "%s", where);
    else
        cg_warn(c, "a kernel finds wrong bytes where the host finds none",
                "Memory Model: kernels and the host see the same data",
                "%s; the checking kernel may have been compiled wrongly", where);
}

void cg_read_object(cg_case *c, cg_object *object)
{
    /* Its parent shows the same bytes, and needs no detour. */
    if (object->parent && choose_via(c, object, false) == CG_VIA_BUFFER)
        return;
    if (object->shape.via == CG_VIA_TEST)
        return;
    device_verdict verdict = cg_compare_on_device(c, object);
    if (verdict == DEVICE_FOUND_DIFFERENCE)
        confirm_difference(c, object);
    else if (verdict == DEVICE_NOT_ASKED && !c->stopped)
        through(c, object, false);
}
