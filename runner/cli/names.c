/* A hidden subcommand that tells shell completion what is installed, without loading any of it. */
#include "base/paths.h"
#include "base/text.h"
#include "cli/options.h"
#include "config/installed.h"

#include <stdlib.h>
#include <string.h>

static exit_status print_names(const arguments *given)
{
    const char *suffix = given->operands.items[0];
    char *folder = strcmp(suffix, ".so") == 0 ? paths_plugin_folder() : paths_suite_folder();
    string_list names = installed_names(folder, suffix);
    for (size_t i = 0; i < names.count; i++)
        text_print(stdout, "%s\n", names.items[i]);
    string_list_clear(&names);
    free(folder);
    return EXIT_AS_EXPECTED;
}

const command command_names = {.name = "names",
                               .operands = ".ini|.expect|.so",
                               .min_operands = 1,
                               .max_operands = 1,
                               .run = print_names};
