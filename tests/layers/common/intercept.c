/* From the application's enqueue call to a command. */
#include "command.h"

#include <string.h>

#define COMMAND(what, ...) \
    (&(struct command){.operation = (what), \
                       .queue = queue, \
                       .wait_count = wait_count, \
                       .waits = waits, \
                       .event = event, \
                       __VA_ARGS__})
#define RANGE(size) .region = {(size), 1, 1}
#define BOX(given) .region = {(given)[0], (given)[1], (given)[2]}

static cl_int (*handle)(struct command *);
static const size_t corner[3];

static struct side in_buffer(cl_mem buffer, size_t offset)
{
    struct side side = {.origin = {offset}};
    side_set_memory(&side, buffer);
    return side;
}

static struct side in_host(const void *host, const size_t *origin, size_t row, size_t slice)
{
    return (struct side){.host = (unsigned char *)host,
                         .origin = {origin[0], origin[1], origin[2]},
                         .row_pitch = row,
                         .slice_pitch = slice};
}

static struct side in_rect(cl_mem buffer, const size_t *origin, size_t row, size_t slice)
{
    struct side side = in_host(NULL, origin, row, slice);
    side_set_memory(&side, buffer);
    return side;
}

static struct side in_image(cl_mem image, const size_t *origin)
{
    struct side side = in_rect(image, origin, 0, 0);
    side.given_origin = origin;
    return side;
}

static cl_int copy_buffer(cl_command_queue queue, cl_mem src, cl_mem dst, size_t from, size_t to,
                          size_t size, EVENT_PARAMETERS)
{
    return handle(
        COMMAND(COPY_BUFFER, .src = in_buffer(src, from), .dst = in_buffer(dst, to), RANGE(size)));
}

static cl_int copy_rect(cl_command_queue queue, cl_mem src, cl_mem dst, const size_t *from,
                        const size_t *to, const size_t *region, size_t src_row, size_t src_slice,
                        size_t dst_row, size_t dst_slice, EVENT_PARAMETERS)
{
    if (!from || !to || !region)
        return driver.clEnqueueCopyBufferRect(queue, src, dst, from, to, region, src_row, src_slice,
                                              dst_row, dst_slice, EVENT_ARGUMENTS);
    return handle(COMMAND(COPY_RECT, .src = in_rect(src, from, src_row, src_slice),
                          .dst = in_rect(dst, to, dst_row, dst_slice), BOX(region)));
}

static cl_int copy_image(cl_command_queue queue, cl_mem src, cl_mem dst, const size_t *from,
                         const size_t *to, const size_t *region, EVENT_PARAMETERS)
{
    if (!from || !to || !region)
        return driver.clEnqueueCopyImage(queue, src, dst, from, to, region, EVENT_ARGUMENTS);
    return handle(
        COMMAND(COPY_IMAGE, .src = in_image(src, from), .dst = in_image(dst, to), BOX(region)));
}

static cl_int image_to_buffer(cl_command_queue queue, cl_mem src, cl_mem dst, const size_t *from,
                              const size_t *region, size_t to, EVENT_PARAMETERS)
{
    if (!from || !region)
        return driver.clEnqueueCopyImageToBuffer(queue, src, dst, from, region, to,
                                                 EVENT_ARGUMENTS);
    return handle(COMMAND(IMAGE_TO_BUFFER, .src = in_image(src, from), .dst = in_buffer(dst, to),
                          BOX(region)));
}

static cl_int buffer_to_image(cl_command_queue queue, cl_mem src, cl_mem dst, size_t from,
                              const size_t *to, const size_t *region, EVENT_PARAMETERS)
{
    if (!to || !region)
        return driver.clEnqueueCopyBufferToImage(queue, src, dst, from, to, region,
                                                 EVENT_ARGUMENTS);
    return handle(COMMAND(BUFFER_TO_IMAGE, .src = in_buffer(src, from), .dst = in_image(dst, to),
                          BOX(region)));
}

