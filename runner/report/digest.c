#include "report/digest_data.h"

#include "base/text.h"
#include "report/groups.h"
#include "report/id_text.h"
#include "report/input.h"
#include "report/outliers.h"
#include "report/reader.h"
#include "report/verdict.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MOST_METRICS 1000 /* of a device; the CSV report has them all */

digest *digest_new(void)
{
    digest *all = xcalloc(1, sizeof *all);
    all->next_path = "";
    return all;
}

void digest_free(digest *all)
{
    if (!all)
        return;
    for (size_t i = 0; i < all->device_count; i++) {
        tested_device *device = all->devices[i];
        free(device->plugins);
        free(device->metrics);
        json_decref(device->defaults);
        lookup_clear(&device->plugin_places);
        figures_clear(&device->figures);
        free(device);
    }
    for (size_t i = 0; i < all->group_count; i++)
        free(all->groups[i].shares);
    for (size_t i = 0; i < all->source_count; i++) {
        json_decref(all->sources[i].builds);
        json_decref(all->sources[i].summary.requests);
    }
    hash_set_clear(&all->seen);
    lookup *tables[] = {&all->device_places, &all->titles,        &all->group_places, &all->labels,
                        &all->share_places,  &all->triage_places, &all->source_places};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        lookup_clear(tables[i]);
    string_list *lists[] = {&all->gaps, &all->remarks, &all->outliers, &all->texts};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        string_list_clear(lists[i]);
    free(all->sources);
    free(all->devices);
    free(all->groups);
    free(all);
}

const char *digest_keep(digest *all, char *text)
{
    return string_list_take(&all->texts, text);
}

const char *column_name(size_t place)
{
    return place == COLUMN_KNOWN ? "known" : status_name((status)place);
}

size_t column_of(const case_record *item)
{
    bool is_known = status_is_failure(item->outcome.status) && !case_is_unexpected(item);
    return is_known ? COLUMN_KNOWN : (size_t)item->outcome.status;
}

/* Names are shown in tables and headings, so they are kept on one line. */
static const char *keep_name(digest *all, const char *name)
{
    return name ? digest_keep(all, flatten(text_clean(name, strlen(name)))) : "";
}

void digest_open_file(digest *all, const char *path)
{
    all->next_path = keep_name(all, path);
}

static source *latest_source(const digest *all)
{
    return &all->sources[all->source_count - 1];
}

static const char *choose_title(digest *all, const source *from, const tested_device *device)
{
    bool is_among_runs = all->source_count > 1 || all->has_several_files;
    char *title = is_among_runs && from->shard_count == 1 && *from->host
                      ? xasprintf("%s:%s", from->host, device->label)
                      : xstrdup(device->label);
    size_t holder = lookup_add(&all->titles, title, device->index);
    if (holder != device->index) {
        /* Runs on one host are told apart by their files, the first of them too. */
        tested_device *first = all->devices[holder];
        const char *first_path = all->sources[first->run].path;
        if (strcmp(first->title, title) == 0 && strcmp(first_path, from->path) != 0)
            first->title = digest_keep(all, xasprintf("%s (%s)", title, first_path));
        set_error(&title, "%s (%s)", title, from->path);
    }
    if (lookup_add(&all->titles, title, device->index) != device->index)
        set_error(&title, "%s #%zu", title, device->index + 1);
    return digest_keep(all, title);
}

static tested_device *add_device(digest *all, const run_device *about)
{
    const source *from = latest_source(all);
    const char *platform = keep_name(all, about->platform);
    const char *version = keep_name(all, about->driver_version);
    char *driver = xasprintf("%s%s%s", platform, *platform && *version ? " " : "", version);
    const char *name = keep_name(all, about->name ? about->name : about->label);
    char *key = xasprintf("%zu\1%s\1%s\1%s", from->first_of_run, about->label, name, driver);
    size_t place = lookup_add(&all->device_places, key, all->device_count);
    if (place == all->device_count) {
        tested_device *device = xcalloc(1, sizeof *device);
        *device = (tested_device){.index = place,
                                  .run = from->first_of_run,
                                  .label = keep_name(all, about->label),
                                  .name = name,
                                  .host = from->host,
                                  .driver = keep_name(all, driver)};
        device->title = choose_title(all, from, device);
        *APPEND(all->devices, all->device_count) = device;
    }
    free(key);
    free(driver);
    lookup_add(&all->labels, about->label, place);
    all->devices[place]->latest_host = from->host;
    return all->devices[place];
}

