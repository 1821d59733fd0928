/* Tests with the slips that a plugin's author can make, none of which may end in a pass. */
#include <clgauge/kit.h>

#include <stdio.h>
#include <unistd.h>

static cg_copy small_copy(cg_case *c)
{
    cg_object *source = cg_buffer(c, 4096);
    return cg_whole(source, cg_buffer(c, 4096));
}

static cl_int copy_on(cl_command_queue queue, const cg_call *call, cl_event *event)
{
    return clEnqueueCopyBuffer(queue, call->src.mem, call->dst.mem, 0, 0, call->size, 0, NULL,
                               event);
}

static cl_int on_own_queue(const cg_call *call)
{
    /* The wait keeps the data right, so that only the figure is wrong. */
    cl_int code = copy_on(call->data, call, call->event);
    return code == CL_SUCCESS ? clFinish(call->data) : code;
}

static cl_int without_event(const cg_call *call)
{
    return copy_on(call->queue, call, NULL);
}

static void measure_with(cg_case *c, cl_int (*enqueue)(const cg_call *))
{
    static cg_command command = {"a copy", "a rule", NULL};
    command.enqueue = enqueue;
    cg_copy copy = small_copy(c);
    copy.command = &command;
    copy.data = c->host->queue(c, CL_QUEUE_PROFILING_ENABLE, 1);
    cg_measure(c, &copy, 1, 1, 0);
}

static void own_queue(cg_case *c)
{
    measure_with(c, on_own_queue);
}

static void no_event(cg_case *c)
{
    measure_with(c, without_event);
}

static cl_int marker(cg_case *c, void *data, uint32_t index, cl_command_queue queue,
                     cl_event *event)
{
    (void)c, (void)data, (void)index;
    return clEnqueueMarkerWithWaitList(queue, 0, NULL, event);
}

static void nothing(cg_case *c, void *data)
{
    (void)c, (void)data;
}

static void unverified(cg_case *c)
{
    c->host->checked(c, 1, 1);
    c->host->measure(c, &(cg_bench){sizeof(cg_bench), .bytes = 1, .enqueue = marker,
                                    .reset = nothing, .verify = nothing});
}

static void idle(cg_case *c)
{
    (void)c;
}

static void only_warns(cg_case *c)
{
    cg_warn(c, "odd", "a rule", "and nothing is checked");
}

/* Adds its process and id to rounds.log, and returns the lines that are then there. */
static uint64_t log_round(cg_case *c)
{
    uint64_t lines = 0;
    FILE *file = fopen("rounds.log", "a+");
    if (!file)
        return 0;
    fprintf(file, "%d %s\n", (int)getpid(), c->id);
    rewind(file);
    for (int next; (next = fgetc(file)) != EOF;)
        lines += next == '\n';
    fclose(file);
    return lines;
}

static void sound(cg_case *c)
{
    cg_copy copy = small_copy(c);
    cg_measure(c, &copy, 1, 1, 0);
    if (log_round(c) == cg_param(c, "fails_in"))
        cg_fail(c, "on request", "a rule", "after it was measured");
}

static const cg_param_def params[] = {CG_NUMBER("n", 0, 0, 9, "tells cases apart"),
                                      CG_NUMBER("fails_in", 99, 1, 99, "a round, from 1"), CG_END};

#define BENCHMARK(function, help) \
    CG_TEST(#function, help, .run = (function), .params = params, .flags = CG_TEST_BENCHMARK)

CG_PLUGIN("careless", "Slips of a plugin's author", BENCHMARK(own_queue, "Ignores the queue"),
          BENCHMARK(no_event, "Ignores the event"), BENCHMARK(unverified, "Verifies no sample"),
          BENCHMARK(sound, "Makes no slip, and logs its rounds"),
          CG_TEST("idle", "Checks nothing", .run = idle),
          CG_TEST("only_warns", "Warns, and checks nothing", .run = only_warns))
