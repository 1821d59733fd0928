/* A command runs twice, and the host's clock brackets each of its timestamps. The two clocks share
 * no origin, so only intervals are compared. A delay widens the brackets, and can fail nothing. */
#include "holding.h"
#include "subject.h"
#include "tests.h"

#include <inttypes.h>

#define RULE \
    "Profiling Operations on Memory Objects and Kernels: times are nanoseconds of the device's " \
    "clock"

enum stamp {
    QUEUED,
    SUBMIT,
    START,
    END,
    STAMPS
};
static const char *const stamp_names[] = {"QUEUED", "SUBMIT", "START", "END"};

/* Nanoseconds. Drivers convert between clocks, which may err by JITTER and by a factor of DRIFT. */
static const double JITTER = 250e3, DRIFT = 1.2, SHORTEST_GAP = 4e6, LONGEST_GAP = 1e9;
/* No hardware starts a transfer, moves a MiB and ends it in this time. */
static const double LEAST_FOR_A_MIB = 500;

const cg_param_def timestamp_params[] = {SUBJECT_PARAMS, CG_END};

typedef struct timed_run {
    const char *command;
    size_t moved; /* bytes; a fill or a map need touch none */
    cl_ulong stamps[STAMPS];
    double called, returned, released, ended; /* by the host's clock */
} timed_run;

static void check_completion_time(cg_case *c, cl_event event, cl_ulong end)
{
    cl_ulong complete = 0;
    CG_CALL(c, clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_COMPLETE, sizeof complete,
                                       &complete, NULL));
    if (complete < end)
        cg_fail(c, "CL_PROFILING_COMMAND_COMPLETE is before the command's end", RULE,
                "ended %" PRIu64 ", complete %" PRIu64, end, complete);
}

/* subject_check has seen to it that the four times are there and in order. */
static timed_run run_once(cg_case *c, double held_for)
{
    cl_command_queue queue = side_queue(c, IN_ORDER, 0);
    subject *s = subject_prepare(c, "", "Execution Model");
    cl_event hold = held_for > 0 ? new_hold(c) : NULL;
    timed_run run = {.command = s->command.name,
                     .moved = s->copy.src.object ? cg_copy_bytes(&s->copy) : 0,
                     .called = host_time()};
    subject_enqueue(c, s, queue, hold != NULL, &hold);
    run.returned = host_time();
    run.released = run.called;
    if (hold) {
        flush_held(c, queue);
        sleep_for(held_for);
        run.released = host_time();
        release(c, hold);
    }
    subject_await(c, s);
    run.ended = host_time();
    subject_check(c, s);
    for (cl_uint i = 0; i < STAMPS; i++)
        CG_CALL(c, clGetEventProfilingInfo(s->event, CL_PROFILING_COMMAND_QUEUED + i,
                                           sizeof run.stamps[i], &run.stamps[i], NULL));
    if (cg_device(c)->version >= 200)
        check_completion_time(c, s->event, run.stamps[END]);
    return run;
}

static double between(cl_ulong earlier, cl_ulong later)
{
    return (double)(int64_t)(later - earlier);
}

static bool is_below(double interval, double least, double tick)
{
    return interval < least / DRIFT - tick - JITTER;
}

static bool is_above(double interval, double most, double tick)
{
    return interval > most * DRIFT + tick + JITTER;
}

static void compare_runs(cg_case *c, const timed_run *first, const timed_run *second,
                         enum stamp stamp, double tick)
{
    double found = between(first->stamps[stamp], second->stamps[stamp]);
    double least = (stamp >= START ? second->released : second->called) - first->ended;
    double most = second->ended - first->called;
    if (is_below(found, least, tick) || is_above(found, most, tick))
        cg_fail(c,
                found <= 0     ? "timestamps do not advance"
                : found < most ? "timestamps advance too slowly"
                               : "timestamps advance too fast",
                RULE,
                "%s twice: CL_PROFILING_COMMAND_%s went from %" PRIu64 " to %" PRIu64
                ", by %.0f ns, while between %.0f and %.0f ns passed on the host",
                first->command, stamp_names[stamp], first->stamps[stamp], second->stamps[stamp],
                found, least, most);
}

static void check_intervals(cg_case *c, const timed_run *run, double tick)
{
    double running = between(run->stamps[START], run->stamps[END]);
    if (is_above(running, run->ended - run->released, tick))
        cg_fail(c, "by its timestamps, a command ran for longer than the host waited", RULE,
                "%s ran for %.0f ns, within %.0f ns on the host", run->command, running,
                run->ended - run->released);
    /* A driver may leave out work whose result nobody needs yet, so this is no failure. */
    if (run->moved >= CG_MIB && running + tick < LEAST_FOR_A_MIB)
        cg_warn(c, "by its timestamps, a large transfer took next to no time", RULE,
                "%s moved %zu bytes in %.0f ns", run->command, run->moved, running);
    /* Drivers often take QUEUED from the host's clock and START from the device's. */
    double waiting = between(run->stamps[QUEUED], run->stamps[START]);
    double least = run->released - run->returned, most = run->ended - run->called;
    if (is_below(waiting, least, tick) || is_above(waiting, most, tick))
        cg_warn(c, "the time from queued to started is not the time that a command waited", RULE,
                "%s: %.0f ns, while between %.0f and %.0f ns passed on the host", run->command,
                waiting, least > 0 ? least : 0, most);
}

void test_timestamps(cg_case *c)
{
    size_t resolution = 0;
    CG_CALL(c, clGetDeviceInfo(c->device, CL_DEVICE_PROFILING_TIMER_RESOLUTION, sizeof resolution,
                               &resolution, NULL));
    double tick = (double)resolution, gap = SHORTEST_GAP + 4 * tick;
    if (gap > LONGEST_GAP)
        cg_skip(c, "the timer is too coarse", "it ticks every %zu ns", resolution);
    timed_run first = run_once(c, 0);
    if (c->stopped)
        return;
    sleep_for(gap);
    timed_run second = run_once(c, gap);
    for (enum stamp stamp = QUEUED; stamp < STAMPS; stamp++)
        compare_runs(c, &first, &second, stamp, tick);
    check_intervals(c, &first, tick);
    check_intervals(c, &second, tick);
}