static cl_int read_buffer(cl_command_queue queue, cl_mem src, cl_bool blocking, size_t from,
                          size_t size, void *host, EVENT_PARAMETERS)
{
    return handle(COMMAND(READ_BUFFER, .blocking = blocking, .src = in_buffer(src, from),
                          .dst = in_host(host, corner, 0, 0), RANGE(size)));
}

static cl_int write_buffer(cl_command_queue queue, cl_mem dst, cl_bool blocking, size_t to,
                           size_t size, const void *host, EVENT_PARAMETERS)
{
    return handle(COMMAND(WRITE_BUFFER, .blocking = blocking, .src = in_host(host, corner, 0, 0),
                          .dst = in_buffer(dst, to), RANGE(size)));
}

static cl_int read_rect(cl_command_queue queue, cl_mem src, cl_bool blocking, const size_t *from,
                        const size_t *to, const size_t *region, size_t row, size_t slice,
                        size_t host_row, size_t host_slice, void *host, EVENT_PARAMETERS)
{
    if (!from || !to || !region)
        return driver.clEnqueueReadBufferRect(queue, src, blocking, from, to, region, row, slice,
                                              host_row, host_slice, host, EVENT_ARGUMENTS);
    return handle(COMMAND(READ_RECT, .blocking = blocking, .src = in_rect(src, from, row, slice),
                          .dst = in_host(host, to, host_row, host_slice), BOX(region)));
}

static cl_int write_rect(cl_command_queue queue, cl_mem dst, cl_bool blocking, const size_t *to,
                         const size_t *from, const size_t *region, size_t row, size_t slice,
                         size_t host_row, size_t host_slice, const void *host, EVENT_PARAMETERS)
{
    if (!from || !to || !region)
        return driver.clEnqueueWriteBufferRect(queue, dst, blocking, to, from, region, row, slice,
                                               host_row, host_slice, host, EVENT_ARGUMENTS);
    return handle(COMMAND(WRITE_RECT, .blocking = blocking,
                          .src = in_host(host, from, host_row, host_slice),
                          .dst = in_rect(dst, to, row, slice), BOX(region)));
}

static cl_int read_image(cl_command_queue queue, cl_mem src, cl_bool blocking, const size_t *from,
                         const size_t *region, size_t row, size_t slice, void *host,
                         EVENT_PARAMETERS)
{
    if (!from || !region)
        return driver.clEnqueueReadImage(queue, src, blocking, from, region, row, slice, host,
                                         EVENT_ARGUMENTS);
    return handle(COMMAND(READ_IMAGE, .blocking = blocking, .src = in_image(src, from),
                          .dst = in_host(host, corner, row, slice), BOX(region)));
}

static cl_int write_image(cl_command_queue queue, cl_mem dst, cl_bool blocking, const size_t *to,
                          const size_t *region, size_t row, size_t slice, const void *host,
                          EVENT_PARAMETERS)
{
    if (!to || !region)
        return driver.clEnqueueWriteImage(queue, dst, blocking, to, region, row, slice, host,
                                          EVENT_ARGUMENTS);
    return handle(COMMAND(WRITE_IMAGE, .blocking = blocking,
                          .src = in_host(host, corner, row, slice), .dst = in_image(dst, to),
                          BOX(region)));
}

static cl_int fill_buffer(cl_command_queue queue, cl_mem dst, const void *pattern,
                          size_t pattern_size, size_t to, size_t size, EVENT_PARAMETERS)
{
    struct command *c = COMMAND(FILL_BUFFER, .dst = in_buffer(dst, to), RANGE(size));
    if (!pattern || pattern_size > sizeof c->pattern)
        return driver.clEnqueueFillBuffer(queue, dst, pattern, pattern_size, to, size,
                                          EVENT_ARGUMENTS);
    c->pattern_size = pattern_size;
    memcpy(&c->pattern, pattern, pattern_size);
    return handle(c);
}

