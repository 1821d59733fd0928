#include "base/hash.h"
#include "base/text.h"
#include "config/words.h"
#include "plan/expectation_file.h"
#include "plan/id_pattern.h"

#include <stdlib.h>
#include <string.h>

/* `clgauge expect` may write a million of these, so they are sorted by hash and searched. */
typedef struct exact_id {
    uint64_t hash;
    const char *id;
    const expectation *entry;
} exact_id;

typedef struct glob_id {
    id_pattern pattern;
    const expectation *entry;
} glob_id;

struct expectations {
    exact_id *exact;
    glob_id *globs;
    size_t exact_count, glob_count;
    bool has_never;
};

expectations *expectations_new(void)
{
    return xcalloc(1, sizeof(expectations));
}

void expectations_free(expectations *known)
{
    if (!known)
        return;
    free(known->exact);
    free(known->globs);
    free(known);
}

/* Matches the text as reports show it, since that is what people copy from. */
static bool matches_any(const string_list *globs, const char *raw)
{
    if (!globs->count)
        return true;
    char *clean = text_clean(raw ? raw : "", raw ? strlen(raw) : 0), *text = words_trim(clean);
    bool found = false;
    for (size_t i = 0; !found && i < globs->count; i++)
        found = strcmp(globs->items[i], text) == 0 || words_match(globs->items[i], text);
    free(clean);
    return found;
}

static bool driver_part_matches(const string_list *own, const string_list *shared, const char *text)
{
    return matches_any(own->count ? own : shared, text);
}

static int by_hash(const void *left, const void *right)
{
    const exact_id *a = left, *b = right;
    return (a->hash > b->hash) - (a->hash < b->hash);
}

void expectations_add(expectations *known, const expectation_file *file, const device_info *device)
{
    for (size_t i = 0; i < file->entry_count; i++) {
        const expectation *each = &file->entries[i];
        const driver_match *own = &each->driver, *shared = &file->driver;
        if (!driver_part_matches(&own->platforms, &shared->platforms, device->platform) ||
            !driver_part_matches(&own->devices, &shared->devices, device->name) ||
            !driver_part_matches(&own->versions, &shared->versions, device->driver_version))
            continue;
        known->has_never |= each->kind == EXPECT_NEVER;
        for (size_t j = 0; j < each->ids.count; j++) {
            const char *id = each->ids.items[j];
            if (words_is_glob(id))
                *APPEND(known->globs, known->glob_count) = (glob_id){id_pattern_of(id), each};
            else
                *APPEND(known->exact, known->exact_count) = (exact_id){hash_text(id, 0), id, each};
        }
    }
    if (known->exact_count)
        qsort(known->exact, known->exact_count, sizeof *known->exact, by_hash);
}

static size_t first_with_hash(const expectations *known, uint64_t hash)
{
    size_t low = 0;
    for (size_t high = known->exact_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (known->exact[middle].hash < hash)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

typedef struct query {
    unsigned kinds;         /* bit i: expectation_kind i */
    unsigned with, without; /* statuses that the entry must have all of, and none of */
    const char *cause;      /* NULL to ignore causes */
} query;

static bool is_candidate(const expectation *each, const query *wanted)
{
    return wanted->kinds >> each->kind & 1 && (each->statuses & wanted->with) == wanted->with &&
           !(each->statuses & wanted->without);
}

static bool has_cause(const expectation *each, const query *wanted)
{
    return !wanted->cause || matches_any(&each->causes, wanted->cause);
}

/* An entry that names the id itself comes before one with a pattern. */
static const expectation *find(const expectations *known, const char *id, query wanted)
{
    uint64_t hash = known->exact_count ? hash_text(id, 0) : 0;
    for (size_t i = first_with_hash(known, hash);
         i < known->exact_count && known->exact[i].hash == hash; i++) {
        const exact_id *each = &known->exact[i];
        if (is_candidate(each->entry, &wanted) && !strcmp(each->id, id) &&
            has_cause(each->entry, &wanted))
            return each->entry;
    }
    for (size_t i = 0; i < known->glob_count; i++) {
        const glob_id *each = &known->globs[i];
        if (is_candidate(each->entry, &wanted) && id_pattern_matches(&each->pattern, id) &&
            has_cause(each->entry, &wanted))
            return each->entry;
    }
    return NULL;
}

const char *expectations_never(const expectations *known, const char *id)
{
    const expectation *found =
        known->has_never ? find(known, id, (query){.kinds = 1U << EXPECT_NEVER}) : NULL;
    return found ? found->reason : NULL;
}

expectation_match expectations_judge(const expectations *known, const char *id,
                                     const result *outcome, const char **reason)
{
    const unsigned bugs = 1U << EXPECT_BUG, flakes = 1U << EXPECT_FLAKE;
    const unsigned status_bit = 1U << outcome->status;
    if (outcome->status == STATUS_PASS) {
        const expectation *bug = find(known, id, (query){.kinds = bugs, .without = status_bit});
        if (!bug || find(known, id, (query){.kinds = flakes}))
            return MATCH_NONE;
        *reason = bug->reason;
        return MATCH_UNEXPECTED_PASS;
    }
    const char *cause = outcome->cause ? outcome->cause : "";
    const expectation *found = find(known, id, (query){bugs | flakes, status_bit, 0, cause});
    if (!found)
        return MATCH_NONE;
    *reason = found->reason;
    return found->kind == EXPECT_FLAKE ? MATCH_FLAKE : MATCH_KNOWN_BUG;
}
