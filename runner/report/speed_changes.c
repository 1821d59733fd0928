#include "report/speed_changes.h"

#include "report/lookup.h"
#include "report/rank_test.h"
#include "report/statistics.h"
#include "report/units.h"

#include <math.h>
#include <stdlib.h>

typedef struct judging {
    double factor;         /* 1 + the threshold */
    double doubling;       /* less the threshold: the least that "no change shown" must rule out */
    double critical_share; /* of the rank test */
} judging;

double figure_seconds(const figure *one, measure which)
{
    const timing *time = &one->time;
    if (which == MEASURE_TIME)
        return time->by_events ? time->median : 0;
    return time->by_events ? time->wall_median : time->median;
}

static rounds rounds_of(const figure *one, measure which)
{
    rounds taken = {.count = one->time.round_count};
    for (size_t i = 0; i < taken.count; i++) {
        const round_times *times = &one->time.rounds[i];
        taken.seconds[i] = which == MEASURE_TIME ? times->median : times->wall_median;
    }
    return taken;
}

static figure_pair pair_up(const figure *before, const figure *after)
{
    figure_pair pair = {before, after,
                        .has_rounds =
                            are_enough_rounds(before->time.round_count, after->time.round_count)};
    for (measure which = 0; which < MEASURE_COUNT; which++)
        if (figure_seconds(before, which) > 0)
            pair.ratios[which] = figure_seconds(after, which) / figure_seconds(before, which);
    pair.decided_by = pair.ratios[MEASURE_TIME] > 0 ? MEASURE_TIME : MEASURE_LATENCY;
    return pair;
}

static void pair_figures(speed_changes *found, const figure_set *old_set, const figure_set *new_set)
{
    lookup places = {0};
    for (size_t i = 0; i < old_set->figure_count; i++)
        lookup_add(&places, old_set->figures[i].id, i);
    for (size_t i = 0; i < new_set->figure_count; i++) {
        size_t place = lookup_find(&places, new_set->figures[i].id);
        if (place != NOWHERE)
            *APPEND(found->pairs, found->pair_count) =
                pair_up(&old_set->figures[place], &new_set->figures[i]);
    }
    lookup_clear(&places);
}

static double measure_chance(const speed_changes *found, double factor)
{
    chance *deals = xcalloc(1, sizeof *deals);
    for (size_t i = 0; i < found->pair_count; i++) {
        const figure_pair *pair = &found->pairs[i];
        for (measure which = 0; which < MEASURE_COUNT && pair->has_rounds; which++) {
            rounds before = rounds_of(pair->old_figure, which);
            rounds after = rounds_of(pair->new_figure, which);
            if (pair->ratios[which] > 0)
                chance_add(deals, &before, &after, factor);
        }
    }
    double share = chance_critical_share(deals);
    free(deals);
    return share;
}

static double quantile(rounds taken, double fraction)
{
    return sample_quantile(&(sample){taken.seconds, taken.count}, fraction);
}

/* What moves a figure between rounds also moves it between runs, where no deal can show it. So the
 * margin grows by how far each run's quartile reaches from its median toward the other run. */
static bool is_slower(const judging *terms, const rounds *slow, const rounds *fast)
{
    double slow_median = quantile(*slow, 0.5), fast_median = quantile(*fast, 0.5);
    double margin = terms->factor * (slow_median / quantile(*slow, 0.25)) *
                    (quantile(*fast, 0.75) / fast_median);
    return slow_median > margin * fast_median &&
           share_slower(slow, fast, margin) > terms->critical_share;
}

static speed_finding test_rounds(const judging *terms, const figure_pair *pair, measure which)
{
    rounds before = rounds_of(pair->old_figure, which), after = rounds_of(pair->new_figure, which);
    if (is_slower(terms, &after, &before))
        return SPEED_SLOWER;
    if (is_slower(terms, &before, &after))
        return SPEED_FASTER;
    return share_slower(&before, &after, 1 / terms->doubling) > terms->critical_share
               ? SPEED_UNCHANGED
               : SPEED_UNCLEAR;
}

/* A change in either measure counts, and either can rule out a doubling: the event of a small
 * command may last too few nanoseconds to tell, while a program waits far longer. */
static void judge_by_rounds(const judging *terms, figure_pair *pair)
{
    static const speed_finding precedence[] = {SPEED_SLOWER, SPEED_FASTER, SPEED_UNCHANGED};
    speed_finding findings[MEASURE_COUNT];
    for (measure which = 0; which < MEASURE_COUNT; which++)
        findings[which] = pair->ratios[which] > 0 ? test_rounds(terms, pair, which) : SPEED_UNCLEAR;
    pair->finding = SPEED_UNCLEAR;
    for (size_t i = 0; i < COUNT_OF(precedence); i++) {
        for (measure which = 0; which < MEASURE_COUNT; which++) {
            if (findings[which] == precedence[i]) {
                pair->finding = findings[which];
                pair->decided_by = which;
                return;
            }
        }
    }
}

static measure worse_measure(const figure_pair *pair)
{
    return pair->ratios[MEASURE_TIME] > pair->ratios[MEASURE_LATENCY] ? MEASURE_TIME
                                                                      : MEASURE_LATENCY;
}

