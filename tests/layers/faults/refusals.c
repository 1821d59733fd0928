/* One entry point hides an error code, or gives another. The driver has already refused the call,
 * so nothing illegal runs. */
#include "fault.h"

static cl_int recode(cl_int code)
{
    return code == chosen_fault->code_given ? chosen_fault->code_returned : code;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists */
#define INSTALLER(function) \
    static void install_##function(cl_icd_dispatch *calls) \
    { \
        calls->function = recoded_##function; \
    }

/* The entry point's parameters, and then their names. */
#define RETURNS_CODE(function, parameters, ...) \
    static cl_int recoded_##function parameters \
    { \
        return recode(driver.function(__VA_ARGS__)); \
    } \
    INSTALLER(function)

/* The same, for one whose last parameter is STATUS_OUT. */
#define RETURNS_OBJECT(type, function, parameters, ...) \
    static type recoded_##function parameters \
    { \
        cl_int status = CL_SUCCESS; \
        type object = driver.function(__VA_ARGS__, &status); \
        return layer_return(object, recode(status), status_out); \
    } \
    INSTALLER(function)
/* NOLINTEND(bugprone-macro-parentheses) */

#define STATUS_OUT cl_int *status_out

/* clang-format off */
RETURNS_CODE(clEnqueueCopyBuffer,
             (cl_command_queue queue, cl_mem src, cl_mem dst, size_t from, size_t to, size_t size,
              EVENT_PARAMETERS),
             queue, src, dst, from, to, size, EVENT_ARGUMENTS)
RETURNS_CODE(clEnqueueWriteBuffer,
             (cl_command_queue queue, cl_mem dst, cl_bool blocking, size_t to, size_t size,
              const void *host, EVENT_PARAMETERS),
             queue, dst, blocking, to, size, host, EVENT_ARGUMENTS)
RETURNS_CODE(clEnqueueCopyImage,
             (cl_command_queue queue, cl_mem src, cl_mem dst, const size_t *from, const size_t *to,
              const size_t *region, EVENT_PARAMETERS),
             queue, src, dst, from, to, region, EVENT_ARGUMENTS)
RETURNS_OBJECT(void *, clEnqueueMapImage,
               (cl_command_queue queue, cl_mem src, cl_bool blocking, cl_map_flags flags,
                const size_t *from, const size_t *region, size_t *row, size_t *slice,
                EVENT_PARAMETERS, STATUS_OUT),
               queue, src, blocking, flags, from, region, row, slice, EVENT_ARGUMENTS)
RETURNS_CODE(clEnqueueUnmapMemObject,
             (cl_command_queue queue, cl_mem src, void *pointer, EVENT_PARAMETERS),
             queue, src, pointer, EVENT_ARGUMENTS)
RETURNS_OBJECT(cl_mem, clCreateBuffer,
               (cl_context context, cl_mem_flags flags, size_t size, void *host, STATUS_OUT),
               context, flags, size, host)
RETURNS_OBJECT(cl_mem, clCreateSubBuffer,
               (cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type, const void *region,
                STATUS_OUT),
               parent, flags, type, region)
RETURNS_OBJECT(cl_mem, clCreateImage,
               (cl_context context, cl_mem_flags flags, const cl_image_format *format,
                const cl_image_desc *shape, void *host, STATUS_OUT),
               context, flags, format, shape, host)
RETURNS_CODE(clGetEventProfilingInfo,
             (cl_event event, cl_profiling_info name, size_t room, void *value, size_t *size_out),
             event, name, room, value, size_out)
RETURNS_CODE(clWaitForEvents, (cl_uint count, const cl_event *events), count, events)
RETURNS_CODE(clSetUserEventStatus, (cl_event event, cl_int state), event, state)
RETURNS_CODE(clSetKernelArg, (cl_kernel kernel, cl_uint index, size_t size, const void *value),
             kernel, index, size, value)
RETURNS_CODE(clEnqueueNDRangeKernel,
             (cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
              const size_t *global, const size_t *local, EVENT_PARAMETERS),
             queue, kernel, dimensions, offset, global, local, EVENT_ARGUMENTS)
/* clang-format on */

#define TURNS(label, function, given, returned) \
    .name = (label), .description = #function " returns " #returned " for " #given, \
    .install = install_##function, .code_given = (given), .code_returned = (returned)

const struct fault refusal_faults[] = {
    {TURNS("hides_null_pointer", clEnqueueWriteBuffer, CL_INVALID_VALUE, CL_SUCCESS)},
    {TURNS("hides_null_origin", clEnqueueCopyImage, CL_INVALID_VALUE, CL_SUCCESS)},
    {TURNS("hides_null_object", clEnqueueCopyBuffer, CL_INVALID_MEM_OBJECT, CL_SUCCESS)},
    {TURNS("hides_other_context", clEnqueueCopyBuffer, CL_INVALID_CONTEXT, CL_SUCCESS)},
    {TURNS("recodes_wrong_object", clEnqueueCopyImage, CL_INVALID_MEM_OBJECT, CL_INVALID_KERNEL)},
    {TURNS("recodes_empty_buffer", clCreateBuffer, CL_INVALID_BUFFER_SIZE, CL_OUT_OF_RESOURCES)},
    {TURNS("recodes_map_flags", clEnqueueMapImage, CL_INVALID_OPERATION, CL_MAP_FAILURE)},
    {TURNS("recodes_wait_list", clEnqueueCopyBuffer, CL_INVALID_EVENT_WAIT_LIST, CL_INVALID_EVENT)},
    {TURNS("hides_map_arguments", clEnqueueMapImage, CL_INVALID_VALUE, CL_SUCCESS)},
    {TURNS("hides_barred_map", clEnqueueMapImage, CL_INVALID_OPERATION, CL_SUCCESS)},
    {TURNS("hides_unmap_pointer", clEnqueueUnmapMemObject, CL_INVALID_VALUE, CL_SUCCESS)},
    {TURNS("hides_buffer_flags", clCreateBuffer, CL_INVALID_VALUE, CL_SUCCESS)},
    {TURNS("recodes_buffer_size", clCreateBuffer, CL_INVALID_BUFFER_SIZE, CL_INVALID_VALUE)},
    {TURNS("recodes_null_context", clCreateBuffer, CL_INVALID_CONTEXT, CL_INVALID_VALUE)},
    {TURNS("hides_sub_region", clCreateSubBuffer, CL_INVALID_VALUE, CL_SUCCESS)},
    {TURNS("hides_sub_alignment", clCreateSubBuffer, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_SUCCESS)},
    {TURNS("recodes_sub_parent", clCreateSubBuffer, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE)},
    {TURNS("hides_image_pointer", clCreateImage, CL_INVALID_HOST_PTR, CL_SUCCESS)},
    {TURNS("recodes_format", clCreateImage, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_INVALID_VALUE)},
    {TURNS("hides_no_times", clGetEventProfilingInfo, CL_PROFILING_INFO_NOT_AVAILABLE, CL_SUCCESS)},
    {TURNS("hides_bad_query", clGetEventProfilingInfo, CL_INVALID_VALUE, CL_SUCCESS)},
    {TURNS("hides_empty_wait", clWaitForEvents, CL_INVALID_VALUE, CL_SUCCESS)},
    {TURNS("hides_second_status", clSetUserEventStatus, CL_INVALID_OPERATION, CL_SUCCESS)},
    {TURNS("recodes_argument_size", clSetKernelArg, CL_INVALID_ARG_SIZE, CL_INVALID_ARG_VALUE)},
    {TURNS("hides_unset_argument", clEnqueueNDRangeKernel, CL_INVALID_KERNEL_ARGS, CL_SUCCESS)},
    {0},
};
