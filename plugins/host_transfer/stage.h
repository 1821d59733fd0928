/* What all tests of this plugin share: which object they use, and how it is set up. */
#ifndef HOST_TRANSFER_STAGE_H
#define HOST_TRANSFER_STAGE_H

#include <clgauge/kit.h>

/* The values of `type` are those of cg_type up to CG_BUFFER, and then this one. */
enum {
    RECT = CG_BUFFER + 1
};
extern const char *const types_and_rect[], *const read_or_write[];

#define OP_PARAM CG_CHOICE("op", 0, read_or_write, "to or from the object")
#define TYPE_PARAM(fallback, names) CG_CHOICE("type", fallback, names, "of the object")
#define MEMORY_PARAM CG_CHOICE("memory", CG_UNSET, cg_backing_names, "what the object is made from")
#define BLOCKING_PARAM(fallback) CG_CHOICE("blocking", fallback, cg_no_yes, "the call's argument")
#define PART_PARAM CG_PART_PARAM("part")
#define ACCESS_PARAM CG_CHOICE("access", CG_UNSET, cg_access_names, "its kernel access flag")

bool is_read(cg_case *c);
/* A scene whose destination, and only end, is an object of `type`. */
cg_scene object_scene(cg_case *c, uint64_t type);
/* A scene between host memory and an object of `type`. */
cg_scene host_scene(cg_case *c, uint64_t type, bool reads);

#endif
