/* Between pixels and colours, by the Conversion Rules of OpenCL C. */
#ifndef CLGAUGE_COLOUR_H
#define CLGAUGE_COLOUR_H

#include <clgauge/format.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CG_LARGEST_PIXEL 16

/* Red, green, blue and alpha: integers for CG_UINT and CG_SINT pixels, otherwise floats. A depth
 * is the first component. */
typedef union cg_colour {
    uint32_t u[4];
    int32_t i[4];
    float f[4];
} cg_colour;

static inline bool cg_has_float_colours(const cg_pixel *layout)
{
    return layout->number != CG_UINT && layout->number != CG_SINT;
}
/* The channel that a component is read from, or NULL. */
const cg_channel *cg_channel_of(const cg_pixel *layout, unsigned component);

#define CG_COLOUR_TEXT_SIZE 80
/* "(0.5, 0, 0, 1)" */
const char *cg_colour_text(const cg_pixel *layout, const cg_colour *colour,
                           char text[CG_COLOUR_TEXT_SIZE]);

/* What a kernel reads from a pixel, and what it reads outside the image under CLK_ADDRESS_CLAMP. */
cg_colour cg_decode(const cg_pixel *layout, const void *pixel);
cg_colour cg_border_colour(cg_format format);
/* Whether a kernel may read the pixel as `found`, in one component. */
bool cg_may_decode_to(const cg_pixel *layout, const void *pixel, const cg_colour *found,
                      unsigned component, bool embedded_profile);

/* In rising order of weight. */
typedef enum cg_rightness {
    CG_RIGHT,
    CG_DOUBTFUL, /* wrong for a kernel's write: a neighbouring code, or one not saturated */
    CG_WRONG
} cg_rightness;

/* The preferred pixel for a colour. Spare bits are 0. */
void cg_encode(const cg_pixel *layout, const cg_colour *colour, void *pixel);
/* Judges what the pixel holds for one component of the colour. */
cg_rightness cg_judge_encoding(const cg_pixel *layout, const cg_colour *colour, const void *pixel,
                               unsigned component);

#ifdef __cplusplus
}
#endif
#endif
