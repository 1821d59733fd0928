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

typedef struct launch {
    cl_kernel kernel;
    size_t items, group;
    cl_ulong numbers[8]; /* the arguments after the two buffers */
    cl_uint number_count;
    size_t number_bytes;
} launch;

static cl_int enqueue(const cg_call *call)
{
    const launch *plan = call->data;
    cl_int code = clSetKernelArg(plan->kernel, 0, sizeof(cl_mem), &call->src.mem);
    if (code == CL_SUCCESS)
        code = clSetKernelArg(plan->kernel, 1, sizeof(cl_mem), &call->dst.mem);
    for (cl_uint i = 0; i < plan->number_count && code == CL_SUCCESS; i++)
        code = clSetKernelArg(plan->kernel, 2 + i, plan->number_bytes, &plan->numbers[i]);
    if (code == CL_SUCCESS)
        code = clEnqueueNDRangeKernel(call->queue, plan->kernel, 1, NULL, &plan->items,
                                      &plan->group, call->wait_count, call->waits, call->event);
    return code;
}

static size_t divide_up(size_t count, size_t unit)
{
    return (count + unit - 1) / unit;
}

static launch plan_range(const cg_copy *copy, size_t block)
{
    size_t from = copy->src.origin[0], to = copy->dst.origin[0], size = copy->region[0];
    return (launch){.items = divide_up(to % LINE + size, block),
                    .numbers = {copy->src.object->shape.size[0], from, to, size, to - to % LINE},
                    .number_count = 5};
}

static launch plan_rows(const cg_copy *copy, size_t block)
{
    const cg_end *src = &copy->src, *dst = &copy->dst;
    size_t from = src->origin[0] + src->origin[1] * src->row_pitch;
    size_t to = dst->origin[0] + dst->origin[1] * dst->row_pitch;
    size_t width = copy->region[0], rows = copy->region[1];
    size_t longest_lead = dst->row_pitch % VECTOR ? VECTOR - 1 : to % VECTOR;
    size_t blocks_per_row = divide_up(longest_lead + width, block);
    return (launch){.items = blocks_per_row * rows,
                    .numbers = {src->object->shape.size[0], from, to, width, blocks_per_row, rows,
                                src->row_pitch, dst->row_pitch},
                    .number_count = 8};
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
    launch *plan = cg_zeroed(c, sizeof *plan);
    *plan = (copy->rect ? plan_rows : plan_range)(copy, layout.block);
    plan->number_bytes = numbers.bytes;
    const char *options = cg_text(c, "-DBLOCK=%zu %s", layout.block, numbers.option);
    plan->kernel = c->host->kernel(c, (const char *)source, options,
                                   copy->rect ? "copy_rows" : "copy_range", false);
    plan->group = cg_group_size(c, plan->kernel, layout.group);
    plan->items = divide_up(plan->items, plan->group) * plan->group;
    copy->command = &command;
    copy->data = plan;
}
