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
    bool int64;                             /* kernels may use long and ulong */
    bool big_endian;
} cg_limits;

const cg_limits *cg_device(cg_case *c);
/* `access` is CL_MEM_READ_WRITE, CL_MEM_READ_ONLY or CL_MEM_WRITE_ONLY. */
bool cg_supports(cg_case *c, cg_type type, cg_format format, cl_mem_flags access);
/* `wanted` work-items along x, or fewer if the device or the kernel allows no more. Never 0. */
size_t cg_group_size(cg_case *c, cl_kernel kernel, size_t wanted);

/* What a kernel counts bytes in: ulong, or uint on a device without 64-bit integers. */
typedef struct cg_numbers {
    const char *option; /* for the build: defines NO_INT64, or is empty */
    size_t bytes;       /* of such an argument; its value is the start of a cl_ulong */
    uint64_t reach;     /* the longest buffer in which the sum of two offsets cannot overflow */
} cg_numbers;
cg_numbers cg_kernel_numbers(cg_case *c);

/* The kit writes and reads numbers in the host's byte order, so `what` is skipped on a device that
 * has the other. That goes for a kernel's arguments too: a driver need not convert them. */
void cg_skip_if_big_endian(cg_case *c, const char *what);

#ifdef __cplusplus
}
#endif
#endif
