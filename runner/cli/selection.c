#include "cli/selection.h"

#include "base/text.h"
#include "exec/discovery.h"
#include "exec/target.h"

#include <stdlib.h>

bool selection_load(selection *chosen, const arguments *given, char **error)
{
    *chosen = (selection){.loaded = suite_load(&given->operands, &given->options, error)};
    if (!chosen->loaded ||
        !discover_plugins(&chosen->loaded->settings.plugin_paths, longest_timeout(chosen->loaded),
                          &chosen->plugins, error))
        return false;
    complain_of_refused(&chosen->plugins);
    chosen->checked = plan_new(chosen->loaded, &chosen->plugins, error);
    return chosen->checked;
}

void selection_clear(selection *chosen)
{
    if (chosen->checked)
        plan_free(chosen->checked);
    catalog_clear(&chosen->plugins);
    if (chosen->loaded)
        suite_free(chosen->loaded);
}

void explain_no_case(const selection *chosen, char **error)
{
    set_error(error, "no case is selected%s",
              chosen->loaded->settings.shard.count > 1 ? " in this shard"
                                                       : ": the device has none of the formats");
}

bool resolve_command_line(const arguments *given, option_values *values, char **error)
{
    entry_list options = {0};
    const entry_list *layers[] = {&options};
    *values = (option_values){0};
    bool is_valid = options_sort(&given->options, ON_COMMAND_LINE, &options, NULL, error) &&
                    options_resolve(layers, 1, values, error);
    entry_list_clear(&options);
    return is_valid;
}

exit_status conclude(exit_status verdict, char *error)
{
    const char *trouble = process_trouble();
    if (error || trouble) {
        fflush(stdout); /* so that it comes last */
        text_complain(error ? error : trouble);
    }
    free(error);
    return trouble && verdict == EXIT_AS_EXPECTED ? EXIT_COULD_NOT_RUN : verdict;
}
