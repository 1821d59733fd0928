/* A clgauge plugin. See clgauge-plugin(3). */
#include <clgauge/kit.h>

/* Each parameter is a key in the INI file, and a part of the case's id. */
static const cg_param_def params[] = {CG_BYTES("size", 4 * CG_KIB, 1, CG_GIB, "bytes to copy"),
                                      CG_BYTES("offset", 0, 0, CG_MIB, "in the destination"),
                                      CG_END};

/* Put the call under test here. */
static cl_int enqueue(const cg_call *call)
{
    return clEnqueueCopyBuffer(call->queue, call->src.mem, call->dst.mem, call->src.offset,
                               call->dst.offset, call->size, call->wait_count, call->waits,
                               call->event);
}

static const cg_command command = {"clEnqueueCopyBuffer", "Copying Buffer Objects", enqueue};

/* The kit fills the buffers, knows what they should hold, and releases them. */
static cg_copy describe_copy(cg_case *c)
{
    size_t size = cg_param(c, "size"), offset = cg_param(c, "offset");
    cg_object *source = cg_buffer(c, size);
    cg_copy copy = cg_range(source, 0, cg_buffer(c, offset + size + 64), offset, size);
    copy.command = &command;
    return copy;
}

static void check_copy(cg_case *c)
{
    cg_copy copy = describe_copy(c);
    cg_run(c, &copy);
    cg_check(c);
}

static void measure_copy(cg_case *c)
{
    cg_copy copy = describe_copy(c);
    cg_measure(c, &copy, 1, 1, 0);
}

CG_PLUGIN("@NAME@", "Copies between two buffers",
          CG_TEST("copy", "Checks every byte after a copy", .run = check_copy, .params = params),
          CG_TEST("throughput", "The speed of that copy", .run = measure_copy, .params = params,
                  .flags = CG_TEST_BENCHMARK))
