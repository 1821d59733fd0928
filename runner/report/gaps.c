#include "report/gaps.h"

#include "report/id_text.h"
#include "report/units.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MOST_RANGES_NAMED 12

static void check_counts(digest *all, const source *file)
{
    const summary_record *summary = &file->summary;
    uint64_t summed = 0;
    for (status each = 0; each < STATUS_COUNT; each++)
        summed += summary->counts[each];
    if (summed != file->cases)
        string_list_take(&all->gaps,
                         xasprintf("%s holds %s, but its summary counts %" PRIu64, file->path,
                                   show_count(file->cases, "case").text, summed));
    else if (file->planned && file->planned != file->cases)
        string_list_take(&all->gaps,
                         xasprintf("%s holds %s, but its run planned %" PRIu64, file->path,
                                   show_count(file->cases, "case").text, file->planned));
    else if (memcmp(summary->counts, file->counts, sizeof file->counts) != 0 ||
             summary->unexpected > file->unexpected)
        string_list_take(
            &all->gaps,
            xasprintf("the verdicts in %s are not those that its summary counts", file->path));
}

static void check_ending(digest *all, const source *file)
{
    static const char *const how[ENDING_COUNT] = {"", "it stopped at its first failure",
                                                  "it was interrupted", "it could not go on"};
    const summary_record *summary = &file->summary;
    char *progress = file->planned ? xasprintf("%" PRIu64 " of %s", file->cases,
                                               show_count(file->planned, "case").text)
                                   : xstrdup(show_count(file->cases, "case").text);
    if (!file->has_summary)
        string_list_take(&all->gaps,
                         xasprintf("%s is unfinished, with %s: it was killed or is still running",
                                   file->path, progress));
    else if (summary->ending != ENDING_COMPLETE)
        string_list_take(&all->gaps,
                         xasprintf("%s is unfinished, with %s: %s", file->path, progress,
                                   *summary->message ? summary->message : how[summary->ending]));
    else
        check_counts(all, file);
    free(progress);
    if (file->repeats.count)
        string_list_take(&all->gaps, xasprintf("%s holds %s, such as %s", file->path,
                                               show_count(file->repeats.count, "doubled case").text,
                                               file->repeats.first));
}

/* Looks for the other shards of the run that starts with this source. */
static void check_shards(digest *all, size_t first)
{
    uint64_t count = all->sources[first].shard_count, missing = 0;
    bool *present = xcalloc(count + 2, sizeof *present);
    for (size_t i = first; i < all->source_count; i++) {
        if (all->sources[i].first_of_run == first)
            present[all->sources[i].shard] = true;
    }
    present[0] = present[count + 1] = true;
    char *list = xstrdup("");
    for (uint64_t shard = 1, ranges = 0; shard <= count; shard++) {
        missing += !present[shard];
        if (!present[shard] && present[shard - 1] && ++ranges <= MOST_RANGES_NAMED)
            set_error(&list, "%s%s%" PRIu64, list, ranges > 1 ? ", " : "", shard);
        else if (!present[shard] && present[shard + 1] && ranges <= MOST_RANGES_NAMED)
            set_error(&list, "%s..%" PRIu64, list, shard);
        else if (!present[shard] && present[shard - 1] && ranges == MOST_RANGES_NAMED + 1)
            set_error(&list, "%s and more", list);
    }
    if (missing)
        string_list_take(&all->gaps,
                         xasprintf("%s %s of %" PRIu64 " %s missing beside %s",
                                   missing > 1 ? "shards" : "shard", list, count,
                                   missing > 1 ? "are" : "is", all->sources[first].path));
    free(list);
    free(present);
}

static const char *difference(const source *a, const source *b)
{
    if (a->seed != b->seed)
        return "has another seed";
    if (strcmp(a->fingerprint, b->fingerprint) != 0)
        return "is from another config";
    return a->shard_count != b->shard_count ? "is from a run with another number of shards" : NULL;
}

