#include <clgauge/declare.h>
#include <clgauge/required.h>

bool cg_has_minimums(cg_case *c)
{
    cl_device_type type = 0;
    CG_CALL(c, clGetDeviceInfo(c->device, CL_DEVICE_TYPE, sizeof type, &type, NULL));
    return !(type & CL_DEVICE_TYPE_CUSTOM);
}

cg_limits cg_least_limits(unsigned version, bool embedded)
{
    size_t flat = embedded ? 2048 : version < 200 ? 8192 : 16384;
    size_t deep = embedded && version < 200 ? 0 : 2048, layers = embedded ? 256 : 2048;
    return (cg_limits){.max_allocation = (embedded ? 1 : 32) * CG_MIB,
                       .sub_buffer_alignment = embedded ? sizeof(cl_int16) : sizeof(cl_long16),
                       .max_size = {[CG_IMAGE_1D] = {flat},
                                    [CG_IMAGE_1D_BUFFER] = {embedded ? 2048 : 65536},
                                    [CG_IMAGE_1D_ARRAY] = {flat, layers},
                                    [CG_IMAGE_2D] = {flat, flat},
                                    [CG_IMAGE_2D_ARRAY] = {flat, flat, layers},
                                    [CG_IMAGE_3D] = {deep, deep, deep}}};
}

bool cg_promises_images_from_buffers(cg_case *c)
{
    const cg_limits *limits = cg_device(c);
    return limits->images &&
           (limits->version / 100 == 2 || cg_has_extension(c, "cl_khr_image2d_from_buffer"));
}

static bool must_have_type(cg_case *c, cg_type type, bool writes)
{
    const cg_limits *limits = cg_device(c);
    if (!limits->images || !cg_has_minimums(c))
        return false;
    if (type == CG_IMAGE_1D_BUFFER)
        return limits->version >= 200; /* the list of OpenCL 1.2 leaves this type out */
    if (type != CG_IMAGE_3D)
        return true;
    if (writes)
        return cg_has_extension(c, "cl_khr_3d_image_writes");
    return limits->max_size[type][0] ||
           cg_least_limits(limits->version, limits->embedded).max_size[type][0];
}

bool cg_must_support(cg_case *c, cg_type type, cg_format format, cl_mem_flags access)
{
    const cg_limits *limits = cg_device(c);
    bool writes = access == CL_MEM_WRITE_ONLY;
    bool has_long_list = !limits->embedded && limits->version / 100 == 2;
    cg_pixel pixel;
    if (!cg_format_pixel(format, &pixel) || !must_have_type(c, type, writes))
        return false;
    cl_channel_type data = cg_format_to_cl(format).image_channel_data_type;
    switch (cg_format_to_cl(format).image_channel_order) {
    case CL_RGBA:
        return data != CL_UNORM_INT_101010_2 && (pixel.number != CG_SNORM || has_long_list);
    case CL_BGRA:
        return data == CL_UNORM_INT8 && !limits->embedded;
    case CL_R:
    case CL_RG:
        return has_long_list;
    case CL_DEPTH:
        return has_long_list && (data == CL_UNORM_INT16 || data == CL_FLOAT) &&
               (type == CG_IMAGE_2D || type == CG_IMAGE_2D_ARRAY);
    case CL_sRGBA:
        return has_long_list && !writes && type != CG_IMAGE_1D_BUFFER;
    default:
        return false;
    }
}

void cg_lacks_format(cg_case *c, cg_type type, cg_format format, cl_mem_flags accesses)
{
    static const cl_mem_flags any = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
    char name[CG_FORMAT_NAME_SIZE];
    const char *message = cg_text(c, "the device has no %s in format %s%s", cg_type_title(type),
                                  cg_format_name(format, name),
                                  accesses == any                 ? ""
                                  : accesses == CL_MEM_READ_ONLY  ? " for reading"
                                  : accesses == CL_MEM_WRITE_ONLY ? " for writing"
                                                                  : " with that access");
    if ((accesses & CL_MEM_READ_ONLY && cg_must_support(c, type, format, CL_MEM_READ_ONLY)) ||
        (accesses & CL_MEM_WRITE_ONLY && cg_must_support(c, type, format, CL_MEM_WRITE_ONLY)))
        cg_fail(c, "a required image format is not listed",
                "Minimum List of Supported Image Formats", "%s", message);
    cg_skip(c, "no such format", "%s", message);
}

cg_function_fn *cg_extension_function(cg_case *c, const char *extension, const char *name)
{
    if (cg_has_extension(c, extension) &&
        !clGetExtensionFunctionAddressForPlatform(c->platform, name))
        cg_fail(c, cg_text(c, "%s is missing", name),
                cg_text(c, "%s: a device that lists an extension has its functions", extension),
                "clGetExtensionFunctionAddressForPlatform returned NULL for %s", name);
    return cg_function(c, name);
}
