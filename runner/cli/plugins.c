#include "base/alloc.h"
#include "base/nearest.h"
#include "base/paths.h"
#include "base/text.h"
#include "cli/selection.h"
#include "exec/discovery.h"
#include "model/value.h"

#include <stdlib.h>
#include <string.h>

static int wider(int width, const char *text)
{
    return (int)strlen(text) > width ? (int)strlen(text) : width;
}

static void print_overview(const catalog *found)
{
    int width = 0;
    for (size_t i = 0; i < found->plugin_count; i++)
        width = wider(width, found->plugins[i]->name);
    for (size_t i = 0; i < found->plugin_count; i++)
        text_print(stdout, "%-*s  %s\n", width, found->plugins[i]->name, found->plugins[i]->help);
}

static void print_range(const param_info *param)
{
    char low[VALUE_TEXT_SIZE], high[VALUE_TEXT_SIZE];
    if (param->kind == CG_PARAM_FORMAT)
        fputs("an image format", stdout);
    else if (param->kind == CG_PARAM_CHOICE)
        for (size_t i = 0; i < param->choice_count; i++)
            text_print(stdout, "%s%s", i ? " | " : "", param->choices[i]);
    else if (param->max >= CG_UNSET - 1)
        printf("%s or more", value_label(param, param->min, low));
    else
        printf("%s..%s", value_label(param, param->min, low), value_label(param, param->max, high));
}

static void print_param(const param_info *param, int width)
{
    char value[VALUE_TEXT_SIZE];
    text_print(stdout, "    %-*s  %s\n    %-*s  ", width, param->name, param->help, width, "");
    print_range(param);
    if (param->fallback == CG_UNSET)
        puts("; by default the test chooses");
    else
        text_print(stdout, "; default %s\n", value_label(param, param->fallback, value));
}

static void print_test(const test_info *test)
{
    text_print(stdout, "\n%s/%s%s\n  %s\n", test->plugin->name, test->name,
               test->is_benchmark ? " (benchmark)" : "", test->help);
    if (test->needs)
        text_print(stdout, "  Needs: %s\n", test->needs);
    if (test->sweep)
        text_print(stdout, "  Stock sweep: %s\n", test->sweep);
    int width = 0;
    for (size_t i = 0; i < test->param_count; i++)
        width = wider(width, test->params[i].name);
    for (size_t i = 0; i < test->param_count; i++)
        print_param(&test->params[i], width);
}

static bool print_plugin(const catalog *found, const char *name, char **error)
{
    const plugin_info *plugin = catalog_find(found, name);
    if (!plugin) {
        nearest guess = {.typed = name};
        for (size_t i = 0; i < found->plugin_count; i++)
            nearest_offer(&guess, found->plugins[i]->name);
        return NEAREST_FAIL(&guess, error, "unknown plugin '%s'", name);
    }
    text_print(stdout, "%s: %s\n%s (ABI %u.%u)\n", plugin->name, plugin->help, plugin->path,
               plugin->abi_major, plugin->abi_minor);
    for (size_t i = 0; i < plugin->test_count; i++)
        print_test(&plugin->tests[i]);
    return true;
}

static exit_status show(const catalog *found, const string_list *names, char **error)
{
    complain_of_refused(found);
    if (names->count)
        return print_plugin(found, names->items[0], error) ? EXIT_AS_EXPECTED : EXIT_WRONG_CALL;
    if (!found->plugin_count) {
        char *stock = paths_plugin_folder();
        set_error(error, "no plugin in %s; --plugin-path names other folders", stock);
        free(stock);
        return EXIT_COULD_NOT_RUN;
    }
    print_overview(found);
    return EXIT_AS_EXPECTED;
}

static exit_status plugins(const arguments *given)
{
    char *error = NULL;
    option_values options;
    catalog found = {0};
    exit_status verdict = EXIT_WRONG_CALL;
    if (resolve_command_line(given, &options, &error) &&
        discover_plugins(&options.run.plugin_paths, options.job.timeout, &found, &error))
        verdict = show(&found, &given->operands, &error);
    catalog_clear(&found);
    option_values_clear(&options);
    return conclude(verdict, error);
}

const command command_plugins = {
    .name = "plugins",
    .operands = "[NAME]",
    .summary = "List the plugins, or one plugin's tests and their parameters",
    .max_operands = 1,
    .config_options = "plugin_path timeout",
    .run = plugins,
};