static tested_device *find_device(digest *all, const char *label)
{
    if (!all->latest_device || strcmp(all->latest_device->label, label) != 0) {
        size_t place = lookup_find(&all->labels, label);
        all->latest_device =
            place == NOWHERE ? add_device(all, &(run_device){.label = label}) : all->devices[place];
    }
    return all->latest_device;
}

/* Shards belong together if they have one config, seed and number of shards. */
static void place_source(digest *all, source *added)
{
    size_t place = all->source_count - 1;
    char *key =
        xasprintf("%s\1%" PRIu64 "\1%" PRIu64, added->fingerprint, added->seed, added->shard_count);
    /* Whole runs stay apart, unless one file is named twice. */
    if (added->shard_count == 1)
        set_error(&key, "%s\1%s\1%s\1%s", key, added->host, added->time, added->path);
    added->first_of_run = lookup_add(&all->source_places, key, place);
    set_error(&key, "%s\1%" PRIu64, key, added->shard);
    size_t same_shard = lookup_add(&all->source_places, key, place);
    added->doubles = same_shard == place ? NOWHERE : same_shard;
    free(key);
}

static void add_run(digest *all, const run_record *run)
{
    source *added = APPEND(all->sources, all->source_count);
    *added = (source){.path = all->next_path,
                      .version = keep_name(all, run->version),
                      .time = keep_name(all, run->time),
                      .host = keep_name(all, run->host),
                      .suite = keep_name(all, run->suite),
                      .fingerprint = keep_name(all, run->fingerprint),
                      .seed = run->seed,
                      .shard = run->shard_count ? run->shard : 1,
                      .shard_count = run->shard_count ? run->shard_count : 1,
                      .planned = run->planned,
                      .builds = json_incref(run->builds)};
    place_source(all, added);
    lookup_clear(&all->labels);
    hash_set_clear(&all->seen);
    all->latest_device = NULL;
    for (size_t i = 0; i < run->device_count && added->doubles == NOWHERE; i++) {
        tested_device *device = add_device(all, &run->devices[i]);
        if (!device->defaults)
            device->defaults = json_incref(run->defaults);
    }
}

static plugin_tally *find_plugin(digest *all, tested_device *device, const char *id)
{
    size_t length = id_plugin_length(id);
    const char *latest = device->plugin_count ? device->plugins[device->latest_plugin].name : NULL;
    if (!latest || strncmp(latest, id, length) != 0 || latest[length]) {
        char *name = must(strndup(id, length));
        device->latest_plugin = lookup_add(&device->plugin_places, name, device->plugin_count);
        if (device->latest_plugin == device->plugin_count)
            APPEND(device->plugins, device->plugin_count)->name = keep_name(all, name);
        free(name);
    }
    return &device->plugins[device->latest_plugin];
}

static void count_case(tally *total, const case_record *item)
{
    const result *outcome = &item->outcome;
    total->counts[column_of(item)]++;
    total->cases++;
    total->unexpected += case_is_unexpected(item);
    total->checked += case_is_checked(item);
    total->over_budget += case_is_skip_for(item, CAUSE_OVER_BUDGET);
    total->never_run += case_is_skip_for(item, CAUSE_NEVER);
    total->known_errors += outcome->status == STATUS_ERROR && !case_is_unexpected(item);
    total->commands += outcome->commands;
    total->checked_bytes += outcome->checked_bytes;
    total->seconds += outcome->seconds;
}

static void add_measurements(digest *all, tested_device *device, const case_record *item)
{
    const result *outcome = &item->outcome;
    const timing *measured = case_timing(item);
    if (measured) {
        /* Tables and advice then set a variant beside the plain figure, as they do a parameter. */
        char *id = id_with(item->id, item->variant);
        figures_add(&device->figures, id, measured);
        free(id);
    }
    for (size_t i = 0; i < outcome->metric_count && device->metric_count < MOST_METRICS; i++) {
        const metric *noted = &outcome->metrics[i];
        *APPEND(device->metrics, device->metric_count) =
            (noted_metric){keep_name(all, item->id), keep_name(all, noted->name),
                           keep_name(all, noted->unit), noted->value};
    }
}

