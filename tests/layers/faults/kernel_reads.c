/* Image reads in kernels, made wrong by rewriting program source and samplers. */
#include "fault.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

static const unsigned char wrappers[] = {
#include "tests/layers/faults/image_reads.cl.inc"
    0};

static cl_program create_program(cl_context context, cl_uint count, const char **parts,
                                 const size_t *lengths, cl_int *status_out)
{
    char *source = xstrdup("");
    for (cl_uint i = 0; parts && i < count && parts[i]; i++) {
        size_t length = lengths && lengths[i] ? lengths[i] : strlen(parts[i]);
        char *longer = xasprintf("%s%.*s", source, (int)length, parts[i]);
        free(source);
        source = longer;
    }
    const char *patched[] = {chosen_fault->kernel_patch, "\n", (const char *)wrappers, source};
    cl_program program =
        strstr(source, "image")
            ? driver.clCreateProgramWithSource(context, COUNT_OF(patched), patched, NULL,
                                               status_out)
            : driver.clCreateProgramWithSource(context, count, parts, lengths, status_out);
    free(source);
    return program;
}

static cl_addressing_mode mode_used(cl_addressing_mode asked)
{
    return asked == chosen_fault->addressing_asked ? chosen_fault->addressing_used : asked;
}

static cl_sampler create_sampler(cl_context context, cl_bool normalized, cl_addressing_mode mode,
                                 cl_filter_mode filter, cl_int *status_out)
{
    return driver.clCreateSampler(context, normalized, mode_used(mode), filter, status_out);
}

static cl_sampler create_sampler_from_list(cl_context context, const cl_sampler_properties *given,
                                           cl_int *status_out)
{
    cl_sampler_properties list[33] = {0};
    for (size_t i = 0; given && given[i] && i + 2 < COUNT_OF(list); i += 2) {
        list[i] = given[i];
        list[i + 1] = given[i] == CL_SAMPLER_ADDRESSING_MODE
                          ? mode_used((cl_addressing_mode)given[i + 1])
                          : given[i + 1];
    }
    return driver.clCreateSamplerWithProperties(context, list, status_out);
}

void kernel_patch_install(cl_icd_dispatch *calls)
{
    calls->clCreateProgramWithSource = create_program;
    calls->clCreateSampler = create_sampler;
    calls->clCreateSamplerWithProperties = create_sampler_from_list;
}

#define BEFORE(code) .kernel_patch = "#define FAULT_BEFORE " code
#define AFTER(code) .kernel_patch = "#define FAULT_AFTER " code
/* For samplers made by the host and those in the source alike. */
#define ADDRESSING(asked, used) \
    .addressing_asked = CL_ADDRESS_##asked, .addressing_used = CL_ADDRESS_##used, \
    .kernel_patch = \
        "#undef CLK_ADDRESS_" #asked "\n#define CLK_ADDRESS_" #asked " CLK_ADDRESS_" #used

const struct fault kernel_read_faults[] = {
    {"sampler_no_border", "CLAMP gives the edge pixel, not the border colour",
     ADDRESSING(CLAMP, CLAMP_TO_EDGE)},
    {"sampler_no_mirror", "MIRRORED_REPEAT repeats without mirroring",
     ADDRESSING(MIRRORED_REPEAT, REPEAT)},
    {"sampler_no_repeat", "REPEAT clamps to the edge", ADDRESSING(REPEAT, CLAMP_TO_EDGE)},
    {"kernel_green_is_red", "an R image has its value in green too",
     AFTER("if (get_image_channel_order(image) == CLK_R) v.y = v.x")},
    {"kernel_no_sign", "SIGNED_INT8 is read without its sign",
     AFTER("if (get_image_channel_data_type(image) == CLK_SIGNED_INT8 && v.x < 0) v.x += 256")},
    {"kernel_unorm_scale", "UNORM_INT8 is divided by 256",
     AFTER("if (float_result && get_image_channel_data_type(image) == CLK_UNORM_INT8) v.x = v.x * "
           "255 / 256")},
    {"kernel_layer_truncated", "a float layer is rounded down, not to the nearest",
     BEFORE("if (layer_axis == 1) p.y = (int)p.y; if (layer_axis == 2) p.z = (int)p.z")},
    {"kernel_array1d_layer", "a read of a 1D array without a sampler takes layer 0",
     BEFORE("if (layer_axis == 1 && !sampled) p.y = 0")},
    {"kernel_negative_coordinate", "a float x between -1 and 0 is rounded up",
     BEFORE("if (float_coordinates && p.x > -1 && p.x < 0) p.x = 0")},
    {"kernel_odd_width", "the last column of an odd width repeats the one before",
     BEFORE("if (!float_coordinates && p.x > 0 && p.x == get_image_width(image) - 1 && (int)p.x % "
            "2 == 0) p.x -= 1")},
    {"kernel_array1d_no_sign",
     "at float coordinates, a SIGNED_INT16 1D array is read without its sign",
     AFTER("if (layer_axis == 1 && float_coordinates && get_image_channel_data_type(image) == "
           "CLK_SIGNED_INT16 && v.x < 0) v.x += 65536")},
    {"kernel_array_size", "get_image_array_size gives the width",
     .kernel_patch = "#undef get_image_array_size\n#define get_image_array_size(image) "
                     "((size_t)get_image_width(image))"},
    {0},
};
