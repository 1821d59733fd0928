/* Where a kernel reads, and which pixel the addressing rules say that it gets there. */
#ifndef R8_READ_PROBES_H
#define R8_READ_PROBES_H

#include <clgauge/kit.h>

typedef enum coordinates {
    COORDS_INT,
    COORDS_FLOAT,
    COORDS_NORMALIZED,
    COORDS_SAMPLERLESS
} coordinates;

typedef enum addressing {
    ADDRESS_NONE,
    ADDRESS_CLAMP_TO_EDGE,
    ADDRESS_CLAMP,
    ADDRESS_REPEAT,
    ADDRESS_MIRRORED_REPEAT
} addressing;

typedef struct sampling {
    coordinates coords;
    addressing mode;
    bool in_source; /* the sampler is declared in the program, not made by the host */
} sampling;

extern const char *const coordinate_names[], *const addressing_names[];

static inline bool has_floats(const sampling *how)
{
    return how->coords == COORDS_FLOAT || how->coords == COORDS_NORMALIZED;
}

/* In the order in which wrong reads are reported. */
typedef enum whereabouts {
    INSIDE,
    PAST_THE_LAYERS,
    PAST_THE_EDGE,
    ON_THE_BORDER,
    WHEREABOUTS_COUNT
} whereabouts;

/* A coordinate on one axis. */
typedef struct probe {
    union {
        cl_int whole;
        cl_float real;
    } coordinate;
    size_t pixel; /* unless it is on the border */
    whereabouts where;
} probe;

/* The kernel reads at every combination of one probe from each axis. */
typedef struct probe_grid {
    const probe *axes[3];
    size_t counts[3];
} probe_grid;

static inline bool has_layers(cg_type type)
{
    return type == CG_IMAGE_1D_ARRAY || type == CG_IMAGE_2D_ARRAY;
}

probe_grid draw_probes(cg_case *c, const cg_shape *image, const sampling *how);

#endif
