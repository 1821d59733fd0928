/* Copies at the speed of memory, at any offsets. A work-item writes one block of BLOCK bytes of the
 * destination: 16 on a GPU, so that neighbouring items touch neighbouring vectors, and a larger
 * multiple of 16 on a CPU.
 *
 * copy_piece moves `size` bytes that lie within one block. `from` and `to` count from the start of
 * each buffer, and nothing at or past `src_size` is read. */

#ifndef BLOCK
#define BLOCK 16
#endif

#ifdef NO_INT64
typedef uint number;
#else
typedef ulong number;
#endif

#if BLOCK == 16

/* Bytes `shift` to `shift` + 15 of the pair. The index is never a variable, so that both vectors
 * stay in registers. */
uint4 funnel(uint4 low, uint4 high, uint shift)
{
    if (shift & 8) {
        low = (uint4)(low.zw, high.xy);
        high.xy = high.zw;
    }
    if (shift & 4) {
        low = (uint4)(low.yzw, high.x);
        high.x = high.y;
    }
    uint bits = shift % 4 * 8;
    return low >> bits | (uint4)(low.yzw, high.x) << (31 - bits) << 1;
}

/* Every vector that is loaded or stored is aligned: where the two offsets differ, two neighbours in
 * the source are shifted together. */
void copy_piece(__global const uchar *src, __global uchar *dst, number src_size, number from,
                number to, uint size)
{
    uint shift = (uint)from % 16;
    __global const uint4 *in = (__global const uint4 *)src + from / 16;
    __global uint4 *out = (__global uint4 *)dst + to / 16;
    if (size == 16 && shift == 0) {
        *out = *in;
    } else if (size == 16 && from - shift + 32 <= src_size) {
        *out = funnel(in[0], in[1], shift);
    } else {
        for (uint i = 0; i < size; i++)
            dst[to + i] = src[from + i];
    }
}

#else

/* A CPU's unaligned loads cost less than shifts. These types need no alignment, and are assigned
 * with the widest instructions that it has. */
typedef struct {
    uchar bytes[64];
} line;
typedef struct {
    uchar bytes[8];
} word;

/* The last unit overlaps the one before it, which saves a loop over the remaining bytes. */
#define COPY_UNITS(type) \
    for (uint at = 0; at + sizeof(type) < size; at += sizeof(type)) \
        *(__global type *)(dst + at) = *(__global const type *)(src + at); \
    *((__global type *)(dst + size) - 1) = *((__global const type *)(src + size) - 1)

void copy_piece(__global const uchar *src, __global uchar *dst, number src_size, number from,
                number to, uint size)
{
    (void)src_size;
    src += from;
    dst += to;
    if (size >= sizeof(line)) {
        COPY_UNITS(line);
    } else if (size >= sizeof(word)) {
        COPY_UNITS(word);
    } else {
        COPY_UNITS(uchar);
    }
}

#endif

/* Copies the part of a range that lands in the block that starts at byte `block` of `dst`. */
void copy_block(__global const uchar *src, __global uchar *dst, number src_size, number from,
                number to, number size, number block)
{
    number start = block > to ? block : to;
    number end = block + BLOCK < to + size ? block + BLOCK : to + size;
    if (start < end)
        copy_piece(src, dst, src_size, from + (start - to), start, (uint)(end - start));
}

/* Blocks start at `first_block`, which is at or before `to`. */
__kernel void copy_range(__global const uchar *restrict src, __global uchar *restrict dst,
                         number src_size, number from, number to, number size, number first_block)
{
    copy_block(src, dst, src_size, from, to, size, first_block + get_global_id(0) * (number)BLOCK);
}

/* A row's blocks start at the vector that holds its first byte. */
__kernel void copy_rows(__global const uchar *restrict src, __global uchar *restrict dst,
                        number src_size, number from, number to, number width,
                        number blocks_per_row, number rows, number src_pitch, number dst_pitch)
{
    number row = get_global_id(0) / blocks_per_row, index = get_global_id(0) - row * blocks_per_row;
    if (row >= rows)
        return;
    to += row * dst_pitch;
    copy_block(src, dst, src_size, from + row * src_pitch, to, width, to / 16 * 16 + index * BLOCK);
}
