#include "host/timestamps.h"

#include "base/alloc.h"

#include <math.h>
#include <stdlib.h>

/* A timer that ticks faster than this errs by less than the host's own delays. */
static const double FINE_TICK = 2e-6;

typedef struct stamps {
    cl_ulong queued, submit, start, end;
} stamps;

static bool read_stamps(cl_event event, stamps *times)
{
    cl_ulong *fields[] = {&times->queued, &times->submit, &times->start, &times->end};
    for (cl_uint i = 0; i < COUNT_OF(fields); i++)
        if (clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_QUEUED + i, sizeof(cl_ulong),
                                    fields[i], NULL) != CL_SUCCESS)
            return false;
    return true;
}

/* The first command's times, stretched to the earliest start and the latest end of all. */
static stamps collect_stamps(timestamps *seen, const cl_event *events, size_t count)
{
    stamps all = {0}, one;
    for (size_t i = 0; i < count; i++) {
        if (!read_stamps(events[i], &one)) {
            seen->flaw = "timestamps are missing";
        } else if (one.queued > one.submit || one.submit > one.start || one.start > one.end) {
            seen->flaw = "timestamps are out of order";
        } else if (i == 0) {
            all = one;
        } else {
            all.start = one.start < all.start ? one.start : all.start;
            all.end = one.end > all.end ? one.end : all.end;
        }
    }
    return all;
}

static double seconds_between(cl_ulong earlier, cl_ulong later)
{
    return later > earlier ? (double)(later - earlier) * 1e-9 : 0;
}

void timestamps_add(timestamps *seen, const cl_event *events, size_t count, period sample)
{
    stamps times = collect_stamps(seen, events, count);
    double running = seconds_between(times.start, times.end), wall = sample.ended - sample.began;
    if (!seen->running.count) {
        seen->first_end = times.end;
        seen->first = sample;
        seen->least_wall = wall;
    }
    seen->last_end = times.end;
    seen->last = sample;
    seen->least_wall = fmin(seen->least_wall, wall);
    seen->most_share = fmax(seen->most_share, running / wall);
    seen->overlong += running > 1.1 * wall;
    series_add(&seen->queued, seconds_between(times.queued, times.submit));
    series_add(&seen->submitted, seconds_between(times.submit, times.start));
    series_add(&seen->running, running);
}

const char *timestamps_doubt(timestamps *seen)
{
    if (seen->flaw)
        return seen->flaw;
    spread running = series_spread(&seen->running);
    if (seen->tick > fmax(FINE_TICK, running.median / 50))
        return "the device's timer is too coarse";
    /* Each end fell between the start of its sample and the end of the wait. */
    double advanced = seconds_between(seen->first_end, seen->last_end);
    if (advanced == 0 && seen->running.count > 1)
        return "timestamps do not advance";
    if (advanced < 0.9 * (seen->last.began - seen->first.ended) ||
        advanced > 1.1 * (seen->last.ended - seen->first.began))
        return "timestamps advance at another pace than the host's clock";
    if (running.low == 0)
        return "commands seem to take no time";
    if (seen->overlong > seen->running.count / 4)
        return "events last longer than the host waits for them";
    if (seen->least_wall > LONG_SAMPLE && seen->most_share < 0.5)
        return "events account for less than half of the wall time";
    return NULL;
}

void timestamps_clear(timestamps *seen)
{
    free(seen->queued.values);
    free(seen->submitted.values);
    free(seen->running.values);
}
