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
    LEEWAY_PADDING /* between the rows or slices of an image */
} leeway;

/* A row of a sighting. */
typedef struct seen_row {
    uint64_t position, width;
    const unsigned char *found;
} seen_row;

/* Judges the differing byte at `position`, the first of `part`, as a piece of its pixel. If there
 * is leeway, *covered says for how many bytes from there. */
leeway cg_leeway(const sighting *seen, const seen_row *row, uint64_t position, const run *part,
                 size_t *covered);

#endif
