#include "copy_kernel.h"

static const unsigned char source[] = {
#include "copy.cl.inc"
    0};

const char *const tuning_names[] = {"device", "gpu", "cpu", NULL};

enum {
    VECTOR = 16,
    LINE = 128 /* a GPU writes fastest in whole cache lines */
};

/* Bytes per work-item, and work-items per group. */
static const struct layout {
    size_t block, group;
} for_gpu = {VECTOR, 256}, for_cpu = {2048, 64};

/* What stays the same for every part of a copy. */
typedef struct copier {
    cl_kernel kernel;
    struct layout layout;
    bool has_rows;
    size_t source_bytes, number_bytes;
} copier;

typedef struct launch {
    size_t items;
    cl_ulong numbers[8]; /* the arguments after the two buffers */
    cl_uint number_count;
} launch;

static size_t divide_up(size_t count, size_t unit)
{
    return (count + unit - 1) / unit;
}

static launch plan_range(const copier *used, const cg_call *call)
{
    size_t from = call->src.offset, to = call->dst.offset;
    return (launch){.items = divide_up(to % LINE + call->size, used->layout.block),
                    .numbers = {used->source_bytes, from, to, call->size, to - to % LINE},
                    .number_count = 5};
}

static launch plan_rows(const copier *used, const cg_call *call)
{
    const cg_call_end *src = &call->src, *dst = &call->dst;
    size_t from = src->origin[0] + src->origin[1] * src->row_pitch;
    size_t to = dst->origin[0] + dst->origin[1] * dst->row_pitch;
    size_t width = call->region[0], rows = call->region[1];
    size_t longest_lead = dst->row_pitch % VECTOR ? VECTOR - 1 : to % VECTOR;
    size_t blocks_per_row = divide_up(longest_lead + width, used->layout.block);
    return (launch){.items = blocks_per_row * rows,
                    .numbers = {used->source_bytes, from, to, width, blocks_per_row, rows,
                                src->row_pitch, dst->row_pitch},
                    .number_count = 8};
}

static cl_int enqueue(const cg_call *call)
{
    const copier *used = call->data;
    launch plan = (used->has_rows ? plan_rows : plan_range)(used, call);
    size_t items = divide_up(plan.items, used->layout.group) * used->layout.group;
    cl_int code = clSetKernelArg(used->kernel, 0, sizeof(cl_mem), &call->src.mem);
    if (code == CL_SUCCESS)
        code = clSetKernelArg(used->kernel, 1, sizeof(cl_mem), &call->dst.mem);
    for (cl_uint i = 0; i < plan.number_count && code == CL_SUCCESS; i++)
        code = clSetKernelArg(used->kernel, 2 + i, used->number_bytes, &plan.numbers[i]);
    if (code == CL_SUCCESS)
        code =
            clEnqueueNDRangeKernel(call->queue, used->kernel, 1, NULL, &items, &used->layout.group,
                                   call->wait_count, call->waits, call->event);
    return code;
}

static tuning tuning_for_device(cg_case *c)
{
    cl_device_type type = 0;
    CG_CALL(c, clGetDeviceInfo(c->device, CL_DEVICE_TYPE, sizeof type, &type, NULL));
    return type & CL_DEVICE_TYPE_CPU ? TUNED_FOR_CPU : TUNED_FOR_GPU;
}

void copy_by_kernel(cg_case *c, cg_copy *copy, tuning tuned)
{
    static const cg_command command = {"the copy kernel", "Executing Kernels", enqueue};
    if (tuned == TUNED_FOR_DEVICE)
        tuned = tuning_for_device(c);
    struct layout layout = tuned == TUNED_FOR_CPU ? for_cpu : for_gpu;
    cg_numbers numbers = cg_kernel_numbers(c);
    cg_skip_if_big_endian(c, command.name);
    if (copy->src.object->shape.size[0] > numbers.reach ||
        copy->dst.object->shape.size[0] > numbers.reach)
        cg_skip(c, "no cles_khr_int64", "the kernel needs 64-bit integers for buffers this large");
    if (c->stopped)
        return;
    const char *options = cg_text(c, "-DBLOCK=%zu %s", layout.block, numbers.option);
    cl_kernel kernel = c->host->kernel(c, (const char *)source, options,
                                       copy->rect ? "copy_rows" : "copy_range", false);
    layout.group = cg_group_size(c, kernel, layout.group);
    copier *used = cg_zeroed(c, sizeof *used);
    *used = (copier){kernel, layout, copy->rect, copy->src.object->shape.size[0], numbers.bytes};
    copy->command = &command;
    copy->data = used;
}
