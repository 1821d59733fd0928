/* Illegal calls that meet the conditions of two codes, and get the less obvious one. */
#include "fault.h"

static bool is_huge(size_t size)
{
    return size > SIZE_MAX / 2;
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *status_out)
{
    cl_int status = CL_SUCCESS;
    cl_mem buffer = driver.clCreateBuffer(context, flags, size, host, &status);
    bool is_too_large = status == CL_INVALID_BUFFER_SIZE && size;
    return layer_return(buffer, is_too_large ? CL_MEM_OBJECT_ALLOCATION_FAILURE : status,
                        status_out);
}

static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                           const cl_image_desc *shape, void *host, cl_int *status_out)
{
    if (!format)
        return layer_return(NULL, CL_IMAGE_FORMAT_NOT_SUPPORTED, status_out);
    cl_int status = CL_SUCCESS;
    cl_mem image = driver.clCreateImage(context, flags, format, shape, host, &status);
    bool is_too_large =
        status != CL_SUCCESS && (shape->image_width | shape->image_height | shape->image_depth |
                                 shape->image_array_size) > 256;
    return layer_return(image, is_too_large ? CL_OUT_OF_RESOURCES : status, status_out);
}

static cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                const void *details, cl_int *status_out)
{
    const cl_buffer_region *region = details;
    if (region && (is_huge(region->size) || is_huge(region->origin)))
        return layer_return(
            NULL, is_huge(region->size) ? CL_MEM_OBJECT_ALLOCATION_FAILURE : CL_INVALID_VALUE,
            status_out);
    cl_int status = CL_SUCCESS;
    cl_mem part = driver.clCreateSubBuffer(parent, flags, type, details, &status);
    if (status == CL_MISALIGNED_SUB_BUFFER_OFFSET || status == CL_INVALID_BUFFER_SIZE)
        status = CL_INVALID_VALUE;
    return layer_return(part, status, status_out);
}

static void creation_codes(cl_icd_dispatch *calls)
{
    calls->clCreateBuffer = create_buffer;
    calls->clCreateImage = create_image;
    calls->clCreateSubBuffer = create_sub_buffer;
}

static void bounds_codes(struct plan *plan, struct command *c)
{
    if (c->operation & MAPS)
        plan->refusal = CL_MAP_FAILURE;
    else if (is_huge(c->region[0]))
        plan->refusal = CL_OUT_OF_HOST_MEMORY;
}

static cl_int unmap(cl_command_queue queue, cl_mem memory, void *pointer, EVENT_PARAMETERS)
{
    return memory ? driver.clEnqueueUnmapMemObject(queue, memory, pointer, EVENT_ARGUMENTS)
                  : CL_INVALID_VALUE;
}

static cl_int copy_image(cl_command_queue queue, cl_mem src, cl_mem dst, const size_t *from,
                         const size_t *to, const size_t *region, EVENT_PARAMETERS)
{
    cl_int status = driver.clEnqueueCopyImage(queue, src, dst, from, to, region, EVENT_ARGUMENTS);
    return status == CL_INVALID_MEM_OBJECT && src && dst ? CL_IMAGE_FORMAT_MISMATCH : status;
}

static cl_int wait_for_events(cl_uint count, const cl_event *events)
{
    cl_int status = driver.clWaitForEvents(count, events);
    return status == CL_INVALID_EVENT && count > 1 ? CL_INVALID_CONTEXT : status;
}

static void handle_codes(cl_icd_dispatch *calls)
{
    calls->clEnqueueUnmapMemObject = unmap;
    calls->clEnqueueCopyImage = copy_image;
    calls->clWaitForEvents = wait_for_events;
}

static cl_int wait_in_lost_context(cl_uint count, const cl_event *events)
{
    cl_int status = driver.clWaitForEvents(count, events);
    return status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST ? CL_INVALID_CONTEXT : status;
}

static void lost_context(cl_icd_dispatch *calls)
{
    calls->clWaitForEvents = wait_in_lost_context;
}

const struct fault legal_codes[] = {
    {"creation_codes", "what is too large cannot be allocated; a bad region is an invalid value",
     .install = creation_codes},
    {ALTERS(bounds_codes, MAPS, "what is out of bounds cannot be mapped"),
     .rule = SRC_OUT_OF_BOUNDS},
    {"wrapped_codes", "nor can a huge region, and a huge write cannot be staged",
     MAPS | WRITE_BUFFER, WRAPS_AROUND, .alter = bounds_codes},
    {"handle_codes", "a NULL or wrong handle gets the code for what else is wrong with it",
     .install = handle_codes},
    {"lost_context_codes", "a terminated command takes its context along", .install = lost_context,
     .outcome = "warn"},
    {0},
};
