/* The speed of copies between buffers, by OpenCL's commands and by tuned kernels. */
#include "throughput.h"

#include "copy_kernel.h"

enum method {
    BY_COMMAND,
    BY_KERNEL
};
static const char *const methods[] = {"command", "kernel", NULL};

/* clang-format off */
#define OFFSET_PARAMS \
    CG_BYTES("src", 0, 0, CG_TIB, "offset in the source"), \
    CG_BYTES("dst", 0, 0, CG_TIB, "offset in the destination")
#define TRAFFIC_PARAMS \
    CG_NUMBER("in_flight", CG_UNSET, 1, 1024, "copies before a wait; by default, one a queue"), \
    CG_NUMBER("queues", 1, 1, 64, "that share the copies"), \
    CG_CHOICE("method", BY_COMMAND, methods, "OpenCL's own command, or a tuned kernel")

const cg_param_def throughput_params[] = {
    CG_BYTES("size", 64 * CG_MIB, 1, CG_TIB, "bytes to copy"),
    OFFSET_PARAMS, TRAFFIC_PARAMS, CG_END};

const cg_param_def rect_throughput_params[] = {
    CG_BYTES("size", 16 * CG_MIB, 1, CG_TIB, "bytes to copy, in whole rows"),
    CG_BYTES("width", 4 * CG_KIB, 1, CG_GIB, "of a row"),
    CG_BYTES("pitch", CG_UNSET, 1, CG_GIB, "from row to row; by default, twice the width"),
    OFFSET_PARAMS, TRAFFIC_PARAMS, CG_END};

const cg_param_def kernel_params[] = {
    OFFSET_PARAMS, CG_CHOICE("tuning", TUNED_FOR_DEVICE, tuning_names, "the kind of device"), CG_END};
/* clang-format on */

/* With `pitch` 0 it is a plain range of one row. The buffers end `spare` bytes after the copy. */
static cg_copy between_new_buffers(cg_case *c, size_t width, size_t rows, size_t pitch,
                                   size_t spare)
{
    size_t src = cg_param(c, "src"), dst = cg_param(c, "dst"),
           extent = (rows - 1) * pitch + width + spare;
    cg_object *source = cg_buffer(c, src + extent);
    cg_copy copy = cg_range(source, src, cg_buffer(c, dst + extent), dst, width);
    copy.region[1] = rows;
    copy.src.row_pitch = copy.dst.row_pitch = pitch;
    copy.rect = pitch != 0;
    return copy;
}

static void measure(cg_case *c, size_t width, size_t rows, size_t pitch)
{
    size_t queues = cg_param(c, "queues"), count = cg_param_or(c, "in_flight", queues);
    if (count < queues)
        cg_skip(c, CG_NO_SUCH_CASE, "%zu copies cannot keep %zu queues busy", count, queues);
    cg_copy *copies = cg_zeroed(c, count * sizeof *copies);
    for (size_t i = 0; i < count; i++) {
        copies[i] = between_new_buffers(c, width, rows, pitch, pitch ? pitch - width : 0);
        if (cg_param(c, "method") == BY_KERNEL)
            copy_by_kernel(c, &copies[i], TUNED_FOR_DEVICE);
    }
    cg_measure(c, copies, count, (unsigned)queues, CG_MEASURE_ANY_PART);
}

void measure_range(cg_case *c)
{
    measure(c, cg_param(c, "size"), 1, 0);
}

void measure_rect(cg_case *c)
{
    size_t width = cg_param(c, "width"), pitch = cg_param_or(c, "pitch", 2 * width);
    size_t rows = cg_param(c, "size") / width;
    if (!rows || pitch < width)
        cg_skip(c, CG_NO_SUCH_CASE, "the size and the pitch must be at least the width");
    else if (rows > CG_TIB / pitch)
        cg_skip(c, CG_OVER_LIMITS, "%zu rows, %zu bytes apart", rows, pitch);
    else
        measure(c, width, rows, pitch);
}

static void check_kernel(cg_case *c, size_t width, size_t rows, size_t pitch)
{
    cg_copy copy = between_new_buffers(c, width, rows, pitch, 0);
    copy_by_kernel(c, &copy, (tuning)cg_param(c, "tuning"));
    cg_run(c, &copy);
}

void check_kernels(cg_case *c)
{
    static const size_t sizes[] = {1, 15, 16, 17, 31, 32, 33, 48, 4095, 4096, 4097, 8192};
    for (size_t i = 0; i < CG_COUNT(sizes); i++) {
        check_kernel(c, sizes[i], 1, 0);
        size_t has_gap = cg_between(c, 0, 1);
        check_kernel(c, sizes[i], 3, sizes[i] + has_gap * cg_between(c, 0, 32));
    }
    check_kernel(c, cg_between(c, 8 * CG_KIB, 160 * CG_KIB), 1, 0);
    check_kernel(c, cg_between(c, 1, 128), 70, 128);
    cg_check(c);
}
