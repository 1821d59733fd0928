#include "report/verdict_changes.h"

#include "base/hash.h"
#include "report/id_text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MOST_CAUSES 2000
#define MOST_REPEATS 256 /* of one case in a file; more are counted as cases of that file only */

typedef struct old_case {
    uint64_t hash;  /* of its name and device */
    size_t strings; /* where its name, and then its cause, are in `old_strings` */
    uint32_t device;
    uint8_t status;
    bool is_checked, is_matched;
} old_case;

/* One id may run on several queues or seeds, and each of those is a case of its own. */
static char *name_case(const case_record *item)
{
    char *name = xstrdup(item->id);
    if (item->variant)
        set_error(&name, "%s [%s]", name, item->variant);
    if (item->has_seed)
        set_error(&name, "%s [seed=%" PRIu64 "]", name, item->seed);
    return name;
}

static verdict verdict_of(const case_record *item)
{
    const result *outcome = &item->outcome;
    return (verdict){outcome->status, outcome->cause ? outcome->cause : "", case_is_checked(item)};
}

void verdict_changes_add_old(verdict_changes *all, const tested_device *device,
                             const case_record *item)
{
    if (!all->old_text)
        all->old_text = must(open_memstream(&all->old_strings, &all->old_string_bytes));
    char *name = name_case(item);
    verdict found = verdict_of(item);
    *APPEND(all->old_cases, all->old_count) = (old_case){hash_text(name, device->index),
                                                         (size_t)ftell(all->old_text),
                                                         (uint32_t)device->index,
                                                         (uint8_t)found.status,
                                                         found.is_checked,
                                                         false};
    fwrite(name, strlen(name) + 1, 1, all->old_text);
    fwrite(found.cause, strlen(found.cause) + 1, 1, all->old_text);
    free(name);
}

static int by_hash(const void *first, const void *second)
{
    uint64_t a = ((const old_case *)first)->hash, b = ((const old_case *)second)->hash;
    return (a > b) - (a < b);
}

static void index_old_cases(verdict_changes *all)
{
    if (!all->old_text)
        return;
    must(fclose(all->old_text) == 0 ? all->old_strings : NULL);
    all->old_text = NULL;
    qsort(all->old_cases, all->old_count, sizeof *all->old_cases, by_hash);
}

static verdict old_verdict(const verdict_changes *all, const old_case *old)
{
    const char *name = all->old_strings + old->strings;
    return (verdict){old->status, name + strlen(name) + 1, old->is_checked};
}

static old_case *match_old_case(const verdict_changes *all, uint64_t hash)
{
    size_t low = 0;
    for (size_t high = all->old_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (all->old_cases[middle].hash < hash)
            low = middle + 1;
        else
            high = middle;
    }
    for (size_t i = low; i < all->old_count && i < low + MOST_REPEATS; i++)
        if (all->old_cases[i].hash == hash && !all->old_cases[i].is_matched)
            return &all->old_cases[i];
    return NULL;
}

static const char *keep(verdict_changes *all, const char *text)
{
    return text ? string_list_take(&all->texts, xstrdup(text)) : "";
}

/* Adds one case, which `one` describes with borrowed strings, to its group. */
static void note_change(verdict_changes *all, verdict_change one, const char *name)
{
    if (all->count >= MOST_CAUSES)
        one.before.cause = one.after.cause = "";
    char *plugin = must(strndup(name, id_plugin_length(name)));
    char *key =
        xasprintf("%d %p %d %d %s\1%s\1%s", one.kind, (const void *)one.device, one.before.status,
                  one.after.status, plugin, one.before.cause, one.after.cause);
    size_t place = lookup_add(&all->places, key, all->count);
    if (place == all->count) {
        one.plugin = plugin;
        const char **texts[] = {&one.plugin, &one.before.cause, &one.after.cause, &one.message,
                                &one.replay};
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            *texts[i] = keep(all, *texts[i]);
        *APPEND(all->items, all->count) = one;
    }
    free(key);
    free(plugin);
    verdict_change *alike = &all->items[place];
    if (alike->count < EXAMPLES_KEPT)
        alike->names[alike->count] = keep(all, name);
    alike->count++;
    all->cases[one.kind]++;
}

static bool has_failed(verdict one)
{
    return one.status != STATUS_ABSENT && status_is_failure(one.status);
}

/* An expectation file excuses a failure only in a case that had not run, or as a flake. */
static change_kind classify(verdict before, verdict after, const case_record *item)
{
    if (!has_failed(after)) {
        if (before.is_checked && !after.is_checked)
            return CHANGE_LOST;
        return has_failed(before) && after.is_checked ? CHANGE_FIXED : CHANGE_OTHER;
    }
    if (item->expected == EXPECTED_FLAKE)
        return CHANGE_OTHER;
    /* Which signal ends a process that has damaged its memory is chance. */
    if (has_failed(before))
        return before.status == STATUS_CRASH && after.status == STATUS_CRASH
                   ? CHANGE_OTHER
                   : CHANGE_FAILING_OTHERWISE;
    if (before.is_checked)
        return CHANGE_NEWLY_FAILING;
    return case_is_unexpected(item) ? CHANGE_FAILING_AT_FIRST_RUN : CHANGE_OTHER;
}

static bool is_worth_telling(verdict before, verdict after)
{
    if (before.status == STATUS_ABSENT)
        return has_failed(after);
    return before.status != after.status || before.is_checked != after.is_checked ||
           (after.status != STATUS_SKIP && strcmp(before.cause, after.cause) != 0);
}

void verdict_changes_add_new(verdict_changes *all, const tested_device *device,
                             const tested_device *partner, const case_record *item)
{
    index_old_cases(all);
    char *name = name_case(item);
    old_case *old = partner ? match_old_case(all, hash_text(name, partner->index)) : NULL;
    verdict before = old ? old_verdict(all, old) : (verdict){STATUS_ABSENT, "", false};
    verdict after = verdict_of(item);
    if (old)
        old->is_matched = true;
    ++*(old ? &all->in_both : &all->only_new);
    if (is_worth_telling(before, after))
        note_change(all,
                    (verdict_change){classify(before, after, item), device, .before = before,
                                     .after = after, .message = item->outcome.message,
                                     .replay = item->replay},
                    name);
    free(name);
}

static int in_order_of_report(const void *first, const void *second)
{
    const verdict_change *a = first, *b = second;
    int order = (int)a->kind - (int)b->kind;
    if (order == 0)
        order = (a->count < b->count) - (a->count > b->count);
    return order ? order : strcmp(a->names[0], b->names[0]);
}

void verdict_changes_finish(verdict_changes *all, const digest *old_run, change_kind absent_is)
{
    index_old_cases(all);
    for (size_t i = 0; i < all->old_count; i++) {
        const old_case *old = &all->old_cases[i];
        if (!old->is_matched && old->is_checked)
            note_change(all,
                        (verdict_change){absent_is, old_run->devices[old->device],
                                         .before = {old->status, "", true},
                                         .after = {STATUS_ABSENT, "", false}},
                        all->old_strings + old->strings);
    }
    if (all->count)
        qsort(all->items, all->count, sizeof *all->items, in_order_of_report);
}

void verdict_changes_clear(verdict_changes *all)
{
    if (all->old_text)
        fclose(all->old_text);
    free(all->old_strings);
    free(all->old_cases);
    free(all->items);
    lookup_clear(&all->places);
    string_list_clear(&all->texts);
    *all = (verdict_changes){0};
}
