/* The test pattern and the geometry of a copy. The host and the checking kernels both compile this
 * file, so that they cannot disagree. */
#ifndef KERNELS_MODEL_H
#define KERNELS_MODEL_H

#ifdef __OPENCL_VERSION__
typedef uint uint32_t;
typedef ulong uint64_t;
#define MODEL_FUNCTION
#define MODEL_MEMORY __global
#else
#include <stdint.h>
#define MODEL_FUNCTION static inline
#define MODEL_MEMORY
#endif

#define PATTERN_STEP 0x9e3779b1U
#define PATTERN_MIX_1 0x7feb352dU
#define PATTERN_MIX_2 0x846ca68bU

/* Turns the numbers of 32-bit words into their contents, in a scalar or a vector. Every step can be
 * undone, so each bit pattern occurs once in 16 GiB, and a word tells where it came from. */
#define PATTERN_WORDS(x, key) \
    do { \
        (x) = PATTERN_SEEDS(x, key); \
        PATTERN_MIX(x, key); \
    } while (0)
/* Its two halves. A loop saves a multiplication by adding PATTERN_STEP to its seeds. */
#define PATTERN_SEEDS(x, key) ((x)*PATTERN_STEP + (uint32_t)(key))
#define PATTERN_MIX(x, key) \
    do { \
        (x) = ((x) ^ (x) >> 16) * PATTERN_MIX_1 + (uint32_t)((key) >> 32); \
        (x) = ((x) ^ (x) >> 16) * PATTERN_MIX_2; \
        (x) ^= (x) >> 16; \
    } while (0)

/* Word numbers have 32 bits, so each further 16 GiB gets another key. */
#define PATTERN_PERIOD ((uint64_t)1 << 34)
MODEL_FUNCTION uint64_t pattern_key_at(uint64_t key, uint64_t position)
{
    return key + position / PATTERN_PERIOD * 0x9e3779b97f4a7c15UL;
}

typedef struct place {
    uint64_t offset, row_pitch, slice_pitch;
} place;

/* A box of bytes in one block, and where each of them comes from in another. */
typedef struct span {
    place to, from;
    uint64_t width, rows, slices;
    uint64_t end; /* just past its last byte in `to` */
} span;

typedef struct stretch {
    uint64_t length; /* of the run of bytes that are all inside or all outside */
    uint64_t from;   /* where its first byte comes from, if inside */
    int inside;
} stretch;

#define ENDLESS ((uint64_t)-1)

MODEL_FUNCTION stretch span_locate(MODEL_MEMORY const span *box, uint64_t position)
{
    stretch found = {ENDLESS, 0, 0};
    if (position >= box->end)
        return found;
    if (position < box->to.offset) {
        found.length = box->to.offset - position;
        return found;
    }
    uint64_t in_slice = position - box->to.offset;
    uint64_t z = box->slices > 1 ? in_slice / box->to.slice_pitch : 0;
    in_slice -= z * box->to.slice_pitch;
    uint64_t y = box->rows > 1 ? in_slice / box->to.row_pitch : 0;
    uint64_t x = in_slice - y * box->to.row_pitch;
    if (y < box->rows && x < box->width) {
        found.inside = 1;
        found.length = box->width - x;
        found.from = box->from.offset + z * box->from.slice_pitch + y * box->from.row_pitch + x;
    } else {
        found.length = y + 1 < box->rows ? box->to.row_pitch - x : box->to.slice_pitch - in_slice;
    }
    return found;
}

#define VECTORS_PER_ITEM 8 /* of 16 bytes, in the checking kernels */
#define MAX_KERNEL_FILL 128

/* A span whose source is the pattern of `key` or, if `fill_size` is not 0, `fill` repeated. */
typedef struct flat_patch {
    span box;
    uint64_t key, fill_size;
    unsigned char fill[MAX_KERNEL_FILL];
} flat_patch;

#endif
