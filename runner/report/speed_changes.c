#include "report/speed_changes.h"

#include "report/id_text.h"
#include "report/lookup.h"
#include "report/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FEWEST_IN_FAMILY 3
#define MOST 0.75 /* the share of figures that speaks for them all */
#define TYPICAL_FAMILY 6
#define FAMILY_MARGIN 4.5 /* for the smallest family */
#define FAMILY_POWER 0.75
#define LONE_MARGIN 1.15
#define MIRROR_MARGIN 2.0
#define INTERVAL_MARGIN 2.0
#define CORES_MOVED 2.0     /* the least ratio of round trips that shows it */
#define CORES_APART 250e-9  /* a round trip within one cache is shorter */
#define MOST_FROM_CORES 6.0 /* the greatest ratio of times that they are taken to explain */
#define SECOND_SPEED 1.4    /* the least ratio of p99 to median that suggests one */

/* These keys choose the command that is timed, so a change may well spare their other values. */
static const char *const command_keys[] = {"method", "op"};

/* Moves are logarithms of the new time over the old, so a slowdown is positive. */
typedef struct pair {
    const figure *old_figure, *new_figure;
    const timing *slower, *faster; /* of those two */
    char *family;
    size_t place; /* among the new figures */
    bool is_large;
    double move;                      /* of the median, as it is shown */
    double median_move, minimum_move; /* by log_time */
    bool is_explained;                /* by its family's change */
} pair;

/* How far figures of one class of size stray from their family's move, or from themselves. */
typedef struct noise {
    double of_minima, of_medians;
    /* The second furthest that a minimum strayed each way. The furthest may be a real change. */
    double down, up;
    size_t count;
} noise;

typedef struct judging {
    pair *pairs; /* those of a family are together */
    size_t pair_count;
    double threshold; /* as a move */
    noise noises[2];  /* by is_large */
    speed_changes found;
} judging;

static char *name_family(const char *id, bool is_large)
{
    char *name = must(strndup(id, id_test_length(id)));
    for (size_t i = 0; i < COUNT_OF(command_keys); i++) {
        id_param param;
        if (id_find_param(id, command_keys[i], &param))
            set_error(&name, "%s %s=%.*s", name, command_keys[i], param.value_length, param.value);
    }
    set_error(&name, "%s %s", name, size_class_name(is_large));
    return name;
}

static pair make_pair(const figure *old_figure, const figure *new_figure, size_t place)
{
    timing before = old_figure->time, after = new_figure->time;
    if (before.by_events != after.by_events && before.wall_median > 0 && after.wall_median > 0) {
        before.median = before.minimum = before.wall_median;
        after.median = after.minimum = after.wall_median;
    }
    bool is_large = new_figure->size >= LARGE_TRANSFER_BYTES;
    double move = log(after.median / before.median);
    return (pair){.old_figure = old_figure,
                  .new_figure = new_figure,
                  .slower = move > 0 ? &new_figure->time : &old_figure->time,
                  .faster = move > 0 ? &old_figure->time : &new_figure->time,
                  .family = name_family(new_figure->id, is_large),
                  .place = place,
                  .is_large = is_large,
                  .move = move,
                  .median_move = log_time(after.median) - log_time(before.median),
                  .minimum_move = log_time(after.minimum) - log_time(before.minimum)};
}

static int by_family(const void *first, const void *second)
{
    const pair *a = first, *b = second;
    int order = strcmp(a->family, b->family);
    return order ? order : (a->place > b->place) - (a->place < b->place);
}

/* An id may have run more than once: its nth figure goes with the nth. */
static void pair_figures(judging *c, const figure_set *old_set, const figure_set *new_set)
{
    lookup old_places = {0};
    for (size_t i = 0; i < old_set->figure_count; i++)
        lookup_add(&old_places, old_set->figures[i].id, i);
    for (size_t i = 0, repeat = 0; i < new_set->figure_count; i++) {
        const figure *after = &new_set->figures[i];
        repeat = i && strcmp(after[-1].id, after->id) == 0 ? repeat + 1 : 0;
        size_t place = lookup_find(&old_places, after->id);
        if (place != NOWHERE && place + repeat < old_set->figure_count &&
            strcmp(old_set->figures[place + repeat].id, after->id) == 0)
            *APPEND(c->pairs, c->pair_count) =
                make_pair(&old_set->figures[place + repeat], after, i);
    }
    lookup_clear(&old_places);
    if (c->pair_count)
        qsort(c->pairs, c->pair_count, sizeof *c->pairs, by_family);
}