/* Without rounds, nothing says how far one figure moves by chance. But the figures can stand in for
 * rounds together: chance does not double most of them. */
static void judge_without_rounds(const judging *terms, speed_changes *found)
{
    size_t count = 0, doubled = 0;
    for (size_t i = 0; i < found->pair_count; i++) {
        const figure_pair *pair = &found->pairs[i];
        count += !pair->has_rounds;
        doubled += !pair->has_rounds && pair->ratios[worse_measure(pair)] > terms->doubling;
    }
    bool have_most_doubled = is_beyond_a_coin(doubled, count);
    for (size_t i = 0; i < found->pair_count; i++) {
        figure_pair *pair = &found->pairs[i];
        double ratio = pair->ratios[worse_measure(pair)];
        if (pair->has_rounds || ratio <= terms->factor)
            continue;
        pair->decided_by = worse_measure(pair);
        pair->finding = have_most_doubled && ratio > terms->doubling ? SPEED_SLOWER : SPEED_UNCLEAR;
    }
}

static double interference_in(const figure_pair *pair)
{
    return fmax(pair->old_figure->time.interference, pair->new_figure->time.interference);
}

/* The time that other processes took is by itself a change beyond the threshold. */
static bool was_busy(const judging *terms, double interference)
{
    return (1 - interference) * terms->factor < 1;
}

static bool is_unclear_though_idle(const judging *terms, const figure_pair *pair)
{
    return pair->finding == SPEED_UNCLEAR && !was_busy(terms, interference_in(pair));
}

static bool was_unsteady(const speed_changes *found, size_t scattered)
{
    return (double)scattered > ERROR_RATE * (double)found->pair_count;
}

/* A spell that lasts a whole run slows many figures, and leaves the rounds of a few close together
 * by chance. So on an unsteady machine, the slower figures must outnumber the unclear ones, or one
 * must outdo them all. */
static void discount_spells(const judging *terms, speed_changes *found)
{
    size_t scattered = 0, slower = 0;
    double worst_unclear = 0, worst_slower = 0;
    for (size_t i = 0; i < found->pair_count; i++) {
        const figure_pair *pair = &found->pairs[i];
        if (pair->has_rounds && is_unclear_though_idle(terms, pair)) {
            scattered++;
            worst_unclear = fmax(worst_unclear, pair->ratios[MEASURE_LATENCY]);
        } else if (pair->finding == SPEED_SLOWER) {
            slower++;
            worst_slower = fmax(worst_slower, pair->ratios[worse_measure(pair)]);
        }
    }
    if (!was_unsteady(found, scattered) || slower > scattered || worst_slower > worst_unclear)
        return;
    for (size_t i = 0; i < found->pair_count; i++)
        if (found->pairs[i].finding == SPEED_SLOWER)
            found->pairs[i].finding = SPEED_UNCLEAR;
}

static void add_doubts(const judging *terms, speed_changes *found)
{
    size_t lacking_rounds = 0, scattered = 0, looking_doubled = 0;
    double busiest = 0;
    for (size_t i = 0; i < found->pair_count; i++) {
        const figure_pair *pair = &found->pairs[i];
        busiest = fmax(busiest, interference_in(pair));
        if (!is_unclear_though_idle(terms, pair))
            continue;
        lacking_rounds += !pair->has_rounds;
        scattered += pair->has_rounds;
        looking_doubled += pair->has_rounds && pair->ratios[MEASURE_LATENCY] > terms->doubling;
    }
    if (was_busy(terms, busiest))
        string_list_take(&found->doubts,
                         xasprintf("the machine was busy: other processes took %s of the "
                                   "benchmarks' time; measure again when it is idle",
                                   show_percent(busiest).text));
    if (lacking_rounds)
        string_list_take(
            &found->doubts,
            xasprintf("%s may be slower, but a run has too few rounds to tell; measure "
                      "both again, with this version and at least 5 timing rounds",
                      show_count(lacking_rounds, "figure").text));
    if (looking_doubled || was_unsteady(found, scattered))
        string_list_take(&found->doubts,
                         xasprintf("%s could have doubled unseen, as the rounds differ too much; "
                                   "measure again on an idle machine, or with more timing rounds",
                                   show_count(scattered, "figure").text));
}

speed_changes find_speed_changes(const figure_set *old_set, const figure_set *new_set,
                                 double threshold)
{
    speed_changes found = {0};
    pair_figures(&found, old_set, new_set);
    double factor = 1 + threshold;
    judging terms = {factor, fmax(2 / factor, factor), measure_chance(&found, factor)};
    judge_without_rounds(&terms, &found);
    for (size_t i = 0; i < found.pair_count; i++) {
        figure_pair *pair = &found.pairs[i];
        if (was_busy(&terms, interference_in(pair)))
            pair->finding = SPEED_UNCLEAR;
        else if (pair->has_rounds)
            judge_by_rounds(&terms, pair);
    }
    discount_spells(&terms, &found);
    for (size_t i = 0; i < found.pair_count; i++)
        found.counts[found.pairs[i].finding]++;
    add_doubts(&terms, &found);
    return found;
}

void speed_changes_clear(speed_changes *found)
{
    free(found->pairs);
    string_list_clear(&found->doubts);
    *found = (speed_changes){0};
}
