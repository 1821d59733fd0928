#include "exec/schedule.h"

#include "base/alloc.h"
#include "base/text.h"
#include "exec/resources.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static terms terms_for(assignment *given, unsigned workers, allowance most)
{
    const job_settings *wanted = &given->work->settings;
    return (terms){.settings = {.seed = wanted->seed,
                                .queue_properties = given->queue,
                                .host_budget = MIN(most.host_bytes / workers, most.worker_bytes),
                                .device_budget = most.device_bytes / workers,
                                .verify = wanted->verify,
                                .precision = wanted->precision,
                                .time_cap = wanted->time_cap,
                                .rounds = 1},
                   .timeout = wanted->timeout,
                   .workers = workers,
                   .takes_turns = !wanted->workers && !device_is_cpu(given->device->device),
                   .owner = given};
}

static void assign_jobs(schedule *all, target *device, device_plan *on_device, allowance most)
{
    for (size_t i = 0; i < all->loaded->job_count; i++) {
        const job *work = &all->loaded->jobs[i];
        const job_device *use = target_use(device, work);
        if (!use)
            continue;
        unsigned workers = work->settings.workers ? work->settings.workers : most.workers;
        assignment *given = &all->items[all->count++];
        *given = (assignment){.work = work,
                              .device = device,
                              .queue = use->queue,
                              .usual_workers = most.workers,
                              .cases = device_plan_add(on_device, i, use->queue)};
        given->shared = terms_for(given, workers, most);
        given->alone = given->in_rounds = terms_for(given, 1, most);
        given->in_rounds.settings.rounds = (unsigned)work->settings.timing_rounds;
        all->planned += case_stream_count(given->cases);
    }
}

schedule schedule_make(const suite *loaded, const plan *checked, target_list *targets)
{
    schedule all = {.loaded = loaded,
                    .checked = checked,
                    .targets = targets,
                    .plans = xcalloc(targets->count, sizeof(device_plan *)),
                    .items = xcalloc(targets->count * loaded->job_count, sizeof(assignment))};
    allowance run = allowance_of_run(&loaded->settings.memory);
    for (size_t i = 0; i < targets->count; i++) {
        all.plans[i] = device_plan_new(checked, targets->items[i].device);
        assign_jobs(&all, &targets->items[i], all.plans[i],
                    allowance_on_device(run, &targets->items[i]));
    }
    return all;
}

void schedule_clear(schedule *all)
{
    for (size_t i = 0; i < all->targets->count; i++)
        device_plan_free(all->plans[i]);
    free(all->plans);
    free(all->items);
    *all = (schedule){0};
}

static void print_word(FILE *out, const char *before, const char *text)
{
    char *word = text_shell_word(text);
    fprintf(out, "%s%s", before, word);
    free(word);
}

char *replay_command(const schedule *all, const assignment *given, const test_info *test,
                     const char *id, double timeout)
{
    const device_choice *choice = given->device->source->choice;
    const device_info *device = given->device->device;
    const job_settings *settings = &given->work->settings;
    const run_settings *run = &all->loaded->settings;
    char *text = NULL;
    size_t length;
    FILE *out = must(open_memstream(&text, &length));

    for (size_t i = 0; i < choice->env.count; i++) {
        const char *variable = choice->env.items[i];
        int name_length = (int)strcspn(variable, "=");
        fprintf(out, "%.*s", name_length, variable);
        print_word(out, "=", variable + name_length + 1);
        fputc(' ', out);
    }
    print_word(out, "", program_invocation_name);
    print_word(out, " run --case ", id);
    fprintf(out, " --seed %" PRIu64 " --device %u:%u", settings->seed, device->platform_index,
            device->device_index);
    if (choice->icd)
        print_word(out, " --icd ", choice->icd);
    if (given->queue != CL_QUEUE_PROFILING_ENABLE)
        print_word(out, " --queue ", queue_name(given->queue));
    for (size_t i = 0; i < run->plugin_paths.count; i++)
        print_word(out, " --plugin-path ", run->plugin_paths.items[i]);
    if (settings->verify != VERIFY_AUTO)
        fprintf(out, " --verify %s", verify_name(settings->verify));
    /* A case may size itself by its share of the memory. */
    if (settings->workers)
        fprintf(out, " -j %u", settings->workers);
    if (run->memory.bytes)
        fprintf(out, " --memory %" PRIu64, run->memory.bytes);
    /* A rare fault needs as many samples again. */
    if (test->is_benchmark)
        fprintf(out, " --precision %g%% --time-cap %.0fms", settings->precision * 100,
                ceil(settings->time_cap * 1e3));
    if (timeout > 0)
        fprintf(out, " --timeout %.0fms", round(timeout * 1e3));
    fclose(out);
    return must(text);
}
