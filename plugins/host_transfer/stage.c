#include "stage.h"

const char *const types_and_rect[] = {"2d",        "1d",     "3d",   "2d_array", "1d_array",
                                      "1d_buffer", "buffer", "rect", NULL};
const char *const read_or_write[] = {"write", "read", NULL};

bool is_read(cg_case *c)
{
    return cg_param(c, "op") == 1;
}

static cg_scene scene_with(cg_case *c, uint64_t type, bool is_source)
{
    cg_scene scene = cg_scene_of(c);
    cg_side *side = is_source ? &scene.src : &scene.dst;
    side->type = type == RECT ? CG_BUFFER : type;
    side->memory = cg_param_or(c, "memory", side->memory);
    side->access = cg_param_or(c, "access", side->access);
    side->part = cg_param_or(c, "part", false);
    scene.rect = type == RECT;
    scene.cover = true;
    if (type >= CG_BUFFER && (side->memory == CG_IN_BUFFER || scene.mipmaps == true))
        cg_skip(c, CG_NO_SUCH_CASE, "only an image has mip levels, or is made from a buffer");
    return scene;
}

cg_scene object_scene(cg_case *c, uint64_t type)
{
    return scene_with(c, type, false);
}

cg_scene host_scene(cg_case *c, uint64_t type, bool reads)
{
    cg_scene scene = scene_with(c, type, reads);
    cg_side *host = reads ? &scene.dst : &scene.src;
    host->type = CG_HOST;
    host->pinned = cg_param_or(c, "pinned", CG_UNSET);
    return scene;
}
