#include "config/option_parsers.h"

#include "base/paths.h"
#include "config/installed.h"
#include "config/suite.h"
#include "model/value.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static bool out_of_range(const option_def *option, const entry *item, char **error)
{
    return FAIL(error, "'%s' is out of range: it goes from %s to %s", item->value, option->min,
                option->max);
}

/* A parser that has no use for the option's range. */
#define UNRANGED __attribute__((unused)) const option_def *option

bool parse_flag(UNRANGED, const entry *item, void *field, char **error)
{
    static const char *const names[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    size_t index;
    bool ok = words_pick(item->value, "value", names, COUNT_OF(names), &index, error);
    *(bool *)field = index % 2;
    return ok;
}

bool parse_number(const option_def *option, const entry *item, void *field, char **error)
{
    uint64_t *number = field, min, max;
    if (!number_parse(item->value, number, error) || !number_parse(option->min, &min, error) ||
        !number_parse(option->max, &max, error))
        return false;
    return (*number >= min && *number <= max) || out_of_range(option, item, error);
}

bool parse_workers(const option_def *option, const entry *item, void *field, char **error)
{
    uint64_t count = 0;
    bool ok = strcasecmp(item->value, "auto") == 0 || parse_number(option, item, &count, error);
    *(unsigned *)field = (unsigned)count;
    return ok;
}

typedef struct unit {
    const char *name; /* NULL ends a list */
    double times, over;
} unit;

/* Plain decimals only: strtod alone would take signs, hex, inf and nan. */
static bool read_quantity(const char *text, const unit *units, double *quantity)
{
    char *end;
    double number = strtod(text, &end);
    if (end == text || end != text + strspn(text, "0123456789."))
        return false;
    for (end += strspn(end, " \t"); units->name; units++)
        if (strcasecmp(end, units->name) == 0) {
            *quantity = number * units->times / units->over;
            return true;
        }
    return false;
}

static bool parse_quantity(const option_def *option, const entry *item, const unit *units,
                           const char *example, double *quantity, char **error)
{
    double min, max;
    if (!read_quantity(item->value, units, quantity) || !read_quantity(option->min, units, &min) ||
        !read_quantity(option->max, units, &max))
        return FAIL(error, "'%s' is not %s", item->value, example);
    return (*quantity >= min && *quantity <= max) || out_of_range(option, item, error);
}

bool parse_time(const option_def *option, const entry *item, void *field, char **error)
{
    static const unit units[] = {{"", 1, 1},
                                 {"us", 1, 1e6},
                                 {"ms", 1, 1e3},
                                 {"s", 1, 1},
                                 {"sec", 1, 1},
                                 {"seconds", 1, 1},
                                 {"m", 60, 1},
                                 {"min", 60, 1},
                                 {"minutes", 60, 1},
                                 {"h", 3600, 1},
                                 {0}};
    return parse_quantity(option, item, units, "a time such as 500ms, 30s or 2m", field, error);
}

bool parse_share(const option_def *option, const entry *item, void *field, char **error)
{
    static const unit units[] = {{"", 1, 1}, {"%", 1, 100}, {0}};
    return parse_quantity(option, item, units, "a percentage such as 5%", field, error);
}

bool parse_memory(const option_def *option, const entry *item, void *field, char **error)
{
    enum {
        LEAST_BYTES = 1 << 20
    };
    memory_budget *budget = field;
    *budget = (memory_budget){0};
    if (strchr(item->value, '%'))
        return parse_share(option, item, &budget->share_of_free, error);
    return number_parse(item->value, &budget->bytes, error) &&
           (budget->bytes >= LEAST_BYTES ||
            FAIL(error, "'%s' is under 1 MiB; a bare number is bytes, so give a unit, as in 512MiB",
                 item->value));
}

bool parse_shard(UNRANGED, const entry *item, void *field, char **error)
{
    enum {
        MOST_SHARDS = 1000000
    };
    char *copy = xstrdup(item->value), *second = copy, *first = strsep(&second, "/");
    uint64_t index = 0, count = 0;
    bool ok = second && number_parse(words_trim(first), &index, error) &&
              number_parse(words_trim(second), &count, error) && index >= 1 && index <= count &&
              count <= MOST_SHARDS;
    free(copy);
    *(shard *)field = (shard){(uint32_t)index, (uint32_t)count};
    return ok || FAIL(error, "'%s' is not K/N with K from 1 to N, and N at most %d", item->value,
                      MOST_SHARDS);
}

static const char *const verify_names[] = {
    [VERIFY_AUTO] = "auto", [VERIFY_ON_HOST] = "host", [VERIFY_ON_DEVICE] = "device"};

const char *verify_name(verify_mode mode)
{
    return verify_names[mode];
}

bool parse_verify(UNRANGED, const entry *item, void *field, char **error)
{
    size_t index;
    if (!words_pick(item->value, "value", verify_names, COUNT_OF(verify_names), &index, error))
        return false;
    *(verify_mode *)field = (verify_mode)index;
    return true;
}

/* Indexed by the properties' bits. */
static const char *const queue_names[] = {"none", "out_of_order", "profiling",
                                          "profiling,out_of_order"};
_Static_assert(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE == 1 && CL_QUEUE_PROFILING_ENABLE == 2, "");

const char *queue_name(cl_command_queue_properties properties)
{
    return queue_names[properties % COUNT_OF(queue_names)];
}

bool parse_queue(UNRANGED, const entry *item, void *field, char **error)
{
    cl_command_queue_properties *properties = field;
    string_list words = {0};
    entry_list keys = {0}; /* spelled as keys are: in any case, with - or _ */
    bool ok = words_split(item->value, LIST_OF_WORDS, &words, error);
    *properties = 0;
    for (size_t i = 0, bit; ok && i < words.count; i++) {
        const char *word = entry_add(&keys, words.items[i], "", NULL)->key;
        ok = words_pick(word, "property", queue_names, COUNT_OF(queue_names) - 1, &bit, error) &&
             (bit || words.count == 1 || FAIL(error, "'none' goes with no other property"));
        *properties |= bit;
    }
    entry_list_clear(&keys);
    string_list_clear(&words);
    return ok;
}

/* A parser that cannot fail. */
#define NO_ERROR __attribute__((unused)) char **error /* NOLINT: a parameter, not a product */

static bool replace(char **field, char *text)
{
    free(*field);
    *field = text;
    return true;
}

bool parse_text(UNRANGED, const entry *item, void *field, NO_ERROR)
{
    return replace(field, xstrdup(item->value));
}

bool parse_output(UNRANGED, const entry *item, void *field, char **error)
{
    if (strcmp(item->value, "-") == 0)
        return FAIL(error, "results go to a file, since standard output has the summary");
    return replace(field, paths_beside(item->file, item->value));
}

/* So that a replay command works from any folder. Links stay: drivers find their files by name. */
static char *absolute_path(const entry *item)
{
    char *path = paths_beside(item->file, item->value), *here = get_current_dir_name();
    if (*path != '/' && here)
        replace(&path, xasprintf("%s/%s", here, path));
    free(here);
    return path;
}

bool parse_icd(UNRANGED, const entry *item, void *field, NO_ERROR)
{
    char *path = absolute_path(item);
    if (!strchr(item->value, '/') && access(path, F_OK) != 0)
        replace(&path, xstrdup(item->value)); /* a name for the loader to look up */
    return replace(field, path);
}

bool parse_filter(UNRANGED, const entry *item, void *field, NO_ERROR)
{
    filter_list *filters = field;
    entry_add(&filters->items[filters->count - 1], item->key, item->value, item);
    return true;
}

static void add_once(string_list *list, char *text)
{
    if (!string_list_has(list, text))
        string_list_add(list, text);
    free(text);
}

bool parse_folder(UNRANGED, const entry *item, void *field, char **error)
{
    char *path = absolute_path(item);
    struct stat about;
    errno = ENOTDIR;
    bool ok = (stat(path, &about) == 0 && S_ISDIR(about.st_mode)) ||
              FAIL(error, "cannot open the folder %s: %s", path, strerror(errno));
    add_once(field, path);
    return ok;
}

bool parse_expect(UNRANGED, const entry *item, void *field, char **error)
{
    if (strcasecmp(item->value, "none") == 0) {
        string_list_clear(field);
        return true;
    }
    char *path = installed_find(item->value, ".expect", item->file, error);
    if (!path)
        return false;
    add_once(field, path);
    return true;
}

/* Gives the key, and leaves the value in `text`; NULL if this is not KEY=VALUE. */
static char *split_assignment(char **text)
{
    char *key = words_trim(strsep(text, "="));
    if (!*text || !*key)
        return NULL;
    *text = words_unquote(*text);
    return key;
}

bool parse_variable(UNRANGED, const entry *item, void *field, char **error)
{
    char *copy = xstrdup(item->value), *value = copy;
    const char *name = split_assignment(&value);
    bool ok = name && !strpbrk(name, " \t");
    if (ok)
        string_list_take(field, xasprintf("%s=%s", name, value));
    free(copy);
    return ok || FAIL(error, "'%s' is not NAME=VALUE", item->value);
}

bool parse_later(UNRANGED, const entry *item, void *field, NO_ERROR)
{
    entry_add(field, item->key, item->value, item);
    return true;
}

const entry *add_assignment(entry_list *list, const entry *item, char **error)
{
    char *copy = xstrdup(item->value), *value = copy;
    const char *key = split_assignment(&value);
    const entry *added = key && *value ? entry_add(list, key, value, item) : NULL;
    if (!added)
        (void)FAIL_AT(item, error, "set: '%s' is not KEY=VALUE", item->value);
    free(copy);
    return added;
}

const char *param_key(const char *key)
{
    static const char prefix[] = "param.";
    return strncmp(key, prefix, sizeof prefix - 1) == 0 ? key + sizeof prefix - 1 : key;
}

bool parse_override(UNRANGED, const entry *item, void *field, char **error)
{
    entry_list split = {0};
    const entry *pair = add_assignment(&split, item, error);
    if (pair && !entry_find(field, param_key(pair->key)))
        entry_add(field, param_key(pair->key), pair->value, pair);
    bool ok = pair;
    entry_list_clear(&split);
    return ok;
}
