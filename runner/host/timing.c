/* The one timing loop: warm up, sample, then reset the destination, run once more and verify. */
#include "base/alloc.h"
#include "base/clock.h"
#include "host/cores.h"
#include "host/descriptor.h"
#include "host/samples.h"
#include "host/scope.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_COMMANDS = 4096,
    MAX_QUEUES = 64,
    MAX_SAMPLES = 1 << 20,
    ENOUGH_FOR_P99 = 100,
    SHORT_BURST = 8, /* short samples on one queue before turning to the other */
    /* GPUs tend to report their first-level cache, and to have a far larger last level. */
    ASSUMED_GPU_CACHE = 64 << 20
};
/* Below this, making events would show in the wall time, so it is sampled without them. */
static const double SHORT_SAMPLE = 200e-6;
/* Above this, the host's delays cannot explain a command that its event calls much shorter. */
static const double LONG_SAMPLE = 2e-3;
/* A timer that ticks faster than this errs by less than the host's own delays. */
static const double FINE_TICK = 2e-6;
static const double LONGEST_WARM_UP = 0.1;
static const double SEVERAL_CORES = 1.3; /* busy on average */

typedef struct stamps {
    cl_ulong queued, submit, start, end;
} stamps;

typedef struct sampler {
    cg_case *c;
    cg_bench bench;
    cl_command_queue profiled[MAX_QUEUES], plain[MAX_QUEUES];
    cl_event *events;
    series wall, queued, submitted, running;
    const char *doubt; /* why the timestamps cannot be used, if they cannot */
    double tick;       /* of the device's timer */
    double most_share; /* of a sample's wall time that its events account for */
    size_t overlong;   /* samples whose events lasted longer than the wait for them */
    cl_ulong first_end, last_end;
    double first_began, first_waited, last_began, last_waited; /* the host's clock at those two */
} sampler;

/* Returns the seconds from the first enqueue to the end of the wait. */
static double run_sample(sampler *s, const cl_command_queue *queues, cl_event *events)
{
    const cg_bench *bench = &s->bench;
    cl_int enqueued = CL_SUCCESS, finished = CL_SUCCESS;
    double start = clock_seconds();
    for (uint32_t i = 0; i < bench->commands && enqueued == CL_SUCCESS; i++)
        enqueued = bench->enqueue(s->c, bench->data, i, queues[i % bench->queues],
                                  events ? &events[i] : NULL);
    for (uint32_t q = 1; q < bench->queues; q++)
        clFlush(queues[q]);
    for (uint32_t q = 0; q < bench->queues && finished == CL_SUCCESS; q++)
        finished = clFinish(queues[q]);
    double seconds = clock_seconds() - start;
    SCOPE_JUDGE(s->c, enqueued, "the timed command");
    SCOPE_JUDGE(s->c, finished, "clFinish");
    return seconds;
}

static bool read_stamps(cl_event event, stamps *times)
{
    cl_ulong *fields[] = {&times->queued, &times->submit, &times->start, &times->end};
    for (cl_uint i = 0; i < COUNT_OF(fields); i++)
        if (!event || clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_QUEUED + i,
                                              sizeof(cl_ulong), fields[i], NULL) != CL_SUCCESS)
            return false;
    return true;
}

/* The first command's times, stretched to the earliest start and the latest end of all. */
static stamps collect_stamps(sampler *s)
{
    stamps all = {0}, one;
    for (uint32_t i = 0; i < s->bench.commands; i++) {
        if (!read_stamps(s->events[i], &one)) {
            s->doubt = "timestamps are missing";
        } else if (one.queued > one.submit || one.submit > one.start || one.start > one.end) {
            s->doubt = "timestamps are out of order";
        } else if (i == 0) {
            all = one;
        } else {
            all.start = one.start < all.start ? one.start : all.start;
            all.end = one.end > all.end ? one.end : all.end;
        }
        if (s->events[i])
            clReleaseEvent(s->events[i]);
        s->events[i] = NULL;
    }
    return all;
}

static double seconds_between(cl_ulong earlier, cl_ulong later)
{
    return later > earlier ? (double)(later - earlier) * 1e-9 : 0;
}

