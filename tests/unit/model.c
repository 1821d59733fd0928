/* The pattern and the model of memory, against plain arrays of bytes. */
#include "access.h"
#include "pattern.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum {
    BYTES = 700,
    ROUNDS = 300
};
static const uint64_t KEY = 0x0123456789abcdef;

static uint64_t below(uint64_t limit)
{
    static unsigned short seed[3] = {1, 2, 3};
    return (uint64_t)nrand48(seed) % limit;
}

static unsigned char scalar_byte(uint64_t key, uint64_t position)
{
    uint32_t word = (uint32_t)(position / 4);
    PATTERN_WORDS(word, pattern_key_at(key, position));
    return (unsigned char)(word >> position % 4 * 8);
}

static void vector_code_writes_the_scalar_pattern_and_no_more(void **state)
{
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        unsigned char out[BYTES] = {0};
        uint64_t position = below(3) * PATTERN_PERIOD + below(1 << 30);
        size_t start = below(64), bytes = 1 + below(BYTES - 64);
        cg_pattern_write(KEY, position, out + start, bytes);
        for (size_t i = 0; i < BYTES; i++)
            assert_int_equal(out[i],
                             i - start < bytes ? scalar_byte(KEY, position + i - start) : 0);
    }
}

static void any_one_wrong_bit_is_seen(void **state)
{
    (void)state;
    unsigned char data[200];
    for (uint64_t position = 0; position < 4; position++)
        for (size_t bytes = 1; bytes <= sizeof data; bytes++) {
            cg_pattern_write(KEY, position, data, bytes);
            assert_true(cg_pattern_matches(KEY, position, data, bytes));
            for (size_t i = 0; i < bytes; i++) {
                unsigned char bit = (unsigned char)(1 << below(8));
                data[i] ^= bit;
                assert_false(cg_pattern_matches(KEY, position, data, bytes));
                data[i] ^= bit;
            }
        }
}

static void two_threads_share_a_large_block(void **state)
{
    (void)state;
    const size_t bytes = (32 << 20) + 3, position = 5;
    unsigned char *data = test_malloc(bytes);
    cg_pattern_write(KEY, position, data, bytes);
    assert_true(cg_pattern_matches(KEY, position, data, bytes));
    const size_t ends[] = {0, bytes / 2 - 1, bytes / 2, bytes - 1};
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
        assert_int_equal(data[ends[i]], scalar_byte(KEY, position + ends[i]));
        data[ends[i]] ^= 1;
        assert_false(cg_pattern_matches(KEY, position, data, bytes));
        data[ends[i]] ^= 1;
    }
    test_free(data);
}

static void a_word_tells_its_position(void **state)
{
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        uint32_t word;
        uint64_t position = below(1U << 31) * 8;
        cg_pattern_write(KEY, position, (unsigned char *)&word, sizeof word);
        assert_int_equal(cg_pattern_position(KEY, word), position);
    }
}

static void every_16_bit_value_occurs(void **state)
{
    (void)state;
    static uint16_t halves[1 << 20];
    static bool seen[1 << 16];
    cg_pattern_write(KEY, 0, (unsigned char *)halves, sizeof halves);
    for (size_t i = 0; i < CG_COUNT(halves); i++)
        seen[halves[i]] = true;
    assert_null(memchr(seen, false, sizeof seen));
}

typedef struct box {
    place to, from;
    uint64_t width, rows, slices;
} box;

static place random_place(const box *shape)
{
    uint64_t row = shape->width + below(2) * below(9);
    return (place){below(200), row, row * (shape->rows + below(2) * below(3))};
}

static box random_box(void)
{
    box shape = {.width = 1 + below(12), .rows = 1 + below(4), .slices = 1 + below(3)};
    shape.to = random_place(&shape);
    shape.from = random_place(&shape);
    return shape;
}

static span span_of(const box *shape)
{
    return cg_span(shape->to, shape->from, shape->width, shape->rows, shape->slices);
}

