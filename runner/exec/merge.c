#include "exec/merge.h"

#include "host/host.h"
#include "host/samples.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Of the rounds that have this time. */
static spread spread_of(const result *rounds, size_t count, size_t offset)
{
    double values[MAX_ROUNDS];
    series times = {values, 0};
    for (size_t i = 0; i < count; i++) {
        double seconds = *(const double *)((const char *)rounds[i].timing + offset);
        if (seconds > 0)
            values[times.count++] = seconds;
    }
    return series_spread(&times);
}
#define SPREAD_OF(field) spread_of(rounds, count, offsetof(timing, field))

/* One stall can make a round doubt sound timestamps, so the majority decides. The others' times
 * become wall times, which are never too short. */
static bool agree_on_clock(result *rounds, size_t count)
{
    size_t trusting = 0;
    for (size_t i = 0; i < count; i++)
        trusting += rounds[i].timing->by_events;
    bool by_events = 2 * trusting > count;
    for (result *one = rounds; one < rounds + count; one++) {
        timing *time = one->timing;
        if (by_events && one->cause && strcmp(one->cause, CAUSE_DOUBTFUL_EVENTS) == 0) {
            one->status = STATUS_PASS;
        } else if (!by_events && time->by_events) {
            time->median = time->low = time->high = time->wall_median;
            time->minimum = time->p99 = time->queued = time->submitted = time->running = 0;
        }
    }
    return by_events;
}

static timing merge_times(const result *rounds, size_t count, bool by_events)
{
    timing merged = *rounds->timing;
    spread medians = SPREAD_OF(median);
    merged.by_events = by_events;
    merged.median = medians.median;
    /* Fewer medians hold the true one too seldom, and the rounds' own intervals stand in. */
    merged.low = count < FEWEST_SAMPLES ? SPREAD_OF(low).minimum : medians.low;
    merged.high = count < FEWEST_SAMPLES ? SPREAD_OF(high).p99 : medians.high;
    merged.minimum = fmin(SPREAD_OF(minimum).minimum, merged.low);
    merged.p99 = fmax(SPREAD_OF(p99).p99, merged.high);
    merged.wall_median = SPREAD_OF(wall_median).median;
    merged.queued = SPREAD_OF(queued).median;
    merged.submitted = SPREAD_OF(submitted).median;
    merged.running = by_events ? merged.median : SPREAD_OF(running).median;
    merged.samples = 0;
    merged.round_count = count;
    for (size_t i = 0; i < count; i++) {
        const timing *one = rounds[i].timing;
        merged.samples += one->samples;
        merged.converged &= one->converged;
        merged.latency_only |= one->latency_only;
        merged.rounds[i] = (round_times){one->median, one->wall_median};
    }
    return merged;
}

/* Which round's words stand for all. One that was outvoted may have those of a warning that is
 * none. */
static int weight(const result *one, bool by_events)
{
    return one->status == STATUS_WARN ? 2 : one->timing->by_events == by_events;
}

result merge_rounds(result *rounds, size_t count)
{
    bool by_events = agree_on_clock(rounds, count);
    timing times = merge_times(rounds, count, by_events);
    result sum = {0}, *weightiest = rounds;
    for (result *one = rounds; one < rounds + count; one++) {
        sum.seconds += one->seconds;
        sum.commands += one->commands;
        sum.checked_bytes += one->checked_bytes;
        if (weight(one, by_events) > weight(weightiest, by_events))
            weightiest = one;
    }
    result merged = *weightiest;
    *weightiest = (result){0};
    merged.seconds = sum.seconds;
    merged.commands = sum.commands;
    merged.checked_bytes = sum.checked_bytes;
    *merged.timing = times;
    return merged;
}
