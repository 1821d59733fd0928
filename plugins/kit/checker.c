#include "checker.h"

#include <clgauge/device.h>
#include <string.h>

static const unsigned char source[] = {
#include "model.h.inc"

#include "verify.cl.inc"
    0};

enum {
    BYTES_PER_ITEM = 16 * VECTORS_PER_ITEM,
    GROUP_SIZE = 256
};

struct checker {
    bool tested, works;
    cl_kernel kernels[2]; /* compare, generate */
    size_t group_size;
    cl_mem patches, tally;
    const flat_contents *model;
    cl_uint launches;
};

static uint64_t source_end(const span *box)
{
    return cg_row_start(&box->from, box->rows - 1, box->slices - 1) + box->width;
}

const flat_contents *cg_flatten(cg_case *c, contents held, uint64_t bytes)
{
    uint64_t reach = cg_kernel_numbers(c).reach;
    cl_uint count = 0;
    for (const patch *over = held.top; over; over = over->below, count++) {
        const cg_fill *fill = over->copy ? over->copy->fill : NULL;
        if (over->source.top || over->source.special || (fill && fill->size > MAX_KERNEL_FILL) ||
            source_end(&over->box) > reach)
            return NULL;
    }
    if (held.special || count > MAX_FLAT_PATCHES || bytes > reach)
        return NULL;
    flat_contents *flat = cg_zeroed(c, sizeof *flat + count * sizeof(flat_patch));
    flat->key = held.key;
    for (const patch *over = held.top; over; over = over->below) {
        flat_patch *next = &flat->patches[flat->count++];
        *next = (flat_patch){.box = over->box, .key = over->source.key};
        if (over->copy && over->copy->fill) {
            next->fill_size = over->copy->fill->size;
            memcpy(next->fill, over->copy->fill->bytes, next->fill_size);
        }
    }
    return flat;
}

cl_int cg_checker_load(cg_case *c, checker *tools, const flat_contents *model)
{
    static const cl_uint zeros[2];
    tools->model = model;
    tools->launches = 0;
    cg_barrier(c);
    cl_int code = clEnqueueWriteBuffer(c->queue, tools->tally, CL_FALSE, 0, sizeof zeros, zeros, 0,
                                       NULL, NULL);
    if (code == CL_SUCCESS && model->count)
        code =
            clEnqueueWriteBuffer(c->queue, tools->patches, CL_FALSE, 0,
                                 model->count * sizeof(flat_patch), model->patches, 0, NULL, NULL);
    cg_barrier(c);
    return code;
}

cl_int cg_checker_run(cg_case *c, checker *tools, bool writes, cl_mem buffer, uint64_t bytes,
                      uint64_t position)
{
    size_t number = cg_kernel_numbers(c).bytes;
    const struct {
        size_t size;
        const void *value;
    } arguments[] = {{number, &bytes},
                     {number, &position},
                     {sizeof(cl_ulong), &tools->model->key},
                     {sizeof(cl_uint), &tools->model->count},
                     {sizeof(cl_mem), &tools->patches},
                     {sizeof(cl_mem), &buffer},
                     {sizeof(cl_mem), &tools->tally}};
    cl_kernel kernel = tools->kernels[writes];
    cl_int code = CL_SUCCESS;
    for (cl_uint i = 0; i < CG_COUNT(arguments) - writes && code == CL_SUCCESS; i++)
        code = clSetKernelArg(kernel, i, arguments[i].size, arguments[i].value);
    size_t items = cg_round_up(bytes, BYTES_PER_ITEM * tools->group_size) / BYTES_PER_ITEM;
    if (code == CL_SUCCESS)
        code = clEnqueueNDRangeKernel(c->queue, kernel, 1, NULL, &items, &tools->group_size, 0,
                                      NULL, NULL);
    tools->launches += !writes;
    cg_barrier(c);
    return code;
}

bool cg_checker_is_content(cg_case *c, checker *tools)
{
    cl_uint tally[2] = {1, 0};
    clEnqueueReadBuffer(c->queue, tools->tally, CL_TRUE, 0, sizeof tally, tally, 0, NULL, NULL);
    return tally[0] == 0 && tally[1] == tools->launches;
}

static bool accepts(cg_case *c, checker *tools, const flat_contents *model, cl_mem buffer,
                    const unsigned char *data, size_t bytes)
{
    return clEnqueueWriteBuffer(c->queue, buffer, CL_TRUE, 0, bytes, data, 0, NULL, NULL) == 0 &&
           cg_checker_load(c, tools, model) == 0 &&
           cg_checker_run(c, tools, false, buffer, bytes, 0) == 0 &&
           cg_checker_is_content(c, tools);
}

/* The kernels must write what the host expects, accept that, and see one wrong bit in each kind of
 * place: old data, a copied box, and the ragged end. */
static bool passes_self_test(cg_case *c, checker *tools, cl_mem buffer, size_t bytes)
{
    patch box = {.box = cg_span((place){1001, 300, 3000}, (place){7, 211, 2110}, 200, 9, 3),
                 .source.key = 2};
    contents held = {.key = 1, .top = &box};
    const flat_contents *model = cg_flatten(c, held, bytes);
    unsigned char *data = cg_zeroed(c, bytes);
    if (cg_checker_load(c, tools, model) != 0 ||
        cg_checker_run(c, tools, true, buffer, bytes, 0) != 0 ||
        clEnqueueReadBuffer(c->queue, buffer, CL_TRUE, 0, bytes, data, 0, NULL, NULL) != 0 ||
        !cg_contents_match(held, 0, data, bytes))
        return false;
    const size_t planted[] = {15, box.box.end - 100, bytes - 1};
    for (size_t i = 0; i < CG_COUNT(planted); i++) {
        data[planted[i]] ^= 1;
        if (accepts(c, tools, model, buffer, data, bytes))
            return false;
        data[planted[i]] ^= 1;
    }
    return accepts(c, tools, model, buffer, data, bytes);
}

static bool set_up(cg_case *c, checker *tools)
{
    enum {
        TEST_BYTES = 20011
    };
    static const char *const names[] = {"compare", "generate"};
    if (cg_device(c)->big_endian)
        return false;
    tools->group_size = GROUP_SIZE;
    for (size_t i = 0; i < CG_COUNT(names); i++) {
        tools->kernels[i] =
            c->host->kernel(c, (const char *)source, cg_kernel_numbers(c).option, names[i], true);
        if (!tools->kernels[i])
            return false;
        tools->group_size = cg_group_size(c, tools->kernels[i], tools->group_size);
    }
    tools->patches =
        clCreateBuffer(c->context, 0, MAX_FLAT_PATCHES * sizeof(flat_patch), NULL, NULL);
    tools->tally = clCreateBuffer(c->context, 0, 2 * sizeof(cl_uint), NULL, NULL);
    cl_mem buffer = cg_own_mem(c, clCreateBuffer(c->context, 0, TEST_BYTES, NULL, NULL));
    return tools->patches && tools->tally && buffer &&
           passes_self_test(c, tools, buffer, TEST_BYTES);
}

static void release_checker(void *state)
{
    checker *tools = state;
    if (tools->patches)
        clReleaseMemObject(tools->patches);
    if (tools->tally)
        clReleaseMemObject(tools->tally);
}

checker *cg_checker(cg_case *c)
{
    checker *tools = c->host->state(c, "kit: checker", sizeof *tools, release_checker);
    if (!tools->tested) {
        tools->tested = true;
        tools->works = set_up(c, tools);
    }
    return tools->works ? tools : NULL;
}
