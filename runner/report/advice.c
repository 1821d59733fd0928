#include "report/advice.h"

#include "report/id_text.h"
#include "report/lookup.h"
#include "report/statistics.h"
#include "report/units.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CLIFF 1.15 /* the least ratio of times between neighbours that is a cliff */
#define SLOPE 1.5  /* the same between the extremes, where no one step is a cliff */
#define CURED 1.1  /* a way round a cliff is no slower than this beside the fast side */
#define BUSY 1.35  /* of median to minimum, in a quarter of the large figures */
#define MOST_ADVICE 10
#define MOST_PER_TEST 4
#define MOST_VALUES_NAMED 3

/* These keys change what is done, not how, so no value of theirs is a faster way. */
static const char *const subject_keys[] = {"size",   "op",   "from",     "to",
                                           "format", "type", "direction"};

typedef struct member {
    const figure *figure;
    char *value; /* NULL where the id leaves the key out */
    bool is_slow, is_fast;
} member;

/* Figures whose ids are `rest` plus some value of `key`. */
typedef struct family {
    char *key, *rest;
    char *fallback; /* the default of `key`, if the results give it */
    member *members;
    size_t member_count;
    /* Of its cliff, if it has one: the middle figure of each side, and how much it matters. */
    const figure *slow, *fast;
    double weight;
    bool is_told;
} family;

typedef struct survey {
    family *families;
    size_t family_count;
} survey;

static bool is_subject(const char *key)
{
    for (size_t i = 0; i < COUNT_OF(subject_keys); i++) {
        if (strcmp(key, subject_keys[i]) == 0)
            return true;
    }
    return false;
}

static void join_family(survey *all, lookup *places, const figure *joining, const id_param *param)
{
    char *key = must(strndup(param->key, (size_t)param->key_length));
    if (!is_subject(key)) {
        char *rest = id_without(joining->id, key), *name = xasprintf("%s %s", key, rest);
        size_t place = lookup_add(places, name, all->family_count);
        if (place >= all->family_count)
            *APPEND(all->families, all->family_count) =
                (family){.key = xstrdup(key), .rest = xstrdup(rest)};
        family *kin = &all->families[place];
        *APPEND(kin->members, kin->member_count) = (member){
            .figure = joining, .value = must(strndup(param->value, (size_t)param->value_length))};
        free(name);
        free(rest);
    }
    free(key);
}

static survey gather(const figure *figures, size_t count, const json_t *defaults)
{
    survey all = {0};
    lookup places = {0}, by_id = {0};
    for (size_t i = 0; i < count; i++) {
        if (figures[i].gbps == 0 || lookup_add(&by_id, figures[i].id, i) != i)
            continue;
        for (id_param param = {0}; id_next_param(figures[i].id, &param);)
            join_family(&all, &places, &figures[i], &param);
    }
    for (size_t i = 0; i < all.family_count; i++) {
        family *kin = &all.families[i];
        kin->fallback = id_default(kin->rest, kin->key, defaults);
        size_t plain = lookup_find(&by_id, kin->rest);
        if (plain != NOWHERE)
            APPEND(kin->members, kin->member_count)->figure = &figures[plain];
    }
    lookup_clear(&places);
    lookup_clear(&by_id);
    return all;
}

/* How many times longer a byte takes in `slow`, by the host's clock if both figures have that. */
static double wall_slowdown(const figure *slow, const figure *fast)
{
    double slow_wall = timing_gbps(&slow->time, slow->time.wall_median);
    double fast_wall = timing_gbps(&fast->time, fast->time.wall_median);
    return slow_wall > 0 && fast_wall > 0 ? fast_wall / slow_wall : fast->gbps / slow->gbps;
}

/* The same by a clock that both figures use. */
static double slowdown(const figure *slow, const figure *fast)
{
    return slow->time.by_events == fast->time.by_events ? fast->gbps / slow->gbps
                                                        : wall_slowdown(slow, fast);
}

/* A real cliff shows in the time that a program waits, and even in the slow side's best sample. */
static bool is_slower(const figure *slow, const figure *fast, double ratio)
{
    const timing *a = &slow->time, *b = &fast->time;
    return slowdown(slow, fast) >= ratio && wall_slowdown(slow, fast) >= sqrt(ratio) &&
           timing_gbps(a, a->low) < timing_gbps(b, b->high) &&
           timing_gbps(a, a->minimum) * sqrt(ratio) <= fast->gbps;
}

static int fastest_first(const void *first, const void *second)
{
    double a = ((const member *)first)->figure->gbps, b = ((const member *)second)->figure->gbps;
    return (a < b) - (a > b);
}

static int by_value(const void *first, const void *second)
{
    const char *a = ((const member *)first)->value, *b = ((const member *)second)->value;
    return strverscmp(a ? a : "", b ? b : "");
}

