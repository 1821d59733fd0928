#include "host/programs.h"

#include "base/alloc.h"

#include <clgauge/calls.h>
#include <stdlib.h>
#include <string.h>

typedef struct kept_kernel {
    char *name;
    cl_kernel kernel;
} kept_kernel;

typedef struct kept_program {
    char *source, *options;
    cl_program program;
    char *failure;
    kept_kernel *kernels;
    size_t kernel_count;
} kept_program;

static char *build_log(cl_program program, cl_device_id device)
{
    size_t size = 0;
    if (program)
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = xcalloc(size + 1, 1);
    if (size)
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    return log;
}

static kept_program *find_or_build(workspace *space, const char *source, const char *options)
{
    for (size_t i = 0; i < space->program_count; i++)
        if (strcmp(space->programs[i].options, options) == 0 &&
            strcmp(space->programs[i].source, source) == 0)
            return &space->programs[i];

    kept_program *kept = APPEND(space->programs, space->program_count);
    cl_int code = CL_SUCCESS;
    kept->source = xstrdup(source);
    kept->options = xstrdup(options);
    kept->program = clCreateProgramWithSource(space->context, 1, &source, NULL, &code);
    if (kept->program)
        code = clBuildProgram(kept->program, 1, &space->device, options, NULL, NULL);
    if (code != CL_SUCCESS) {
        char *log = build_log(kept->program, space->device);
        kept->failure = xasprintf("the build gave %s\n%.4000s", cg_code_name(code), log);
        free(log);
    }
    return kept;
}

cl_kernel programs_kernel(workspace *space, const char *source, const char *options,
                          const char *name, char **error)
{
    kept_program *kept = find_or_build(space, source, options ? options : "");
    if (kept->failure) {
        set_error(error, "kernel %s: %s", name, kept->failure);
        return NULL;
    }
    for (size_t i = 0; i < kept->kernel_count; i++)
        if (strcmp(kept->kernels[i].name, name) == 0)
            return kept->kernels[i].kernel;

    cl_int code = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(kept->program, name, &code);
    if (kernel)
        *APPEND(kept->kernels, kept->kernel_count) = (kept_kernel){xstrdup(name), kernel};
    else
        set_error(error, "kernel %s: clCreateKernel gave %s", name, cg_code_name(code));
    return kernel;
}

void programs_release(workspace *space)
{
    for (size_t i = 0; i < space->program_count; i++) {
        kept_program *kept = &space->programs[i];
        for (size_t k = 0; k < kept->kernel_count; k++) {
            clReleaseKernel(kept->kernels[k].kernel);
            free(kept->kernels[k].name);
        }
        if (kept->program)
            clReleaseProgram(kept->program);
        free(kept->kernels);
        free(kept->failure);
        free(kept->options);
        free(kept->source);
    }
    free(space->programs);
}
