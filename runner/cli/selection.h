/* How the subcommands that use workers begin and end. */
#ifndef CLI_SELECTION_H
#define CLI_SELECTION_H

#include "cli/options.h"
#include "config/option_table.h"
#include "plan/plan.h"

/* What `run` and `list` both start from. */
typedef struct selection {
    suite *loaded;
    catalog plugins;
    plan *checked;
} selection;

/* Loads no driver, and every error is a wrong call or config. Call selection_clear either way. */
bool selection_load(selection *chosen, const arguments *given, char **error);
void selection_clear(selection *chosen);
void explain_no_case(const selection *chosen, char **error);

/* The options of a subcommand that reads no suite. Clear `values` either way. */
bool resolve_command_line(const arguments *given, option_values *values, char **error);

/* Prints and frees the error, which may be NULL, and returns the status to exit with. */
exit_status conclude(exit_status verdict, char *error);

#endif