/* Other work on the machine slows some figures and spares their neighbours. It also lifts medians
 * above minima, which tells how much of it there is. Cached figures are short, and lifted more. */
static double find_noise(const figure *figures, size_t count, bool cached)
{
    sample lifts = {0};
    for (size_t i = 0; i < count; i++) {
        if (figures[i].size >= LARGE_TRANSFER_BYTES && (cached || !figures[i].time.fits_cache))
            sample_add(&lifts, timing_lift(&figures[i].time));
    }
    double noise = sample_quantile(&lifts, 0.75);
    sample_clear(&lifts);
    return noise;
}

/* Large transfers are where time goes, and a plain id is what most programs do. Small and cached
 * transfers also vary more from run to run, so they need a higher cliff to count at all. */
static double weigh(const family *kin, const double noise[2])
{
    double weight = log(slowdown(kin->slow, kin->fast));
    if (kin->slow->size < LARGE_TRANSFER_BYTES)
        weight = 0.15 * fmin(weight - timing_lift(&kin->slow->time),
                             log(wall_slowdown(kin->slow, kin->fast)));
    else if (kin->slow->time.fits_cache)
        weight *= 0.4;
    if (weight < log(CLIFF) + noise[kin->slow->time.fits_cache] ||
        figure_may_have_stalled(kin->slow))
        return 0;
    for (id_param param = {0}; id_next_param(kin->rest, &param);) {
        char *key = must(strndup(param.key, (size_t)param.key_length));
        weight *= is_subject(key) ? 1 : 0.6;
        free(key);
    }
    return weight;
}

static void find_cliff(family *kin, const double noise[2])
{
    member *members = kin->members;
    size_t count = kin->member_count, fast_end = 0;
    qsort(members, count, sizeof *members, fastest_first);
    double steepest = CLIFF;
    for (size_t i = 1; i < count; i++) {
        if (is_slower(members[i].figure, members[i - 1].figure, CLIFF) &&
            slowdown(members[i].figure, members[i - 1].figure) >= steepest) {
            steepest = slowdown(members[i].figure, members[i - 1].figure);
            fast_end = i;
        }
    }
    size_t slow_start = fast_end;
    /* A step that is a small part of the whole fall would tell the wrong story. */
    const figure *fastest = members[0].figure, *slowest = members[count - 1].figure;
    if (is_slower(slowest, fastest, SLOPE) &&
        (fast_end == 0 || steepest * steepest < slowdown(slowest, fastest))) {
        fast_end = 1;
        slow_start = count - 1;
    }
    if (fast_end == 0)
        return;
    for (size_t i = 0; i < count; i++) {
        members[i].is_fast = i < fast_end;
        members[i].is_slow = i >= slow_start;
    }
    kin->fast = members[fast_end / 2].figure;
    kin->slow = members[(slow_start + count - 1) / 2].figure;
    kin->weight = is_slower(kin->slow, kin->fast, CLIFF) ? weigh(kin, noise) : 0;
    qsort(members, count, sizeof *members, by_value);
}

static bool is_on_side(const member *candidate, bool slow)
{
    return slow ? candidate->is_slow : candidate->is_fast;
}

/* "src=1", "align=1..64", "host=pinned or svm", "the default host" */
static char *name_side(const family *kin, bool slow)
{
    size_t first = 0, last = 0, count = 0;
    /* The default could lie within a range that excludes it. */
    bool excludes_default = false;
    for (size_t i = 0; i < kin->member_count; i++) {
        excludes_default |= !is_on_side(&kin->members[i], slow) && !kin->members[i].value;
        if (is_on_side(&kin->members[i], slow) && kin->members[i].value) {
            first = count++ ? first : i;
            last = i;
        }
    }
    if (count == 0)
        return xasprintf("the default %s%s%s", kin->key, kin->fallback ? "=" : "",
                         kin->fallback ? kin->fallback : "");
    const char *lowest = kin->members[first].value;
    if (count > 2 && last - first + 1 == count && !excludes_default &&
        isdigit((unsigned char)*lowest))
        return xasprintf("%s=%s..%s", kin->key, lowest, kin->members[last].value);
    char *name = xasprintf("%s=%s", kin->key, lowest);
    for (size_t i = first + 1, named = 1; i <= last; i++) {
        if (!is_on_side(&kin->members[i], slow))
            continue;
        if (named++ == MOST_VALUES_NAMED && i < last) {
            set_error(&name, "%s and %zu more", name, count - MOST_VALUES_NAMED);
            break;
        }
        set_error(&name, "%s%s%s", name, i == last ? " or " : ", ", kin->members[i].value);
    }
    return name;
}

static bool holds(const family *kin, const figure *wanted)
{
    for (size_t i = 0; i < kin->member_count; i++) {
        if (kin->members[i].figure == wanted)
            return true;
    }
    return false;
}

