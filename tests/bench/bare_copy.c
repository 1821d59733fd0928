/* Times clEnqueueCopyBuffer with nothing of clgauge's, as a check on its figures:
 *
 *     cc -O2 bare_copy.c -lOpenCL -o bare_copy && ./bare_copy BYTES ROUNDS
 *
 * It takes the first GPU, else the first device, and prints two medians in seconds: of an enqueue
 * and a wait by the host's clock, with no profiling, and of the command by its event. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define CHECK(call) require((call) == CL_SUCCESS, #call)

static void require(int holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "bare_copy: failed: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

static cl_device_id choose_device(void)
{
    static const cl_device_type types[] = {CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL};
    cl_platform_id platforms[16];
    cl_uint count = 0;
    cl_device_id device = NULL;
    CHECK(clGetPlatformIDs(16, platforms, &count));
    for (size_t t = 0; t < 2; t++)
        for (cl_uint i = 0; i < count && i < 16; i++)
            if (clGetDeviceIDs(platforms[i], types[t], 1, &device, NULL) == CL_SUCCESS)
                return device;
    require(0, "finding a device");
    return NULL;
}

static cl_mem noisy_buffer(cl_context context, size_t bytes)
{
    static uint64_t noise = 88172645463325252U;
    uint64_t *words = malloc(bytes + sizeof *words);
    require(words != NULL, "malloc");
    for (size_t i = 0; i <= bytes / sizeof *words; i++) {
        noise ^= noise << 13;
        noise ^= noise >> 7;
        words[i] = noise ^= noise << 17;
    }
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, words, NULL);
    require(buffer != NULL, "clCreateBuffer");
    free(words);
    return buffer;
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double duration_of(cl_event event)
{
    cl_ulong start = 0, end = 0;
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    CHECK(clReleaseEvent(event));
    return (double)(end - start) / 1e9;
}

static int shortest_first(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_time(cl_command_queue queue, int by_event, const cl_mem buffers[2],
                          size_t bytes, size_t rounds)
{
    double *times = calloc(rounds, sizeof *times);
    require(queue && times, "making a queue");
    /* Each time is taken twice, and the first pass is the warm-up. */
    for (size_t i = 0; i < 2 * rounds; i++) {
        cl_event event = NULL;
        double start = now();
        CHECK(clEnqueueCopyBuffer(queue, buffers[0], buffers[1], 0, 0, bytes, 0, NULL,
                                  by_event ? &event : NULL));
        CHECK(clFinish(queue));
        times[i % rounds] = by_event ? duration_of(event) : now() - start;
    }
    qsort(times, rounds, sizeof *times, shortest_first);
    double median = times[rounds / 2];
    free(times);
    return median;
}

int main(int argc, char **argv)
{
    size_t bytes = argc == 3 ? strtoull(argv[1], NULL, 10) : 0;
    size_t rounds = argc == 3 ? strtoull(argv[2], NULL, 10) : 0;
    require(bytes && rounds, "usage: bare_copy BYTES ROUNDS");
    cl_device_id device = choose_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    require(context != NULL, "clCreateContext");
    cl_mem buffers[2] = {noisy_buffer(context, bytes), noisy_buffer(context, bytes)};
    for (int by_event = 0; by_event <= 1; by_event++) {
        cl_command_queue queue =
            clCreateCommandQueue(context, device, by_event ? CL_QUEUE_PROFILING_ENABLE : 0, NULL);
        printf("%.9g%c", median_time(queue, by_event, buffers, bytes, rounds), " \n"[by_event]);
    }
    return EXIT_SUCCESS;
}
