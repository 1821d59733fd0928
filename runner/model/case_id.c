#include "model/case_id.h"

#include "base/alloc.h"
#include "base/nearest.h"
#include "model/value.h"

#include <string.h>

bool case_id_unknown_plugin(const catalog *plugins, const char *name, char **error)
{
    size_t length = strlen(name);
    for (size_t i = 0; i < plugins->refused_count; i++) {
        const refused_plugin *refused = &plugins->refused[i];
        const char *file = basename(refused->path);
        if (strncmp(file, name, length) == 0 && strcmp(file + length, ".so") == 0)
            return FAIL(error, "plugin '%s' was refused: %s: %s", name, refused->path,
                        refused->reason);
    }
    nearest guess = {.typed = name};
    for (size_t i = 0; i < plugins->plugin_count; i++)
        nearest_offer(&guess, plugins->plugins[i]->name);
    return NEAREST_FAIL(&guess, error, "unknown plugin '%s'%s", name,
                        plugins->plugin_count ? "" : ": no plugins were found");
}

static bool find_test(const catalog *plugins, const char *plugin_name, const char *name,
                      case_id *id, char **error)
{
    const plugin_info *plugin = catalog_find(plugins, plugin_name);
    if (!plugin) {
        case_id_unknown_plugin(plugins, plugin_name, error);
        return false;
    }
    id->test = plugin_find_test(plugin, name);
    if (id->test)
        return true;
    nearest guess = {.typed = name};
    for (size_t i = 0; i < plugin->test_count; i++)
        nearest_offer(&guess, plugin->tests[i].name);
    return NEAREST_FAIL(&guess, error, "%s has no test '%s'", plugin->name, name);
}

static bool parse_pair(char *pair, case_id *id, char **error)
{
    const test_info *test = id->test;
    const char *key = strsep(&pair, "=");
    if (!pair)
        return FAIL(error, "'%s' is not key=value; an id has one value for each key", key);
    const param_info *param = test_find_param(test, key);
    if (!param) {
        nearest guess = {.typed = key};
        for (size_t i = 0; i < test->param_count; i++)
            nearest_offer(&guess, test->params[i].name);
        return NEAREST_FAIL(&guess, error, "%s/%s has no parameter '%s'", test->plugin->name,
                            test->name, key);
    }
    size_t index = (size_t)(param - test->params);
    if (id->given >> index & 1)
        return FAIL(error, "duplicate parameter '%s'", key);
    id->given |= UINT64_C(1) << index;
    return value_parse(param, pair, &id->values[index], error);
}

bool case_id_parse(const catalog *plugins, const char *text, case_id *id, char **error)
{
    char copy[CASE_ID_SIZE], *rest = copy;
    size_t length = strlen(text);
    if (length >= sizeof copy)
        return FAIL(error, "a case id has at most %d bytes", CASE_ID_SIZE - 1);
    memcpy(copy, text, length + 1);
    const char *plugin = strsep(&rest, "/"), *test = strsep(&rest, "/");
    if (!test)
        return FAIL(error, "'%s' is not a case id, which is plugin/test/key=value,...", text);
    id->given = 0;
    if (!find_test(plugins, plugin, test, id, error))
        return false;
    while (rest && *rest)
        if (!parse_pair(strsep(&rest, ","), id, error))
            return false;
    return true;
}

size_t case_id_format(const case_id *id, char text[CASE_ID_SIZE])
{
    char *end = stpcpy(text, id->test->plugin->name), separator = '/', buffer[VALUE_TEXT_SIZE];
    *end++ = '/';
    end = stpcpy(end, id->test->name);
    for (uint64_t left = id->given; left; left &= left - 1, separator = ',') {
        int index = __builtin_ctzll(left);
        const param_info *param = &id->test->params[index];
        *end++ = separator;
        end = stpcpy(end, param->name);
        *end++ = '=';
        end = stpcpy(end, value_text(param, id->values[index], buffer));
    }
    return (size_t)(end - text);
}
