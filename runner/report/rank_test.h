/* A Mann-Whitney test of many times at once, each taken in the rounds of two runs. Its critical
 * value is measured, by dealing the rounds to the two runs at random (Westfall and Young's method).
 */
#ifndef REPORT_RANK_TEST_H
#define REPORT_RANK_TEST_H

#include "model/result.h"

/* The share of comparisons that may raise a false alarm, and that may miss what they look for. */
#define ERROR_RATE 0.05

typedef struct rounds {
    double seconds[MAX_ROUNDS];
    size_t count;
} rounds;

/* Of all pairs of one round from each, the share in which `slow` takes over `factor` times as long.
 */
double share_slower(const rounds *slow, const rounds *fast, double factor);
/* Whether there are so many that chance seldom puts all of one run's behind all of the other's. */
bool are_enough_rounds(size_t first_count, size_t second_count);

#define DEALS 2000

/* Starts as zeros. */
typedef struct chance {
    double highest_share[DEALS]; /* of any time, in each deal */
    uint64_t hands[DEALS];       /* the rounds that each deal gives to the new run, as bits */
    size_t old_count, new_count; /* that the hands are for */
} chance;

void chance_add(chance *deals, const rounds *old_rounds, const rounds *new_rounds, double factor);
/* The share_slower that, by chance, any of the times exceeds in at most ERROR_RATE of the deals. */
double chance_critical_share(chance *deals);

/* Whether so many of so many tosses of a fair coin are too many for chance: the sign test. */
bool is_beyond_a_coin(size_t heads, size_t tosses);

#endif
