#include "report/comparison.h"

#include "base/hash.h"
#include "report/id_text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MOST_CAUSES 2000
#define MOST_REPEATS 256 /* of one id on one device; more are counted as cases of one file only */

/* A million of these take 16 MB, where their ids would take ten times that. */
typedef struct old_case {
    uint64_t hash; /* of its id and device */
    status status;
    bool is_matched;
} old_case;

typedef struct matching {
    comparison *found;
    old_case *old_cases; /* sorted by hash before the new file is read */
    size_t old_count;
    lookup change_places;
} matching;

static uint64_t hash_case(const tested_device *old_device, const case_record *item)
{
    return hash_text(item->id, old_device->index);
}

static void note_old_case(void *data, const tested_device *device, const case_record *item)
{
    matching *m = data;
    *APPEND(m->old_cases, m->old_count) =
        (old_case){hash_case(device, item), item->outcome.status, false};
}

static int by_hash(const void *first, const void *second)
{
    uint64_t a = ((const old_case *)first)->hash, b = ((const old_case *)second)->hash;
    return (a > b) - (a < b);
}

/* One id may have run more than once, with other settings: like statuses are matched first. */
static old_case *match_old_case(const matching *m, uint64_t hash, status after)
{
    size_t low = 0;
    for (size_t high = m->old_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const old_case *probe = &m->old_cases[middle];
        if (probe->hash < hash)
            low = middle + 1;
        else
            high = middle;
    }
    old_case *match = NULL;
    for (size_t i = low; i < m->old_count && i < low + MOST_REPEATS; i++) {
        old_case *candidate = &m->old_cases[i];
        if (candidate->hash != hash)
            break;
        if (!candidate->is_matched && (!match || candidate->status == after))
            match = candidate;
    }
    return match;
}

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

static const char *keep(const matching *m, const char *text)
{
    return text ? digest_keep(m->found->new_run, xstrdup(text)) : "";
}

static void note_change(matching *m, const tested_device *device, status before,
                        const case_record *item)
{
    comparison *found = m->found;
    const result *outcome = &item->outcome;
    /* An expectation file does not excuse a case that used to pass, unless it is a flake. */
    bool is_regression = before == STATUS_ABSENT || before == STATUS_SKIP
                             ? case_is_unexpected(item)
                             : status_is_failure(outcome->status) && !status_is_failure(before) &&
                                   item->expected != EXPECTED_FLAKE;
    const char *cause = found->change_count < MOST_CAUSES ? outcome->cause : NULL;
    char *plugin = must(strndup(item->id, id_plugin_length(item->id)));
    char *key = xasprintf("%zu %d %d %d %s/%s", device->index, before, outcome->status,
                          is_regression, plugin, cause ? cause : "");
    size_t place = lookup_add(&m->change_places, key, found->change_count);
    if (place == found->change_count)
        *APPEND(found->changes, found->change_count) =
            (verdict_change){.device = device,
                             .before = before,
                             .after = outcome->status,
                             .is_regression = is_regression,
                             .plugin = keep(m, plugin),
                             .cause = keep(m, cause),
                             .message = keep(m, outcome->message),
                             .replay = keep(m, item->replay)};
    free(key);
    free(plugin);
    verdict_change *change = &found->changes[place];
    if (change->count < EXAMPLES_KEPT)
        change->ids[change->count] = keep(m, item->id);
    change->count++;
    found->failing_now += is_regression;
}

static void note_new_case(void *data, const tested_device *device, const case_record *item)
{
    matching *m = data;
    comparison *found = m->found;
    pair_devices(found);
    const tested_device *partner = found->pairs[device->index].old_device;
    status after = item->outcome.status;
    old_case *match = partner ? match_old_case(m, hash_case(partner, item), after) : NULL;
    if (match) {
        match->is_matched = true;
        found->in_both++;
    } else {
        found->only_new++;
    }
    if (match ? match->status != after : case_is_unexpected(item))
        note_change(m, device, match ? match->status : STATUS_ABSENT, item);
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
    if (before->shard != after->shard || before->shard_count != after->shard_count)
        string_list_add(&found->differences, "the shard differs");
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

static int regressions_first(const void *first, const void *second)
{
    const verdict_change *a = first, *b = second;
    int order = b->is_regression - a->is_regression;
    if (order == 0)
        order = (a->count < b->count) - (a->count > b->count);
    return order ? order : strcmp(a->ids[0], b->ids[0]);
}

static void conclude(comparison *found)
{
    pair_devices(found);
    found->only_old = found->old_run->total.cases - found->in_both;
    note_differences(found);
    if (found->change_count)
        qsort(found->changes, found->change_count, sizeof *found->changes, regressions_first);
    for (size_t i = 0; i < found->pair_count; i++) {
        device_pair *both = &found->pairs[i];
        if (both->old_device)
            both->speeds = find_speed_changes(&both->old_device->figures,
                                              &both->new_device->figures, found->threshold);
        for (size_t j = 0; j < both->speeds.change_count; j++)
            found->slowdowns +=
                both->speeds.changes[j].ratio > 1 ? both->speeds.changes[j].count : 0;
    }
}

static bool read_run(digest *all, const char *path, case_watcher *watcher, matching *m,
                     char **error)
{
    all->watcher = watcher;
    all->watcher_data = m;
    bool was_read = digest_read(all, path, error);
    all->watcher_data = NULL;
    if (was_read)
        digest_finish(all);
    return was_read;
}

bool compare_files(const char *old_path, const char *new_path, double threshold, comparison *found,
                   char **error)
{
    *found = (comparison){.old_run = digest_new(), .new_run = digest_new(), .threshold = threshold};
    matching m = {.found = found};
    bool was_read = read_run(found->old_run, old_path, note_old_case, &m, error);
    if (m.old_count)
        qsort(m.old_cases, m.old_count, sizeof *m.old_cases, by_hash);
    was_read = was_read && read_run(found->new_run, new_path, note_new_case, &m, error);
    if (was_read)
        conclude(found);
    free(m.old_cases);
    lookup_clear(&m.change_places);
    return was_read;
}

void comparison_clear(comparison *found)
{
    for (size_t i = 0; i < found->pair_count; i++)
        speed_changes_clear(&found->pairs[i].speeds);
    free(found->pairs);
    free(found->changes);
    string_list_clear(&found->differences);
    digest_free(found->old_run);
    digest_free(found->new_run);
    *found = (comparison){0};
}

exit_status comparison_exit_status(const comparison *found)
{
    if (found->failing_now || found->slowdowns)
        return EXIT_UNEXPECTED;
    return found->new_run->gaps.count || !found->in_both || !found->new_run->total.checked
               ? EXIT_COULD_NOT_RUN
               : EXIT_AS_EXPECTED;
}