static cl_int fill_image(cl_command_queue queue, cl_mem dst, const void *colour, const size_t *to,
                         const size_t *region, EVENT_PARAMETERS)
{
    if (!colour || !to || !region)
        return driver.clEnqueueFillImage(queue, dst, colour, to, region, EVENT_ARGUMENTS);
    struct command *c = COMMAND(FILL_IMAGE, .dst = in_image(dst, to), BOX(region));
    c->pattern_size =
        c->dst.format.image_channel_order == CL_DEPTH ? sizeof(cl_float) : sizeof(cl_float4);
    memcpy(&c->pattern, colour, c->pattern_size);
    return handle(c);
}

static void *map_buffer(cl_command_queue queue, cl_mem src, cl_bool blocking, cl_map_flags flags,
                        size_t from, size_t size, EVENT_PARAMETERS, cl_int *status_out)
{
    struct command *c = COMMAND(MAP_BUFFER, .blocking = blocking, .map_flags = flags,
                                .src = in_buffer(src, from), RANGE(size));
    cl_int status = handle(c);
    return layer_return(c->mapped.host, status, status_out);
}

static void *map_image(cl_command_queue queue, cl_mem src, cl_bool blocking, cl_map_flags flags,
                       const size_t *from, const size_t *region, size_t *row, size_t *slice,
                       EVENT_PARAMETERS, cl_int *status_out)
{
    struct side image = in_image(src, from ? from : corner);
    bool sliced = image.type == CL_MEM_OBJECT_IMAGE3D ||
                  image.type == CL_MEM_OBJECT_IMAGE2D_ARRAY ||
                  image.type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    if (!from || !region || !row || (sliced && !slice))
        return driver.clEnqueueMapImage(queue, src, blocking, flags, from, region, row, slice,
                                        EVENT_ARGUMENTS, status_out);
    struct command *c =
        COMMAND(MAP_IMAGE, .blocking = blocking, .map_flags = flags, .src = image, BOX(region));
    /* If the driver leaves the slice pitch unwritten, the application must see that. */
    if (slice)
        c->mapped.slice_pitch = *slice;
    cl_int status = handle(c);
    *row = c->mapped.row_pitch;
    if (slice)
        *slice = c->mapped.slice_pitch;
    return layer_return(c->mapped.host, status, status_out);
}

static cl_int unmap(cl_command_queue queue, cl_mem src, void *pointer, EVENT_PARAMETERS)
{
    return handle(COMMAND(UNMAP, .src = in_buffer(src, 0), .mapped = {.host = pointer}));
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *global, const size_t *local,
                     EVENT_PARAMETERS)
{
    return handle(COMMAND(KERNEL, .kernel = kernel, .dimensions = dimensions,
                          .global_offset = offset, .global_size = global, .local_size = local));
}

void command_intercept(cl_icd_dispatch *calls, cl_int (*handler)(struct command *))
{
    handle = handler;
    calls->clEnqueueCopyBuffer = copy_buffer;
    calls->clEnqueueCopyBufferRect = copy_rect;
    calls->clEnqueueCopyImage = copy_image;
    calls->clEnqueueCopyImageToBuffer = image_to_buffer;
    calls->clEnqueueCopyBufferToImage = buffer_to_image;
    calls->clEnqueueReadBuffer = read_buffer;
    calls->clEnqueueWriteBuffer = write_buffer;
    calls->clEnqueueReadBufferRect = read_rect;
    calls->clEnqueueWriteBufferRect = write_rect;
    calls->clEnqueueReadImage = read_image;
    calls->clEnqueueWriteImage = write_image;
    calls->clEnqueueFillBuffer = fill_buffer;
    calls->clEnqueueFillImage = fill_image;
    calls->clEnqueueMapBuffer = map_buffer;
    calls->clEnqueueMapImage = map_image;
    calls->clEnqueueUnmapMemObject = unmap;
    calls->clEnqueueNDRangeKernel = launch;
}