static void check_devices(digest *all)
{
    lookup labels = {0};
    for (size_t i = 0; i < all->device_count; i++) {
        const tested_device *device = all->devices[i];
        char *key = xasprintf("%zu %s", device->run, device->label);
        const tested_device *first = all->devices[lookup_add(&labels, key, i)];
        if (first != device)
            string_list_take(
                &all->remarks,
                xasprintf("shards of one run had different devices or drivers: %s (%s) on %s, and "
                          "%s (%s) on %s",
                          first->name, first->driver, first->host, device->name, device->driver,
                          device->host));
        free(key);
    }
    lookup_clear(&labels);
}

static void check_merge(digest *all)
{
    for (size_t i = 0; i < all->source_count; i++) {
        const source *file = &all->sources[i];
        /* One run may look at its own shard alone; a report on shards must have them all. */
        if (file->first_of_run == i && all->is_merge)
            check_shards(all, i);
        const char *differs = file->first_of_run == i ? difference(file, all->sources) : NULL;
        if (differs)
            string_list_take(&all->remarks,
                             xasprintf("%s %s than %s", file->path, differs, all->sources[0].path));
        const source *first = &all->sources[file->first_of_run];
        if (file != first && file->builds && first->builds &&
            !json_equal(file->builds, first->builds))
            string_list_take(
                &all->remarks,
                xasprintf("%s ran with another build of a driver, a plugin or clgauge than %s",
                          file->path, first->path));
        if (file->doubles == NOWHERE)
            check_ending(all, file);
        else if (file->shard_count == 1)
            string_list_take(&all->gaps, xasprintf("%s is doubled, and counted once", file->path));
        else
            string_list_take(&all->gaps, xasprintf("shard %" PRIu64 " of %" PRIu64
                                                   " is doubled: %s is counted, and %s is not",
                                                   file->shard, file->shard_count,
                                                   all->sources[file->doubles].path, file->path));
    }
    check_devices(all);
}

/* Any shard may have the answer. */
static void check_requests(digest *all, size_t first)
{
    json_t *merged = must(json_object()), *is_answered;
    const char *request;
    for (size_t i = first;
         i < all->source_count && (i == first || all->sources[first].shard_count > 1); i++) {
        json_t *own =
            all->sources[i].first_of_run == first ? all->sources[i].summary.requests : NULL;
        json_object_foreach(own, request, is_answered)
        {
            if (!json_is_true(json_object_get(merged, request)))
                json_object_set(merged, request, is_answered);
        }
    }
    json_object_foreach(merged, request, is_answered)
    {
        char *name = flatten(text_clean(request, strlen(request)));
        if (!json_is_true(is_answered))
            string_list_take(&all->gaps, xasprintf("nothing was checked for %s in %s", name,
                                                   all->sources[first].path));
        free(name);
    }
    json_decref(merged);
}

/* Not of a lone shard, whose few cases may well all be skips. */
static bool can_be_judged(const digest *all, size_t run)
{
    return all->is_merge || all->sources[run].shard_count == 1;
}

static void check_whole_runs(digest *all)
{
    for (size_t i = 0; i < all->source_count; i++)
        if (all->sources[i].first_of_run == i && can_be_judged(all, i))
            check_requests(all, i);
    for (size_t i = 0; i < all->device_count; i++) {
        const tested_device *device = all->devices[i];
        const tally *total = &device->total;
        if (!can_be_judged(all, device->run))
            continue;
        if (total->cases && !total->checked)
            string_list_take(&all->gaps, xasprintf("nothing was checked on %s", device->title));
        else if (total->over_budget > total->checked && !all->budget_skips.count)
            string_list_take(&all->gaps, xasprintf("most cases did not fit the memory budget on %s",
                                                   device->title));
    }
}

static void check_required_cases(digest *all)
{
    if (all->named_skips.count)
        string_list_take(&all->gaps, xasprintf("%s that --case named came to a skip, such as %s",
                                               show_count(all->named_skips.count, "case").text,
                                               all->named_skips.first));
    if (all->budget_skips.count)
        string_list_take(&all->gaps,
                         xasprintf("the memory budget that was set cost %s, such as %s; raise it, "
                                   "or leave them out with --filter '!GLOB'",
                                   show_count(all->budget_skips.count, "case").text,
                                   all->budget_skips.first));
}

void find_gaps(digest *all)
{
    check_merge(all);
    /* With nothing checked, the verdict says it all. */
    if (all->total.checked) {
        if (!all->gaps.count)
            check_whole_runs(all);
        check_required_cases(all);
    }
}
