#include "model/catalog.h"

#include "base/alloc.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

const plugin_info *catalog_find(const catalog *plugins, const char *name)
{
    for (size_t i = 0; i < plugins->plugin_count; i++)
        if (strcmp(plugins->plugins[i]->name, name) == 0)
            return plugins->plugins[i];
    return NULL;
}

const test_info *plugin_find_test(const plugin_info *plugin, const char *name)
{
    for (size_t i = 0; i < plugin->test_count; i++)
        if (strcmp(plugin->tests[i].name, name) == 0)
            return &plugin->tests[i];
    return NULL;
}

const param_info *test_find_param(const test_info *test, const char *name)
{
    for (size_t i = 0; i < test->param_count; i++)
        if (strcmp(test->params[i].name, name) == 0)
            return &test->params[i];
    return NULL;
}

/* JSON integers are signed, so values from 2^63 up travel as negative numbers. */
static json_t *param_to_json(const param_info *param)
{
    json_t *choices = must(json_array());
    for (size_t i = 0; i < param->choice_count; i++)
        json_array_append_new(choices, text_to_json(param->choices[i]));
    return must(json_pack("{so* so* si sI sI sI so}", "name", text_to_json(param->name), "help",
                          text_to_json(param->help), "kind", (int)param->kind, "fallback",
                          (json_int_t)param->fallback, "min", (json_int_t)param->min, "max",
                          (json_int_t)param->max, "choices", choices));
}

static json_t *test_to_json(const test_info *test)
{
    json_t *params = must(json_array());
    for (size_t i = 0; i < test->param_count; i++)
        json_array_append_new(params, param_to_json(&test->params[i]));
    return must(json_pack("{so* so* so* so* sb so}", "name", text_to_json(test->name), "help",
                          text_to_json(test->help), "sweep", text_to_json(test->sweep), "needs",
                          text_to_json(test->needs), "benchmark", test->is_benchmark, "params",
                          params));
}

json_t *plugin_info_to_json(const plugin_info *plugin)
{
    json_t *tests = must(json_array());
    for (size_t i = 0; i < plugin->test_count; i++)
        json_array_append_new(tests, test_to_json(&plugin->tests[i]));
    return must(json_pack("{so* so* so* si si so}", "name", text_to_json(plugin->name), "help",
                          text_to_json(plugin->help), "path", text_to_json(plugin->path),
                          "abi_major", (int)plugin->abi_major, "abi_minor", (int)plugin->abi_minor,
                          "tests", tests));
}

static char *copy_if_any(const char *text)
{
    return text ? xstrdup(text) : NULL;
}

static bool param_from_json(json_t *json, param_info *param)
{
    const char *name, *help = "";
    int kind;
    json_int_t fallback, min, max;
    json_t *choices;
    if (json_unpack(json, "{ss s?s si sI sI sI so}", "name", &name, "help", &help, "kind", &kind,
                    "fallback", &fallback, "min", &min, "max", &max, "choices", &choices))
        return false;
    *param = (param_info){.name = xstrdup(name),
                          .help = xstrdup(help),
                          .kind = (cg_param_kind)kind,
                          .fallback = (uint64_t)fallback,
                          .min = (uint64_t)min,
                          .max = (uint64_t)max};
    for (size_t i = 0; i < json_array_size(choices); i++) {
        const char *choice = json_string_value(json_array_get(choices, i));
        if (!choice)
            return false;
        *APPEND(param->choices, param->choice_count) = xstrdup(choice);
    }
    return true;
}

static bool test_from_json(json_t *json, test_info *test)
{
    const char *name, *help = "", *sweep = NULL, *needs = NULL;
    int is_benchmark;
    json_t *params;
    if (json_unpack(json, "{ss s?s s?s s?s sb so}", "name", &name, "help", &help, "sweep", &sweep,
                    "needs", &needs, "benchmark", &is_benchmark, "params", &params) ||
        json_array_size(params) > CG_MAX_PARAMS)
        return false;
    *test = (test_info){.name = xstrdup(name),
                        .help = xstrdup(help),
                        .sweep = copy_if_any(sweep),
                        .needs = copy_if_any(needs),
                        .is_benchmark = is_benchmark};
    for (size_t i = 0; i < json_array_size(params); i++)
        if (!param_from_json(json_array_get(params, i), APPEND(test->params, test->param_count)))
            return false;
    return true;
}

plugin_info *plugin_info_from_json(json_t *json)
{
    const char *name, *help = "", *path = "";
    int major, minor;
    json_t *tests;
    if (json_unpack(json, "{ss s?s s?s si si so}", "name", &name, "help", &help, "path", &path,
                    "abi_major", &major, "abi_minor", &minor, "tests", &tests))
        return NULL;
    plugin_info *plugin = xcalloc(1, sizeof *plugin);
    *plugin = (plugin_info){.name = xstrdup(name),
                            .help = xstrdup(help),
                            .path = xstrdup(path),
                            .abi_major = (unsigned)major,
                            .abi_minor = (unsigned)minor};
    for (size_t i = 0; i < json_array_size(tests); i++) {
        test_info *test = APPEND(plugin->tests, plugin->test_count);
        if (!test_from_json(json_array_get(tests, i), test)) {
            plugin_info_free(plugin);
            return NULL;
        }
        test->plugin = plugin;
    }
    return plugin;
}

static void param_clear(param_info *param)
{
    for (size_t i = 0; i < param->choice_count; i++)
        free(param->choices[i]);
    free(param->choices);
    free(param->name);
    free(param->help);
}

static void test_clear(test_info *test)
{
    for (size_t i = 0; i < test->param_count; i++)
        param_clear(&test->params[i]);
    free(test->params);
    free(test->name);
    free(test->help);
    free(test->sweep);
    free(test->needs);
}

void plugin_info_free(plugin_info *plugin)
{
    if (!plugin)
        return;
    for (size_t i = 0; i < plugin->test_count; i++)
        test_clear(&plugin->tests[i]);
    free(plugin->tests);
    free(plugin->name);
    free(plugin->help);
    free(plugin->path);
    free(plugin);
}

void catalog_clear(catalog *plugins)
{
    for (size_t i = 0; i < plugins->plugin_count; i++)
        plugin_info_free(plugins->plugins[i]);
    for (size_t i = 0; i < plugins->refused_count; i++) {
        free(plugins->refused[i].path);
        free(plugins->refused[i].reason);
    }
    free(plugins->plugins);
    free(plugins->refused);
    *plugins = (catalog){0};
}