static double sample_with_events(sampler *s)
{
    s->last_began = clock_seconds();
    double wall = run_sample(s, s->profiled, s->events);
    s->last_waited = clock_seconds();
    stamps times = collect_stamps(s);
    s->last_end = times.end;
    if (!s->running.count) {
        s->first_end = s->last_end;
        s->first_began = s->last_began;
        s->first_waited = s->last_waited;
    }
    double running = seconds_between(times.start, times.end);
    s->most_share = fmax(s->most_share, running / wall);
    s->overlong += running > 1.1 * wall;
    series_add(&s->queued, seconds_between(times.queued, times.submit));
    series_add(&s->submitted, seconds_between(times.submit, times.start));
    series_add(&s->running, running);
    return wall;
}

static const char *doubt_about_events(sampler *s)
{
    if (s->doubt)
        return s->doubt;
    /* Each end fell between the start of its sample and the end of the wait. */
    double advanced = seconds_between(s->first_end, s->last_end);
    if (advanced == 0)
        return "timestamps do not advance";
    if (advanced < 0.9 * (s->last_began - s->first_waited) ||
        advanced > 1.1 * (s->last_waited - s->first_began))
        return "timestamps advance at another pace than the host's clock";
    spread running = series_spread(&s->running);
    if (running.low == 0 || s->tick > fmax(FINE_TICK, running.median / 50))
        return "the device's timer is too coarse";
    if (s->overlong > s->running.count / 4)
        return "events last longer than the host waits for them";
    if (series_spread(&s->wall).minimum > LONG_SAMPLE && s->most_share < 0.5)
        return "events account for less than half of the wall time";
    return NULL;
}

static bool uses_events(sampler *s)
{
    return !(s->bench.flags & CG_BENCH_WALL_CLOCK) && !doubt_about_events(s);
}

static bool is_precise(sampler *s, double precision)
{
    spread times = series_spread(uses_events(s) ? &s->running : &s->wall);
    return (times.high - times.low) / 2 <= precision * times.median;
}

/* Returns the shortest sample. The first also faults pages in and loads code, so it is left out. */
static double warm_up(sampler *s, double seconds)
{
    run_sample(s, s->profiled, NULL);
    double shortest = INFINITY, start = clock_seconds();
    do
        shortest = fmin(shortest, run_sample(s, s->plain, NULL));
    while (!s->c->stopped && clock_seconds() - start < seconds);
    return shortest;
}

/* A short command's wall time is taken as a program would see it: in a loop of its own, with no
 * events and no profiling. The first turn pays for the change of queue, and is left out. */
static void take_short_samples(sampler *s)
{
    for (int i = 0; i < SHORT_BURST && !s->c->stopped; i++)
        sample_with_events(s);
    for (int i = 0; i <= SHORT_BURST && !s->c->stopped; i++) {
        double wall = run_sample(s, s->plain, NULL);
        if (i > 0)
            series_add(&s->wall, wall);
    }
}

/* Returns whether the precision was reached. */
static bool take_samples(sampler *s, const case_settings *settings, bool is_short)
{
    double start = clock_seconds();
    for (size_t next_look = FEWEST_SAMPLES; !s->c->stopped;) {
        if (is_short)
            take_short_samples(s);
        else
            series_add(&s->wall, sample_with_events(s));
        size_t count = s->wall.count;
        double elapsed = clock_seconds() - start;
        if (count >= FEWEST_SAMPLES && (elapsed >= settings->time_cap || count >= MAX_SAMPLES))
            return is_precise(s, settings->precision);
        if (count >= next_look && (count >= ENOUGH_FOR_P99 || elapsed >= settings->time_cap / 10)) {
            if (is_precise(s, settings->precision))
                return true;
            next_look = count + count / 4;
        }
    }
    return false;
}

static bool fits_cache(const device_info *device, uint64_t working_set)
{
    return working_set <= device->cache_bytes ||
           (!device_is_cpu(device) && working_set <= ASSUMED_GPU_CACHE);
}

static timing summarize(sampler *s, bool converged)
{
    const cg_bench *bench = &s->bench;
    bool by_events = uses_events(s);
    spread times = series_spread(by_events ? &s->running : &s->wall);
    double commands = bench->commands;
    timing figures = {.bytes = bench->bytes,
                      .samples = s->wall.count,
                      .median = times.median / commands,
                      .minimum = times.minimum / commands,
                      .p99 = times.p99 / commands,
                      .low = times.low / commands,
                      .high = times.high / commands,
                      .wall_median = series_spread(&s->wall).median / commands,
                      .by_events = by_events,
                      .converged = converged,
                      .latency_only = bench->flags & CG_BENCH_LATENCY_ONLY,
                      .on_device = bench->flags & CG_BENCH_ON_DEVICE,
                      .write_only = bench->flags & CG_BENCH_WRITE_ONLY,
                      .fits_cache = fits_cache(scope_of(s->c)->device, bench->working_set)};
    const char *doubt = doubt_about_events(s);
    if (!doubt) {
        figures.queued = series_spread(&s->queued).median;
        figures.submitted = series_spread(&s->submitted).median;
        figures.running = series_spread(&s->running).median / commands;
    } else if (!(bench->flags & CG_BENCH_WALL_CLOCK)) {
        scope_note(s->c, CG_WARN, "event times disagree with the wall clock",
                   "%s, so the figure uses wall time", doubt);
    }
    return figures;
}