static pair *family_end(const judging *c, pair *first)
{
    pair *end = first;
    while (end < c->pairs + c->pair_count && strcmp(end->family, first->family) == 0)
        end++;
    return end;
}

/* A quantile of one kind of move in a family; `field` is its offset in a pair. */
static double family_quantile(const pair *first, const pair *end, size_t field, double fraction)
{
    sample moves = {0};
    for (const pair *one = first; one < end; one++)
        sample_add(&moves, *(const double *)((const char *)one + field));
    double quantile = sample_quantile(&moves, fraction);
    sample_clear(&moves);
    return quantile;
}
#define FAMILY_QUANTILE(first, end, field, fraction) \
    family_quantile(first, end, offsetof(pair, field), fraction)

/* A run's own intervals say little of how the next run will differ. The scatter of moves about
 * their family's middle does, and a change that moves a whole family does not add to it. */
static noise measure_noise(const judging *c, bool is_large)
{
    sample minima = {0}, medians = {0}, lifts = {0}, strays = {0};
    for (pair *first = c->pairs, *end; first < c->pairs + c->pair_count; first = end) {
        end = family_end(c, first);
        if (first->is_large != is_large)
            continue;
        double minimum_move = FAMILY_QUANTILE(first, end, minimum_move, 0.5);
        double move = FAMILY_QUANTILE(first, end, move, 0.5);
        for (const pair *one = first; one < end; one++) {
            sample_add(&lifts, fmax(timing_lift(&one->old_figure->time),
                                    timing_lift(&one->new_figure->time)));
            if (end - first >= FEWEST_IN_FAMILY) {
                sample_add(&strays, one->minimum_move - minimum_move);
                sample_add(&minima, fabs(one->minimum_move - minimum_move));
                sample_add(&medians, fabs(one->move - move));
            }
        }
    }
    noise found = {.of_minima = sample_quantile(&minima, MOST),
                   .of_medians = fmax(sample_quantile(&medians, MOST), sample_median(&lifts)),
                   .count = lifts.count};
    if (strays.count) {
        double second = 1 / (double)(strays.count - 1);
        found.down = -sample_quantile(&strays, second);
        found.up = sample_quantile(&strays, 1 - second);
    }
    sample_clear(&strays);
    sample_clear(&minima);
    sample_clear(&medians);
    sample_clear(&lifts);
    return found;
}

/* Whether the distance between the host's cores may explain the move: it grew with the time, or
 * threads shared the work on cores that share no cache, where it matters which takes which part. */
static bool cores_explain(const pair *one)
{
    const timing *slower = one->slower, *faster = one->faster;
    if (faster->nearest_cores == 0 || fabs(one->move) > log(MOST_FROM_CORES))
        return false;
    return slower->furthest_cores > CORES_MOVED * faster->nearest_cores ||
           (faster->on_several_cores &&
            fmax(slower->furthest_cores, faster->furthest_cores) > CORES_APART);
}

static void set_aside_what_cores_explain(judging *c)
{
    size_t kept = 0;
    for (size_t i = 0; i < c->pair_count; i++) {
        if (fabs(c->pairs[i].median_move) > c->threshold && cores_explain(&c->pairs[i]))
            free(c->pairs[i].family);
        else
            c->pairs[kept++] = c->pairs[i];
    }
    c->found.set_aside = c->pair_count - kept;
    c->pair_count = kept;
}

static void add_change(judging *c, const char *subject, size_t count, double move,
                       const pair *example)
{
    *APPEND(c->found.changes, c->found.change_count) = (speed_change){
        xstrdup(subject), count, exp(move), example->old_figure, example->new_figure};
}

/* The more figures there are, the further the worst of them strays by chance. Chance also
 * strikes the old run as often as the new, so moves the other way show how far it reaches. */
static double lone_bar(const judging *c, bool is_large, bool is_slower)
{
    const noise *usual = &c->noises[is_large];
    double bar = fmax(LONE_MARGIN * (1 + log2(fmax(1, (double)usual->count))) * usual->of_medians,
                      MIRROR_MARGIN * (is_slower ? usual->down : usual->up));
    return fmax(c->threshold, bar);
}