static void count_occurrence(digest *all, occurrences *kind, const case_record *item)
{
    const char *message = item->outcome.message;
    if (kind->count++)
        return;
    char *text = message ? xasprintf("%s (%s)", item->id, message) : xstrdup(item->id);
    kind->first = keep_name(all, text);
    free(text);
}

/* A case counts once, unless its second record would add a failure. */
static bool is_mere_repeat(digest *all, source *from, const case_record *item)
{
    uint64_t key = case_key(item, from->seed);
    bool is_repeat = !hash_set_add(&all->seen, key);
    bool adds_failure = case_is_unexpected(item) && hash_set_add(&all->seen, ~key);
    if (is_repeat)
        count_occurrence(all, &from->repeats, item);
    return is_repeat && !adds_failure;
}

static void add_case(digest *all, const case_record *item)
{
    source *from = latest_source(all);
    if (all->looks_for_repeats && is_mere_repeat(all, from, item))
        return;
    from->cases++;
    from->counts[item->outcome.status]++;
    from->unexpected += case_is_unexpected(item);
    if (from->doubles != NOWHERE)
        return;
    tested_device *device = find_device(all, item->device);
    plugin_tally *plugin = find_plugin(all, device, item->id);
    count_case(&all->total, item);
    count_case(&device->total, item);
    count_case(&plugin->total, item);
    if (item->is_required)
        count_occurrence(
            all, case_is_skip_for(item, CAUSE_OVER_BUDGET) ? &all->budget_skips : &all->named_skips,
            item);
    groups_add_case(all, device, plugin->name, item);
    add_measurements(all, device, item);
    if (all->watcher)
        all->watcher(all->watcher_data, device, item);
}

void digest_add(digest *all, const record *next)
{
    if (next->type == RECORD_RUN) {
        add_run(all, &next->run);
        return;
    }
    source *from = latest_source(all);
    /* A resumed run has its old summary added, and then goes on. */
    from->has_summary = next->type == RECORD_SUMMARY;
    if (next->type == RECORD_CASE) {
        add_case(all, &next->item);
    } else if (next->type == RECORD_SUMMARY) {
        json_decref(from->summary.requests);
        from->summary = next->summary;
        json_incref(from->summary.requests);
        from->summary.message = keep_name(all, next->summary.message);
    } else if (from->doubles == NOWHERE) {
        groups_add_triage(all, find_device(all, next->triage.device), &next->triage);
    }
}

static bool add_visited(void *all, const record *next, char **error)
{
    (void)error;
    digest_add(all, next);
    return true;
}

bool digest_read(digest *all, const char *path, char **error)
{
    digest_open_file(all, input_name(path));
    all->looks_for_repeats = true;
    return results_read(path, add_visited, all, error);
}

void digest_remark(digest *all, const char *sentence)
{
    string_list_take(&all->remarks, text_clean(sentence, strlen(sentence)));
}

void digest_summarize(const digest *all, summary_record *summary)
{
    const source *from = latest_source(all);
    memcpy(summary->counts, from->counts, sizeof summary->counts);
    summary->unexpected = from->unexpected;
}

static int by_name(const void *first, const void *second)
{
    return strcmp(((const plugin_tally *)first)->name, ((const plugin_tally *)second)->name);
}

void digest_finish(digest *all)
{
    for (size_t i = 0; i < all->device_count; i++) {
        tested_device *device = all->devices[i];
        /* The first of several runs in one file looked like the only one. */
        if (device->run == 0 && all->source_count > 1 && !all->has_several_files &&
            all->sources->shard_count == 1)
            device->title = choose_title(all, all->sources, device);
        figures_finish(&device->figures, device->defaults);
        if (device->plugin_count)
            qsort(device->plugins, device->plugin_count, sizeof *device->plugins, by_name);
    }
    groups_finish(all);
    find_outliers(all);
    reach_verdict(all);
}

exit_status digest_exit_status(const digest *all)
{
    if (all->total.unexpected)
        return EXIT_UNEXPECTED;
    return all->gaps.count || !all->total.checked ? EXIT_COULD_NOT_RUN : EXIT_AS_EXPECTED;
}
