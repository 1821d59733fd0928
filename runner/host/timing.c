/* The one timing loop, for one round of a benchmark. Every sample starts from other data in its
 * destinations, and is verified before the next. */
#include "base/alloc.h"
#include "base/clock.h"
#include "host/descriptor.h"
#include "host/scope.h"
#include "host/timestamps.h"

#include <clgauge/calls.h>
#include <math.h>
#include <stdlib.h>

enum {
    MAX_COMMANDS = 4096,
    MAX_QUEUES = 64,
    MAX_SAMPLES = 1 << 16,
    ENOUGH_FOR_P99 = 100,
    OUTVOTES_FIRST_USE = 3, /* samples: the first may have paid for loading the driver's code */
    /* GPUs tend to report their first-level cache, and to have a far larger last level. */
    ASSUMED_GPU_CACHE = 64 << 20
};
/* Below this, making events would show in the wall time, so it is sampled without them. */
static const double SHORT_COMMAND = 200e-6;
static const double LONGEST_WARM_UP = 0.1;

typedef cl_int enqueue_fn(cg_case *c, void *data, uint32_t index, cl_command_queue queue,
                          cl_event *event);

typedef struct sampler {
    cg_case *c;
    const case_settings *settings;
    cg_bench bench;
    cl_command_queue profiled[MAX_QUEUES], plain[MAX_QUEUES];
    cl_event *events;
    timestamps stamps;
    series wall_with_events, wall_without;
    double shortest_run; /* timed or not */
    size_t verified_runs;
} sampler;

static double round_cap(const sampler *s)
{
    return s->settings->time_cap / s->settings->rounds;
}

static period run_commands(sampler *s, enqueue_fn *enqueue, const cl_command_queue *queues,
                           cl_event *events)
{
    const cg_bench *bench = &s->bench;
    if (s->c->stopped)
        return (period){0};
    cl_int enqueued = CL_SUCCESS, finished = CL_SUCCESS;
    period run = {.began = clock_seconds()};
    for (uint32_t i = 0; i < bench->commands && enqueued == CL_SUCCESS; i++)
        enqueued =
            enqueue(s->c, bench->data, i, queues[i % bench->queues], events ? &events[i] : NULL);
    for (uint32_t q = 1; q < bench->queues; q++)
        clFlush(queues[q]);
    for (uint32_t q = 0; q < bench->queues && finished == CL_SUCCESS; q++)
        finished = clFinish(queues[q]);
    run.ended = clock_seconds();
    SCOPE_JUDGE(s->c, enqueued, "the timed command");
    SCOPE_JUDGE(s->c, finished, "clFinish");
    s->shortest_run = fmin(s->shortest_run, run.ended - run.began);
    return run;
}

/* A time means nothing unless the wait was for the command. */
static void check_that_it_ended(cg_case *c, cl_event event, cl_command_queue waited_for)
{
    cl_command_queue queue = NULL;
    cl_int state = CL_COMPLETE;
    if (event)
        SCOPE_CALL(c, clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof queue, &queue, NULL));
    if (queue != waited_for)
        scope_note(c, CG_ERROR, "a bad benchmark",
                   "its command gave %s; `enqueue` must pass the queue and the event on to OpenCL",
                   event ? "an event of another queue" : "no event");
    SCOPE_CALL(
        c, clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL));
    if (state < CL_COMPLETE)
        scope_note(c, CG_ERROR, "the timed command ended abnormally", "its event's status is %s",
                   cg_code_name(state));
    else if (state > CL_COMPLETE)
        scope_report(c,
                     &(cg_finding){sizeof(cg_finding), CG_FAIL,
                                   .cause = "clFinish returned before the timed command ended",
                                   .rule = "Flush and Finish: clFinish waits for every command"});
}

static void take_events(sampler *s, period sample)
{
    const cg_bench *bench = &s->bench;
    for (uint32_t i = 0; i < bench->commands && !s->c->stopped; i++)
        check_that_it_ended(s->c, s->events[i], s->profiled[i % bench->queues]);
    if (!s->c->stopped)
        timestamps_add(&s->stamps, s->events, bench->commands, sample);
    for (uint32_t i = 0; i < bench->commands; i++) {
        if (s->events[i])
            clReleaseEvent(s->events[i]);
        s->events[i] = NULL;
    }
}

static void reset(sampler *s)
{
    if (!s->c->stopped)
        s->bench.reset(s->c, s->bench.data);
    SCOPE_CALL(s->c, clFinish(s->c->queue));
}

static void verify(sampler *s)
{
    cg_case *c = s->c;
    const result *outcome = scope_of(c)->outcome;
    uint64_t checked_before = outcome->checked_bytes;
    if (!c->stopped)
        s->bench.verify(c, s->bench.data);
    SCOPE_CALL(c, clFinish(c->queue));
    s->verified_runs++;
    if (outcome->checked_bytes == checked_before)
        scope_note(c, CG_ERROR, "nothing was checked",
                   "the benchmark's verify function checked no bytes");
}

/* Verifying disturbs the caches, and they may take several runs to settle. So priming goes on while
 * it gets faster and there is time. As its count varies, a fault in every nth command cannot always
 * fall on an untimed one. */
static void put_other_data(sampler *s, const cl_command_queue *queues)
{
    if (!s->bench.prime) {
        reset(s);
        return;
    }
    double shortest = INFINITY, end = clock_seconds() + round_cap(s);
    for (;;) {
        period run = run_commands(s, s->bench.prime, queues, NULL);
        if (run.ended - run.began >= shortest || run.ended > end)
            return;
        shortest = run.ended - run.began;
    }
}

