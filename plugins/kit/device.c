#include "state.h"

#include <clgauge/device.h>
#include <clgauge/query.h>
#include <stdlib.h>
#include <string.h>

static const cl_mem_flags accesses[] = {CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY};

typedef struct kit_device {
    bool known;
    cg_limits limits;
    char *extensions;
    size_t widest_group;                                   /* along x */
    cg_format *formats[CG_TYPE_COUNT][CG_COUNT(accesses)]; /* asked for when first needed */
} kit_device;

static void forget_device(void *state)
{
    kit_device *device = state;
    free(device->extensions);
    for (size_t type = 0; type < CG_TYPE_COUNT; type++)
        for (size_t access = 0; access < CG_COUNT(accesses); access++)
            free(device->formats[type][access]);
}

/* Drivers write only the bytes of the answer's own type, so this serves for every whole number. */
static uint64_t ask(cg_case *c, cl_device_info what)
{
    uint64_t answer = 0;
    size_t size = 0;
    if (clGetDeviceInfo(c->device, what, 0, NULL, &size) == CL_SUCCESS && size <= sizeof answer)
        clGetDeviceInfo(c->device, what, size, &answer, NULL);
    return answer;
}

/* For a query whose "no" makes cases skips, so that no answer must not pass for one. */
static bool says_yes(cg_case *c, cl_device_info what)
{
    cl_bool answer = CL_FALSE;
    CG_OK(c, clGetDeviceInfo(c->device, what, sizeof answer, &answer, NULL), "clGetDeviceInfo");
    return answer;
}

static bool lists(const kit_device *device, const char *extension)
{
    return cg_list_has(device->extensions, extension, strlen(extension));
}

static void learn_images(cg_case *c, kit_device *device)
{
    cg_limits *limits = &device->limits;
    size_t width = ask(c, CL_DEVICE_IMAGE2D_MAX_WIDTH),
           height = ask(c, CL_DEVICE_IMAGE2D_MAX_HEIGHT);
    size_t layers = ask(c, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE);
    const size_t max_size[CG_BUFFER][3] = {
        [CG_IMAGE_1D] = {width, 1, 1},
        [CG_IMAGE_1D_BUFFER] = {ask(c, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE), 1, 1},
        [CG_IMAGE_1D_ARRAY] = {width, layers, 1},
        [CG_IMAGE_2D] = {width, height, 1},
        [CG_IMAGE_2D_ARRAY] = {width, height, layers},
        [CG_IMAGE_3D] = {ask(c, CL_DEVICE_IMAGE3D_MAX_WIDTH), ask(c, CL_DEVICE_IMAGE3D_MAX_HEIGHT),
                         ask(c, CL_DEVICE_IMAGE3D_MAX_DEPTH)}};
    memcpy(limits->max_size, max_size, sizeof max_size);
    limits->mipmaps = lists(device, "cl_khr_mipmap_image");
    if (limits->version / 100 == 2 || lists(device, "cl_khr_image2d_from_buffer")) {
        limits->pitch_alignment = ask(c, CL_DEVICE_IMAGE_PITCH_ALIGNMENT);
        limits->base_alignment = ask(c, CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT);
        limits->images_from_buffers = limits->pitch_alignment && limits->base_alignment;
    }
}

static size_t ask_widest_group(cg_case *c)
{
    size_t bytes = ask(c, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS) * sizeof(size_t);
    size_t *sizes = cg_zeroed(c, bytes + sizeof *sizes);
    clGetDeviceInfo(c->device, CL_DEVICE_MAX_WORK_ITEM_SIZES, bytes, sizes, NULL);
    return sizes[0];
}

static void learn(cg_case *c, kit_device *device)
{
    cg_limits *limits = &device->limits;
    char *profile = cg_query_device_text(c->device, CL_DEVICE_PROFILE);
    limits->embedded = profile && strcmp(profile, "EMBEDDED_PROFILE") == 0;
    free(profile);
    device->extensions = cg_query_device_text(c->device, CL_DEVICE_EXTENSIONS);
    limits->int64 = !limits->embedded || lists(device, "cles_khr_int64");
    limits->big_endian = !says_yes(c, CL_DEVICE_ENDIAN_LITTLE);
    device->widest_group = ask_widest_group(c);
    limits->version = cg_query_version(c->device);
    limits->shares_host_memory =
        ask(c, CL_DEVICE_HOST_UNIFIED_MEMORY) || ask(c, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
    limits->max_allocation = ask(c, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    uint64_t alignment_bits = ask(c, CL_DEVICE_MEM_BASE_ADDR_ALIGN);
    limits->sub_buffer_alignment = MAX(alignment_bits / 8, 1);
    for (unsigned axis = 0; axis < 3; axis++) {
        limits->max_size[CG_BUFFER][axis] = axis ? 1 : limits->max_allocation;
        limits->max_size[CG_HOST][axis] = axis ? 1 : SIZE_MAX / 2;
    }
    limits->images = says_yes(c, CL_DEVICE_IMAGE_SUPPORT);
    if (limits->images)
        learn_images(c, device);
    device->known = true;
}

static kit_device *device_of(cg_case *c)
{
    kit_case *kit = cg_kit(c);
    if (!kit->device)
        kit->device = c->host->state(c, "kit: device", sizeof(kit_device), forget_device);
    if (!kit->device->known)
        learn(c, kit->device);
    return kit->device;
}

const cg_limits *cg_device(cg_case *c)
{
    return &device_of(c)->limits;
}

bool cg_has_extension(cg_case *c, const char *name)
{
    return lists(device_of(c), name);
}

bool cg_supports(cg_case *c, cg_type type, cg_format format, cl_mem_flags access)
{
    kit_device *device = device_of(c);
    size_t column = access & CL_MEM_READ_ONLY ? 1 : access & CL_MEM_WRITE_ONLY ? 2 : 0;
    cg_format **formats = &device->formats[type][column];
    /* A device without 3D images gives their limits as 0, and may still list formats for them. */
    if (!*formats && device->limits.max_size[type][0])
        *formats = cg_query_formats(c->context, cg_type_to_cl(type), accesses[column]);
    return cg_formats_have(*formats, format);
}

size_t cg_group_size(cg_case *c, cl_kernel kernel, size_t wanted)
{
    size_t most = 1;
    CG_CALL(c, clGetKernelWorkGroupInfo(kernel, c->device, CL_KERNEL_WORK_GROUP_SIZE, sizeof most,
                                        &most, NULL));
    most = MIN(most, device_of(c)->widest_group);
    return MAX(MIN(wanted, most), 1);
}

cg_numbers cg_kernel_numbers(cg_case *c)
{
    return cg_device(c)->int64 ? (cg_numbers){"", sizeof(cl_ulong), CL_LONG_MAX}
                               : (cg_numbers){"-DNO_INT64", sizeof(cl_uint), CL_INT_MAX};
}

void cg_skip_if_big_endian(cg_case *c, const char *what)
{
    if (cg_device(c)->big_endian)
        cg_skip(c, "a big-endian device", "%s needs a device with the host's byte order", what);
}

cg_function_fn *cg_function(cg_case *c, const char *name)
{
    cg_function_fn *function =
        (cg_function_fn *)clGetExtensionFunctionAddressForPlatform(c->platform, name);
    if (!function)
        cg_skip(c, cg_text(c, "no %s", name), "the platform has no function %s", name);
    return function;
}
