#include "reading.h"

#include "kernels.h"

static void skip_unless_defined(cg_case *c, cg_type type, const sampling *how)
{
    bool has_sampler = how->coords != COORDS_SAMPLERLESS;
    if (has_sampler && type == CG_IMAGE_1D_BUFFER)
        cg_skip(c, CG_NO_SUCH_CASE, "a 1D buffer image is read without a sampler");
    if (!has_sampler && (how->mode != ADDRESS_NONE || how->in_source))
        cg_skip(c, CG_NO_SUCH_CASE, "a read without a sampler has no sampler to set up");
    if (how->mode >= ADDRESS_REPEAT && how->coords != COORDS_NORMALIZED)
        cg_skip(c, CG_NO_SUCH_CASE, "%s needs normalized coordinates", addressing_names[how->mode]);
}

static cl_kernel kernel_with_sampler(cg_case *c, const cg_object *image, const sampling *how)
{
    if (how->coords == COORDS_SAMPLERLESS)
        return image_kernel(c, image, "without_sampler", false);
    if (how->in_source) {
        const char *units = how->coords == COORDS_NORMALIZED ? "normalized" : "pixels";
        return image_kernel(c, image, cg_text(c, "%s_%s", units, addressing_names[how->mode]),
                            true);
    }
    cl_kernel kernel = image_kernel(c, image, "host_sampler", false);
    cl_sampler sampler = make_sampler(c, how);
    CG_CALL(c, clSetKernelArg(kernel, ARG_SAMPLER, sizeof sampler, &sampler));
    return kernel;
}

static cl_mem coordinate_buffer(cg_case *c, const probe_grid *grid)
{
    size_t bytes = (grid->counts[0] + grid->counts[1] + grid->counts[2]) * sizeof(cl_int);
    cl_int *list = cg_zeroed(c, bytes), *next = list;
    for (unsigned axis = 0; axis < 3; axis++)
        for (size_t i = 0; i < grid->counts[axis]; i++)
            *next++ = grid->axes[axis][i].coordinate.whole;
    return buffer_holding(c, list, bytes);
}

reading read_in_kernel(cg_case *c, const cg_object *image, sampling how)
{
    skip_unless_defined(c, image->shape.type, &how);
    cl_kernel kernel = kernel_with_sampler(c, image, &how);
    if (c->stopped)
        return (reading){0};
    probe_grid grid = draw_probes(c, &image->shape, &how);
    size_t reads = grid.counts[0] * grid.counts[1] * grid.counts[2];
    cl_mem list = coordinate_buffer(c, &grid);
    /* Colours take up to 16 times the image's bytes, so a small device gives them in turns. */
    size_t group = cg_group_size(c, kernel, GROUP_SIZE);
    size_t at_once = cg_device(c)->max_allocation / 4 / sizeof(cg_colour) / group * group;
    output colours = make_output(c, 4 * reads, at_once * sizeof(cg_colour));
    cl_uint counts[4] = {(cl_uint)grid.counts[0], (cl_uint)grid.counts[1], (cl_uint)grid.counts[2]};
    cl_uint floats = has_floats(&how);
    CG_CALL(c, clSetKernelArg(kernel, ARG_IMAGE, sizeof(cl_mem), &image->mem));
    CG_CALL(c, clSetKernelArg(kernel, ARG_COORDINATES, sizeof list, &list));
    CG_CALL(c, clSetKernelArg(kernel, ARG_COUNTS, sizeof counts, counts));
    CG_CALL(c, clSetKernelArg(kernel, ARG_HAS_FLOATS, sizeof floats, &floats));
    CG_CALL(c, clSetKernelArg(kernel, ARG_COLOURS, sizeof(cl_mem), &colours.buffer));
    for (size_t done = 0; done < reads && !c->stopped; done += at_once) {
        cl_uint first = (cl_uint)done;
        CG_CALL(c, clSetKernelArg(kernel, ARG_FIRST, sizeof first, &first));
        launch(c, kernel, reads - done < at_once ? reads - done : at_once, group, &colours,
               done * sizeof(cg_colour));
    }
    return (reading){image, how, grid, colours.words};
}
