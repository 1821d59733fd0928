#include "../unit/scratch.h"
#include "text_target.h"

#include "base/hash.h"

#include <string.h>

enum {
    ROUNDS = 2000,
    MOST_EDITS = 3,
    LONGEST_PIECE = 8,
    CAPACITY = 1024
};

static size_t random_below(size_t limit)
{
    static uint64_t draws;
    return (size_t)(hash_text("draw", ++draws) % limit);
}

/* Puts a piece of the seed, or any byte, in place of up to two bytes. */
static size_t edit(uint8_t *text, size_t length, const char *seed)
{
    size_t at = random_below(length + 1), cut = at + 2 <= length ? random_below(3) : 0;
    const char *piece = seed + random_below(strlen(seed));
    size_t added = strnlen(piece, random_below(LONGEST_PIECE));
    memmove(text + at + added, text + at + cut, length - at - cut);
    for (size_t i = 0; i < added; i++)
        text[at + i] = random_below(16) ? (uint8_t)piece[i] : (uint8_t)random_below(256);
    return length + added - cut;
}

static void properties_hold_around_the_seeds(NO_STATE)
{
    size_t accepted = 0, refused = 0;
    for (const char *const *seed = text_seeds; *seed; seed++) {
        assert_true(strlen(*seed) < CAPACITY - MOST_EDITS * LONGEST_PIECE);
        assert_true(text_target_run((const uint8_t *)*seed, strlen(*seed)));
        for (size_t round = 0; round < ROUNDS; round++) {
            uint8_t text[CAPACITY];
            size_t length = strlen(*seed);
            memcpy(text, *seed, length + 1);
            for (size_t edits = 1 + random_below(MOST_EDITS); edits; edits--)
                length = edit(text, length, *seed);
            ++*(text_target_run(text, length) ? &accepted : &refused);
        }
    }
    assert_true(accepted > ROUNDS / 20 && refused > ROUNDS / 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(properties_hold_around_the_seeds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
