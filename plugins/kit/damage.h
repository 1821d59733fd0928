/* A survey of the bytes in a sighting that differ from the model. */
#ifndef KIT_DAMAGE_H
#define KIT_DAMAGE_H

#include "source.h"
#include "tolerance.h"

enum {
    SHOWN_BYTES = 8,
    PICTURE_COLUMNS = 64,
    PICTURE_ROWS = 32
};

/* The first of some differing bytes, with those that follow it in its run. */
typedef struct spot {
    uint64_t count, position;
    const patch *owner; /* the command, not yet checked, whose region it is in */
    uint64_t owner_from;
    size_t length;
    unsigned char expected[SHOWN_BYTES], found[SHOWN_BYTES];
} spot;

/* The slice that holds the first wrong byte, or a run of bytes folded into rows. */
typedef struct picture {
    uint64_t start, pitch, width, rows; /* in the model */
    uint64_t cell_bytes, cell_rows;
    bool wrong[PICTURE_ROWS][PICTURE_COLUMNS];
} picture;

typedef struct damage {
    spot inside, outside, guard;
    spot doubtful;
    excuse doubt;
    source_piece source;
    uint64_t surveyed_to; /* the survey stops once it has seen plenty */
    bool is_partial;
    picture drawn;
} damage;

void cg_survey(cg_case *c, const sighting *seen, damage *found);
/* In the form of cg_finding's picture. */
const char *cg_draw(cg_case *c, const sighting *seen, const damage *found);

#endif
