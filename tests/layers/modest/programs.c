/* What the compiler takes. Macros in front of the source turn each missing name into an error. */
#include "modest.h"

#include "base/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void forbid(FILE *text, const char *name, const char *suffix)
{
    fprintf(text, "#undef %s%s\n#define %s%s the device lacks %s%s\n", name, suffix, name, suffix,
            name, suffix);
}

static void forbid_with_vectors(FILE *text, const char *name)
{
    static const char *const widths[] = {"", "2", "3", "4", "8", "16"};
    for (size_t i = 0; i < COUNT_OF(widths); i++)
        forbid(text, name, widths[i]);
}

static void write_prefix(FILE *text)
{
    static const char *const wide[] = {"long",     "ulong",        "as_long",
                                       "as_ulong", "convert_long", "convert_ulong"};
    static const char *const images[] = {"image1d", "image1d_array", "image1d_buffer",
                                         "image2d", "image2d_array", "sampler"};
    if (limit[EMBEDDED])
        fputs("#undef __EMBEDDED_PROFILE__\n#define __EMBEDDED_PROFILE__ 1\n", text);
    if (limit[NO_INT64])
        fputs("#undef cles_khr_int64\n#undef __opencl_c_int64\n", text);
    for (size_t i = 0; i < COUNT_OF(wide) && limit[NO_INT64]; i++)
        forbid_with_vectors(text, wide[i]);
    if (limit[NO_INT64] || limit[NO_EXTENSIONS]) {
        fputs("#undef cl_khr_fp64\n#undef cl_khr_fp16\n#undef cl_khr_depth_images\n"
              "#undef cl_khr_3d_image_writes\n",
              text);
        forbid_with_vectors(text, "double");
        forbid(text, "image2d_depth", "_t");
        forbid(text, "image2d_array_depth", "_t");
    }
    if (limit[NO_3D_IMAGES] || limit[NO_IMAGES])
        forbid(text, "image3d", "_t");
    if (limit[NO_IMAGES])
        fputs("#undef __IMAGE_SUPPORT__\n", text);
    for (size_t i = 0; i < COUNT_OF(images) && limit[NO_IMAGES]; i++)
        forbid(text, images[i], "_t");
    if (limit[BIG_ENDIAN_DEVICE])
        fputs("#undef __ENDIAN_LITTLE__\n", text);
    if (limit[OPENCL_1_2]) /* for variadic macros, among others */
        fputs("#pragma clang diagnostic error \"-Wpedantic\"\n"
              "#pragma clang diagnostic ignored \"-Wnewline-eof\"\n",
              text);
    fputs("#line 1\n", text);
}

static cl_program create_program(cl_context context, cl_uint count, const char **parts,
                                 const size_t *lengths, cl_int *status_out)
{
    char *source = NULL;
    size_t size = 0;
    FILE *text = must(open_memstream(&source, &size));
    write_prefix(text);
    for (cl_uint i = 0; i < count; i++)
        fwrite(parts[i], 1, lengths && lengths[i] ? lengths[i] : strlen(parts[i]), text);
    fclose(text);
    cl_program program =
        driver.clCreateProgramWithSource(context, 1, (const char **)&source, NULL, status_out);
    free(source);
    return program;
}

static cl_int build(cl_program program, cl_uint device_count, const cl_device_id *devices,
                    const char *options, void(CL_CALLBACK *notify)(cl_program, void *), void *data)
{
    options = options ? options : "";
    if (limit[NO_COMPILER])
        return refuse(NO_COMPILER, CL_COMPILER_NOT_AVAILABLE);
    if (limit[OPENCL_1_2] && strstr(options, "-cl-std=") && !strstr(options, "-cl-std=CL1."))
        return refuse(OPENCL_1_2, CL_INVALID_BUILD_OPTIONS);
    /* Launches are judged by the kinds of their arguments. */
    char *all = xasprintf("%s%s%s", limit[OPENCL_1_2] ? "-cl-std=CL1.2 " : "",
                          limit[KERNEL_RESOURCES] ? "-cl-kernel-arg-info " : "", options);
    cl_int status = driver.clBuildProgram(program, device_count, devices, all, notify, data);
    free(all);
    return status;
}

void programs_install(cl_icd_dispatch *calls)
{
    calls->clCreateProgramWithSource = create_program;
    calls->clBuildProgram = build;
}
