#include "probes.h"

const char *const coordinate_names[] = {"int", "float", "normalized", "samplerless", NULL};
const char *const addressing_names[] = {"none",   "clamp_to_edge",   "clamp",
                                        "repeat", "mirrored_repeat", NULL};

enum {
    MOST_EXTRA_PROBES = 20,
    FAR = 1 << 16 /* inside the image again, if a driver keeps only 16 bits */
};

typedef struct axis {
    cg_case *c;
    const sampling *how;
    int64_t size;
    bool is_layers;
    probe *probes;
    size_t count;
} axis;

static int64_t modulo(int64_t value, int64_t period)
{
    return (value % period + period) % period;
}

static void address(const axis *along, int64_t position, probe *at)
{
    int64_t size = along->size, pixel = position < 0 ? 0 : position < size ? position : size - 1;
    addressing mode = along->how->mode;
    if (pixel == position)
        at->where = INSIDE;
    else if (along->is_layers)
        at->where = PAST_THE_LAYERS;
    else
        at->where = mode == ADDRESS_CLAMP ? ON_THE_BORDER : PAST_THE_EDGE;
    if (at->where == PAST_THE_EDGE && mode == ADDRESS_REPEAT) {
        pixel = modulo(position, size);
    } else if (at->where == PAST_THE_EDGE && mode == ADDRESS_MIRRORED_REPEAT) {
        pixel = modulo(position, 2 * size);
        pixel = pixel < size ? pixel : 2 * size - 1 - pixel;
    }
    at->pixel = (size_t)pixel;
}

/* Successive probes lie in alternate halves of their pixels, a whole number of eighths in. The
 * precision of normalized coordinates is left open, so they keep a quarter of a pixel clear of the
 * next. Layers are never normalized, and keep clear of ties. */
static double place_within(const axis *along, int64_t position)
{
    bool is_upper = along->count % 2;
    uint64_t step = cg_between(along->c, 0, 3);
    if (along->is_layers)
        return (double)position + (is_upper ? (double)step : -(double)(1 + step % 3)) / 8;
    if (along->how->coords == COORDS_FLOAT)
        return (double)position + (double)(4 * (uint64_t)is_upper + step) / 8;
    uint64_t eighths = is_upper ? 4 + step % 3 : 2 + step % 2;
    return ((double)position + (double)eighths / 8) / (double)along->size;
}

static void add(axis *along, int64_t position)
{
    probe *at = &along->probes[along->count];
    if (has_floats(along->how))
        at->coordinate.real = (cl_float)place_within(along, position);
    else
        at->coordinate.whole = (cl_int)position;
    address(along, position, at);
    along->count++;
}

static void add_inside(axis *along, size_t most)
{
    int64_t last = along->size - 1;
    for (int64_t i = 0; i <= last && i < (int64_t)most; i++) {
        int64_t position = i;
        if (last >= (int64_t)most && i > 0)
            position =
                i == 1 ? last
                       : (int64_t)(i % 2 ? cg_boundary : cg_between)(along->c, 0, (uint64_t)last);
        add(along, position);
    }
    /* The edge pixels are read in both halves. */
    for (int i = 0; i < 4 && has_floats(along->how); i++)
        add(along, i < 2 ? 0 : last);
}

static void add_outside(axis *along)
{
    int64_t size = along->size;
    bool is_normalized = along->how->coords == COORDS_NORMALIZED && !along->is_layers;
    int64_t far = is_normalized ? 3 * size : FAR;
    int64_t some = (int64_t)cg_between(along->c, 0, (uint64_t)size - 1);
    const int64_t positions[] = {-1,       -1,    size,      size,         -2,         size + 1,
                                 2 * size, -size, -size - 1, 2 * size - 1, far + some, some - far};
    for (size_t i = 0; i < CG_COUNT(positions); i++)
        add(along, positions[i]);
}

probe_grid draw_probes(cg_case *c, const cg_shape *image, const sampling *how)
{
    /* By the number of axes: about a million reads at most. */
    static const size_t most_inside[] = {[1] = 1 << 16, [2] = 1024, [3] = 96};
    static const probe unused_axis;
    probe_grid grid = {{&unused_axis, &unused_axis, &unused_axis}, {1, 1, 1}};
    unsigned axes = cg_axes(image->type);
    for (unsigned i = 0; i < axes && image->size[i]; i++) {
        size_t inside = image->size[i] < most_inside[axes] ? image->size[i] : most_inside[axes];
        axis along = {c, how, (int64_t)image->size[i], has_layers(image->type) && i == axes - 1,
                      .probes = cg_zeroed(c, (inside + MOST_EXTRA_PROBES) * sizeof(probe))};
        add_inside(&along, inside);
        /* Any sampler clamps the layer. Other reads outside the image are undefined. */
        if (along.is_layers ? how->coords != COORDS_SAMPLERLESS : how->mode != ADDRESS_NONE)
            add_outside(&along);
        grid.axes[i] = along.probes;
        grid.counts[i] = along.count;
    }
    return grid;
}
