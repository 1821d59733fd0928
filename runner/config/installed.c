#include "config/installed.h"

#include "base/alloc.h"
#include "base/nearest.h"
#include "base/paths.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Pipes count, so that a config can come from <(command). */
static bool is_file(const char *path)
{
    struct stat about;
    if (stat(path, &about) != 0)
        return false;
    errno = EISDIR;
    return !S_ISDIR(about.st_mode);
}

string_list installed_names(const char *folder, const char *suffix)
{
    string_list names = {0};
    struct dirent **files = NULL;
    int count = scandir(folder, &files, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        char *dot = strrchr(files[i]->d_name, '.');
        if (dot && strcmp(dot, suffix) == 0) {
            *dot = '\0';
            string_list_add(&names, files[i]->d_name);
        }
        free(files[i]);
    }
    free(files);
    return names;
}

static void explain_unknown(const char *name, const char *suffix, const char *folder, char **error)
{
    nearest guess = {name, installed_names(folder, suffix)};
    nearest_explain(&guess, error, "'%s' is no file, nor an installed %s in %s", name,
                    strcmp(suffix, ".ini") == 0 ? "suite" : "expectation file", folder);
}

char *installed_find(const char *name, const char *suffix, const char *naming_file, char **error)
{
    bool is_bare = !strchr(name, '/') && !strcasestr(name, suffix);
    char *folder = paths_suite_folder(), *path = xasprintf("%s/%s%s", folder, name, suffix);
    if (!is_bare || !is_file(path)) {
        free(path);
        path = paths_beside(naming_file, name);
    }
    if (!is_file(path)) {
        if (is_bare)
            explain_unknown(name, suffix, folder, error);
        else
            set_error(error, "cannot read %s: %s", path, strerror(errno));
        free(path);
        path = NULL;
    }
    free(folder);
    return path;
}
