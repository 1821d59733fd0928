#include "report/verdict.h"

#include "report/units.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_RANGES_NAMED 12

static void check_ending(digest *all, const source *file)
{
    static const char *const how[ENDING_COUNT] = {"", "it stopped at its first failure",
                                                  "it was interrupted", "it could not go on"};
    const summary_record *summary = &file->summary;
    uint64_t summed = 0;
    for (status each = 0; each < STATUS_COUNT; each++)
        summed += summary->counts[each];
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
    else if (summed != file->cases)
        string_list_take(summed > file->cases ? &all->gaps : &all->remarks,
                         xasprintf("%s holds %s, but its summary counts %" PRIu64, file->path,
                                   show_count(file->cases, "case").text, summed));
    free(progress);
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

static uint64_t count_groups(const digest *all, group_kind kind)
{
    uint64_t count = 0;
    for (size_t i = 0; i < all->group_count; i++)
        count += all->groups[i].kind == kind;
    return count;
}

void reach_verdict(digest *all)
{
    check_merge(all);
    const tally *total = &all->total;
    uint64_t known = total->counts[COLUMN_KNOWN], bugs = count_groups(all, GROUP_KNOWN_BUG);
    char *grounds = xasprintf("%" PRIu64 " passed", total->counts[STATUS_PASS]);
    if (total->counts[STATUS_WARN])
        set_error(&grounds, "%s, %" PRIu64 " warned", grounds, total->counts[STATUS_WARN]);
    if (total->counts[STATUS_SKIP])
        set_error(&grounds, "%s, %" PRIu64 " skipped", grounds, total->counts[STATUS_SKIP]);
    if (known)
        set_error(&grounds, "%" PRIu64 " failed as expected (known %s), %s", known,
                  bugs ? "driver bugs" : "flakes", grounds);
    if (total->unexpected)
        set_error(&grounds, "%" PRIu64 " failed (%s), %s", total->unexpected,
                  show_count(count_groups(all, GROUP_FAILURE), "cause").text, grounds);
    set_error(&grounds, "of %s, %s", show_count(total->cases, "case").text, grounds);
    if (total->unexpected && all->gaps.count)
        set_error(&grounds, "%s; and the results are incomplete", grounds);
    size_t odd = 0;
    for (size_t i = 0; i < all->device_count; i++)
        odd += all->devices[i]->stands_out;
    if (odd)
        set_error(&grounds, "%s; %s stand%s out", grounds, show_count(odd, "device").text,
                  odd == 1 ? "s" : "");
    all->grounds = digest_keep(all, grounds);
    all->verdict = total->unexpected ? "FAILED"
                   : all->gaps.count ? "INCOMPLETE"
                   : !total->checked ? "NOTHING CHECKED"
                   : known           ? "NO NEW FAILURES"
                                     : "PASSED";
}

mood verdict_mood(const digest *all)
{
    if (digest_exit_status(all) != EXIT_AS_EXPECTED)
        return MOOD_BAD;
    return all->total.counts[COLUMN_KNOWN] || all->outliers.count ? MOOD_FAIR : MOOD_GOOD;
}

char *describe_runs(const digest *all)
{
    if (all->source_count == 0)
        return xstrdup("no results");
    const source *first = all->sources;
    lookup hosts = {0};
    size_t host_count = 0;
    double longest = 0;
    for (size_t i = 0; i < all->source_count; i++) {
        host_count += lookup_add(&hosts, all->sources[i].host, i) == i;
        longest = fmax(longest, all->sources[i].summary.seconds);
    }
    lookup_clear(&hosts);
    char *text =
        xasprintf("%s%sseed %" PRIu64, first->suite, *first->suite ? ", " : "", first->seed);
    if (all->source_count > 1)
        set_error(&text, "%s, %zu %s", text, all->source_count,
                  first->shard_count > 1 ? "shards" : "runs");
    else if (first->shard_count > 1)
        set_error(&text, "%s, shard %" PRIu64 "/%" PRIu64, text, first->shard, first->shard_count);
    if (host_count > 1 || *first->host)
        set_error(&text, "%s, on %s", text,
                  host_count > 1 ? show_count(host_count, "host").text : first->host);
    if (*first->time)
        set_error(&text, "%s, %s", text, first->time);
    if (longest > 0)
        set_error(&text, "%s, %s", text, show_time(longest).text);
    return text;
}
