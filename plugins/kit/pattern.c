#include "pattern.h"

#include "model.h"

#include <pthread.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words and pixels are little-endian");

/* One source, compiled for each instruction set and chosen when the plugin is loaded. A block is no
 * wider than a register, or gcc passes it through memory at every step. */
#ifdef __x86_64__
#define VECTORIZED __attribute__((target_clones("avx2", "default")))
#define LANES 0, 1, 2, 3, 4, 5, 6, 7
#else
#define VECTORIZED
#define LANES 0, 1, 2, 3
#endif

enum {
    BLOCK = sizeof((uint32_t[]){LANES}),
    BLANK_BYTES = 16 << 10,
    BEYOND_CACHES = 32 << 20, /* so a second core that touches it leaves no trace in a benchmark */
    /* Far enough to hide the latency of memory, which the arithmetic keeps the CPU from doing. */
    PREFETCH = 4096
};
typedef uint32_t block __attribute__((vector_size(BLOCK)));

/* For the block that starts with the word holding `position`. */
#define SEEDS_AT(key, position) PATTERN_SEEDS((block){LANES} + (uint32_t)((position) / 4), key)

/* Declares `name` as the block of `seeds`, and moves those on to the next. */
#define NEXT_BLOCK(name, seeds, key) \
    block name = (seeds); \
    PATTERN_MIX(name, key); \
    (seeds) += BLOCK / 4 * PATTERN_STEP

/* Bytes to take from the first block, so that the rest start on a word. */
static size_t head_size(uint64_t position, size_t bytes)
{
    size_t head = BLOCK - position % 4;
    return bytes < head ? bytes : head;
}

VECTORIZED static void write_blocks(uint64_t key, uint64_t position, unsigned char *out,
                                    size_t bytes)
{
    size_t done = head_size(position, bytes);
    block seeds = SEEDS_AT(key, position);
    NEXT_BLOCK(head, seeds, key);
    memcpy(out, (const char *)&head + position % 4, done);
    for (; bytes - done >= BLOCK; done += BLOCK) {
        __builtin_prefetch(out + done + PREFETCH, 1);
        NEXT_BLOCK(words, seeds, key);
        memcpy(out + done, &words, BLOCK);
    }
    if (done < bytes) {
        NEXT_BLOCK(tail, seeds, key);
        memcpy(out + done, &tail, bytes - done);
    }
}

VECTORIZED static bool match_blocks(uint64_t key, uint64_t position, const unsigned char *found,
                                    size_t bytes)
{
    size_t done = head_size(position, bytes);
    block seeds = SEEDS_AT(key, position);
    NEXT_BLOCK(head, seeds, key);
    if (memcmp(found, (const char *)&head + position % 4, done) != 0)
        return false;
    if (bytes - done >= BLOCK) {
        block difference = {0}, seen;
        for (; bytes - done >= BLOCK; done += BLOCK) {
            __builtin_prefetch(found + done + PREFETCH);
            NEXT_BLOCK(words, seeds, key);
            memcpy(&seen, found + done, BLOCK);
            difference |= words ^ seen;
        }
        uint32_t any = 0;
        for (size_t i = 0; i < BLOCK / sizeof any; i++)
            any |= difference[i];
        if (any)
            return false;
    }
    if (done == bytes)
        return true;
    NEXT_BLOCK(tail, seeds, key);
    return memcmp(found + done, (const char *)&tail, bytes - done) == 0;
}

/* Bytes to write at `out` or to compare at `found`; the other is NULL. */
typedef struct stint {
    uint64_t key, position;
    unsigned char *out;
    const unsigned char *found;
    size_t bytes;
    bool matches;
} stint;

static void *work_on(void *data)
{
    stint *part = data;
    if (part->out)
        write_blocks(part->key, part->position, part->out, part->bytes);
    if (part->found)
        part->matches = match_blocks(part->key, part->position, part->found, part->bytes);
    return NULL;
}

/* One core can neither fault pages in nor stream them as fast as the memory allows. */
static bool work_in_halves(stint all)
{
    size_t half = all.bytes / 2;
    stint first = all, second = {all.key,
                                 all.position + half,
                                 all.out ? all.out + half : NULL,
                                 all.found ? all.found + half : NULL,
                                 all.bytes - half,
                                 false};
    first.bytes = half;
    pthread_t helper;
    if (pthread_create(&helper, NULL, work_on, &second) != 0) {
        work_on(&all);
        return all.matches;
    }
    work_on(&first);
    pthread_join(helper, NULL);
    return first.matches && second.matches;
}

void cg_pattern_write(uint64_t key, uint64_t position, unsigned char *out, size_t bytes)
{
    key = pattern_key_at(key, position);
    if (bytes >= BEYOND_CACHES)
        work_in_halves((stint){key, position, out, .bytes = bytes});
    else
        write_blocks(key, position, out, bytes);
}

bool cg_pattern_matches(uint64_t key, uint64_t position, const unsigned char *found, size_t bytes)
{
    key = pattern_key_at(key, position);
    if (bytes >= BEYOND_CACHES)
        return work_in_halves((stint){key, position, .found = found, .bytes = bytes});
    return match_blocks(key, position, found, bytes);
}

/* The inverse of an odd number modulo 2^32: each round of Newton's method doubles the right bits.
 */
static uint32_t inverse(uint32_t odd)
{
    uint32_t guess = odd;
    for (int round = 0; round < 4; round++)
        guess *= 2 - odd * guess;
    return guess;
}

uint64_t cg_pattern_position(uint64_t key, uint32_t word)
{
    word = (word ^ word >> 16) * inverse(PATTERN_MIX_2);
    word = ((word ^ word >> 16) - (uint32_t)(key >> 32)) * inverse(PATTERN_MIX_1);
    word = ((word ^ word >> 16) - (uint32_t)key) * inverse(PATTERN_STEP);
    return (uint64_t)word * 4;
}

/* One stretch in eight is all zeros, as hardware that compresses memory likes it. The first never
 * is, so that a small object has data. */
static bool is_blank(uint64_t key, uint64_t position)
{
    uint64_t index = position / BLANK_BYTES;
    return index && (key >> index % 61) % 8 == 0;
}

void cg_pattern_write_special(uint64_t key, uint64_t position, unsigned char *out, size_t bytes)
{
    static const uint32_t specials[16] = {
        0x00000000, 0x80000000, 0x7f800000, 0xff800000, /* float: zeros and infinities */
        0x7f800001, 0xffc12345, 0x00000001, 0x807fffff, /* float: NaNs and denormals */
        0x7c00fc00, 0x7c01fe01, 0x000183ff, 0x80008000, /* half: the same; the lowest short */
        0x80808080, 0x7f7f8181, 0xffffffff, 0x7fffffff};
    for (size_t i = 0; i < bytes;) {
        uint32_t word = (uint32_t)((position + i) / 4);
        PATTERN_WORDS(word, key);
        /* Every other word stays random, so that misplaced bytes still show. */
        word ^= (word ^ specials[word % 16]) & -(word >> 31);
        if (is_blank(key, position + i))
            word = 0;
        for (unsigned byte = (position + i) % 4; byte < 4 && i < bytes; byte++)
            out[i++] = (unsigned char)(word >> byte * 8);
    }
}
