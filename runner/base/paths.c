#include "base/paths.h"

#include "base/alloc.h"
#include "folders.inc"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *executable_path(void)
{
    char *path = realpath("/proc/self/exe", NULL);
    return path ? path : xstrdup(FOLDER_BIN "/clgauge");
}

char *paths_beside(const char *file, const char *path)
{
    const char *home = getenv("HOME"), *slash = file ? strrchr(file, '/') : NULL;
    if (home && strncmp(path, "~/", 2) == 0)
        return xasprintf("%s%s", home, path + 1);
    if (*path == '/' || !slash)
        return xstrdup(path);
    return xasprintf("%.*s/%s", (int)(slash - file), file, path);
}

static char *beside_executable(const char *path)
{
    char *executable = executable_path(), *joined = paths_beside(executable, path);
    char *resolved = realpath(joined, NULL);
    free(executable);
    if (!resolved)
        return joined;
    free(joined);
    return resolved;
}

static bool in_build_tree(void)
{
    char *marker = beside_executable("config.status");
    bool found = access(marker, F_OK) == 0;
    free(marker);
    return found;
}

/* Skips slashes, and gives the length of the name that follows. */
static size_t next_name(const char **path)
{
    *path += strspn(*path, "/");
    return strcspn(*path, "/");
}

static char *relocated(const char *configured_folder)
{
    const char *from = FOLDER_BIN, *to = configured_folder;
    size_t length;
    while ((length = next_name(&from)) == next_name(&to) && length && !strncmp(from, to, length)) {
        from += length;
        to += length;
    }
    char *relative = xcalloc(3 * strlen(from) + strlen(to) + 1, 1), *end = relative;
    for (; (length = next_name(&from)); from += length)
        end = stpcpy(end, "../");
    stpcpy(end, to);
    char *folder = beside_executable(relative);
    free(relative);
    return folder;
}

char *paths_plugin_folder(void)
{
    return in_build_tree() ? beside_executable("plugins") : relocated(FOLDER_PLUGINS);
}

char *paths_suite_folder(void)
{
    return in_build_tree() ? beside_executable(FOLDER_SOURCE "/conf") : relocated(FOLDER_SUITES);
}

char *paths_pkg_config_folder(void)
{
    return in_build_tree() ? beside_executable(".") : relocated(FOLDER_PKG_CONFIG);
}
