/* What the specification requires of every device. To lack that is a failure, and no skip. */
#ifndef CLGAUGE_REQUIRED_H
#define CLGAUGE_REQUIRED_H

#include <clgauge/calls.h>
#include <clgauge/device.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A custom device is held to no minimum. */
bool cg_has_minimums(cg_case *c);
/* The least `max_allocation`, `sub_buffer_alignment` and image sizes that a device may have. */
cg_limits cg_least_limits(unsigned version, bool embedded);
/* Whether the device's version or an extension that it lists promises 2D images from buffers. */
bool cg_promises_images_from_buffers(cg_case *c);

/* `access` is CL_MEM_READ_ONLY or CL_MEM_WRITE_ONLY. */
bool cg_must_support(cg_case *c, cg_type type, cg_format format, cl_mem_flags access);
/* Stops the case over a format that cg_supports denies for each kernel access flag in `accesses`.
 */
void cg_lacks_format(cg_case *c, cg_type type, cg_format format, cl_mem_flags accesses);

/* As CG_FUNCTION, but a missing function fails the case if the device lists its extension. */
cg_function_fn *cg_extension_function(cg_case *c, const char *extension, const char *name);
#define CG_EXTENSION_FUNCTION(c, extension, type, name) \
    ((type)cg_extension_function((c), (extension), (name)))

#ifdef __cplusplus
}
#endif
#endif
