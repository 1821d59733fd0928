/* The order statistics behind every benchmark figure. */
#include "host/samples.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

/* The numbers from 1 to `count`, out of order. */
static spread spread_of_ranks(size_t count)
{
    series times = {0};
    for (size_t i = 0; i < count; i++)
        series_add(&times, (double)(i * 7919 % count + 1));
    spread found = series_spread(&times);
    free(times.values);
    return found;
}

static void an_empty_series_is_all_zero(void **state)
{
    (void)state;
    spread found = spread_of_ranks(0);
    assert_memory_equal(&found, &(spread){0}, sizeof found);
}

static void known_series(void **state)
{
    (void)state;
    /* The intervals are those of the binomial distribution, worked out exactly. */
    static const struct {
        size_t count;
        spread wanted;
    } rows[] = {{1, {1, 1, 1, 1, 1}},         {6, {1, 3.5, 6, 1, 6}},
                {9, {1, 5, 9, 2, 8}},         {20, {1, 10.5, 20, 6, 15}},
                {100, {1, 50.5, 99, 40, 61}}, {1000, {1, 500.5, 990, 469, 532}}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        spread found = spread_of_ranks(rows[i].count);
        assert_memory_equal(&found, &rows[i].wanted, sizeof found);
    }
}

/* The chance that the true median lies between the samples of two ranks. */
static double coverage(size_t count, size_t low, size_t high)
{
    double chance = 1, sum = 0;
    for (size_t i = 0; i < count; i++)
        chance /= 2;
    for (size_t below = 0; below < high; below++) {
        sum += below >= low ? chance : 0;
        chance *= (double)(count - below) / (double)(below + 1);
    }
    return sum;
}

static void the_interval_holds_the_median_and_is_not_much_wider(void **state)
{
    (void)state;
    assert_true(coverage(FEWEST_SAMPLES - 1, 1, FEWEST_SAMPLES - 1) < 0.95);
    for (size_t count = FEWEST_SAMPLES; count <= 600; count++) {
        spread found = spread_of_ranks(count);
        size_t low = (size_t)found.low, high = (size_t)found.high;
        assert_true(coverage(count, low, high) >= 0.95);
        assert_true(coverage(count, low + 2, high - 2) < 0.95);
    }
}

static void stalls_move_only_the_tail(void **state)
{
    (void)state;
    series times = {0};
    for (int i = 0; i < 100; i++)
        series_add(&times, i % 5 ? 2 : 1e6);
    spread found = series_spread(&times);
    assert_memory_equal(&found, (&(spread){2, 2, 1e6, 2, 2}), sizeof found);
    free(times.values);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_series_is_all_zero), cmocka_unit_test(known_series),
        cmocka_unit_test(the_interval_holds_the_median_and_is_not_much_wider),
        cmocka_unit_test(stalls_move_only_the_tail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
