/* From a command back to the driver's enqueue call. */
#include "command.h"

#define EVENTS c->wait_count, c->waits, c->event

cl_int command_submit(struct command *c)
{
    const struct side *src = &c->src, *dst = &c->dst;
    cl_int status = CL_INVALID_OPERATION;
    switch (c->operation) {
    case COPY_BUFFER:
        return driver.clEnqueueCopyBuffer(c->queue, src->memory, dst->memory, src->origin[0],
                                          dst->origin[0], c->region[0], EVENTS);
    case COPY_RECT:
        return driver.clEnqueueCopyBufferRect(
            c->queue, src->memory, dst->memory, src->origin, dst->origin, c->region, src->row_pitch,
            src->slice_pitch, dst->row_pitch, dst->slice_pitch, EVENTS);
    case COPY_IMAGE:
        return driver.clEnqueueCopyImage(c->queue, src->memory, dst->memory, src->origin,
                                         dst->origin, c->region, EVENTS);
    case IMAGE_TO_BUFFER:
        return driver.clEnqueueCopyImageToBuffer(c->queue, src->memory, dst->memory, src->origin,
                                                 c->region, dst->origin[0], EVENTS);
    case BUFFER_TO_IMAGE:
        return driver.clEnqueueCopyBufferToImage(c->queue, src->memory, dst->memory, src->origin[0],
                                                 dst->origin, c->region, EVENTS);
    case READ_BUFFER:
        return driver.clEnqueueReadBuffer(c->queue, src->memory, c->blocking, src->origin[0],
                                          c->region[0], dst->host, EVENTS);
    case READ_RECT:
        return driver.clEnqueueReadBufferRect(
            c->queue, src->memory, c->blocking, src->origin, dst->origin, c->region, src->row_pitch,
            src->slice_pitch, dst->row_pitch, dst->slice_pitch, dst->host, EVENTS);
    case READ_IMAGE:
        return driver.clEnqueueReadImage(c->queue, src->memory, c->blocking, src->origin, c->region,
                                         dst->row_pitch, dst->slice_pitch, dst->host, EVENTS);
    case WRITE_BUFFER:
        return driver.clEnqueueWriteBuffer(c->queue, dst->memory, c->blocking, dst->origin[0],
                                           c->region[0], src->host, EVENTS);
    case WRITE_RECT:
        return driver.clEnqueueWriteBufferRect(
            c->queue, dst->memory, c->blocking, dst->origin, src->origin, c->region, dst->row_pitch,
            dst->slice_pitch, src->row_pitch, src->slice_pitch, src->host, EVENTS);
    case WRITE_IMAGE:
        return driver.clEnqueueWriteImage(c->queue, dst->memory, c->blocking, dst->origin,
                                          c->region, src->row_pitch, src->slice_pitch, src->host,
                                          EVENTS);
    case FILL_BUFFER:
        return driver.clEnqueueFillBuffer(c->queue, dst->memory, &c->pattern, c->pattern_size,
                                          dst->origin[0], c->region[0], EVENTS);
    case FILL_IMAGE:
        return driver.clEnqueueFillImage(c->queue, dst->memory, &c->pattern, dst->origin, c->region,
                                         EVENTS);
    case MAP_BUFFER:
        c->mapped.host = driver.clEnqueueMapBuffer(c->queue, src->memory, c->blocking, c->map_flags,
                                                   src->origin[0], c->region[0], EVENTS, &status);
        return status;
    case MAP_IMAGE:
        c->mapped.host = driver.clEnqueueMapImage(c->queue, src->memory, c->blocking, c->map_flags,
                                                  src->origin, c->region, &c->mapped.row_pitch,
                                                  &c->mapped.slice_pitch, EVENTS, &status);
        return status;
    case UNMAP:
        return driver.clEnqueueUnmapMemObject(c->queue, src->memory, c->mapped.host, EVENTS);
    case KERNEL:
        return driver.clEnqueueNDRangeKernel(c->queue, c->kernel, c->dimensions, c->global_offset,
                                             c->global_size, c->local_size, EVENTS);
    default:
        return status;
    }
}

cl_command_type command_type(const struct command *c)
{
    /* In the order of the bits of enum operation. */
    static const cl_command_type types[] = {
        CL_COMMAND_COPY_BUFFER,          CL_COMMAND_COPY_BUFFER_RECT,     CL_COMMAND_COPY_IMAGE,
        CL_COMMAND_COPY_IMAGE_TO_BUFFER, CL_COMMAND_COPY_BUFFER_TO_IMAGE, CL_COMMAND_READ_BUFFER,
        CL_COMMAND_READ_BUFFER_RECT,     CL_COMMAND_READ_IMAGE,           CL_COMMAND_WRITE_BUFFER,
        CL_COMMAND_WRITE_BUFFER_RECT,    CL_COMMAND_WRITE_IMAGE,          CL_COMMAND_FILL_BUFFER,
        CL_COMMAND_FILL_IMAGE,           CL_COMMAND_MAP_BUFFER,           CL_COMMAND_MAP_IMAGE,
        CL_COMMAND_UNMAP_MEM_OBJECT,     CL_COMMAND_NDRANGE_KERNEL};
    return types[__builtin_ctz(c->operation)];
}
