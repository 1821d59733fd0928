#include "kernel_writer.h"

static const unsigned char source[] = {
#include "write_image.cl.inc"
    0};

/* Left to choose, a driver may compile the kernel anew for each size of image. */
enum {
    GROUP_SIZE = 64
};

typedef struct painter {
    cl_kernel kernel;
    size_t group[2];
} painter;

static cl_int launch(const cg_call *call)
{
    const painter *used = call->data;
    cl_kernel kernel = used->kernel;
    size_t groups = (call->region[0] + used->group[0] - 1) / used->group[0];
    const size_t items[2] = {groups * used->group[0], call->region[1]};
    cl_int code = clSetKernelArg(kernel, 0, sizeof(cl_mem), &call->src.mem);
    if (code == CL_SUCCESS)
        code = clSetKernelArg(kernel, 1, sizeof(cl_mem), &call->dst.mem);
    if (code == CL_SUCCESS)
        code = clEnqueueNDRangeKernel(call->queue, kernel, 2, NULL, items, used->group,
                                      call->wait_count, call->waits, call->event);
    return code;
}

void write_with_kernel(cg_case *c, cg_object *image)
{
    static const cg_command command = {
        "write_imagef", "Converting Floating-Point Values to Normalized Integer Channel Data Types",
        launch};
    if (image->shape.format != CG_RGBA8)
        cg_skip(c, CG_NO_SUCH_CASE, "the kernel writes only RGBA-UNORM_INT8");
    cg_copy copy = cg_whole(cg_buffer(c, image->slice_pitch), image);
    copy.command = &command;
    if (c->stopped)
        return;
    cl_kernel kernel = c->host->kernel(c, (const char *)source, NULL, "paint", false);
    painter *used = copy.data = cg_zeroed(c, sizeof *used);
    *used = (painter){kernel, {cg_group_size(c, kernel, GROUP_SIZE), 1}};
    cg_run(c, &copy);
}
