#include "kernel_copy.h"

#include "subject.h"

static const unsigned char source[] = {
#include "copy_pixels.cl.inc"
    0};

/* `unit` is what an origin or a region counts a pixel as, along a row. */
static cl_int launch(const cg_call *call, size_t unit)
{
    cl_kernel kernel = call->data;
    const cg_call_end *ends[] = {&call->src, &call->dst};
    cl_int code = CL_SUCCESS;
    for (cl_uint i = 0; i < CG_COUNT(ends) && code == CL_SUCCESS; i++) {
        cl_int2 origin = {{(cl_int)(ends[i]->origin[0] / unit), (cl_int)ends[i]->origin[1]}};
        code = clSetKernelArg(kernel, i, sizeof(cl_mem), &ends[i]->mem);
        if (code == CL_SUCCESS)
            code = clSetKernelArg(kernel, 2 + i, sizeof origin, &origin);
    }
    /* One size of group, since a driver may compile the kernel anew for each. */
    const size_t items[] = {call->region[0] / unit, call->region[1]}, group[] = {1, 1};
    if (code == CL_SUCCESS)
        code = clEnqueueNDRangeKernel(call->queue, kernel, 2, NULL, items, group, call->wait_count,
                                      call->waits, call->event);
    return code;
}

static cl_int launch_on_buffers(const cg_call *call)
{
    return launch(call, PIXEL);
}

static cl_int launch_on_images(const cg_call *call)
{
    return launch(call, 1);
}

void leave_to_kernel(cg_case *c, cg_copy *copy)
{
    static const cg_command on_buffers = {"a copy kernel", "Executing Kernels", launch_on_buffers};
    static const cg_command on_images = {"an image kernel", "Executing Kernels", launch_on_images};
    cg_type type = copy->dst.object->shape.type;
    if (type != CG_BUFFER && type != CG_IMAGE_2D)
        cg_skip(c, CG_NO_SUCH_CASE, "there is no kernel for a %s", cg_type_title(type));
    cg_skip_if_big_endian(c, "the kernel");
    if (c->stopped)
        return;
    copy->command = type == CG_BUFFER ? &on_buffers : &on_images;
    copy->data = c->host->kernel(c, (const char *)source, NULL,
                                 type == CG_BUFFER ? "copy_in_buffers" : "copy_in_images", false);
}
