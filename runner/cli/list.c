#include "base/alloc.h"
#include "base/hash.h"
#include "base/hash_set.h"
#include "cli/selection.h"
#include "exec/schedule.h"

static uint64_t print_cases(case_stream *cases)
{
    uint64_t count = 0;
    for (planned_case next; case_stream_next(cases, &next); count++)
        puts(next.id);
    return count;
}

static bool needs_device(const selection *chosen)
{
    for (size_t i = 0; i < chosen->loaded->job_count; i++)
        if (plan_needs_formats(chosen->checked, i))
            return true;
    return false;
}

static uint64_t list_without_device(const selection *chosen)
{
    uint64_t count = 0;
    device_plan *anywhere = device_plan_new(chosen->checked, NULL);
    for (size_t i = 0; i < chosen->loaded->job_count; i++)
        count += print_cases(device_plan_add(anywhere, i, chosen->loaded->jobs[i].devices->queue));
    device_plan_free(anywhere);
    return count;
}

/* An id that several devices run is listed once. */
static bool list_on_devices(const selection *chosen, uint64_t *count, char **error)
{
    target_list targets;
    bool found = targets_find(&targets, chosen->loaded, error);
    for (size_t i = 0; found && i < targets.count; i++)
        if (targets.items[i].failure)
            found = FAIL(error, "%s", targets.items[i].failure);
    if (found) {
        schedule work = schedule_make(chosen->loaded, chosen->checked, &targets);
        hash_set seen = {0};
        for (size_t i = 0; i < work.count; i++)
            for (planned_case next; case_stream_next(work.items[i].cases, &next); ++*count)
                if (targets.count == 1 ||
                    hash_set_add(&seen, hash_text(next.id, work.items[i].work->settings.seed)))
                    puts(next.id);
        hash_set_clear(&seen);
        schedule_clear(&work);
    }
    targets_clear(&targets);
    return found;
}

static exit_status list(const arguments *given)
{
    char *error = NULL;
    selection chosen;
    uint64_t count = 0;
    exit_status verdict = EXIT_AS_EXPECTED;
    if (!selection_load(&chosen, given, &error))
        verdict = EXIT_WRONG_CALL;
    else if (!needs_device(&chosen))
        count = list_without_device(&chosen);
    else if (!list_on_devices(&chosen, &count, &error))
        verdict = EXIT_COULD_NOT_RUN;
    if (!count && !error)
        explain_no_case(&chosen, &error);
    selection_clear(&chosen);
    return conclude(verdict, error);
}

const command command_list = {
    .name = "list",
    .operands = "[SUITE|FILE.ini ...]",
    .summary = "Print the ids of the cases that run would run, one a line",
    .details = "It needs a device only if a job asks for the formats that the device supports.\n",
    .max_operands = ANY_NUMBER,
    .config_options = "*",
    .run = list,
};
