/* Image formats: their names and how their pixels are laid out. */
#ifndef CLGAUGE_FORMAT_H
#define CLGAUGE_FORMAT_H

#include <clgauge/plugin.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The value of a CG_PARAM_FORMAT parameter. */
typedef uint32_t cg_format;
#define CG_FORMAT(order, type) ((cg_format)(order) << 16 | (cg_format)(type))
#define CG_RGBA8 CG_FORMAT(CL_RGBA, CL_UNORM_INT8)
#define CG_FORMAT_NAME_SIZE 40

typedef enum cg_number {
    CG_UNORM,
    CG_SNORM,
    CG_UINT,
    CG_SINT,
    CG_FLOAT /* half or single, by its bits */
} cg_number;

typedef struct cg_channel {
    char name;      /* r, g, b or a; i intensity, l luminance, d depth */
    unsigned shift; /* of its lowest bit, in a pixel read as a little-endian number */
    unsigned bits;
} cg_channel;

/* Bits that belong to no channel are spare, and may hold anything. */
typedef struct cg_pixel {
    size_t bytes;
    cg_number number;
    bool srgb;
    unsigned channel_count;
    cg_channel channels[4];
} cg_pixel;

/* False for a vendor's format, and for an order and type that do not go together. */
bool cg_format_pixel(cg_format format, cg_pixel *pixel);
uint32_t cg_channel_get(const cg_channel *channel, const void *pixel);
void cg_channel_set(const cg_channel *channel, void *pixel, uint32_t value);
cl_image_format cg_format_to_cl(cg_format format);

/* Names are ORDER-TYPE without the CL_ prefixes: RGBA-UNORM_INT8. Parsing ignores case. */
const char *cg_format_name(cg_format format, char name[CG_FORMAT_NAME_SIZE]);
bool cg_format_parse(const char *name, cg_format *format);
/* Steps through every format that cg_format_pixel knows. Start from 0; returns 0 at the end. */
cg_format cg_format_next(cg_format previous);

#ifdef __cplusplus
}
#endif
#endif
