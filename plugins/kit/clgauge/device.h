/* What the case's device can do. It is asked once per worker. */
#ifndef CLGAUGE_DEVICE_H
#define CLGAUGE_DEVICE_H

#include <clgauge/object.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cg_limits {
    unsigned version; /* 120 for OpenCL 1.2 */
    bool embedded, shares_host_memory;
    bool images, mipmaps, images_from_buffers;
    uint64_t max_allocation;
    size_t sub_buffer_alignment;            /* bytes */
    size_t pitch_alignment, base_alignment; /* pixels, for a 2D image made from a buffer */
    size_t max_size[CG_TYPE_COUNT][3];      /* 1 on an axis that the type lacks */
} cg_limits;

const cg_limits *cg_device(cg_case *c);
/* `access` is CL_MEM_READ_WRITE, CL_MEM_READ_ONLY or CL_MEM_WRITE_ONLY. */
bool cg_supports(cg_case *c, cg_type type, cg_format format, cl_mem_flags access);

#ifdef __cplusplus
}
#endif
#endif
