#include "query.h"

#include "kernels.h"

/* The orders and data types that OpenCL C 1.2 has names for, in the order of the kernel's list. */
static const cl_uint known_names[] = {CL_R,
                                      CL_A,
                                      CL_INTENSITY,
                                      CL_LUMINANCE,
                                      CL_RG,
                                      CL_RA,
                                      CL_Rx,
                                      CL_RGx,
                                      CL_RGB,
                                      CL_RGBx,
                                      CL_RGBA,
                                      CL_BGRA,
                                      CL_ARGB,
                                      CL_UNORM_INT8,
                                      CL_UNORM_INT16,
                                      CL_SNORM_INT8,
                                      CL_SNORM_INT16,
                                      CL_UNSIGNED_INT8,
                                      CL_UNSIGNED_INT16,
                                      CL_UNSIGNED_INT32,
                                      CL_SIGNED_INT8,
                                      CL_SIGNED_INT16,
                                      CL_SIGNED_INT32,
                                      CL_HALF_FLOAT,
                                      CL_FLOAT,
                                      CL_UNORM_SHORT_565,
                                      CL_UNORM_SHORT_555,
                                      CL_UNORM_INT_101010};

enum {
    QUESTIONS = 10
};

static bool find_name(cl_uint value, cl_uint *index)
{
    for (*index = CG_COUNT(known_names) - 1; *index && known_names[*index] != value;)
        --*index;
    return known_names[*index] == value;
}

void query_in_kernel(cg_case *c, const cg_object *image)
{
    const cg_shape *shape = &image->shape;
    cl_image_format format = cg_format_to_cl(shape->format);
    cl_uint names[2];
    bool knows_order = find_name(format.image_channel_order, &names[0]);
    bool knows_type = find_name(format.image_channel_data_type, &names[1]);
    cl_kernel kernel = image_kernel(c, image, "query", false);
    output written = make_output(c, QUESTIONS + CG_COUNT(names), SIZE_MAX);
    CG_CALL(c, clSetKernelArg(kernel, 0, sizeof(cl_mem), &image->mem));
    CG_CALL(c, clSetKernelArg(kernel, 1, sizeof names, names));
    CG_CALL(c, clSetKernelArg(kernel, 2, sizeof(cl_mem), &written.buffer));
    launch(c, kernel, 1, 1, &written, 0);
    if (c->stopped)
        return;

    const cl_uint *answers = written.words;
    unsigned axes = cg_axes(shape->type), dimensions = axes - has_layers(shape->type);
    const struct {
        const char *function, *part;
        bool applies;
        size_t expected;
    } questions[QUESTIONS] = {
        {"get_image_width", "", true, shape->size[0]},
        {"get_image_height", "", dimensions > 1, shape->size[1]},
        {"get_image_depth", "", dimensions > 2, shape->size[2]},
        {"get_image_array_size", "", has_layers(shape->type), shape->size[axes - 1]},
        {"get_image_dim", ".x", dimensions > 1, shape->size[0]},
        {"get_image_dim", ".y", dimensions > 1, shape->size[1]},
        {"get_image_dim", ".z", dimensions > 2, shape->size[2]},
        {"get_image_dim", ".w", dimensions > 2, 0},
        {"get_image_channel_order", "", knows_order, answers[QUESTIONS]},
        {"get_image_channel_data_type", "", knows_type, answers[QUESTIONS + 1]}};
    c->host->checked(c, 1, written.bytes);
    for (size_t i = 0; i < QUESTIONS; i++)
        if (questions[i].applies && answers[i] != questions[i].expected)
            cg_fail(c, cg_text(c, "%s gives a wrong answer", questions[i].function),
                    "Built-in Image Query Functions", "%s()%s is %u, not %zu, for a %s",
                    questions[i].function, questions[i].part, answers[i], questions[i].expected,
                    cg_type_title(shape->type));
}
