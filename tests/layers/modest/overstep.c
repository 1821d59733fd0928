/* Makes one call that oversteps the limit of modest.so that argv[1] names, and prints its code. */
#include <clgauge/calls.h>
#include <stdio.h>
#include <string.h>

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_int code;

/* Few objects are made, and they last until the end: LeakSanitizer finds them here. */
static void *volatile made[16];

static void *keep(void *object)
{
    static size_t count;
    return made[count++] = object;
}

static cl_mem buffer(size_t bytes)
{
    return keep(clCreateBuffer(context, 0, bytes, NULL, &code));
}

static void image(cl_mem_object_type type, cl_channel_order order, size_t width)
{
    cl_image_desc sizes = {type, width, 2, type == CL_MEM_OBJECT_IMAGE3D ? 2 : 0, .buffer = NULL};
    keep(clCreateImage(context, 0, &(cl_image_format){order, CL_UNORM_INT8}, &sizes, NULL, &code));
}

static cl_program build(const char *source)
{
    cl_program program = keep(clCreateProgramWithSource(context, 1, &source, NULL, NULL));
    code = clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    return program;
}

static void launch(size_t group, size_t constant_bytes)
{
    cl_program program = build("kernel void k(constant int *unused) {}");
    cl_kernel kernel = keep(clCreateKernel(program, "k", NULL));
    cl_mem argument = buffer(constant_bytes);
    clSetKernelArg(kernel, 0, sizeof argument, &argument);
    code = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &group, &group, 0, NULL, NULL);
}

static void overstep(const char *what)
{
    static const char pattern[128];
    if (strstr(what, "group_size") || strcmp(what, "item_sizes") == 0)
        launch(2, 4);
    else if (strcmp(what, "kernel_resources") == 0)
        launch(2, 1028);
    else if (strcmp(what, "allocation") == 0)
        buffer((1 << 20) + 1);
    else if (strcmp(what, "memory") == 0)
        for (int i = 0; i < 5; i++)
            buffer(1 << 20);
    else if (strcmp(what, "alignment") == 0)
        keep(clCreateSubBuffer(buffer(4096), 0, CL_BUFFER_CREATE_TYPE_REGION,
                               &(cl_buffer_region){2048, 1}, &code));
    else if (strcmp(what, "image_sizes") == 0)
        image(CL_MEM_OBJECT_IMAGE2D, CL_RGBA, 2049);
    else if (strcmp(what, "formats") == 0 || strcmp(what, "no_images") == 0)
        image(CL_MEM_OBJECT_IMAGE2D, CL_BGRA, 2);
    else if (strcmp(what, "no_3d_images") == 0)
        image(CL_MEM_OBJECT_IMAGE3D, CL_RGBA, 2);
    else if (strcmp(what, "no_int64") == 0 || strcmp(what, "no_compiler") == 0)
        build("kernel void k(ulong unused) {}");
    else if (strcmp(what, "no_int64 fill") == 0)
        code = clEnqueueFillBuffer(queue, buffer(128), pattern, 128, 0, 128, 0, NULL, NULL);
    else if (strcmp(what, "no_extensions") == 0)
        build("kernel void k(double unused) {}");
    else if (strcmp(what, "opencl_1_2") == 0)
        code = clGetDeviceInfo(device, CL_DEVICE_SVM_CAPABILITIES, 0, NULL, &(size_t){0});
    else if (strcmp(what, "opencl_1_2 macro") == 0)
        build("#define M(...) __VA_ARGS__\nkernel void k(M(int unused)) {}");
    else if (strcmp(what, "in_order") == 0)
        keep(clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &code));
}

int main(int count, char **arguments)
{
    cl_platform_id platform = NULL;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, &code);
    if (count > 1 && queue)
        overstep(arguments[1]);
    puts(cg_code_name(code));
    return clFinish(queue) != CL_SUCCESS;
}
