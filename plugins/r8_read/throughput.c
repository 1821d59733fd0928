/* The kernel stores only the channels that the image has, so what it reads in the other components
 * has no bearing on the figure. */
#include "throughput.h"

#include "kernels.h"

enum {
    ROWS_PER_ITEM = 8
};

static const unsigned char source[] = {
#include "image_to_buffer.cl.inc"
    0};

const cg_param_def throughput_params[] = {
    CG_BYTES("size", 16 * CG_MIB, 1, CG_TIB, "of the image, rounded down to a whole column"),
    R8_FORMAT_PARAM, CG_END};

/* Such as "zyxw". */
static const char *swizzle(cg_case *c, const cg_pixel *layout)
{
    char *text = cg_zeroed(c, layout->channel_count + 1);
    for (unsigned component = 4; component-- > 0;) {
        const cg_channel *channel = cg_channel_of(layout, component);
        if (channel)
            text[channel - layout->channels] = "xyzw"[component];
    }
    return text;
}

static const char *build_options(cg_case *c, const cg_pixel *layout)
{
    static const char *const integers[] = {[1] = "char", [2] = "short", [4] = "int"};
    static const char *const widths[] = {[1] = "", [2] = "2", [4] = "4"};
    unsigned bits = layout->channels[0].bits, count = layout->channel_count;
    if (layout->srgb || layout->channels[0].name == 'd' || count == 3 ||
        (size_t)bits * count != layout->bytes * 8) {
        cg_skip(c, "no kernel for the format", "the kernel stores 1, 2 or 4 plain colour channels");
        return NULL;
    }
    bool is_signed = layout->number == CG_SINT || layout->number == CG_SNORM;
    const char *pixel =
        cg_text(c, "%s%s%s", is_signed ? "" : "u", integers[bits / 8], widths[count]);
    const char *store;
    if (!cg_has_float_colours(layout))
        store = cg_text(c, "-DSCALE=1 -DCONVERT=convert_%s_sat", pixel);
    else if (layout->number != CG_FLOAT)
        store = cg_text(c, "-DSCALE=%u.0f -DCONVERT=convert_%s_sat_rte",
                        (1U << (bits - is_signed)) - 1, pixel);
    else if (bits == 16)
        store = cg_text(c, "-DSTORE=vstore_half%s", widths[count]);
    else
        store = cg_text(c, "-DSCALE=1 -DCONVERT=as_%s", pixel);
    return cg_text(c, "-DREAD=%s -DCHANNELS=%s -DPIXEL=%s -DROWS=%d %s",
                   read_functions[read_function_for(layout)], swizzle(c, layout), pixel,
                   ROWS_PER_ITEM, store);
}

typedef struct reader {
    cl_kernel kernel;
    size_t group;
    const cg_object *image;
} reader;

static cl_int enqueue(const cg_call *call)
{
    const reader *used = call->data;
    const size_t group[2] = {used->group, 1};
    const size_t items[2] = {(call->region[0] + group[0] - 1) / group[0] * group[0],
                             (call->region[1] + ROWS_PER_ITEM - 1) / ROWS_PER_ITEM};
    size_t first = call->dst.offset / used->image->pixel, width = used->image->shape.size[0];
    const cl_int places[3][2] = {{(cl_int)call->region[0], (cl_int)call->region[1]},
                                 {(cl_int)call->src.origin[0], (cl_int)call->src.origin[1]},
                                 {(cl_int)(first % width), (cl_int)(first / width)}};
    cl_int code = clSetKernelArg(used->kernel, 0, sizeof(cl_mem), &call->src.mem);
    for (cl_uint i = 0; i < CG_COUNT(places) && code == CL_SUCCESS; i++)
        code = clSetKernelArg(used->kernel, 2 + i, sizeof places[i], places[i]);
    if (code == CL_SUCCESS)
        code = clEnqueueNDRangeKernel(call->queue, used->kernel, 2, NULL, items, group,
                                      call->wait_count, call->waits, call->event);
    return code;
}

void measure_read(cg_case *c)
{
    static const cg_command command = {"read_image", "Built-in Image Read Functions", enqueue};
    cg_shape shape = {.format = (cg_format)cg_param(c, "format"), .access = CL_MEM_READ_ONLY};
    size_t bytes = cg_region_of(cg_param(c, "size"), shape.format, 2, shape.size);
    cg_object *image = cg_create(c, &shape), *buffer = cg_buffer(c, bytes);
    cg_pixel layout = layout_of(image);
    const char *options = build_options(c, &layout);
    cg_skip_if_big_endian(c, "the kernel");
    if (c->stopped)
        return;
    cl_kernel kernel = c->host->kernel(c, (const char *)source, options, "image_to_buffer", false);
    cl_sampler sampler = make_sampler(c, &(sampling){.mode = ADDRESS_CLAMP_TO_EDGE});
    CG_CALL(c, clSetKernelArg(kernel, 1, sizeof sampler, &sampler));
    CG_CALL(c, clSetKernelArg(kernel, 5, sizeof(cl_mem), &buffer->mem));
    cg_copy copy = cg_whole(image, buffer);
    copy.command = &command;
    copy.converts = true;
    copy.data = &(reader){kernel, cg_group_size(c, kernel, GROUP_SIZE), image};
    cg_measure(c, &copy, 1, 1, CG_MEASURE_ANY_PART);
}
