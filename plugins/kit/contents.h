/* What a block of memory should hold: a pattern, and a stack of patches laid over it.
 *
 * No byte is stored, so a model of 4 GiB costs as little as one of 4 bytes. Patches never change,
 * so a copy of a `contents` is a snapshot. */
#ifndef KIT_CONTENTS_H
#define KIT_CONTENTS_H

#include "span.h"

/* Who to blame: a command, and how to name the case that runs it alone. */
typedef struct step {
    const cg_command *command;
    cg_narrow_fn *narrow;
    const void *narrow_data;
} step;

typedef struct contents {
    uint64_t key;
    bool special;
    const struct patch *top;
} contents;

typedef struct patch {
    const struct patch *below;
    span box;
    contents source;     /* unless it is a fill */
    const cg_copy *copy; /* NULL if the kit wrote it */
    step made_by;
} patch;

/* Bytes that come from one place. */
typedef struct run {
    uint64_t length;
    const patch *owner;  /* the topmost patch over them, if any */
    uint64_t owner_from; /* their position in its source */
    const cg_fill *fill; /* what they come from in the end: a fill, or else a pattern */
    contents pattern;
    uint64_t position; /* in that */
} run;

run cg_contents_run(contents held, uint64_t position, uint64_t most);
void cg_contents_write(contents held, uint64_t position, unsigned char *out, size_t bytes);
bool cg_contents_match(contents held, uint64_t position, const unsigned char *found, size_t bytes);

/* The same for a box: box->to is in the model, and box->from in the memory. */
void cg_contents_write_box(contents held, const span *box, unsigned char *memory);
bool cg_contents_match_box(contents held, const span *box, const unsigned char *memory);

#endif
