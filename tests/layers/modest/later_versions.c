/* The entry points and queries that came after OpenCL 1.2. */
#include "modest.h"

bool is_later_query(cl_uint name)
{
    return (name >= CL_PLATFORM_HOST_TIMER_RESOLUTION &&
            name <= CL_PLATFORM_EXTENSIONS_WITH_VERSION) ||
           (name >= CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS &&
            name <= CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED) ||
           (name >= CL_QUEUE_SIZE && name <= CL_QUEUE_PROPERTIES_ARRAY) ||
           name == CL_MEM_USES_SVM_POINTER || name == CL_MEM_PROPERTIES ||
           name == CL_PROFILING_COMMAND_COMPLETE;
}

#define QUERY(function, type) \
    static cl_int earlier_##function(type object, cl_uint name, size_t room, void *value, \
                                     size_t *size_out) \
    { \
        return is_later_query(name) ? refuse(OPENCL_1_2, CL_INVALID_VALUE) \
                                    : driver.function(object, name, room, value, size_out); \
    }
QUERY(clGetCommandQueueInfo, cl_command_queue)
QUERY(clGetMemObjectInfo, cl_mem)

/* The table of a driver for 1.2 ends before these, so a call would jump into the unknown. */
static void missing(void)
{
    refuse(OPENCL_1_2, CL_INVALID_OPERATION);
    __builtin_trap();
}

void later_versions_install(cl_icd_dispatch *calls)
{
    calls->clGetCommandQueueInfo = earlier_clGetCommandQueueInfo;
    calls->clGetMemObjectInfo = earlier_clGetMemObjectInfo;
    void (**entry)(void) = (void (**)(void)) & calls->clCreateCommandQueueWithProperties;
    while ((void *)entry < (void *)(calls + 1))
        *entry++ = missing;
}
