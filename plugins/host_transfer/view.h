/* One map, from the call to its unmap, with the checks on what the call returns. */
#ifndef HOST_TRANSFER_VIEW_H
#define HOST_TRANSFER_VIEW_H

#include <clgauge/kit.h>

/* The values of a `flags` parameter. */
enum map_kind {
    MAP_READ,
    MAP_WRITE,
    MAP_READ_WRITE,
    MAP_INVALIDATE
};
extern const char *const map_kind_names[];
extern const cg_command unmap_command;

typedef struct view {
    cg_mapping mapping;
    enum map_kind kind;
    bool blocking;
    unsigned style;   /* of the map and of the unmap */
    cl_event *mapped; /* NULL in a style without events */
} view;

/* The mapping of the destination region of `copy`, with no pointer yet. */
cg_mapping mapping_of(const cg_copy *copy);
/* Where the origin is in the block of a USE_HOST_PTR object, and the pitches of that block. */
cg_mapping in_host_block(cg_mapping mapping);

void open_view(cg_case *c, view *opened);
/* Waits for the map, checks what it shows, and writes through it if its kind allows. */
void use_view(cg_case *c, const view *open);
/* Also after the case has stopped, since an object should not be released while it is mapped. */
void close_view(cg_case *c, view *open);

#endif
