#include "report/figures.h"

#include "base/alloc.h"
#include "report/advice.h"
#include "report/id_text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define HANDFUL_OF_SAMPLES 12

double timing_spread(const timing *measured)
{
    return measured->median > 0 ? (measured->high - measured->low) / 2 / measured->median : 0;
}

double log_time(double seconds)
{
    return log(seconds + 1e-6);
}

double timing_lift(const timing *measured)
{
    return log(measured->median / measured->minimum);
}

bool figure_may_have_stalled(const figure *one)
{
    return one->size < LARGE_TRANSFER_BYTES && !one->time.converged &&
           one->time.samples < HANDFUL_OF_SAMPLES;
}

const char *size_class_name(bool is_large)
{
    return is_large ? "from 1 MiB up" : "below 1 MiB";
}

void figures_add(figure_set *set, const char *id, const timing *measured)
{
    figure *added = APPEND(set->figures, set->figure_count);
    id_param size;
    *added = (figure){.id = xstrdup(id), .series = id_without(id, "size"), .time = *measured};
    added->size = id_find_param(id, "size", &size) ? strtoull(size.value, NULL, 10) : 0;
    if (added->size == 0)
        added->size = measured->bytes;
    added->gbps = timing_gbps(measured, measured->median);
    /* From here on, no time is missing and they are in order. */
    timing *time = &added->time;
    time->low = time->low > 0 ? fmin(time->low, time->median) : time->median;
    time->high = fmax(time->high, time->median);
    time->minimum = time->minimum > 0 ? fmin(time->minimum, time->median) : time->low;
    time->p99 = fmax(time->p99, time->median);
}

static int by_size(const void *first, const void *second)
{
    const figure *a = first, *b = second;
    return (a->size > b->size) - (a->size < b->size);
}

static int by_series(const void *first, const void *second)
{
    const figure *a = first, *b = second;
    size_t a_length = id_test_length(a->id), b_length = id_test_length(b->id);
    int order = strncmp(a->id, b->id, a_length < b_length ? a_length : b_length);
    if (order == 0)
        order = (a_length > b_length) - (a_length < b_length);
    if (order == 0)
        order = strverscmp(a->series, b->series);
    return order ? order : by_size(a, b);
}

static bool competes(const figure *candidate)
{
    return candidate->time.on_device && candidate->gbps > 0;
}

/* A copy reads and writes its payload, so a fill is only as good at twice the rate. */
static double memory_traffic(const figure *one)
{
    return one->gbps * (one->time.write_only ? 1 : 2);
}

static void find_shares(figure *figures, size_t count)
{
    qsort(figures, count, sizeof *figures, by_size);
    for (size_t start = 0, end = 0; start < count; start = end) {
        double best = 0;
        size_t rivals = 0;
        for (; end < count && figures[end].size == figures[start].size; end++) {
            if (competes(&figures[end])) {
                best = fmax(best, memory_traffic(&figures[end]));
                rivals++;
            }
        }
        for (size_t i = start; i < end && rivals > 1; i++)
            figures[i].share_of_best =
                competes(&figures[i]) ? memory_traffic(&figures[i]) / best : 0;
    }
}

static void find_peak(series *sizes)
{
    for (size_t i = 0; i < sizes->count; i++) {
        if (sizes->figures[i].gbps > (sizes->peak ? sizes->peak->gbps : 0))
            sizes->peak = &sizes->figures[i];
    }
    if (!sizes->peak)
        return;
    sizes->half = sizes->figures;
    while (sizes->half->gbps < sizes->peak->gbps / 2)
        sizes->half++;
}

void figures_finish(figure_set *set, const json_t *defaults)
{
    if (set->figure_count == 0)
        return;
    find_shares(set->figures, set->figure_count);
    qsort(set->figures, set->figure_count, sizeof *set->figures, by_series);
    for (size_t i = 0; i < set->figure_count; i++) {
        if (i == 0 || strcmp(set->figures[i].series, set->figures[i - 1].series) != 0)
            APPEND(set->series, set->series_count)->figures = &set->figures[i];
        set->series[set->series_count - 1].count++;
    }
    for (size_t i = 0; i < set->series_count; i++)
        find_peak(&set->series[i]);
    advise(set->figures, set->figure_count, defaults, &set->advice);
}

void figures_clear(figure_set *set)
{
    for (size_t i = 0; i < set->figure_count; i++) {
        free(set->figures[i].id);
        free(set->figures[i].series);
    }
    free(set->figures);
    free(set->series);
    string_list_clear(&set->advice);
    *set = (figure_set){0};
}
