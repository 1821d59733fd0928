/* A plugin of ABI 1.0, without the kit. It must work with every later runner of that major version.
 */
#include "1.0/plugin.h"

#include <stdio.h>
#include <string.h>

enum {
    BYTES = 4096
};

static void require(cg_case *c, int holds, const char *what)
{
    cg_finding finding = {sizeof finding, CG_FAIL, what, "the plugin ABI", what, NULL};
    c->host->checked(c, 1, 0);
    if (!holds)
        c->host->report(c, &finding);
}
#define REQUIRE(condition) require(c, (condition) ? 1 : 0, #condition)

static cl_command_queue_properties properties_of(cl_command_queue queue)
{
    cl_command_queue_properties properties = 0;
    clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    return properties;
}

static void queues(cg_case *c)
{
    REQUIRE(c->queue_properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    REQUIRE(properties_of(c->queue) == c->queue_properties);
    REQUIRE(c->host->queue(c, c->queue_properties, 0) == c->queue);
    cl_command_queue second = c->host->queue(c, c->queue_properties, 1);
    REQUIRE(second && second != c->queue);
    REQUIRE(c->host->queue(c, c->queue_properties, 1) == second);
    REQUIRE(properties_of(c->host->queue(c, 0, 0)) == 0);
    /* The case could not end unless the host completed this. */
    cl_event held = c->host->hold(c);
    REQUIRE(clEnqueueMarkerWithWaitList(second, 1, &held, NULL) == CL_SUCCESS);
}

static void context(cg_case *c)
{
    cl_context_properties found[8] = {0};
    clGetContextInfo(c->context, CL_CONTEXT_PROPERTIES, sizeof found, found, NULL);
    REQUIRE(found[0] == CL_CONTEXT_PLATFORM && found[1] == (cl_context_properties)c->platform);
    c->host->metric(c, "user_sync", found[2] == CL_CONTEXT_INTEROP_USER_SYNC && found[3], "");
}

static void count(void *counter)
{
    ++*(int *)counter;
}

static void state(cg_case *c)
{
    int *ended = c->host->state(c, "cases that have ended", sizeof *ended, NULL);
    uint64_t n = 0;
    REQUIRE(c->host->param(c, "n", &n));
    REQUIRE(!c->host->param(c, "undeclared", &n));
    c->host->metric(c, "ended", *ended, "cases");
    c->host->metric(c, "half", (double)n / 2, "");
    c->host->defer(c, count, ended);
}

static void resources(cg_case *c)
{
    static const char source[] = "kernel void nothing(void) {}";
    const char *zeroed = c->host->allocate(c, 1, CG_MEMORY_ZEROED);
    REQUIRE(*zeroed == 0);
    REQUIRE((uintptr_t)c->host->allocate(c, BYTES, CG_MEMORY_PAGEABLE) % 4096 == 0);
    REQUIRE(c->host->allocate(c, BYTES, CG_MEMORY_PINNED));
    cl_kernel kernel = c->host->kernel(c, source, "", "nothing", 0);
    REQUIRE(kernel && c->host->kernel(c, source, "", "nothing", 0) == kernel);
    REQUIRE(c->host->reserve(c, BYTES, BYTES));
}

static void over_budget(cg_case *c)
{
    static const char own = 0; /* the host must not take it for the state of its own kit */
    c->kit = (void *)&own;
    REQUIRE(!c->host->reserve(c, c->memory_budget + 1, c->memory_budget + 1));
}

static void narrowing(cg_case *c)
{
    c->host->narrow(c, "state/n=9");
    require(c, 0, "wrong on purpose");
    c->host->abandon(c);
}

typedef struct reading {
    cl_mem buffer;
    char written[BYTES], found[BYTES];
} reading;

static cl_int enqueue_read(cg_case *c, void *data, uint32_t index, cl_command_queue queue,
                           cl_event *event)
{
    (void)c, (void)index;
    reading *r = data;
    return clEnqueueReadBuffer(queue, r->buffer, CL_FALSE, 0, BYTES, r->found, 0, NULL, event);
}

static void reset(cg_case *c, void *data)
{
    (void)c;
    memset(((reading *)data)->found, 0, BYTES);
}

static void verify(cg_case *c, void *data)
{
    const reading *r = data;
    c->host->checked(c, 0, BYTES);
    REQUIRE(memcmp(r->found, r->written, BYTES) == 0);
}

static void release_buffer(void *buffer)
{
    clReleaseMemObject(buffer);
}

static void speed(cg_case *c)
{
    reading *r = c->host->allocate(c, sizeof *r, CG_MEMORY_ZEROED);
    snprintf(r->written, BYTES, "%s", c->id);
    r->buffer = clCreateBuffer(c->context, CL_MEM_COPY_HOST_PTR, BYTES, r->written, NULL);
    c->host->defer(c, release_buffer, r->buffer);
    c->host->measure(c, &(cg_bench){sizeof(cg_bench), .bytes = BYTES, .flags = CG_BENCH_WALL_CLOCK,
                                    .data = r, .enqueue = enqueue_read, .reset = reset,
                                    .verify = verify});
}

#define TEST(test_name, function) .size = sizeof(cg_test), .name = (test_name), .run = (function)

const cg_plugin *clgauge_plugin(void)
{
    static const cl_context_properties user_sync[] = {CL_CONTEXT_INTEROP_USER_SYNC, CL_TRUE, 0};
    static const cg_param_def params[] = {
        {sizeof(cg_param_def), "n", "any number", CG_PARAM_NUMBER, 0, 0, 9, NULL}, {0}};
    static const cg_test tests[] = {
        {TEST("queues", queues), .queue_properties = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE},
        {TEST("own_context", context), .context_properties = user_sync},
        {TEST("shared_context", context)},
        {TEST("state", state), .params = params, .sweep = "n = 1..3"},
        {TEST("resources", resources)},
        {TEST("over_budget", over_budget)},
        {TEST("narrowing", narrowing)},
        {TEST("speed", speed), .flags = CG_TEST_BENCHMARK},
        {TEST("needs_met", context), .flags = CG_TEST_NEEDS_IMAGES, .opencl_version = 120,
         .extensions = "cl_khr_byte_addressable_store"},
        {TEST("needs_version", context), .opencl_version = 990},
        {TEST("needs_extension", context),
         .extensions = "cl_khr_byte_addressable_store cl_khr_byte"},
        {0}};
    static const cg_plugin plugin = {sizeof plugin, 1, 0, 0, "frozen", "Built for ABI 1.0", tests};
    return &plugin;
}
