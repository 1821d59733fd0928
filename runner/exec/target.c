#include "exec/target.h"

#include "base/alloc.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

double longest_timeout(const suite *loaded)
{
    double timeout = 0;
    for (size_t i = 0; i < loaded->job_count; i++)
        timeout = fmax(timeout, loaded->jobs[i].settings.timeout);
    return timeout;
}

static driver *driver_for(target_list *targets, const suite *loaded, const device_choice *choice,
                          char **error)
{
    for (size_t i = 0; i < targets->driver_count; i++)
        if (device_choices_share_driver(targets->drivers[i].choice, choice))
            return &targets->drivers[i];
    driver *surveyed = &targets->drivers[targets->driver_count++];
    if (!driver_survey(surveyed, choice, longest_timeout(loaded), error))
        return NULL;
    driver_name_missing(surveyed);
    return surveyed;
}

/* Two SELs that take one device share it. A section is a device of its own, as it has its name. */
static target *target_for(target_list *targets, const suite *loaded, driver *source,
                          device_info *device, const char *section)
{
    const char *label = section ? section : device->name;
    for (size_t i = 0; i < targets->count; i++)
        if (targets->items[i].device == device && same_text(targets->items[i].label, label))
            return &targets->items[i];
    target *added = APPEND(targets->items, targets->count);
    *added = (target){.label = xstrdup(label),
                      .source = source,
                      .device = device,
                      .chosen_by = xcalloc(loaded->device_count, sizeof(bool))};
    return added;
}

static bool add_choice(target_list *targets, const suite *loaded, size_t index, char **error)
{
    const device_choice *choice = &loaded->devices[index];
    driver *source = driver_for(targets, loaded, choice, error);
    if (!source)
        return false;
    if (driver_may_miss_a_device(source, choice->match))
        return FAIL(error, "a device to test may be hidden by that. Mend or remove that driver, "
                           "or choose another by name, with --device NAME or --icd FILE.");
    bool matched = false;
    for (size_t i = 0; i < source->found.device_count; i++)
        if (device_is_selected(&source->found, i, choice->match)) {
            target_for(targets, loaded, source, &source->found.devices[i], choice->section)
                ->chosen_by[index] = true;
            matched = true;
        }
    for (size_t i = 0;
         matched && same_text(choice->match, "all") && i < source->found.empty_platform_count; i++)
        text_print(stderr, "clgauge: the platform %s has no device\n",
                   source->found.empty_platforms[i]);
    if (!matched) {
        char *devices = device_list_text(&source->found);
        set_error(error,
                  "no device matches '%s'. There are:\n%sChoose one with --device, or install the "
                  "driver of the one that is missing.",
                  choice->match, devices);
        free(devices);
    }
    return matched;
}

/* The second of two like devices is "NAME #2". */
static void number_like_labels(target_list *targets)
{
    for (size_t i = targets->count; i-- > 0;) {
        char *label = targets->items[i].label;
        size_t earlier = 0;
        for (size_t other = 0; other < i; other++)
            earlier += same_text(targets->items[other].label, label);
        if (earlier) {
            targets->items[i].label = xasprintf("%s #%zu", label, earlier + 1);
            free(label);
        }
    }
}

open_request target_open_request(const target *device, bool probe)
{
    return (open_request){device->device->platform_index, device->device->device_index, probe};
}

bool target_is_device(const target *device, json_t *opened, char **error)
{
    device_info found;
    if (!device_info_from_json(opened, &found))
        return FAIL(error, "a garbled answer");
    bool is_same = same_text(found.name, device->device->name) &&
                   same_text(found.driver_version, device->device->driver_version);
    if (!is_same)
        set_error(error, "device %u:%u is now %s, with driver %s", found.platform_index,
                  found.device_index, found.name, found.driver_version);
    device_info_clear(&found);
    return is_same;
}

static bool open_target(target *device)
{
    driver *source = device->source;
    process *worker =
        source->lister ? source->lister : driver_start_worker(source, &device->failure);
    source->lister = NULL;
    open_request request = target_open_request(device, false);
    json_t *answer = worker ? process_ask(worker, FRAME_OPEN, &request, sizeof request,
                                          driver_start_seconds(source), &device->failure)
                            : NULL;
    if (answer && target_is_device(device, answer, &device->failure)) {
        device_info_clear(device->device);
        device_info_from_json(answer, device->device);
        device->opened = worker;
    } else {
        set_error(&device->failure, "cannot open device %s: %s%s", device->label,
                  !worker || worker->is_reaped ? "the worker " : "", device->failure);
        process_free(worker, false);
    }
    json_decref(answer);
    return device->opened;
}

bool targets_find(target_list *targets, const suite *loaded, char **error)
{
    *targets = (target_list){.drivers = xcalloc(loaded->device_count, sizeof(driver))};
    for (size_t i = 0; i < loaded->device_count; i++)
        if (!add_choice(targets, loaded, i, error)) {
            if (loaded->devices[i].section)
                set_error(error, "[device %s]: %s", loaded->devices[i].section, *error);
            return false;
        }
    number_like_labels(targets);
    bool any_open = false;
    for (size_t i = 0; i < targets->count; i++)
        any_open |= open_target(&targets->items[i]);
    return any_open ||
           FAIL(error, "%s", targets->count ? targets->items[0].failure : "no job names a device");
}

void targets_clear(target_list *targets)
{
    for (size_t i = 0; i < targets->count; i++) {
        target *device = &targets->items[i];
        if (device->opened)
            process_dismiss(device->opened);
        process_free(device->opened, true);
        free(device->label);
        free(device->chosen_by);
        free(device->failure);
    }
    for (size_t i = 0; i < targets->driver_count; i++)
        driver_clear(&targets->drivers[i]);
    free(targets->items);
    free(targets->drivers);
    *targets = (target_list){0};
}

const job_device *target_use(const target *device, const job *work)
{
    for (size_t i = 0; i < work->device_count; i++)
        if (device->chosen_by[work->devices[i].choice])
            return &work->devices[i];
    return NULL;
}