static void take_sample(sampler *s, const cl_command_queue *queues, cl_event *events)
{
    period sample = run_commands(s, s->bench.enqueue, queues, events);
    series_add(events ? &s->wall_with_events : &s->wall_without, sample.ended - sample.began);
    if (events)
        take_events(s, sample);
    verify(s);
}

/* Its runs are verified, but not counted. It leaves other data for the first sample. */
static void warm_up(sampler *s)
{
    double end = clock_seconds() + fmin(s->settings->time_cap / 20, LONGEST_WARM_UP);
    if (s->bench.prime)
        reset(s);
    put_other_data(s, s->profiled);
    while (!s->c->stopped && (clock_seconds() < end || !(s->bench.prime || s->verified_runs))) {
        run_commands(s, s->bench.enqueue, s->profiled, NULL);
        verify(s);
        put_other_data(s, s->profiled);
    }
}

static series *wall_times(sampler *s)
{
    return s->wall_without.count ? &s->wall_without : &s->wall_with_events;
}

static bool uses_events(sampler *s)
{
    return !(s->bench.flags & CG_BENCH_WALL_CLOCK) && !timestamps_doubt(&s->stamps);
}

static series *figure_times(sampler *s)
{
    return uses_events(s) ? &s->stamps.running : wall_times(s);
}

static bool is_precise(sampler *s)
{
    series *times = figure_times(s);
    spread found = series_spread(times);
    return times->count >= FEWEST_SAMPLES &&
           (found.high - found.low) / 2 < s->settings->precision * found.median;
}

/* Returns whether the precision was reached. The rounds share the time and the least counts. */
static bool take_samples(sampler *s)
{
    double rounds = s->settings->rounds, cap = round_cap(s);
    double start = clock_seconds();
    for (size_t count = 1, next_look = FEWEST_SAMPLES; !s->c->stopped; count++) {
        take_sample(s, s->profiled, s->events);
        /* A short command's wall time is taken as a program would see it: with no events, on a
         * queue without profiling. */
        if (s->stamps.least_wall < SHORT_COMMAND * s->bench.commands) {
            put_other_data(s, s->plain);
            take_sample(s, s->plain, NULL);
        }
        double elapsed = clock_seconds() - start, in_all_rounds = (double)count * rounds;
        bool has_enough = in_all_rounds >= FEWEST_SAMPLES &&
                          (count >= OUTVOTES_FIRST_USE || s->shortest_run > LONG_SAMPLE);
        if (has_enough && (elapsed >= cap || count >= MAX_SAMPLES))
            return is_precise(s);
        if (count >= next_look && (in_all_rounds >= ENOUGH_FOR_P99 || elapsed >= cap / 10)) {
            if (is_precise(s))
                return true;
            next_look = count + count / 4;
        }
        put_other_data(s, s->profiled);
    }
    return false;
}

/* A driver that stopped doing the command at some point has skipped the priming too, and the right
 * data have stayed. So it runs once more, as for the figure, from data that it did not write. */
static void verify_without_priming(sampler *s)
{
    if (!s->bench.prime || s->verified_runs < 2)
        return;
    reset(s);
    run_commands(s, s->bench.enqueue, figure_times(s) == &s->wall_without ? s->plain : s->profiled,
                 NULL);
    verify(s);
}

static bool fits_cache(const device_info *device, uint64_t working_set)
{
    return working_set <= device->cache_bytes ||
           (!device_is_cpu(device) && working_set <= ASSUMED_GPU_CACHE);
}

static timing summarize(sampler *s, bool converged)
{
    const cg_bench *bench = &s->bench;
    spread times = series_spread(figure_times(s));
    double commands = bench->commands;
    timing figures = {.bytes = bench->bytes,
                      .samples = figure_times(s)->count,
                      .median = times.median / commands,
                      .minimum = times.minimum / commands,
                      .p99 = times.p99 / commands,
                      .low = times.low / commands,
                      .high = times.high / commands,
                      .wall_median = series_spread(wall_times(s)).median / commands,
                      .by_events = uses_events(s),
                      .converged = converged,
                      .latency_only = bench->flags & CG_BENCH_LATENCY_ONLY,
                      .on_device = bench->flags & CG_BENCH_ON_DEVICE,
                      .write_only = bench->flags & CG_BENCH_WRITE_ONLY,
                      .fits_cache = fits_cache(scope_of(s->c)->device, bench->working_set)};
    const char *doubt = timestamps_doubt(&s->stamps);
    if (!doubt) {
        figures.queued = series_spread(&s->stamps.queued).median;
        figures.submitted = series_spread(&s->stamps.submitted).median;
        figures.running = series_spread(&s->stamps.running).median / commands;
    } else if (!(bench->flags & CG_BENCH_WALL_CLOCK)) {
        scope_note(s->c, CG_WARN, CAUSE_DOUBTFUL_EVENTS, "%s, so the figure uses wall time", doubt);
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
    s->stamps.tick = (double)resolution * 1e-9;
    SCOPE_CALL(c, clFinish(c->queue));
    if (!c->stopped)
        s->events = scope_allocate(c, bench->commands * sizeof *s->events, CG_MEMORY_ZEROED);
    return !c->stopped;
}

void scope_measure(cg_case *c, const cg_bench *bench)
{
    scope *running = scope_of(c);
    sampler s = {c, running->settings, .shortest_run = INFINITY};
    if (!prepare(&s, bench))
        return;
    warm_up(&s);
    bool converged = take_samples(&s);
    verify_without_priming(&s);
    if (!c->stopped) {
        running->outcome->timing = xcalloc(1, sizeof(timing));
        *running->outcome->timing = summarize(&s, converged);
    }
    timestamps_clear(&s.stamps);
    free(s.wall_with_events.values);
    free(s.wall_without.values);
}
