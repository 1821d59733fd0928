/* Differences that the specification allows, or does not forbid. */
#ifndef KIT_TOLERANCE_H
#define KIT_TOLERANCE_H

#include "state.h"

typedef enum leeway {
    LEEWAY_NONE,
    LEEWAY_ALLOWED, /* spare bits, or another rounding of a fill colour */
    LEEWAY_NAN,
    LEEWAY_DENORMAL,
    LEEWAY_SNORM,
    LEEWAY_COLOUR, /* a fill's `accepts` has its doubts */
    LEEWAY_PADDING /* between the rows or slices of an image */
} leeway;

/* A row of a sighting. */
typedef struct seen_row {
    uint64_t position, width;
    const unsigned char *found;
} seen_row;

typedef struct excuse {
    leeway kind;
    size_t covered;      /* bytes, from the one that was judged */
    const cg_fill *fill; /* for LEEWAY_COLOUR */
    /* Set if the latest command had no leeway itself, but may have been handed changed bytes: the
     * earlier one that took them out of an image. */
    const patch *inherited_from;
} excuse;

/* Judges a differing byte as a piece of a pixel, in each image that it has been in. */
excuse cg_excuse(const sighting *seen, const seen_row *row, uint64_t position);

#endif
