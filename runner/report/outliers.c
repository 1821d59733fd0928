#include "report/outliers.h"

#include "report/id_text.h"
#include "report/statistics.h"
#include "report/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FEWEST_PEERS 3
#define LEAST_RATIO 1.1
#define LEAST_DEVIATIONS 5

/* Samples by name. */
typedef struct sample_table {
    lookup places;
    sample *samples;
    string_list names;
    size_t count;
} sample_table;

static sample *sample_of(sample_table *table, const char *name)
{
    size_t place = lookup_add(&table->places, name, table->count);
    if (place == table->count) {
        string_list_add(&table->names, name);
        (void)APPEND(table->samples, table->count);
    }
    return &table->samples[place];
}

static void table_clear(sample_table *table)
{
    for (size_t i = 0; i < table->count; i++)
        sample_clear(&table->samples[i]);
    free(table->samples);
    string_list_clear(&table->names);
    lookup_clear(&table->places);
}

/* The middle and spread of each sample that has enough values; a spread below 0 otherwise. */
typedef struct norm {
    double middle, deviation;
} norm;

static norm *find_norms(sample_table *table)
{
    norm *norms = xcalloc(table->count, sizeof *norms);
    for (size_t i = 0; i < table->count; i++) {
        sample *values = &table->samples[i];
        norms[i] = (norm){sample_median(values),
                          values->count >= FEWEST_PEERS ? sample_deviation(values) : -1};
    }
    return norms;
}

/* For each test and class of size, the logarithms of the device's best times over the usual ones.
 * Adds to `lifts`, under the same names, how far its medians lie above those times. */
static sample_table measure_lags(const tested_device *device, const sample_table *times,
                                 const norm *usual, sample_table *lifts)
{
    sample_table lags = {0};
    for (size_t i = 0; i < device->figures.figure_count; i++) {
        const figure *one = &device->figures.figures[i];
        const norm *of_id = &usual[lookup_find(&times->places, one->id)];
        if (of_id->deviation < 0)
            continue;
        char *name = xasprintf("%.*s %s", (int)id_test_length(one->id), one->id,
                               size_class_name(one->size >= LARGE_TRANSFER_BYTES));
        sample_add(sample_of(&lags, name), log_time(one->time.minimum) - of_id->middle);
        sample_add(sample_of(lifts, name), timing_lift(&one->time));
        free(name);
    }
    return lags;
}

static void judge_speed(digest *all, tested_device *device, sample_table *lags,
                        const sample_table *peer_lags, const norm *usual, size_t peers)
{
    double worst = 0;
    size_t where = 0, count = 0;
    for (size_t i = 0; i < lags->count; i++) {
        const norm *of_test = &usual[lookup_find(&peer_lags->places, lags->names.items[i])];
        double lag = sample_median(&lags->samples[i]);
        if (fabs(lag) < fmax(log(LEAST_RATIO), LEAST_DEVIATIONS * of_test->deviation))
            continue;
        count++;
        if (fabs(lag) > fabs(worst)) {
            worst = lag;
            where = i;
        }
    }
    if (count == 0)
        return;
    char *sentence =
        xasprintf("%s is %s %s than the usual %s (of %zu) in %s", device->title,
                  show_percent(fabs(exp(-worst) - 1)).text, worst > 0 ? "slower" : "faster",
                  device->name, peers, lags->names.items[where]);
    if (count > 1)
        set_error(&sentence, "%s, and stands out in %s", sentence,
                  show_count(count - 1, "other place").text);
    string_list_take(&all->outliers, sentence);
    device->stands_out = true;
}

static void compare_speeds(digest *all, tested_device **peers, size_t count)
{
    sample_table times = {0}, peer_lags = {0}, lifts = {0};
    for (size_t i = 0; i < count; i++) {
        const figure_set *set = &peers[i]->figures;
        for (size_t j = 0; j < set->figure_count; j++)
            sample_add(sample_of(&times, set->figures[j].id),
                       log_time(set->figures[j].time.minimum));
    }
    norm *usual_times = find_norms(&times);
    sample_table *lags = xcalloc(count, sizeof *lags);
    for (size_t i = 0; i < count; i++) {
        lags[i] = measure_lags(peers[i], &times, usual_times, &lifts);
        for (size_t j = 0; j < lags[i].count; j++)
            sample_add(sample_of(&peer_lags, lags[i].names.items[j]),
                       sample_median(&lags[i].samples[j]));
    }
    norm *usual_lags = find_norms(&peer_lags);
    /* A few busy machines may agree by chance, and would then seem to have no spread. */
    for (size_t i = 0; i < peer_lags.count; i++) {
        double lift = sample_median(sample_of(&lifts, peer_lags.names.items[i]));
        usual_lags[i].deviation = fmax(usual_lags[i].deviation, lift / 2);
    }
    table_clear(&lifts);
    for (size_t i = 0; i < count; i++) {
        judge_speed(all, peers[i], &lags[i], &peer_lags, usual_lags, count);
        table_clear(&lags[i]);
    }
    free(lags);
    free(usual_lags);
    free(usual_times);
    table_clear(&peer_lags);
    table_clear(&times);
}

static void compare_failures(digest *all, const char *model, size_t peers)
{
    bool *is_named = xcalloc(all->device_count, sizeof *is_named);
    for (const group *cases = all->groups; cases < all->groups + all->group_count; cases++) {
        if (cases->kind != GROUP_FAILURE || cases->share_count * 2 >= peers ||
            strcmp(cases->shares[0].device->name, model) != 0)
            continue;
        for (size_t i = 0; i < cases->share_count; i++) {
            tested_device *device = all->devices[cases->shares[i].device->index];
            if (!is_named[device->index])
                string_list_take(
                    &all->outliers,
                    xasprintf("%s fails where %zu of %zu %s do not: %s: %s", device->title,
                              peers - cases->share_count, peers, model, cases->plugin,
                              *cases->cause ? cases->cause : status_name(cases->status)));
            is_named[device->index] = device->stands_out = true;
        }
    }
    free(is_named);
}

static int by_model(const void *first, const void *second)
{
    const tested_device *a = *(tested_device *const *)first, *b = *(tested_device *const *)second;
    int order = strcmp(a->name, b->name);
    return order ? order : strverscmp(a->title, b->title);
}

void find_outliers(digest *all)
{
    size_t count = all->device_count;
    tested_device **devices = xcalloc(count, sizeof *devices);
    for (size_t i = 0; i < count; i++)
        devices[i] = all->devices[i];
    qsort(devices, count, sizeof *devices, by_model);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && strcmp(devices[end]->name, devices[start]->name) == 0)
            end++;
        if (end - start >= FEWEST_PEERS) {
            if (all->group_count)
                compare_failures(all, devices[start]->name, end - start);
            compare_speeds(all, devices + start, end - start);
        }
    }
    free(devices);
}
