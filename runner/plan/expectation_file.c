#include "plan/expectation_file.h"

#include "base/nearest.h"
#include "config/words.h"
#include "model/case_id.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static const char *const kinds[] = {
    [EXPECT_BUG] = "bug", [EXPECT_FLAKE] = "flake", [EXPECT_NEVER] = "never", "global"};
enum {
    GLOBAL_SECTION = EXPECT_NEVER + 1
};

/* [global] takes the first three keys, and [never] the first five. */
typedef enum key {
    KEY_PLATFORM,
    KEY_DEVICE,
    KEY_DRIVER,
    KEY_ID,
    KEY_REASON,
    KEY_STATUS,
    KEY_CAUSE,
    KEY_COUNT
} key;
static const char *const keys[KEY_COUNT] = {"platform", "device", "driver", "id",
                                            "reason",   "status", "cause"};

static bool read_statuses(const char *text, unsigned *statuses, char **error)
{
    const char *names[STATUS_COUNT];
    for (size_t i = 0; i < STATUS_COUNT; i++)
        names[i] = status_name((status)i);
    string_list words = {0};
    bool ok = words_split(text, LIST_OF_WORDS, &words, error);
    for (size_t i = 0, index; ok && i < words.count; i++) {
        ok = words_pick(words.items[i], "status", names, STATUS_COUNT, &index, error);
        *statuses |= 1U << index;
    }
    string_list_clear(&words);
    return ok && (*statuses != 1U << STATUS_PASS ||
                  FAIL(error, "a pass needs no entry; name the status of the bug too"));
}

static bool read_ids(const char *text, string_list *ids, char **error)
{
    size_t first = ids->count;
    if (!words_split(text, LIST_OF_IDS, ids, error))
        return false;
    for (size_t i = first; i < ids->count; i++) {
        const char *id = ids->items[i];
        if (!strpbrk(id, "/*") || strpbrk(id, " \t"))
            return FAIL(error,
                        "'%s' can match no case: an id is plugin/test/key=value,... without "
                        "spaces, and * stands for any text",
                        id);
        if (words_is_glob(id) && fnmatch("*=+([0-9])[kmgt]*", id, FNM_EXTMATCH | FNM_CASEFOLD) == 0)
            return FAIL(error, "'%s' can match no case: in a glob, write 4096 and not 4KiB", id);
    }
    return true;
}

static bool read_value(key which, const char *text, expectation *into, char **error)
{
    string_list *globs[KEY_COUNT] = {[KEY_PLATFORM] = &into->driver.platforms,
                                     [KEY_DEVICE] = &into->driver.devices,
                                     [KEY_DRIVER] = &into->driver.versions,
                                     [KEY_CAUSE] = &into->causes};
    if (which == KEY_ID)
        return read_ids(text, &into->ids, error);
    if (which == KEY_STATUS)
        return read_statuses(text, &into->statuses, error);
    if (which == KEY_REASON)
        into->reason = xstrdup(text);
    else
        string_list_add(globs[which], text);
    return true;
}

static bool read_keys(const ini_section *section, size_t key_count, expectation *into, char **error)
{
    for (size_t i = 0, which; i < section->entries.count; i++) {
        const entry *given = &section->entries.items[i];
        if (!words_pick(given->key, "key", keys, key_count, &which, error))
            return entry_blame(given, error);
        if ((which == KEY_REASON || which == KEY_STATUS) &&
            !entry_check_unique(&section->entries, i, error))
            return false;
        if (!read_value((key)which, given->value, into, error))
            return entry_blame(given, error);
    }
    return true;
}

