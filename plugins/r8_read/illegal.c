#include "illegal.h"

#include "kernels.h"

enum rule {
    ADDRESSING_MODE,
    FILTER_MODE,
    WRITE_ONLY_IMAGE,
    NULL_IMAGE,
    BUFFER_FOR_IMAGE,
    WRONG_IMAGE_TYPE,
    NULL_SAMPLER,
    ARGUMENT_SIZE,
    UNSET_ARGUMENT
};

static const char *const rules[] = {
    "addressing_mode",  "filter_mode",  "write_only_image", "null_image",     "buffer_for_image",
    "wrong_image_type", "null_sampler", "argument_size",    "unset_argument", NULL};
const cg_param_def illegal_params[] = {CG_RULE_PARAM(rules), CG_END};

static void refuse_sampler(cg_case *c, const char *what, cl_addressing_mode mode,
                           cl_filter_mode filter)
{
    cl_int code = CL_SUCCESS;
    cg_own_sampler(c, clCreateSampler(c->context, CL_TRUE, mode, filter, &code));
    cg_refused(c, code, "clCreateSampler", what,
               "Creating Sampler Objects: the error codes of clCreateSampler", CL_INVALID_VALUE, 0);
}

/* Before OpenCL 3.1, CL_INVALID_ARG_VALUE is also listed for any value that is not valid. Since
 * then, CL_INVALID_MEM_OBJECT is listed for any object that does not suit the argument. */
static void refuse_argument(cg_case *c, cl_kernel kernel, const char *what, enum argument index,
                            size_t size, const void *value, cl_int wanted)
{
    if (c->stopped)
        return;
    cl_int also_right = wanted == CL_INVALID_ARG_SIZE    ? 0
                        : cg_device(c)->version < 310    ? CL_INVALID_ARG_VALUE
                        : wanted == CL_INVALID_ARG_VALUE ? CL_INVALID_MEM_OBJECT
                                                         : 0;
    cg_refused(c, clSetKernelArg(kernel, index, size, value), "clSetKernelArg", what,
               "Setting Kernel Arguments: the error codes of clSetKernelArg", wanted, also_right);
}

static void refuse_image(cg_case *c, cl_kernel kernel, const char *what, cl_mem mem, cl_int wanted)
{
    refuse_argument(c, kernel, what, ARG_IMAGE, sizeof mem, &mem, wanted);
}

static void refuse_other_kind(cg_case *c, cl_kernel kernel, const char *what, cg_type type)
{
    if (cg_device(c)->version < 310)
        cg_skip(c, "no OpenCL 3.1", "earlier versions list no code for %s", what);
    cg_shape shape = {.type = type, .format = CG_RGBA8, .size = {64}, .access = CL_MEM_READ_ONLY};
    refuse_image(c, kernel, what, cg_create(c, &shape)->mem, CL_INVALID_MEM_OBJECT);
}

static void release_kernel(void *kernel)
{
    clReleaseKernel(kernel);
}

/* The worker's own kernel may hold arguments from earlier cases, so this makes another. */
static void refuse_launch(cg_case *c, cl_kernel used)
{
    cl_program program = NULL;
    CG_CALL(c, clGetKernelInfo(used, CL_KERNEL_PROGRAM, sizeof program, &program, NULL));
    if (c->stopped)
        return;
    cl_int code = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(program, "query", &code);
    if (!CG_OK(c, code, "clCreateKernel"))
        return;
    c->host->defer(c, release_kernel, kernel);
    const cl_uint names[2] = {0};
    const cg_object *answers = cg_buffer(c, CG_KIB);
    CG_CALL(c, clSetKernelArg(kernel, 1, sizeof names, names));
    CG_CALL(c, clSetKernelArg(kernel, 2, sizeof(cl_mem), &answers->mem));
    const cl_event *gate = cg_gate(c);
    const size_t one = 1;
    if (!c->stopped)
        cg_refused(c, clEnqueueNDRangeKernel(c->queue, kernel, 1, NULL, &one, &one, 1, gate, NULL),
                   "clEnqueueNDRangeKernel", "a kernel whose image was never set",
                   "Executing Kernels: the error codes of clEnqueueNDRangeKernel",
                   CL_INVALID_KERNEL_ARGS, 0);
}

void break_rule(cg_case *c)
{
    enum rule rule = (enum rule)cg_param(c, "rule");
    cg_shape shape = {.format = CG_RGBA8,
                      .size = {8, 8},
                      .access = rule == WRITE_ONLY_IMAGE ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY};
    const cg_object *image = cg_create(c, &shape);
    cl_kernel kernel = image_kernel(c, image, "host_sampler", false);
    cl_sampler samplers[2] = {make_sampler(c, &(sampling){0}), NULL};
    cl_mem images[2] = {image->mem, NULL};
    cg_check(c);
    if (c->stopped)
        return;
    switch (rule) {
    case ADDRESSING_MODE:
        refuse_sampler(c, "an unknown addressing mode", CL_FILTER_NEAREST, CL_FILTER_NEAREST);
        break;
    case FILTER_MODE:
        refuse_sampler(c, "an unknown filter mode", CL_ADDRESS_CLAMP, CL_ADDRESS_CLAMP);
        break;
    case WRITE_ONLY_IMAGE:
        refuse_image(c, kernel, "a write-only image to read", image->mem, CL_INVALID_ARG_VALUE);
        break;
    case NULL_IMAGE:
        refuse_image(c, kernel, "a NULL image", NULL, CL_INVALID_MEM_OBJECT);
        break;
    case BUFFER_FOR_IMAGE:
        refuse_other_kind(c, kernel, "a buffer for an image", CG_BUFFER);
        break;
    case WRONG_IMAGE_TYPE:
        refuse_other_kind(c, kernel, "an image of another type", CG_IMAGE_1D);
        break;
    case NULL_SAMPLER:
        refuse_argument(c, kernel, "a NULL sampler", ARG_SAMPLER, sizeof *samplers, &samplers[1],
                        CL_INVALID_SAMPLER);
        break;
    case ARGUMENT_SIZE:
        refuse_argument(c, kernel, "the wrong size for an image", ARG_IMAGE, sizeof images, images,
                        CL_INVALID_ARG_SIZE);
        refuse_argument(c, kernel, "the wrong size for a sampler", ARG_SAMPLER, sizeof samplers,
                        samplers, CL_INVALID_ARG_SIZE);
        break;
    case UNSET_ARGUMENT:
        refuse_launch(c, kernel);
        break;
    }
}