static bool holds_slow_side(const family *other, const family *kin)
{
    for (size_t i = 0; i < kin->member_count; i++) {
        if (kin->members[i].is_slow && holds(other, kin->members[i].figure))
            return true;
    }
    return false;
}

/* Looks for a setting of another key that brings a slow figure back up to the fast side. */
static char *name_cure(survey *all, const family *kin)
{
    for (family *other = all->families; other < all->families + all->family_count; other++) {
        if (other == kin || other->weight == 0 || !holds_slow_side(other, kin))
            continue;
        for (size_t i = 0; i < other->member_count; i++) {
            const member *way = &other->members[i];
            if (way->value && way->is_fast && slowdown(way->figure, kin->fast) <= CURED &&
                is_slower(kin->slow, way->figure, CLIFF)) {
                other->is_told = true;
                return xasprintf("; %s=%s does not pay it", other->key, way->value);
            }
        }
    }
    return xstrdup("");
}

/* The same cliff at the same size, with other values of the other keys, is told only as a range. */
static char *name_range(const survey *all, const family *kin, const char *fast)
{
    double least = INFINITY, most = 0;
    size_t count = 0;
    for (const family *other = all->families; other < all->families + all->family_count; other++) {
        if (other->weight == 0 || other->slow->size != kin->slow->size ||
            !id_same_test(other->rest, kin->rest))
            continue;
        char *its_fast = name_side(other, false);
        if (strcmp(its_fast, fast) == 0) {
            least = fmin(least, slowdown(other->slow, other->fast));
            most = fmax(most, slowdown(other->slow, other->fast));
            count++;
        }
        free(its_fast);
    }
    return most >= 2 && most > least * CURED
               ? xasprintf("; %.1f to %.1f times in %zu settings", least, most, count)
               : xstrdup("");
}

static char *tell(survey *all, const family *kin)
{
    char *slow = name_side(kin, true), *fast = name_side(kin, false), *cure = name_cure(all, kin);
    char *subject = id_without(kin->rest, "size");
    double ratio = slowdown(kin->slow, kin->fast);
    char *claim =
        ratio < 2
            ? xasprintf("%s is %s slower than %s", slow, show_percent(1 - 1 / ratio).text, fast)
            : xasprintf("%s is %.*f times faster than %s", fast, ratio < 10, ratio, slow);
    double first = (ratio < 2 ? kin->slow : kin->fast)->gbps;
    double second = (ratio < 2 ? kin->fast : kin->slow)->gbps;
    char *range = name_range(all, kin, fast);
    char *sentence =
        xasprintf("%s at %s: %s (%s against %s GB/s)%s%s", subject, show_size(kin->slow->size).text,
                  claim, show_number(first).text, show_number(second).text, range, cure);
    free(range);
    free(claim);
    free(subject);
    free(cure);
    free(fast);
    free(slow);
    return sentence;
}

static int weightiest_first(const void *first, const void *second)
{
    const family *a = first, *b = second;
    int order = (a->weight < b->weight) - (a->weight > b->weight);
    return order ? order : strcmp(a->rest, b->rest);
}

void advise(const figure *figures, size_t count, const json_t *defaults, string_list *advice)
{
    survey all = gather(figures, count, defaults);
    if (all.family_count == 0)
        return;
    const double noise[] = {find_noise(figures, count, false), find_noise(figures, count, true)};
    /* Other work may then have covered all of one figure's samples, which no statistic can show. */
    bool is_busy = noise[0] > log(BUSY);
    if (is_busy)
        string_list_add(advice, "none, since the machine was too busy to tell cliffs from noise; "
                                "measure again when it is idle");
    for (size_t i = 0; !is_busy && i < all.family_count; i++)
        find_cliff(&all.families[i], noise);
    qsort(all.families, all.family_count, sizeof *all.families, weightiest_first);

    const family *told[MOST_ADVICE];
    size_t told_count = 0;
    for (size_t i = 0; i < all.family_count && told_count < MOST_ADVICE; i++) {
        const family *kin = &all.families[i];
        bool is_new = kin->weight > 0 && !kin->is_told;
        size_t of_its_test = 0;
        for (size_t j = 0; j < told_count; j++) {
            if (id_same_test(told[j]->rest, kin->rest)) {
                of_its_test++;
                is_new &= strcmp(told[j]->key, kin->key) != 0;
            }
        }
        if (is_new && of_its_test < MOST_PER_TEST) {
            string_list_take(advice, tell(&all, kin));
            told[told_count++] = kin;
        }
    }
    for (family *kin = all.families; kin < all.families + all.family_count; kin++) {
        for (size_t i = 0; i < kin->member_count; i++)
            free(kin->members[i].value);
        free(kin->members);
        free(kin->key);
        free(kin->rest);
        free(kin->fallback);
    }
    free(all.families);
}