static bool read_section(const ini_section *section, expectation_file *file, char **error)
{
    const entry *header = section->header;
    size_t kind;
    if (!words_pick(header->key, "kind of section", kinds, COUNT_OF(kinds), &kind, error))
        return entry_blame(header, error);
    if (kind == GLOBAL_SECTION) {
        if (file->has_global)
            return FAIL_AT(header, error, "duplicate section [global]");
        expectation shared = {0};
        bool ok = read_keys(section, KEY_ID, &shared, error);
        file->driver = shared.driver;
        file->has_global = true;
        return ok;
    }
    expectation *added = APPEND(file->entries, file->entry_count);
    added->kind = (expectation_kind)kind;
    added->line = header->line;
    if (!read_keys(section, kind == EXPECT_NEVER ? KEY_STATUS : KEY_COUNT, added, error))
        return false;
    if (!added->statuses)
        added->statuses = 1U << STATUS_FAIL;
    if (!added->ids.count || !added->reason)
        return FAIL_AT(header, error, "the entry has no '%s'", added->reason ? "id" : "reason");
    return true;
}

expectation_file *expectation_file_from(const ini_file *text, char **error)
{
    expectation_file *file = xcalloc(1, sizeof *file);
    for (size_t i = 0; i < text->section_count; i++)
        if (!read_section(&text->sections[i], file, error)) {
            expectation_file_free(file);
            return NULL;
        }
    return file;
}

expectation_file *expectation_file_load(const char *path, char **error)
{
    ini_file text = {0};
    expectation_file *file =
        ini_file_read(path, &text, error) ? expectation_file_from(&text, error) : NULL;
    ini_file_clear(&text);
    return file;
}

/* One file may serve machines with other plugins, so only a slip for a known name is a mistake. */
static bool check_plugin(const char *id, const catalog *plugins, bool *is_known, char **error)
{
    char *name = must(strndup(id, strcspn(id, "/")));
    nearest guess = {.typed = name};
    *is_known = catalog_find(plugins, name);
    for (size_t i = 0; !*is_known && !words_is_glob(name) && i < plugins->plugin_count; i++)
        nearest_offer(&guess, plugins->plugins[i]->name);
    bool ok = !nearest_is_close(&guess) || case_id_unknown_plugin(plugins, name, error);
    string_list_clear(&guess.offered);
    free(name);
    return ok;
}

/* A [never] entry that misses its case lets it run, so its ids must be valid. Any other that misses
 * shows as a new failure. */
static bool respell_id(expectation *each, size_t index, const catalog *plugins, char **error)
{
    char **text = &each->ids.items[index];
    bool is_never = each->kind == EXPECT_NEVER, must_parse = false;
    if (is_never && !check_plugin(*text, plugins, &must_parse, error))
        return false;
    case_id id;
    if (words_is_glob(*text))
        return true;
    if (!case_id_parse(plugins, *text, &id, error))
        return !must_parse;
    char spelled[CASE_ID_SIZE];
    case_id_format(&id, spelled);
    set_error(text, "%s", spelled);
    if (is_never && !id.given)
        string_list_take(&each->ids, xasprintf("%s/*", spelled));
    return true;
}

bool expectation_file_respell(expectation_file *file, const char *path, const catalog *plugins,
                              char **error)
{
    char *problem = NULL;
    bool ok = true;
    for (size_t i = 0; i < file->entry_count; i++) {
        expectation *each = &file->entries[i];
        for (size_t j = 0; ok && j < each->ids.count; j++)
            ok = respell_id(each, j, plugins, &problem) ||
                 FAIL(error, "%s:%u: %s: %s", path, each->line, each->ids.items[j], problem);
    }
    free(problem);
    return ok;
}

static void clear_driver(driver_match *driver)
{
    string_list_clear(&driver->platforms);
    string_list_clear(&driver->devices);
    string_list_clear(&driver->versions);
}

void expectation_file_free(expectation_file *file)
{
    if (!file)
        return;
    for (size_t i = 0; i < file->entry_count; i++) {
        free(file->entries[i].reason);
        string_list_clear(&file->entries[i].ids);
        string_list_clear(&file->entries[i].causes);
        clear_driver(&file->entries[i].driver);
    }
    clear_driver(&file->driver);
    free(file->entries);
    free(file);
}
