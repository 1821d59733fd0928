/* A worker's device, and the life of one case on it. */
#include "base/alloc.h"
#include "base/clock.h"
#include "base/hash.h"
#include "host/devices.h"
#include "host/scope.h"

#include <clgauge/calls.h>
#include <clgauge/query.h>
#include <stdlib.h>
#include <string.h>

struct session {
    cl_platform_id platform;
    cl_device_id device;
    device_info info;
    char *extensions;
    unsigned version;
    cl_bool has_images;
    cl_int image_query; /* its code */
    workspace **spaces; /* the shared one first */
    size_t space_count;
};

static workspace *find_workspace(session *open, const cl_context_properties *asked_for,
                                 cl_int *code)
{
    for (size_t i = 0; i < open->space_count; i++)
        if (open->spaces[i]->asked_for == asked_for)
            return open->spaces[i];
    workspace *space = workspace_open(open->platform, open->device, asked_for, code);
    if (space)
        *APPEND(open->spaces, open->space_count) = space;
    return space;
}

session *session_open(unsigned platform_index, unsigned device_index, char **error)
{
    session *open = xcalloc(1, sizeof *open);
    cl_int code = CL_SUCCESS;
    if (!device_find(platform_index, device_index, &open->platform, &open->device, &open->info)) {
        set_error(error, "device %u:%u is not there", platform_index, device_index);
    } else if (!find_workspace(open, NULL, &code)) {
        set_error(error, "clCreateContext gave %s", cg_code_name(code));
    } else {
        open->extensions = cg_query_device_text(open->device, CL_DEVICE_EXTENSIONS);
        open->version = cg_query_version(open->device);
        open->image_query = clGetDeviceInfo(open->device, CL_DEVICE_IMAGE_SUPPORT,
                                            sizeof open->has_images, &open->has_images, NULL);
        if (open->has_images)
            device_add_formats(open->spaces[0]->context, &open->info);
        return open;
    }
    session_close(open);
    return NULL;
}

const device_info *session_device(const session *open)
{
    return &open->info;
}

void session_close(session *open)
{
    if (!open)
        return;
    while (open->space_count)
        workspace_close(open->spaces[--open->space_count]);
    device_info_clear(&open->info);
    free(open->extensions);
    free(open->spaces);
    free(open);
}

static int find_param(cg_case *c, const char *name, uint64_t *value)
{
    const scope *running = scope_of(c);
    const test_info *test = running->id.test;
    uint64_t hash = hash_text(name, 0);
    for (size_t i = 0; i < test->param_count; i++)
        if (running->test->param_hashes[i] == hash) {
            *value = case_id_value(&running->id, i);
            return 1;
        }
    return 0;
}

static const cg_host host_table = {.size = sizeof(cg_host),
                                   .param = find_param,
                                   .report = scope_report,
                                   .checked = scope_checked,
                                   .narrow = scope_narrow,
                                   .metric = scope_metric,
                                   .measure = scope_measure,
                                   .abandon = scope_abandon,
                                   .defer = scope_defer,
                                   .reserve = scope_reserve,
                                   .allocate = scope_allocate,
                                   .queue = scope_queue,
                                   .hold = scope_hold,
                                   .kernel = scope_kernel,
                                   .state = scope_state};

static void skip_unless_needs_are_met(const session *open, cg_case *c, const cg_test *test)
{
    unsigned version = test->opencl_version > 120 ? test->opencl_version : 120;
    char cause[128];
    if (open->version < version) {
        snprintf(cause, sizeof cause, "no OpenCL %u.%u", version / 100, version / 10 % 10);
        scope_note(c, CG_SKIP, cause, "needs OpenCL %u.%u, and the device has %s", version / 100,
                   version / 10 % 10, open->info.opencl_version);
    }
    if ((test->flags & CG_TEST_NEEDS_IMAGES && open->image_query != CL_SUCCESS) ||
        (test->extensions && !open->extensions))
        scope_note(c, CG_ERROR, "a device query failed",
                   "the driver does not say whether the device has what the test needs");
    if (test->flags & CG_TEST_NEEDS_IMAGES && !open->has_images)
        scope_note(c, CG_SKIP, "no images", "the device does not support images");
    for (const char *name = test->extensions; name && *(name += strspn(name, " "));) {
        int length = (int)strcspn(name, " ");
        if (!cg_list_has(open->extensions, name, (size_t)length)) {
            snprintf(cause, sizeof cause, "no %.*s", length, name);
            scope_note(c, CG_SKIP, cause, "the device lacks %.*s", length, name);
        }
        name += length;
    }
}

static void run_test(session *open, scope *running)
{
    cg_case *c = &running->abi;
    const cg_test *test = &running->test->declared;
    skip_unless_needs_are_met(open, c, test);
    if (c->stopped)
        return;
    cl_int code = CL_SUCCESS;
    running->space = find_workspace(open, test->context_properties, &code);
    if (!running->space) {
        scope_note(c, CG_ERROR, "no context", "clCreateContext with the test's properties gave %s",
                   cg_code_name(code));
        return;
    }
    c->context = running->space->context;
    c->queue_properties = running->settings->queue_properties | test->queue_properties;
    c->queue = scope_queue(c, c->queue_properties, 0);
    if (c->queue)
        test->run(c);
}

static uint32_t case_flags(const case_settings *settings)
{
    return (settings->traced ? CG_CASE_TRACED : 0) |
           (settings->verify == VERIFY_ON_HOST ? CG_CASE_VERIFY_ON_HOST : 0) |
           (settings->verify == VERIFY_ON_DEVICE ? CG_CASE_VERIFY_ON_DEVICE : 0);
}

bool session_run(session *open, const char *id, const case_settings *settings, trace_fn *trace,
                 result *outcome)
{
    double start = clock_seconds();
    *outcome = (result){0};
    scope running = {.abi = {.size = sizeof(cg_case),
                             .host = &host_table,
                             .id = id,
                             .seed = hash_text(id, settings->seed),
                             .platform = open->platform,
                             .device = open->device,
                             .memory_budget = settings->host_budget < settings->device_budget
                                                  ? settings->host_budget
                                                  : settings->device_budget,
                             .flags = case_flags(settings)},
                     .settings = settings,
                     .device = &open->info,
                     .trace = trace,
                     .outcome = outcome};
    if (!case_id_parse(host_plugins(), id, &running.id, &outcome->message)) {
        outcome->status = STATUS_ERROR;
        return true;
    }
    running.test = loader_test(running.id.test);
    running.abi.flags |= running.id.test->is_benchmark ? CG_CASE_BENCHMARK : 0;
    scope_keep_freed_memory(!running.id.test->is_benchmark);
    run_test(open, &running);
    scope_release(&running);
    scope_conclude(&running);
    outcome->seconds = clock_seconds() - start;
    return !running.abandoned;
}
