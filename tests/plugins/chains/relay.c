/* A plugin whose data leave an image, and pass through buffers to the host. */
#include <clgauge/kit.h>

static const cg_param_def params[] = {
    CG_FORMAT_PARAM,
    CG_NUMBER("hops", 1, 1, 8, "copies between buffers"),
    CG_NUMBER("cut", 0, 0, 15, "bytes that each of those leaves out at the start"),
    CG_NUMBER("pieces", 1, 1, 4096, "that each is made in"),
    CG_CHOICE("reused", 0, cg_no_yes, "whether each source is overwritten before the check"),
    CG_CHOICE("detour", 0, cg_no_yes, "whether the data first pass an image of integers"),
    CG_END};

enum {
    SIDE = 32
};

static cg_object *copy_whole(cg_case *c, cg_object *from, cg_object *to)
{
    cg_copy copy = cg_whole(from, to);
    cg_run(c, &copy);
    return to;
}

static cg_object *hop(cg_case *c, cg_object *from)
{
    size_t cut = cg_param(c, "cut"), bytes = from->shape.size[0] - cut;
    size_t step = bytes / cg_param(c, "pieces");
    cg_object *to = cg_buffer(c, bytes);
    /* The pieces change places, so that the parts of a pixel end up apart. */
    for (size_t done = 0; done + step <= bytes; done += step) {
        cg_copy copy = cg_range(from, cut + done, to, bytes - done - step, step);
        cg_run(c, &copy);
    }
    if (cg_param(c, "reused"))
        cg_refill(c, from);
    return to;
}

static void relay(cg_case *c)
{
    cg_object *image = cg_create(c, &(cg_shape){.format = (cg_format)cg_param(c, "format"),
                                                .size = {SIDE, SIDE},
                                                .special = true});
    size_t bytes = image->slice_pitch;
    cg_object *holder = copy_whole(c, image, cg_buffer(c, bytes));
    if (cg_param(c, "detour")) {
        cg_format integers = CG_FORMAT(CL_R, CL_UNSIGNED_INT8);
        holder = copy_whole(c, holder, cg_image(c, CG_IMAGE_2D, integers, bytes / SIDE, SIDE, 1));
        holder = copy_whole(c, holder, cg_buffer(c, bytes));
    }
    for (uint64_t i = 0; i < cg_param(c, "hops"); i++)
        holder = hop(c, holder);
    copy_whole(c, holder, cg_host_memory(c, holder->shape.size[0]));
    cg_check(c);
}

static void copy_under_image(cg_case *c)
{
    cg_shape shape = {CG_IMAGE_1D_BUFFER, CG_FORMAT(CL_R, CL_FLOAT), {SIDE}, .special = true};
    cg_object *source = cg_create(c, &shape)->parent, *destination = cg_create(c, &shape)->parent;
    if (!c->stopped)
        copy_whole(c, source, destination);
    cg_check(c);
}

CG_PLUGIN("relay", "Chains of copies",
          CG_TEST("chain", "From an image to the host", .run = relay, .params = params),
          CG_TEST("parents", "Between buffers that images are made from", .run = copy_under_image))
