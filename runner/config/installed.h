/* Finds suites and expectation files, by path or by the bare name of an installed one. */
#ifndef CONFIG_INSTALLED_H
#define CONFIG_INSTALLED_H

#include "base/string_list.h"

/* The files in `folder` that end in `suffix`, without it, in order. */
string_list installed_names(const char *folder, const char *suffix);

/* A new string with the path of an existing file, or NULL. `suffix` is ".ini" or ".expect". A path
 * is taken relative to `naming_file`, which is NULL for the command line. */
char *installed_find(const char *name, const char *suffix, const char *naming_file, char **error);

#endif
