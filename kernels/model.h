/* The test pattern and the geometry of a copy. The host and the checking kernels both compile this
 * file, so that they cannot disagree. */
#ifndef KERNELS_MODEL_H
#define KERNELS_MODEL_H

#ifdef __OPENCL_VERSION__
typedef uint uint32_t;
#define MODEL_FUNCTION
#define MODEL_MEMORY __global
#else
#include <stdint.h>
#define MODEL_FUNCTION static inline
#define MODEL_MEMORY
#endif

#ifndef NO_INT64
#ifdef __OPENCL_VERSION__
typedef ulong uint64_t;
#endif
typedef uint64_t byte_count;
typedef uint64_t pattern_key;
#define SHARED_COUNT(name) byte_count name
#define KEY_LOW(key) ((uint32_t)(key))
#define KEY_HIGH(key) ((uint32_t)((key) >> 32))
#else
/* A kernel without 64-bit integers reads the low half of each count that the host wrote. */
typedef uint byte_count;
typedef uint2 pattern_key;
#define SHARED_COUNT(name) byte_count name, name##_high
#define KEY_LOW(key) (key).lo
#define KEY_HIGH(key) (key).hi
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
#define PATTERN_SEEDS(x, key) ((x)*PATTERN_STEP + KEY_LOW(key))
#define PATTERN_MIX(x, key) \
    do { \
        (x) = ((x) ^ (x) >> 16) * PATTERN_MIX_1 + KEY_HIGH(key); \
        (x) = ((x) ^ (x) >> 16) * PATTERN_MIX_2; \
        (x) ^= (x) >> 16; \
    } while (0)

#ifndef NO_INT64
/* Word numbers have 32 bits, so each further 16 GiB gets another key. */
#define PATTERN_PERIOD ((uint64_t)1 << 34)
MODEL_FUNCTION uint64_t pattern_key_at(uint64_t key, uint64_t position)
{
    return key + position / PATTERN_PERIOD * 0x9e3779b97f4a7c15UL;
}
#endif

typedef struct place {
    SHARED_COUNT(offset);
    SHARED_COUNT(row_pitch);
    SHARED_COUNT(slice_pitch);
} place;

/* A box of bytes in one block, and where each of them comes from in another. */
typedef struct span {
    place to, from;
    SHARED_COUNT(width);
    SHARED_COUNT(rows);
    SHARED_COUNT(slices);
    SHARED_COUNT(end); /* just past its last byte in `to` */
} span;

typedef struct stretch {
    byte_count length; /* of the run of bytes that are all inside or all outside */
    byte_count from;   /* where its first byte comes from, if inside */
    int inside;
} stretch;

#define ENDLESS ((byte_count)-1)

MODEL_FUNCTION stretch span_locate(MODEL_MEMORY const span *box, byte_count position)
{
    stretch found = {ENDLESS, 0, 0};
    if (position >= box->end)
        return found;
    if (position < box->to.offset) {
        found.length = box->to.offset - position;
        return found;
    }
    byte_count in_slice = position - box->to.offset;
    byte_count z = box->slices > 1 ? in_slice / box->to.slice_pitch : 0;
    in_slice -= z * box->to.slice_pitch;
    byte_count y = box->rows > 1 ? in_slice / box->to.row_pitch : 0;
    byte_count x = in_slice - y * box->to.row_pitch;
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
    pattern_key key;
    SHARED_COUNT(fill_size);
    unsigned char fill[MAX_KERNEL_FILL];
} flat_patch;

#endif