static bool prepare(sampler *s, const cg_bench *given)
{
    cg_case *c = s->c;
    cg_bench *bench = &s->bench;
    abi_copy(bench, sizeof *bench, given);
    bench->commands += !bench->commands;
    bench->queues += !bench->queues;
    if (!scope_of(c)->id.test->is_benchmark || scope_of(c)->outcome->timing)
        scope_note(c, CG_ERROR, "a bad benchmark",
                   "only a test with CG_TEST_BENCHMARK may measure, and once");
    if (!bench->enqueue || !bench->reset || !bench->verify || bench->commands > MAX_COMMANDS ||
        bench->queues > MAX_QUEUES)
        scope_note(c, CG_ERROR, "a bad benchmark",
                   "a benchmark needs enqueue, reset and verify, at most %d "
                   "commands and at most %d queues",
                   MAX_COMMANDS, MAX_QUEUES);
    cl_command_queue_properties profiling = CL_QUEUE_PROFILING_ENABLE;
    for (uint32_t q = 0; q < bench->queues && !c->stopped; q++) {
        s->profiled[q] = scope_queue(c, c->queue_properties | profiling, q);
        s->plain[q] = scope_queue(c, c->queue_properties & ~profiling, q);
    }
    size_t resolution = 0;
    SCOPE_CALL(c, clGetDeviceInfo(c->device, CL_DEVICE_PROFILING_TIMER_RESOLUTION,
                                  sizeof resolution, &resolution, NULL));
    s->tick = (double)resolution * 1e-9;
    SCOPE_CALL(c, clFinish(c->queue));
    if (!c->stopped)
        s->events = scope_allocate(c, bench->commands * sizeof *s->events, CG_MEMORY_ZEROED);
    return !c->stopped;
}

/* The verified run comes last and starts from other data, so that it cannot pass on what any
 * earlier one left. It is made just as the samples behind the figure were. */
static void verify_one_more(sampler *s, bool is_short)
{
    cg_case *c = s->c;
    const result *outcome = scope_of(c)->outcome;
    if (!c->stopped)
        s->bench.reset(c, s->bench.data);
    SCOPE_CALL(c, clFinish(c->queue));
    if (c->stopped)
        return;
    if (is_short && !uses_events(s)) {
        run_sample(s, s->plain, NULL);
    } else {
        run_sample(s, s->profiled, s->events);
        collect_stamps(s);
    }
    uint64_t checked_before = outcome->checked_bytes;
    if (!c->stopped)
        s->bench.verify(c, s->bench.data);
    if (outcome->checked_bytes == checked_before)
        scope_note(c, CG_ERROR, "nothing was checked",
                   "the benchmark's verify function checked no bytes");
}

void scope_measure(cg_case *c, const cg_bench *bench)
{
    scope *running = scope_of(c);
    sampler s = {.c = c};
    if (!prepare(&s, bench))
        return;
    double warming = fmin(running->settings->time_cap / 20, LONGEST_WARM_UP);
    double first_trip = core_round_trip();
    bool is_short = warm_up(&s, warming) < SHORT_SAMPLE;
    double start = clock_seconds(), cpu_start = cpu_seconds();
    bool converged = take_samples(&s, running->settings, is_short);
    double busy_cores = (cpu_seconds() - cpu_start) / (clock_seconds() - start);
    double last_trip = core_round_trip();
    verify_one_more(&s, is_short);
    if (!c->stopped) {
        timing *figures = running->outcome->timing = xcalloc(1, sizeof(timing));
        *figures = summarize(&s, converged);
        /* Within any other device, a long command owes nothing to the host's cores. */
        if (is_short || device_is_cpu(running->device)) {
            figures->nearest_cores = fmin(first_trip, last_trip);
            figures->furthest_cores = fmax(first_trip, last_trip);
            figures->on_several_cores = busy_cores > SEVERAL_CORES;
        }
    }
    free(s.wall.values);
    free(s.queued.values);
    free(s.submitted.values);
    free(s.running.values);
}