/* The fewer figures a family has, the more likely it is that all of them stray together. */
static double family_bar(const judging *c, bool is_large, size_t count)
{
    double margin = FAMILY_MARGIN / pow((double)(count - FEWEST_IN_FAMILY + 1), FAMILY_POWER);
    return fmax(c->threshold, margin * c->noises[is_large].of_minima);
}

/* Other work on the machine lifts some minima. A change lifts most, and the medians with them. */
static void judge_family(judging *c, pair *first, pair *end)
{
    double middle = FAMILY_QUANTILE(first, end, median_move, 0.5), sign = copysign(1, middle);
    double least = sign * FAMILY_QUANTILE(first, end, minimum_move, middle > 0 ? 1 - MOST : MOST);
    if (end - first < FEWEST_IN_FAMILY || fabs(middle) <= c->threshold ||
        least <= family_bar(c, first->is_large, (size_t)(end - first)))
        return;
    double move = FAMILY_QUANTILE(first, end, move, 0.5);
    const pair *typical = first;
    for (pair *one = first; one < end; one++) {
        if (fabs(one->move - move) < fabs(typical->move - move))
            typical = one;
        /* One that went the other way is still judged alone. */
        one->is_explained = sign * one->median_move > -c->threshold;
    }
    add_change(c, first->family, (size_t)(end - first), move, typical);
}

/* Some figures have two speeds, as threads share a cache or do not, and a run may stay at either.
 * The faster run gives that away if its own slow samples lie far from the rest, and well on the way
 * to the other. */
static bool has_two_speeds(const pair *one)
{
    return log(one->faster->p99 / one->faster->median) >
           fmax(log(SECOND_SPEED), fabs(one->move) / 3);
}

static void judge_alone(judging *c, const pair *one)
{
    if (one->is_explained || fabs(one->median_move) <= c->threshold)
        return;
    double least = fmin(fabs(one->median_move), copysign(1, one->median_move) * one->minimum_move);
    double doubt =
        hypot(timing_spread(&one->old_figure->time), timing_spread(&one->new_figure->time));
    if (least > lone_bar(c, one->is_large, one->move > 0) &&
        fabs(one->move) > INTERVAL_MARGIN * doubt && !has_two_speeds(one) &&
        !figure_may_have_stalled(one->new_figure) && !figure_may_have_stalled(one->old_figure))
        add_change(c, one->new_figure->id, 1, one->move, one);
    else
        c->found.within_noise++;
}

static int worst_first(const void *first, const void *second)
{
    double a = ((const speed_change *)first)->ratio, b = ((const speed_change *)second)->ratio;
    return (a < b) - (a > b);
}

speed_changes find_speed_changes(const figure_set *old_set, const figure_set *new_set,
                                 double threshold)
{
    judging c = {.threshold = log1p(threshold)};
    pair_figures(&c, old_set, new_set);
    if (c.pair_count == 0)
        return c.found;
    c.noises[false] = measure_noise(&c, false);
    c.noises[true] = measure_noise(&c, true);
    c.found.compared = c.pair_count;
    set_aside_what_cores_explain(&c);
    for (pair *first = c.pairs, *end; first < c.pairs + c.pair_count; first = end) {
        end = family_end(&c, first);
        judge_family(&c, first, end);
    }
    for (size_t i = 0; i < c.pair_count; i++) {
        judge_alone(&c, &c.pairs[i]);
        free(c.pairs[i].family);
    }
    free(c.pairs);
    c.found.has_large = c.noises[true].count > 0;
    c.found.family_bar = expm1(family_bar(&c, c.found.has_large, TYPICAL_FAMILY));
    c.found.lone_bar = expm1(lone_bar(&c, c.found.has_large, true));
    if (c.found.change_count)
        qsort(c.found.changes, c.found.change_count, sizeof *c.found.changes, worst_first);
    return c.found;
}

void speed_changes_clear(speed_changes *found)
{
    for (size_t i = 0; i < found->change_count; i++)
        free(found->changes[i].subject);
    free(found->changes);
    *found = (speed_changes){0};
}
