/* Which launches are taken: the size of a work-group, and what the kernel's arguments need. */
#include "modest.h"

#include "../common/registry.h"
#include "base/alloc.h"

#include <string.h>

/* Each takes a byte at least. A new kernel at an old address sets all of its own again. */
struct arguments {
    cl_kernel kernel;
    struct {
        size_t size;
        cl_mem memory; /* if it is one */
    } each[MOST_PARAMETER_BYTES];
};

static struct registry kernels;

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    cl_int status = driver.clSetKernelArg(kernel, index, size, value);
    struct arguments *set = registry_add(&kernels, kernel, sizeof *set);
    if (status == CL_SUCCESS && index < COUNT_OF(set->each)) {
        set->each[index].size = value ? size : sizeof(void *);
        set->each[index].memory = NULL;
        if (value && size == sizeof(cl_mem))
            memcpy(&set->each[index].memory, value, size);
    }
    return status;
}

#define ARGUMENT_INFO(name, answer) \
    driver.clGetKernelArgInfo(kernel, i, (name), sizeof(answer), &(answer), NULL)

static bool has_resources(cl_command_queue queue, cl_kernel kernel)
{
    const struct arguments *set = registry_add(&kernels, kernel, sizeof *set);
    cl_device_id device = NULL;
    cl_uint count = 0;
    cl_ulong local_bytes = 0;
    driver.clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    driver.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
    driver.clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes,
                                    &local_bytes, NULL);
    size_t bytes = 0, constants = 0, samplers = 0, read = 0, written = 0;
    for (cl_uint i = 0; i < count && i < COUNT_OF(set->each); i++) {
        cl_kernel_arg_address_qualifier space = 0;
        cl_kernel_arg_access_qualifier access = 0;
        char type[64] = "";
        ARGUMENT_INFO(CL_KERNEL_ARG_ADDRESS_QUALIFIER, space);
        ARGUMENT_INFO(CL_KERNEL_ARG_ACCESS_QUALIFIER, access);
        ARGUMENT_INFO(CL_KERNEL_ARG_TYPE_NAME, type);
        bytes += set->each[i].size;
        samplers += strcmp(type, "sampler_t") == 0;
        read += access == CL_KERNEL_ARG_ACCESS_READ_ONLY;
        written += access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
        if (space != CL_KERNEL_ARG_ADDRESS_CONSTANT)
            continue;
        struct side constant = {0};
        side_set_memory(&constant, set->each[i].memory);
        if (++constants > MOST_CONSTANT_ARGUMENTS || constant.size > MOST_CONSTANT_BYTES)
            return false;
    }
    return count <= COUNT_OF(set->each) && bytes <= MOST_PARAMETER_BYTES &&
           local_bytes <= MOST_LOCAL_BYTES && samplers <= MOST_SAMPLERS &&
           read <= MOST_IMAGE_ARGUMENTS && written <= MOST_IMAGE_ARGUMENTS;
}

static bool exceeds(size_t items, enum limit which)
{
    return limit[which] && items > limit[which];
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *global, const size_t *local,
                     EVENT_PARAMETERS)
{
    static const size_t one_item[] = {1, 1, 1};
    if (!local && (limit[GROUP_SIZE] || limit[KERNEL_GROUP_SIZE] || limit[ITEM_SIZES]))
        local = one_item;
    size_t items = 1;
    for (cl_uint axis = 0; local && global && axis < dimensions && axis < 3; axis++) {
        items *= local[axis];
        if (exceeds(local[axis], ITEM_SIZES))
            return refuse(ITEM_SIZES, CL_INVALID_WORK_ITEM_SIZE);
        if (limit[OPENCL_1_2] && local[axis] && global[axis] % local[axis])
            return refuse(OPENCL_1_2, CL_INVALID_WORK_GROUP_SIZE);
    }
    if (exceeds(items, GROUP_SIZE))
        return refuse(GROUP_SIZE, CL_INVALID_WORK_GROUP_SIZE);
    if (exceeds(items, KERNEL_GROUP_SIZE))
        return refuse(KERNEL_GROUP_SIZE, CL_INVALID_WORK_GROUP_SIZE);
    if (limit[KERNEL_RESOURCES] && !has_resources(queue, kernel))
        return refuse(KERNEL_RESOURCES, CL_OUT_OF_RESOURCES);
    return driver.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local,
                                         EVENT_ARGUMENTS);
}

static cl_int group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                         size_t room, void *value, size_t *size_out)
{
    cl_int status = driver.clGetKernelWorkGroupInfo(kernel, device, name, room, value, size_out);
    if (status != CL_SUCCESS || !value ||
        (name != CL_KERNEL_WORK_GROUP_SIZE && name != CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE))
        return status;
    size_t *items = value;
    for (enum limit which = GROUP_SIZE; which <= KERNEL_GROUP_SIZE; which++)
        if (exceeds(*items, which))
            *items = limit[which];
    return status;
}

void launches_install(cl_icd_dispatch *calls)
{
    calls->clEnqueueNDRangeKernel = launch;
    calls->clGetKernelWorkGroupInfo = group_info;
    if (limit[KERNEL_RESOURCES])
        calls->clSetKernelArg = set_argument;
}
