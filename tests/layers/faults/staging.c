/* Maps that go through a second copy of the bytes, as on a device with memory of its own. */
#include "fault.h"

#include "../common/registry.h"
#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROW_PADDING = 128
};

struct staged_map {
    void *given_out;
    enum staging staging;
    struct command map;
    struct side copy;
};

static struct registry staged_maps;

/* Between the driver's mapping and the copy, which is `side`. */
static void move_rows(const struct command *map, const struct side *side, bool inwards)
{
    for (size_t row = 0; row < command_rows(map); row++) {
        unsigned char *real = map->mapped.host + side_row_start(map, &map->mapped, row);
        unsigned char *copy = side->host + side_row_start(map, side, row);
        memcpy(inwards ? copy : real, inwards ? real : copy, command_row_bytes(map));
    }
}

static void copy_in(const struct command *map, const struct side *side, unsigned char *bytes)
{
    move_rows(map, side, true);
}

static void copy_out(const struct command *map, const struct side *side, unsigned char *bytes)
{
    if (map->map_flags != CL_MAP_READ)
        move_rows(map, side, false);
    free(bytes);
}

static void copy_out_short(const struct command *map, const struct side *side, unsigned char *bytes)
{
    bytes[side_end(map, side) - 1] = map->mapped.host[side_end(map, &map->mapped) - 1];
    copy_out(map, side, bytes);
}

void staging_map(struct chain *chain, struct command *map, enum staging staging)
{
    if (chain->status != CL_SUCCESS)
        return;
    struct side copy = {.row_pitch = command_row_bytes(map),
                        .slice_pitch = map->mapped.slice_pitch};
    if (staging == STAGED_PADDED)
        copy.row_pitch += ROW_PADDING;
    if (map->src.type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        copy.slice_pitch = copy.row_pitch;
    if (map->src.type == CL_MEM_OBJECT_IMAGE2D_ARRAY || map->src.type == CL_MEM_OBJECT_IMAGE3D)
        copy.slice_pitch = copy.row_pitch * (map->region[1] + 1);
    size_t size = side_end(map, &copy) + ROW_PADDING;
    copy.host = must(aligned_alloc(ROW_PADDING, size + ROW_PADDING - size % ROW_PADDING));

    if (staging == STAGED_UNFILLED)
        memset(copy.host, 0, size);
    else
        chain_host(chain, copy_in, map, &copy);
    struct side given = staging == WRITES_UNDONE ? map->mapped : copy;
    struct staged_map *staged = registry_add(&staged_maps, given.host, sizeof *staged);
    *staged = (struct staged_map){given.host, staging, *map, copy};
    map->mapped = given;
}

bool staging_unmap(struct command *unmap, cl_int *status)
{
    void *given_out = unmap->mapped.host;
    struct staged_map *staged = registry_find(&staged_maps, given_out);
    if (!staged || staged->map.src.memory != unmap->src.memory)
        return false;
    struct chain chain = {.whole = unmap};
    staged->map.queue = unmap->queue;
    chain_host(&chain, staged->staging == STAGED_SHORT ? copy_out_short : copy_out, &staged->map,
               &staged->copy);
    if (chain.status == CL_SUCCESS) {
        unmap->mapped.host = staged->map.mapped.host;
        registry_remove(&staged_maps, given_out);
    }
    chain_command(&chain, unmap);
    *status = chain_end(&chain);
    return true;
}
