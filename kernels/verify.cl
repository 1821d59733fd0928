/* Writes the pattern and compares memory with the model. Built after model.h.
 * `start` is the position in the model of the first byte of the buffer. */

uint4 pattern_vector(pattern_key key, byte_count position)
{
#ifndef NO_INT64
    key = pattern_key_at(key, position);
#endif
    uint first = (uint)(position / 4), shift = (uint)position % 4 * 8;
    uint4 words = first + (uint4)(0, 1, 2, 3);
    PATTERN_WORDS(words, key);
    if (!shift)
        return words;
    uint fifth = first + 4;
    PATTERN_WORDS(fifth, key);
    return words >> shift | (uint4)(words.yzw, fifth) << (32 - shift);
}

uint4 fill_vector(__global const flat_patch *patch, byte_count position)
{
    uint size = (uint)patch->fill_size;
    uint at = size & (size - 1) ? (uint)(position % size) : (uint)position & (size - 1);
    uchar bytes[16];
    for (int i = 0; i < 16; i++) {
        bytes[i] = patch->fill[at];
        at = at + 1 == size ? 0 : at + 1;
    }
    return as_uint4(vload16(0, bytes));
}

/* A run of bytes that come from one place. */
typedef struct source {
    __global const flat_patch *fill; /* or else the pattern of `key` */
    pattern_key key;
    byte_count position, length;
} source;

/* Patches are listed newest first. */
source find_source(pattern_key key, __global const flat_patch *patches, uint count,
                   byte_count position)
{
    source found = {0, key, position, ENDLESS};
    for (uint i = 0; i < count; i++) {
        stretch run = span_locate(&patches[i].box, position);
        found.length = min(found.length, run.length);
        if (run.inside) {
            found.fill = patches[i].fill_size ? &patches[i] : 0;
            found.key = patches[i].key;
            found.position = run.from;
            break;
        }
    }
#ifndef NO_INT64
    found.length = min(found.length, PATTERN_PERIOD - found.position % PATTERN_PERIOD);
#endif
    return found;
}

uint4 first_vector(source from)
{
    return from.fill ? fill_vector(from.fill, from.position)
                     : pattern_vector(from.key, from.position);
}

/* Compares if there is a tally, and else writes. A work-item has several vectors, since finding a
 * source takes longer than moving one. */
void visit(byte_count size, byte_count start, pattern_key key, uint count,
           __global const flat_patch *patches, __global uchar *data, __global uint *tally)
{
    byte_count stride = get_local_size(0) * (byte_count)16;
    byte_count at = get_group_id(0) * stride * VECTORS_PER_ITEM + get_local_id(0) * (byte_count)16;
    source from = {0, (pattern_key)0, 0, 0};
    for (int i = 0; i < VECTORS_PER_ITEM && at < size; i++, at += stride) {
        if (from.length < 16)
            from = find_source(key, patches, count, start + at);
        if (from.length < 16 || size - at < 16) {
            for (byte_count byte = at; byte < min(size, at + 16); byte++) {
                uchar wanted =
                    (uchar)first_vector(find_source(key, patches, count, start + byte)).x;
                if (!tally)
                    data[byte] = wanted;
                else if (data[byte] != wanted)
                    tally[0] = 1;
            }
        } else if (!tally) {
            *(__global uint4 *)(data + at) = first_vector(from);
        } else if (any(*(__global uint4 *)(data + at) != first_vector(from))) {
            tally[0] = 1;
        }
        if (tally && size - at <= 16)
            tally[1]++;
        from.position += stride;
        from.length -= min(from.length, stride);
    }
}

__kernel void generate(byte_count size, byte_count start, pattern_key key, uint count,
                       __global const flat_patch *patches, __global uchar *data)
{
    visit(size, start, key, count, patches, data, 0);
}

/* tally[0] becomes 1 if a byte is wrong. tally[1] counts the launches that reached the last byte,
 * so that a kernel that did not run cannot pass. */
__kernel void compare(byte_count size, byte_count start, pattern_key key, uint count,
                      __global const flat_patch *patches, __global uchar *data,
                      __global uint *tally)
{
    visit(size, start, key, count, patches, data, tally);
}
