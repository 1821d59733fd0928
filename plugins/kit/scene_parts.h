/* What the files that make up a scene share. */
#ifndef KIT_SCENE_PARTS_H
#define KIT_SCENE_PARTS_H

#include "state.h"

#include <clgauge/scene.h>

/* The most that a drawn pitch exceeds a tight one by: units in a row, and rows in a slice. */
enum {
    MOST_ROW_PAD = 67,
    MOST_SLICE_PAD = 3
};

/* The values of `call` are the sets of cg_call_style, and then this one. */
enum {
    RANDOM_CALL = (CG_CALL_NO_EVENT | CG_CALL_WAITS) + 1
};

static inline uint64_t cg_or(uint64_t value, uint64_t otherwise)
{
    return value == CG_UNSET ? otherwise : value;
}

static inline bool cg_side_is_image(const cg_side *side)
{
    return side->type < CG_BUFFER;
}

static inline bool cg_has_long_axis(const cg_scene *scene)
{
    return scene->length != CG_UNSET || scene->sizes == CG_SIZES_MAX;
}

/* scene_legal.c: why the transfer is illegal, or NULL. */
const char *cg_flaw(const cg_scene *scene, const cg_copy *copy);

static inline bool cg_has_image(const cg_scene *scene)
{
    return cg_side_is_image(&scene->src) || cg_side_is_image(&scene->dst);
}

/* scene_sizes.c */
/* The axes on which a region may be longer than 1. */
unsigned cg_region_axes(const cg_scene *scene);
/* Bytes; 1 if neither end is an image. */
size_t cg_scene_pixel(const cg_scene *scene);
void cg_settle_sizes(cg_case *c, cg_scene *scene);

/* scene_params.c */
void cg_name_copy(cg_case *c, const cg_scene *staged, const cg_copy *copy);

#endif
