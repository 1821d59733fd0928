#include "report/rank_test.h"

#include "base/hash.h"
#include "report/statistics.h"

#include <math.h>
#include <string.h>

_Static_assert(2 * MAX_ROUNDS <= 64, "the rounds of two runs are the bits of a uint64_t");

double share_slower(const rounds *slow, const rounds *fast, double factor)
{
    size_t pairs = 0;
    for (size_t i = 0; i < slow->count; i++)
        for (size_t j = 0; j < fast->count; j++)
            pairs += slow->seconds[i] > factor * fast->seconds[j];
    return (double)pairs / (double)(slow->count * fast->count);
}

static double log_choose(size_t all, size_t some)
{
    return lgamma((double)all + 1) - lgamma((double)some + 1) - lgamma((double)(all - some) + 1);
}

bool are_enough_rounds(size_t first_count, size_t second_count)
{
    /* With a margin for the deals, which are only a sample of all. */
    return first_count > 1 && second_count > 1 &&
           exp(-log_choose(first_count + second_count, first_count)) < ERROR_RATE / 2;
}

/* Times with equal counts get the same hands, so a spell that slowed many of them stays one event.
 */
static void deal(chance *deals, size_t old_count, size_t new_count)
{
    deals->old_count = old_count;
    deals->new_count = new_count;
    uint64_t random = 0;
    for (size_t i = 0; i < DEALS; i++) {
        deals->hands[i] = 0;
        for (size_t left = old_count + new_count, wanted = new_count; wanted; left--) {
            random = hash_text("", random);
            if (random % left < wanted) {
                deals->hands[i] |= UINT64_C(1) << (left - 1);
                wanted--;
            }
        }
    }
}

void chance_add(chance *deals, const rounds *old_rounds, const rounds *new_rounds, double factor)
{
    if (deals->old_count != old_rounds->count || deals->new_count != new_rounds->count)
        deal(deals, old_rounds->count, new_rounds->count);
    size_t count = old_rounds->count + new_rounds->count;
    double seconds[2 * MAX_ROUNDS];
    memcpy(seconds, old_rounds->seconds, old_rounds->count * sizeof *seconds);
    memcpy(seconds + old_rounds->count, new_rounds->seconds, new_rounds->count * sizeof *seconds);
    uint64_t faster_than[2 * MAX_ROUNDS] = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            faster_than[i] |= (uint64_t)(seconds[i] > factor * seconds[j]) << j;

    for (size_t i = 0; i < DEALS; i++) {
        int pairs = 0;
        for (uint64_t left = deals->hands[i]; left; left &= left - 1)
            pairs += __builtin_popcountll(faster_than[__builtin_ctzll(left)] & ~deals->hands[i]);
        deals->highest_share[i] =
            fmax(deals->highest_share[i], pairs / (double)(old_rounds->count * new_rounds->count));
    }
}

double chance_critical_share(chance *deals)
{
    return sample_quantile(&(sample){deals->highest_share, DEALS}, 1 - ERROR_RATE);
}

bool is_beyond_a_coin(size_t heads, size_t tosses)
{
    double odds = 0;
    for (size_t more = heads; more <= tosses; more++)
        odds += exp(log_choose(tosses, more) - (double)tosses * log(2));
    return odds < ERROR_RATE;
}
