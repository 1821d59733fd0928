#include "kernel_writer.h"

static const unsigned char source[] = {
#include "write_image.cl.inc"
    0};

static cl_int launch(const cg_call *call)
{
    cl_kernel kernel = call->data;
    cl_int code = clSetKernelArg(kernel, 0, sizeof(cl_mem), &call->src.mem);
    if (code == CL_SUCCESS)
        code = clSetKernelArg(kernel, 1, sizeof(cl_mem), &call->dst.mem);
    if (code == CL_SUCCESS)
        code = clEnqueueNDRangeKernel(call->queue, kernel, 2, NULL, call->region, NULL,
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
    copy.data = c->stopped ? NULL : c->host->kernel(c, (const char *)source, NULL, "paint", false);
    cg_run(c, &copy);
}