static void copy_box(const box *shape, unsigned char *to, const unsigned char *from)
{
    for (uint64_t z = 0; z < shape->slices; z++)
        for (uint64_t y = 0; y < shape->rows; y++)
            memcpy(to + cg_row_start(&shape->to, y, z), from + cg_row_start(&shape->from, y, z),
                   shape->width);
}

static void patches_agree_with_copies_between_arrays(void **state)
{
    (void)state;
    static const cg_fill fill = {.bytes = "abc", .size = 3};
    static const cg_copy filling = {.fill = &fill};
    for (int round = 0; round < ROUNDS; round++) {
        contents models[2] = {{.key = 1}, {.key = 2, .special = true}};
        unsigned char arrays[2][BYTES], source[BYTES], found[BYTES];
        patch patches[8];
        for (size_t i = 0; i < 2; i++)
            cg_contents_write(models[i], 0, arrays[i], BYTES);
        for (size_t i = 0; i < CG_COUNT(patches); i++) {
            size_t from = below(3), to = below(2);
            box shape = random_box();
            for (size_t at = 0; at < BYTES; at++)
                source[at] = from < 2 ? arrays[from][at] : (unsigned char)"abc"[at % 3];
            copy_box(&shape, arrays[to], source);
            patches[i] = (patch){.below = models[to].top, .box = span_of(&shape)};
            if (from < 2)
                patches[i].source = models[from];
            else
                patches[i].copy = &filling;
            models[to].top = &patches[i];

            cg_contents_write(models[to], 0, found, BYTES);
            assert_memory_equal(found, arrays[to], BYTES);
            assert_true(cg_contents_match(models[to], 0, found, BYTES));
            found[below(BYTES)] ^= 0x10;
            assert_false(cg_contents_match(models[to], 0, found, BYTES));
        }
    }
}

static void spans_meet_when_they_share_a_byte(void **state)
{
    (void)state;
    unsigned char ones[BYTES];
    memset(ones, 1, sizeof ones);
    for (int round = 0; round < 10 * ROUNDS; round++) {
        box shapes[] = {random_box(), random_box()};
        unsigned char marks[2][BYTES] = {0};
        copy_box(&shapes[0], marks[0], ones);
        copy_box(&shapes[1], marks[1], ones);
        bool shared = false;
        for (size_t at = 0; at < BYTES; at++)
            shared |= marks[0][at] && marks[1][at];
        span first = span_of(&shapes[0]), second = span_of(&shapes[1]);
        assert_int_equal(cg_spans_meet(&first, &second), shared);
    }
}

static void pieces_cover_an_object_once_and_in_order(void **state)
{
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        cg_object image;
        cg_lay_out(&image, &(cg_shape){.type = CG_IMAGE_3D,
                                       .format = CG_RGBA8,
                                       .size = {1 + below(9), 1 + below(9), 1 + below(9)}});
        uint64_t most = 4 + below(BYTES), covered = 0;
        for (piece part = {0}; cg_next_piece(&image, most, &part);) {
            span bytes = cg_piece_span(&image, &part);
            assert_int_equal(bytes.to.offset, covered);
            assert_int_equal(bytes.rows * bytes.slices, 1);
            assert_in_range(bytes.width, 1, most);
            covered += bytes.width;
        }
        assert_int_equal(covered, cg_tight_bytes(&image));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vector_code_writes_the_scalar_pattern_and_no_more),
        cmocka_unit_test(any_one_wrong_bit_is_seen),
        cmocka_unit_test(two_threads_share_a_large_block),
        cmocka_unit_test(a_word_tells_its_position),
        cmocka_unit_test(every_16_bit_value_occurs),
        cmocka_unit_test(patches_agree_with_copies_between_arrays),
        cmocka_unit_test(spans_meet_when_they_share_a_byte),
        cmocka_unit_test(pieces_cover_an_object_once_and_in_order)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
