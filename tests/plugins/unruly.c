/* A plugin that misbehaves on request, to test the runner. It uses the bare ABI and no OpenCL. */
#include <clgauge/plugin.h>

#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <unistd.h>

static uint64_t param(cg_case *c, const char *name)
{
    uint64_t value = 0;
    c->host->param(c, name, &value);
    return value;
}

static void report(cg_case *c, cg_status status, const char *cause)
{
    c->host->report(c, &(cg_finding){sizeof(cg_finding), status, cause, "a rule", c->id, NULL});
}

static void hang(void)
{
    for (;;)
        pause();
}

/* A zombie that is traced is hidden from its parent until the tracer lets go, so to the supervisor
 * it looks like a process that SIGKILL does not end. */
static void become_unkillable(cg_case *c)
{
    pid_t worker = getpid();
    int attached[2];
    char done;
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    if (pipe(attached) != 0)
        abort();
    if (fork() == 0) {
        pid_t tracer = setsid();
        if (ptrace(PTRACE_SEIZE, worker, NULL, NULL) == 0 && write(attached[1], &tracer, 1) == 1) {
            FILE *note = fopen("tracer", "w");
            if (note && fprintf(note, "%d\n", (int)tracer) > 0 && fclose(note) == 0)
                sleep(60);
        }
        _exit(0);
    }
    close(attached[1]);
    if (read(attached[0], &done, 1) == 1)
        hang();
    report(c, CG_SKIP, "ptrace is not allowed");
}

static const char *const deeds[] = {"pass",  "warn",  "skip",   "error", "fail",  "crash",
                                    "exit",  "hang",  "print",  "flood", "flaky", "abandon",
                                    "spawn", "stick", "poison", "wait",  NULL};

static void commit(cg_case *c, const char *deed)
{
    static bool is_poisoned;
    if (!strcmp(deed, "warn")) {
        report(c, CG_WARN, "odd");
    } else if (!strcmp(deed, "skip")) {
        report(c, CG_SKIP, "lacking");
    } else if (!strcmp(deed, "error")) {
        report(c, CG_ERROR, "no luck");
    } else if (!strcmp(deed, "fail")) {
        report(c, CG_FAIL, "wrong");
    } else if (!strcmp(deed, "crash")) {
        printf("last words of %s", c->id);
        signal(SIGSEGV, SIG_DFL);
        raise(SIGSEGV);
    } else if (!strcmp(deed, "exit")) {
        _exit(0);
    } else if (!strcmp(deed, "hang")) {
        hang();
    } else if (!strcmp(deed, "print")) {
        printf("out %s\n", c->id);
        fputs("err \033[31m\xff\n", stderr);
    } else if (!strcmp(deed, "flood")) {
        for (int i = 0; i < 20000; i++)
            printf("%99d\n", i);
    } else if (!strcmp(deed, "flaky")) {
        if (close(open("flaked", O_CREAT | O_EXCL, 0600)) == 0)
            report(c, CG_FAIL, "once");
    } else if (!strcmp(deed, "abandon")) {
        report(c, CG_FAIL, "accepted");
        c->host->abandon(c);
    } else if (!strcmp(deed, "spawn")) { /* a child that would outlive it */
        fork();
        hang();
    } else if (!strcmp(deed, "stick")) {
        become_unkillable(c);
    } else if (!strcmp(deed, "poison")) {
        is_poisoned = true;
    } else if (!strcmp(deed, "wait")) {
        while (access("go", F_OK) != 0)
            usleep(10000);
    }
    if (is_poisoned)
        report(c, CG_FAIL, "wrong");
}

static void act(cg_case *c)
{
    uint64_t n = param(c, "n"), nap = param(c, "nap");
    c->host->checked(c, 1, 1);
    if (nap)
        usleep((useconds_t)nap * 1000);
    commit(c, n >= param(c, "from") && n <= param(c, "to") ? deeds[param(c, "deed")] : "pass");
}

/* Does its deed if size >= 1000 and the offset is odd, whatever the rest. */
static void threshold(cg_case *c)
{
    c->host->checked(c, 1, 1);
    if (param(c, "size") >= 1000 && param(c, "offset") % 2)
        commit(c, deeds[param(c, "deed")]);
}

