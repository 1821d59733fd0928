/* Subcommands, and the parsing and help that they share.
 *
 * A subcommand is a file that defines `const command command_NAME`, and a line in
 * cli/commands.def. main() parses its options, answers --help, and calls `run`. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "base/exit_status.h"
#include "config/entry.h"

#include <stdint.h>
#include <stdio.h>

typedef struct arguments {
    string_list operands;
    entry_list options; /* in order, by long name with _ for -; a flag has the value "yes" */
} arguments;

/* An option that is not in the config's table. */
typedef struct command_option {
    const char *name;  /* without the dashes; NULL ends a list */
    char letter;       /* or 0 */
    const char *value; /* its name in the help, such as FILE; NULL for a flag */
    const char *help;
} command_option;

#define ANY_NUMBER SIZE_MAX

typedef struct command {
    const char *name;
    const char *operands; /* for the usage line: "[SUITE|FILE.ini ...]" */
    const char *summary;  /* one line; NULL hides the command */
    const char *details;  /* whole lines for --help, or NULL */
    size_t min_operands, max_operands;
    /* Options of the config's table that it takes, separated by spaces: "icd plugin_path", or "*"
     * for all, in which case it calls suite_load(&given->operands, &given->options, &error). */
    const char *config_options;
    const command_option *options; /* its own; may be NULL */
    exit_status (*run)(const arguments *given);
} command;

/* The last value given for an option, or NULL. */
const char *arguments_value(const arguments *given, const char *name);

/* For main(). argv[0] is the subcommand's name; --help becomes the option "help". */
bool arguments_parse(const command *which, int argc, char **argv, arguments *given, char **error);
void arguments_clear(arguments *given);
void command_print_help(const command *which, FILE *out);

#endif
