/* Colours to fill with. */
#ifndef FILL_COLOURS_H
#define FILL_COLOURS_H

#include <clgauge/kit.h>

/* By what a format has to do to hold the colour. */
typedef enum colour_kind {
    COLOUR_EXACT,
    COLOUR_BETWEEN,
    COLOUR_OUT_OF_RANGE,
    COLOUR_SPECIAL,     /* infinities, NaNs and denormals; huge numbers are drawn with them */
    COLOUR_ALMOST_CLEAR /* only for drawing: its components are exact or special */
} colour_kind;

extern const char *const colour_kind_names[];

/* A kind that the format does not have, such as between two integers, gives extreme values. */
cg_colour draw_colour(cg_case *c, const cg_pixel *layout, colour_kind kind);
colour_kind kind_of_component(const cg_pixel *layout, const cg_colour *colour, unsigned component);
bool is_exact(const cg_pixel *layout, const cg_colour *colour);
/* No rule says which component an intensity or a luminance is taken from, so all get the first. */
void level_shared_components(const cg_pixel *layout, cg_colour *colour);

#endif
