/* What the platform and the device say of themselves. */
#include "modest.h"

#include "base/alloc.h"

#include <string.h>

#define ANSWER(answer) layer_answer(&(answer), sizeof(answer), room, value, size_out)
#define SAYS(by, query, type, number) \
    { \
        (by), CL_DEVICE_##query, sizeof(type), (number) \
    }

/* A later row overrides an earlier one. */
static bool find_number(cl_device_info name, cl_ulong *number, size_t *size)
{
    const struct {
        enum limit by;
        cl_device_info name;
        size_t size;
        cl_ulong number;
    } rows[] = {
        SAYS(GROUP_SIZE, MAX_WORK_GROUP_SIZE, size_t, limit[GROUP_SIZE]),
        SAYS(KERNEL_RESOURCES, MAX_PARAMETER_SIZE, size_t, MOST_PARAMETER_BYTES),
        SAYS(KERNEL_RESOURCES, LOCAL_MEM_SIZE, cl_ulong, MOST_LOCAL_BYTES),
        SAYS(KERNEL_RESOURCES, MAX_CONSTANT_BUFFER_SIZE, cl_ulong, MOST_CONSTANT_BYTES),
        SAYS(KERNEL_RESOURCES, MAX_CONSTANT_ARGS, cl_uint, MOST_CONSTANT_ARGUMENTS),
        SAYS(KERNEL_RESOURCES, MAX_READ_IMAGE_ARGS, cl_uint, MOST_IMAGE_ARGUMENTS),
        SAYS(KERNEL_RESOURCES, MAX_WRITE_IMAGE_ARGS, cl_uint, MOST_IMAGE_ARGUMENTS),
        SAYS(KERNEL_RESOURCES, MAX_SAMPLERS, cl_uint, MOST_SAMPLERS),
        SAYS(ALLOCATION, MAX_MEM_ALLOC_SIZE, cl_ulong, limit[ALLOCATION]),
        SAYS(MEMORY, GLOBAL_MEM_SIZE, cl_ulong, limit[MEMORY]),
        SAYS(ALIGNMENT, MEM_BASE_ADDR_ALIGN, cl_uint, 8 * limit[ALIGNMENT]),
        SAYS(DISCRETE, TYPE, cl_device_type, CL_DEVICE_TYPE_ACCELERATOR),
        SAYS(DISCRETE, HOST_UNIFIED_MEMORY, cl_bool, CL_FALSE),
        SAYS(IMAGE_SIZES, IMAGE2D_MAX_WIDTH, size_t, MOST_PIXELS),
        SAYS(IMAGE_SIZES, IMAGE2D_MAX_HEIGHT, size_t, MOST_PIXELS),
        SAYS(IMAGE_SIZES, IMAGE3D_MAX_WIDTH, size_t, MOST_PIXELS),
        SAYS(IMAGE_SIZES, IMAGE3D_MAX_HEIGHT, size_t, MOST_PIXELS),
        SAYS(IMAGE_SIZES, IMAGE3D_MAX_DEPTH, size_t, MOST_PIXELS),
        SAYS(IMAGE_SIZES, IMAGE_MAX_BUFFER_SIZE, size_t, MOST_PIXELS),
        SAYS(IMAGE_SIZES, IMAGE_MAX_ARRAY_SIZE, size_t, MOST_LAYERS),
        SAYS(NO_INT64, PREFERRED_VECTOR_WIDTH_LONG, cl_uint, 0),
        SAYS(NO_INT64, NATIVE_VECTOR_WIDTH_LONG, cl_uint, 0),
        SAYS(NO_INT64, DOUBLE_FP_CONFIG, cl_device_fp_config, 0),
        SAYS(NO_EXTENSIONS, DOUBLE_FP_CONFIG, cl_device_fp_config, 0),
        SAYS(NO_EXTENSIONS, IMAGE_PITCH_ALIGNMENT, cl_uint, 0),
        SAYS(NO_EXTENSIONS, IMAGE_BASE_ADDRESS_ALIGNMENT, cl_uint, 0),
        SAYS(IN_ORDER, QUEUE_PROPERTIES, cl_command_queue_properties, CL_QUEUE_PROFILING_ENABLE),
        SAYS(TIMER, PROFILING_TIMER_RESOLUTION, size_t, limit[TIMER]),
        SAYS(NO_3D_IMAGES, IMAGE3D_MAX_WIDTH, size_t, 0),
        SAYS(NO_3D_IMAGES, IMAGE3D_MAX_HEIGHT, size_t, 0),
        SAYS(NO_3D_IMAGES, IMAGE3D_MAX_DEPTH, size_t, 0),
        SAYS(NO_IMAGES, IMAGE_SUPPORT, cl_bool, CL_FALSE),
        SAYS(NO_IMAGES, IMAGE2D_MAX_WIDTH, size_t, 0),
        SAYS(NO_IMAGES, IMAGE2D_MAX_HEIGHT, size_t, 0),
        SAYS(NO_IMAGES, IMAGE3D_MAX_WIDTH, size_t, 0),
        SAYS(NO_IMAGES, IMAGE3D_MAX_HEIGHT, size_t, 0),
        SAYS(NO_IMAGES, IMAGE3D_MAX_DEPTH, size_t, 0),
        SAYS(NO_IMAGES, IMAGE_MAX_BUFFER_SIZE, size_t, 0),
        SAYS(NO_IMAGES, IMAGE_MAX_ARRAY_SIZE, size_t, 0),
        SAYS(NO_IMAGES, MAX_READ_IMAGE_ARGS, cl_uint, 0),
        SAYS(NO_IMAGES, MAX_WRITE_IMAGE_ARGS, cl_uint, 0),
        SAYS(NO_IMAGES, MAX_SAMPLERS, cl_uint, 0),
        SAYS(NO_COMPILER, COMPILER_AVAILABLE, cl_bool, CL_FALSE),
        SAYS(NO_COMPILER, LINKER_AVAILABLE, cl_bool, CL_FALSE),
        SAYS(BIG_ENDIAN_DEVICE, ENDIAN_LITTLE, cl_bool, CL_FALSE),
    };
    for (size_t i = COUNT_OF(rows); i-- > 0;)
        if (rows[i].name == name && limit[rows[i].by]) {
            *number = rows[i].number;
            *size = rows[i].size;
            return true;
        }
    return false;
}