/* Many steps, of which one is bad. It names them only on a traced rerun. */
static void steps(cg_case *c)
{
    const char *deed = deeds[param(c, "deed")];
    for (uint64_t step = 0; step < 10 && !c->stopped; step++) {
        char narrow[100];
        snprintf(narrow, sizeof narrow, "threshold/size=%" PRIu64 ",offset=%" PRIu64 ",deed=%s",
                 step * 700, step, deed);
        if (c->flags & CG_CASE_TRACED)
            c->host->narrow(c, narrow);
        c->host->checked(c, 1, 1);
        if (step == 7)
            commit(c, deed);
    }
}

static void nothing(cg_case *c)
{
    c->host->checked(c, 1, 1);
}

static int count_workers(void)
{
    char path[64], pids[4096] = "";
    snprintf(path, sizeof path, "/proc/%d/task/%d/children", (int)getppid(), (int)getppid());
    FILE *children = fopen(path, "r");
    int count = 0;
    if (children && fgets(pids, sizeof pids, children))
        for (const char *space = pids; (space = strchr(space, ' ')); space++)
            count++;
    if (children)
        fclose(children);
    return count;
}

/* Reports the circumstances that it runs in. */
static void observe(cg_case *c)
{
    const char *mark = getenv("UNRULY_MARK");
    if (mark)
        fputs(mark, stdout);
    usleep((useconds_t)param(c, "nap") * 1000);
    c->host->metric(c, "pid", getpid(), "");
    c->host->metric(c, "workers", count_workers(), "");
    c->host->metric(c, "budget", (double)c->memory_budget, "B");
    c->host->metric(c, "queue", (double)c->queue_properties, "");
    if (c->host->reserve(c, 0, param(c, "bytes")))
        c->host->checked(c, 1, 1);
}

#define NUMBER(name, help, fallback) \
    { \
        sizeof(cg_param_def), name, help, CG_PARAM_NUMBER, fallback, 0, 1000000000, NULL \
    }
#define DEED \
    { \
        sizeof(cg_param_def), "deed", "what to do", CG_PARAM_CHOICE, 0, 0, 0, deeds \
    }
#define CASE_NUMBER NUMBER("n", "tells cases apart", 0)
#define NAP NUMBER("nap", "milliseconds to sleep", 0)
#define TEST(function, summary, list) \
    .size = sizeof(cg_test), .name = #function, .help = (summary), .run = (function), \
    .params = (list)

static const cg_param_def act_params[] = {CASE_NUMBER,
                                          DEED,
                                          NUMBER("from", "the first n that does the deed", 0),
                                          NUMBER("to", "the last n that does it", 1000000000),
                                          NAP,
                                          {0}};
static const cg_param_def threshold_params[] = {
    {sizeof(cg_param_def), "size", "bad from 1000", CG_PARAM_BYTES, 4096, 0, 1 << 30, NULL},
    NUMBER("offset", "bad if odd", 0),
    CASE_NUMBER,
    {sizeof(cg_param_def), "format", "makes no difference", CG_PARAM_FORMAT,
     CL_RGBA << 16 | CL_UNORM_INT8, 0, 0, NULL},
    DEED,
    {0}};
static const cg_param_def steps_params[] = {DEED, {0}};
static const cg_param_def nothing_params[] = {CASE_NUMBER, {0}};
static const cg_param_def observe_params[] = {
    CASE_NUMBER, NAP, NUMBER("bytes", "to reserve", 0), {0}};

static const cg_test tests[] = {{TEST(act, "does a deed", act_params), .sweep = "n = 1..3"},
                                {TEST(threshold, "misbehaves above a size", threshold_params)},
                                {TEST(steps, "misbehaves in one of its steps", steps_params)},
                                {TEST(nothing, "does nothing", nothing_params)},
                                {TEST(observe, "reports its circumstances", observe_params)},
                                {sizeof(cg_test), "alone", "the same, as a benchmark", observe,
                                 observe_params, .flags = CG_TEST_BENCHMARK},
                                {0}};

const cg_plugin *clgauge_plugin(void)
{
    static cg_plugin plugin = {sizeof plugin,           CG_ABI_MAJOR, CG_ABI_MINOR, 0, "unruly",
                               "misbehaves on request", tests};
    if (getenv("UNRULY_FROM_THE_FUTURE"))
        plugin.abi_major = CG_ABI_MAJOR + 1;
    return &plugin;
}
