#include "report/comparison.h"

#include "report/units.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const tested_device *find_label(const digest *all, const char *label)
{
    for (size_t i = 0; i < all->device_count; i++) {
        if (strcmp(all->devices[i]->label, label) == 0)
            return all->devices[i];
    }
    return NULL;
}

/* By label; a device whose label is gone goes with the one that took its place. */
static void pair_devices(comparison *found)
{
    const digest *old_run = found->old_run, *new_run = found->new_run;
    while (found->pair_count < new_run->device_count) {
        size_t place = found->pair_count;
        const tested_device *device = new_run->devices[place];
        const tested_device *partner = find_label(old_run, device->label);
        if (!partner && place < old_run->device_count &&
            !find_label(new_run, old_run->devices[place]->label))
            partner = old_run->devices[place];
        *APPEND(found->pairs, found->pair_count) =
            (device_pair){.old_device = partner, .new_device = device};
    }
}

static void note_old_case(void *data, const tested_device *device, const case_record *item)
{
    verdict_changes_add_old(&((comparison *)data)->verdicts, device, item);
}

static void note_new_case(void *data, const tested_device *device, const case_record *item)
{
    comparison *found = data;
    pair_devices(found);
    verdict_changes_add_new(&found->verdicts, device, found->pairs[device->index].old_device, item);
}

/* A file of one shard stands for that shard. Any other stands for a whole run, or has gaps. */
static bool is_lone_shard(const digest *all)
{
    return all->source_count == 1 && all->sources->shard_count > 1;
}

static bool has_same_shards(const comparison *found)
{
    const source *before = found->old_run->sources, *after = found->new_run->sources;
    if (!is_lone_shard(found->old_run) || !is_lone_shard(found->new_run))
        return is_lone_shard(found->old_run) == is_lone_shard(found->new_run);
    return before->shard == after->shard && before->shard_count == after->shard_count;
}

static void note_difference(comparison *found, const char *what, const char *before,
                            const char *after)
{
    if (strcmp(before, after) != 0)
        string_list_take(&found->differences,
                         xasprintf("the %s differs: %s, then %s", what, before, after));
}

static void note_differences(comparison *found)
{
    const source *before = found->old_run->sources, *after = found->new_run->sources;
    if (before->seed != after->seed)
        string_list_take(
            &found->differences,
            xasprintf("the seed differs: %" PRIu64 ", then %" PRIu64, before->seed, after->seed));
    if (strcmp(before->fingerprint, after->fingerprint) != 0)
        string_list_add(&found->differences, "the config differs");
    if (!has_same_shards(found))
        string_list_add(&found->differences, "the shards differ");
    note_difference(found, "host", before->host, after->host);
    note_difference(found, "version of clgauge", before->version, after->version);
    bool *is_paired = xcalloc(found->old_run->device_count, sizeof *is_paired);
    for (size_t i = 0; i < found->pair_count; i++) {
        const device_pair *both = &found->pairs[i];
        if (both->old_device) {
            is_paired[both->old_device->index] = true;
            note_difference(found, "device", both->old_device->name, both->new_device->name);
            note_difference(found, "driver", both->old_device->driver, both->new_device->driver);
        } else {
            string_list_take(&found->differences,
                             xasprintf("the devices differ: %s is new", both->new_device->title));
        }
    }
    for (size_t i = 0; i < found->old_run->device_count; i++) {
        if (!is_paired[i])
            string_list_take(&found->differences, xasprintf("the devices differ: %s is gone",
                                                            found->old_run->devices[i]->title));
    }
    free(is_paired);
}

/* Only then is the driver to blame for a case that the new run lacks. */
static bool was_asked_for_all(const comparison *found)
{
    return strcmp(found->old_run->sources->fingerprint, found->new_run->sources->fingerprint) ==
               0 &&
           has_same_shards(found) && !found->new_run->gaps.count;
}

static void add_doubts(comparison *found, const string_list *doubts)
{
    for (size_t i = 0; i < doubts->count; i++)
        string_list_add(&found->doubts, doubts->items[i]);
}

static void conclude(comparison *found)
{
    pair_devices(found);
    note_differences(found);
    verdict_changes_finish(&found->verdicts, found->old_run,
                           was_asked_for_all(found) ? CHANGE_LOST : CHANGE_MISSING);
    add_doubts(found, &found->old_run->gaps);
    add_doubts(found, &found->new_run->gaps);
    if (!found->verdicts.in_both)
        string_list_add(&found->doubts, "the files have no case in common");
    else if (!found->new_run->total.checked)
        string_list_add(&found->doubts, "the new run checked nothing");
    else if (found->verdicts.cases[CHANGE_MISSING] && !found->new_run->gaps.count)
        string_list_add(&found->doubts, "the new run has another config or shard, which leaves out "
                                        "cases of the old run");
    for (size_t place = 0; place < found->pair_count; place++) {
        device_pair *both = &found->pairs[place];
        if (both->old_device)
            both->speeds = find_speed_changes(&both->old_device->figures,
                                              &both->new_device->figures, found->threshold);
        for (speed_finding each = 0; each < SPEED_FINDING_COUNT; each++)
            found->figures[each] += both->speeds.counts[each];
        add_doubts(found, &both->speeds.doubts);
    }
}

static bool read_run(comparison *found, digest *all, const char *path, case_watcher *watcher,
                     char **error)
{
    all->watcher = watcher;
    all->watcher_data = found;
    if (!digest_read(all, path, error))
        return false;
    all->is_merge = !is_lone_shard(all);
    digest_finish(all);
    return true;
}

bool compare_files(const char *old_path, const char *new_path, double threshold, comparison *found,
                   char **error)
{
    *found = (comparison){.old_run = digest_new(), .new_run = digest_new(), .threshold = threshold};
    if (!read_run(found, found->old_run, old_path, note_old_case, error) ||
        !read_run(found, found->new_run, new_path, note_new_case, error))
        return false;
    conclude(found);
    return true;
}

void comparison_clear(comparison *found)
{
    for (size_t i = 0; i < found->pair_count; i++)
        speed_changes_clear(&found->pairs[i].speeds);
    free(found->pairs);
    verdict_changes_clear(&found->verdicts);
    string_list_clear(&found->differences);
    string_list_clear(&found->doubts);
    digest_free(found->old_run);
    digest_free(found->new_run);
    *found = (comparison){0};
}

exit_status comparison_exit_status(const comparison *found)
{
    uint64_t regressions = found->figures[SPEED_SLOWER];
    for (change_kind kind = 0; kind < CHANGE_MISSING; kind++)
        regressions += found->verdicts.cases[kind];
    return regressions           ? EXIT_UNEXPECTED
           : found->doubts.count ? EXIT_COULD_NOT_RUN
                                 : EXIT_AS_EXPECTED;
}
