/* What a copy's source really holds, which tells bytes that the copy passed on from bytes that it
 * changed. The model cannot, once a driver has used its leeway. */
#ifndef KIT_SOURCE_H
#define KIT_SOURCE_H

#include "state.h"

/* The piece of a source that was read last. Start with all zeros. */
typedef struct source_piece {
    const cg_object *object;
    span box;
} source_piece;

/* False also if the source can no longer be asked. */
bool cg_differs_from_source(cg_case *c, source_piece *last, const run *part, unsigned char found);

#endif
