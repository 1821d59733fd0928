/* Descriptors from other releases, and broken ones. The file's name says which this copy gives. */
#include "../1.0/plugin.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char name[64];

static bool is(const char *variant)
{
    return strcmp(name, variant) == 0;
}

/* A struct as a later minor version might have it. */
#define LONGER(type) \
    struct { \
        type known; \
        const char *added[3]; \
    }
#define ADDED .added = {"not", "for this", "runner"}

static void run(cg_case *c)
{
    uint64_t second = 0;
    c->host->param(c, "second", &second);
    c->host->metric(c, "second", (double)second, "");
    c->host->checked(c, 1, 0);
}

static void run_and_warn(cg_case *c)
{
    LONGER(cg_finding) finding = {{sizeof finding, CG_WARN, .cause = "from the future"}, ADDED};
    c->host->report(c, &finding.known);
    run(c);
}

static const cg_plugin *longer(void)
{
    static const LONGER(cg_param_def)
        params[] = {{{sizeof *params, "first", .fallback = 1, .max = 9}, ADDED},
                    {{sizeof *params, "second", .fallback = 2, .max = 9}, ADDED},
                    {.known.size = 0}};
    static const LONGER(cg_test) tests[] = {
        {{sizeof *tests, "one", .run = run, .params = &params->known, .flags = 1U << 31}, ADDED},
        {{sizeof *tests, "two", .run = run_and_warn, .params = &params->known}, ADDED},
        {.known.size = 0}};
    static const LONGER(cg_plugin)
        plugin = {{sizeof plugin, 1, 7, 0, name, .tests = &tests->known}, ADDED};
    return &plugin.known;
}

/* What follows the first three fields after `size` must be taken as zero, and not read. */
static const cg_test *shorter_tests(void)
{
    static const struct {
        size_t size;
        const char *name, *help;
        void (*run)(cg_case *c);
    } tests[] = {{sizeof *tests, "one", NULL, run}, {sizeof *tests, "two", NULL, run}, {0}};
    return (const cg_test *)tests;
}

const cg_plugin *clgauge_plugin(void)
{
    static cg_test tests[] = {{sizeof *tests, "one", .run = run}, {0}};
    static cg_plugin plugin = {sizeof plugin, 1, 0, 0, name, NULL, tests};
    Dl_info self;
    dladdr(name, &self);
    sscanf(strrchr(self.dli_fname, '/') + 1, "%63[^.]", name);

    if (is("longer"))
        return longer();
    if (is("no_descriptor"))
        return NULL;
    if (is("shorter"))
        plugin.tests = shorter_tests();
    if (is("needs_newer"))
        plugin.abi_minor = plugin.needs_minor = 999;
    if (is("other_major"))
        plugin.abi_major = 2;
    if (is("no_size"))
        plugin.size = 0;
    if (is("cut_short"))
        plugin.size = offsetof(cg_plugin, tests);
    if (is("no_name"))
        plugin.name = NULL;
    if (is("no_run"))
        tests->run = NULL;
    if (is("twin"))
        plugin.name = "plain";
    if (is("wild_pointer"))
        memset(&plugin.tests, 0x10, sizeof plugin.tests);
    if (is("crashes"))
        raise(SIGABRT);
    if (is("exits"))
        _exit(0);
    while (is("hangs"))
        pause();
    return &plugin;
}
