/* Boxes of bytes in pitched blocks: the geometry of every transfer. */
#ifndef KIT_SPAN_H
#define KIT_SPAN_H

#include "model.h"

#include <clgauge/copy.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static inline uint64_t cg_round_up(uint64_t value, uint64_t unit)
{
    return (value + unit - 1) / unit * unit;
}

static inline uint64_t cg_row_start(const place *block, uint64_t y, uint64_t z)
{
    return block->offset + y * block->row_pitch + z * block->slice_pitch;
}

/* Rows and slices that follow each other at both ends are joined. */
span cg_span(place to, place from, uint64_t width, uint64_t rows, uint64_t slices);
bool cg_spans_meet(const span *a, const span *b);

/* Where `origin` is in the model of the object. */
place cg_place_in(const cg_object *object, const size_t origin[3]);
place cg_tight_place(uint64_t width, uint64_t rows);
/* A box of an object, to or from `other`. */
span cg_span_in(const cg_object *object, const size_t origin[3], const size_t region[3],
                place other);

static inline bool cg_object_is_image(const cg_object *object)
{
    return object && cg_is_image(object->shape.type);
}

/* Either end that is an image, or NULL. */
static inline const cg_object *cg_image_of(const cg_copy *copy)
{
    const cg_object *src = copy->src.object, *dst = copy->dst.object;
    return cg_object_is_image(src) ? src : cg_object_is_image(dst) ? dst : NULL;
}

/* Whether its command takes a region, and not a size. */
static inline bool cg_has_region(const cg_copy *copy)
{
    return copy->rect || cg_image_of(copy);
}

size_t cg_copy_pixel(const cg_copy *copy);
/* Where an end of a copy is in the model of its object, with pitches of 0 worked out. */
place cg_end_place(const cg_copy *copy, const cg_end *end);
/* The bytes of one end of a copy, coming from the other. */
span cg_end_span(const cg_copy *copy, const cg_end *end);

/* The axes that shrink from one mip level to the next. */
unsigned cg_scaled_axes(cg_type type);
/* Fills in the sizes and pitches that follow from a shape. */
void cg_lay_out(cg_object *object, const cg_shape *shape);
/* The geometry of a mip level, from that of level 0. */
cg_object cg_level_layout(const cg_object *image, unsigned level);
unsigned cg_most_levels(const cg_shape *shape);
/* Bytes without padding; UINT64_MAX if that overflows. */
uint64_t cg_tight_bytes(const cg_object *object);
/* Bytes of whole pitches, the last padding included. */
uint64_t cg_padded_bytes(const cg_object *object);
void cg_origin_with_level(const cg_object *object, const size_t origin[3], size_t with_level[4]);

#endif
