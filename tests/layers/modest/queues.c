/* Queues that keep their order, and a timer that seldom ticks. */
#include "modest.h"

static cl_command_queue refuse_order(cl_int *status_out)
{
    return layer_return(NULL, refuse(IN_ORDER, CL_INVALID_QUEUE_PROPERTIES), status_out);
}

static cl_command_queue create_queue(cl_context context, cl_device_id device,
                                     cl_command_queue_properties properties, cl_int *status_out)
{
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return refuse_order(status_out);
    return driver.clCreateCommandQueue(context, device, properties, status_out);
}

static cl_command_queue create_queue_from_list(cl_context context, cl_device_id device,
                                               const cl_queue_properties *list, cl_int *status_out)
{
    for (const cl_queue_properties *pair = list; pair && pair[0]; pair += 2)
        if (pair[0] == CL_QUEUE_PROPERTIES && pair[1] & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
            return refuse_order(status_out);
    return driver.clCreateCommandQueueWithProperties(context, device, list, status_out);
}

static cl_int timestamp(cl_event event, cl_profiling_info name, size_t room, void *value,
                        size_t *size_out)
{
    if (limit[OPENCL_1_2] && is_later_query(name))
        return refuse(OPENCL_1_2, CL_INVALID_VALUE);
    cl_int status = driver.clGetEventProfilingInfo(event, name, room, value, size_out);
    if (status == CL_SUCCESS && value && room >= sizeof(cl_ulong) && limit[TIMER])
        *(cl_ulong *)value -= *(cl_ulong *)value % limit[TIMER];
    return status;
}

void queues_install(cl_icd_dispatch *calls)
{
    calls->clGetEventProfilingInfo = timestamp;
    if (!limit[IN_ORDER])
        return;
    calls->clCreateCommandQueue = create_queue;
    calls->clCreateCommandQueueWithProperties = create_queue_from_list;
}
