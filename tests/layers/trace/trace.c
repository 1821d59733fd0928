/* trace.so: a layer that prints a hash of each command's numbers and data, so that two builds can
 * be compared. The runner keeps what a case prints in its record. */
#include "../common/command.h"
#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    DATA_BYTES = 256 /* of host memory, from the start of what is given */
};

static uint64_t mix(uint64_t hash, uint64_t number)
{
    return hash_text("", hash + number);
}

static uint64_t mix_data(uint64_t hash, const unsigned char *data, size_t bytes)
{
    for (size_t i = 0; i < bytes && i < DATA_BYTES; i++)
        hash = mix(hash, data[i]);
    return hash;
}

/* An image's own pitches and an object's default flags are the driver's choice. */
static uint64_t mix_side(uint64_t hash, const struct side *side)
{
    for (unsigned axis = 0; axis < 3; axis++)
        hash = mix(mix(hash, side->origin[axis]), side->extent[axis]);
    hash = mix(mix(hash, side->type), side->flags & ~(cl_mem_flags)CL_MEM_READ_WRITE);
    if (side->pixel_size)
        return mix(hash, side->pixel_size);
    return mix(mix(mix(mix(hash, side->size), side->root_offset), side->row_pitch),
               side->slice_pitch);
}

static void print(uint64_t hash)
{
    fprintf(stderr, "%08" PRIx32 "\n", (uint32_t)hash);
}

static cl_int trace(struct command *c)
{
    /* The worker maps whole buffers for pinned memory, in whichever case first needs it. */
    if (c->operation == UNMAP || (c->operation == MAP_BUFFER && c->region[0] == c->src.size))
        return command_submit(c);
    uint64_t hash = mix(mix(mix(c->operation, c->blocking), c->map_flags), c->event != NULL);
    for (unsigned axis = 0; axis < 3; axis++)
        hash = mix(hash, c->region[axis]);
    hash = mix_data(mix_side(mix_side(hash, &c->src), &c->dst), c->pattern.bytes, c->pattern_size);
    cl_int status = command_submit(c);
    /* A write that waits may take its data from a read that has yet to run. */
    if (status == CL_SUCCESS && c->operation & WRITES && !c->wait_count)
        hash = mix_data(hash, c->src.host + side_row_start(c, &c->src, 0), command_row_bytes(c));
    print(hash);
    return status;
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t bytes, void *host,
                            cl_int *status_out)
{
    if (host)
        print(mix_data(mix(flags, bytes), host, bytes));
    return driver.clCreateBuffer(context, flags, bytes, host, status_out);
}

void layer_install(cl_icd_dispatch *calls)
{
    command_intercept(calls, trace);
    calls->clCreateBuffer = create_buffer;
}