static cl_int extensions(cl_device_id device, cl_device_info name, size_t room, void *value,
                         size_t *size_out)
{
    /* Without 64-bit integers there are no doubles either, and PoCL's list has little else. */
    if (limit[NO_EXTENSIONS] || limit[NO_INT64]) {
        const cl_name_version only = {CL_MAKE_VERSION(1, 0, 0), "cles_khr_int64"};
        if (name == CL_DEVICE_EXTENSIONS_WITH_VERSION)
            return layer_answer(&only, limit[EMBEDDED] && !limit[NO_INT64] ? sizeof only : 0, room,
                                value, size_out);
        const char *text = limit[EMBEDDED] && !limit[NO_INT64] ? only.name : "";
        return layer_answer(text, strlen(text) + 1, room, value, size_out);
    }
    const char *const added[] = {limit[EMBEDDED] ? "cles_khr_int64" : NULL, NULL};
    return layer_device_info(added, device, name, room, value, size_out);
}

static cl_int item_sizes(cl_device_id device, size_t room, void *value, size_t *size_out)
{
    size_t sizes[3] = {0};
    driver.clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sizes, sizes, NULL);
    size_t most = limit[ITEM_SIZES] ? limit[ITEM_SIZES] : limit[GROUP_SIZE];
    for (size_t axis = 0; axis < COUNT_OF(sizes) && most; axis++)
        sizes[axis] = most;
    return ANSWER(sizes);
}

static cl_int device_info(cl_device_id device, cl_device_info name, size_t room, void *value,
                          size_t *size_out)
{
    cl_ulong number = 0;
    size_t size = 0;
    if (limit[OPENCL_1_2] && is_later_query(name))
        return refuse(OPENCL_1_2, CL_INVALID_VALUE);
    if (find_number(name, &number, &size))
        return layer_answer(&number, size, room, value, size_out);
    if (name == CL_DEVICE_EXTENSIONS || name == CL_DEVICE_EXTENSIONS_WITH_VERSION)
        return extensions(device, name, room, value, size_out);
    if (name == CL_DEVICE_MAX_WORK_ITEM_SIZES)
        return item_sizes(device, room, value, size_out);
    if (name == CL_DEVICE_PROFILE && limit[EMBEDDED])
        return ANSWER("EMBEDDED_PROFILE");
    if (name == CL_DEVICE_VERSION && limit[OPENCL_1_2])
        return ANSWER("OpenCL 1.2 modest");
    if (name == CL_DEVICE_OPENCL_C_VERSION && limit[OPENCL_1_2])
        return ANSWER("OpenCL C 1.2 modest");
    return driver.clGetDeviceInfo(device, name, room, value, size_out);
}

static cl_int platform_info(cl_platform_id platform, cl_platform_info name, size_t room,
                            void *value, size_t *size_out)
{
    if (limit[OPENCL_1_2] && is_later_query(name))
        return refuse(OPENCL_1_2, CL_INVALID_VALUE);
    if (name == CL_PLATFORM_PROFILE && limit[EMBEDDED])
        return ANSWER("EMBEDDED_PROFILE");
    if (name == CL_PLATFORM_VERSION && limit[OPENCL_1_2])
        return ANSWER("OpenCL 1.2 modest");
    return driver.clGetPlatformInfo(platform, name, room, value, size_out);
}

void device_install(cl_icd_dispatch *calls)
{
    calls->clGetDeviceInfo = device_info;
    calls->clGetPlatformInfo = platform_info;
}
