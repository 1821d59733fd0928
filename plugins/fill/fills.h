/* What a fill writes, and running one. */
#ifndef FILL_FILLS_H
#define FILL_FILLS_H

#include "colours.h"

typedef enum pattern_kind {
    PATTERN_RANDOM,
    PATTERN_ZEROS,
    PATTERN_ONE_BYTE,
    PATTERN_ALMOST_ONE_BYTE, /* only its last byte differs */
    PATTERN_ALMOST_ZEROS     /* only one byte differs, at any place */
} pattern_kind;

extern const char *const pattern_sizes[], *const pattern_kind_names[];

#define PATTERN_PARAM CG_CHOICE("pattern", 2, pattern_sizes, "bytes in the pattern")
#define TYPE_PARAM CG_CHOICE("type", CG_IMAGE_2D, cg_image_type_names, "of the image")

/* Bytes, from the `pattern` parameter. One that the device need not take is a skip. */
size_t pattern_size(cg_case *c);
const cg_fill *pattern_fill(cg_case *c, size_t size, pattern_kind kind);
const cg_fill *colour_fill(cg_case *c, const cg_pixel *layout, cg_colour colour);
/* For repeating a colour fill that has been checked. If the driver converted the colour rightly
 * then, a pixel that is only near is damage from now on, and no way of converting. */
void hold_to_colour(const cg_fill *fill);

/* The `perform` of a scene. They read the parameters `bytes` and `held`, or else `colours` and
 * those of the four components, where the test declares them. */
void fill_buffer(cg_case *c, const cg_scene *scene, cg_copy *copy);
void fill_image(cg_case *c, const cg_scene *scene, cg_copy *copy);

#endif
