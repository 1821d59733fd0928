#include "exec/discovery.h"

#include "base/alloc.h"
#include "base/paths.h"
#include "base/text.h"
#include "exec/process.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SHORTEST_LOAD_SECONDS 2.0
#define LONGEST_LOAD_SECONDS 5.0

static int is_plugin_name(const struct dirent *file)
{
    return fnmatch("*.so", file->d_name, FNM_PERIOD) == 0;
}

/* Takes `path`. A file that is reached twice is still one plugin. */
static void add_file(string_list *files, char *path)
{
    char *real = realpath(path, NULL);
    if (!string_list_has(files, real ? real : path))
        string_list_add(files, real ? real : path);
    free(real);
    free(path);
}

/* How many plugin files it has, or -1 if it cannot be read. */
static int add_folder(string_list *files, const char *folder)
{
    struct dirent **names;
    int count = scandir(folder, &names, is_plugin_name, alphasort);
    for (int i = 0; i < count; i++) {
        add_file(files, xasprintf("%s/%s", folder, names[i]->d_name));
        free(names[i]);
    }
    if (count >= 0)
        free(names);
    return count;
}

static plugin_info *describe(process **worker, const char *path, double seconds, char **error)
{
    if (!*worker && !(*worker = process_start(NULL, LONGEST_LOAD_SECONDS, error))) {
        set_error(error, "a worker %s", *error);
        return NULL;
    }
    json_t *answer = process_ask(*worker, FRAME_DESCRIBE, path, strlen(path) + 1, seconds, error);
    plugin_info *plugin = answer ? plugin_info_from_json(answer) : NULL;
    if (plugin) {
        free(plugin->path); /* JSON keeps only UTF-8 */
        plugin->path = xstrdup(path);
    } else {
        if (answer)
            set_error(error, "its description is garbled");
        else if ((*worker)->is_reaped)
            set_error(error, "while loading, it %s", *error);
        /* Whatever it did to the process must not be held against the next plugin. */
        process_free(*worker, false);
        *worker = NULL;
    }
    json_decref(answer);
    return plugin;
}

static void consider(catalog *found, process **worker, const char *path, double seconds)
{
    char *reason = NULL;
    plugin_info *plugin = describe(worker, path, seconds, &reason);
    const plugin_info *first = plugin ? catalog_find(found, plugin->name) : NULL;
    if (first) {
        set_error(&reason, "the name '%s' is already taken by %s", first->name, first->path);
        plugin_info_free(plugin);
    }
    if (reason)
        *APPEND(found->refused, found->refused_count) =
            (refused_plugin){xstrdup(path), reason, found->plugin_count, first != NULL};
    else
        *APPEND(found->plugins, found->plugin_count) = plugin;
}

bool discover_plugins(const string_list *paths, double timeout, catalog *found, char **error)
{
    *found = (catalog){0};
    string_list files = {0};
    for (size_t i = 0; i < paths->count; i++) {
        int count = add_folder(&files, paths->items[i]);
        if (count <= 0) {
            set_error(error, "plugin path %s: %s", paths->items[i],
                      count ? strerror(errno) : "it holds no plugin (*.so)");
            string_list_clear(&files);
            return false;
        }
    }
    char *stock = paths_plugin_folder();
    add_folder(&files, stock);
    free(stock);

    double seconds = fmax(SHORTEST_LOAD_SECONDS, fmin(timeout, LONGEST_LOAD_SECONDS));
    process *worker = NULL;
    for (size_t i = 0; i < files.count; i++)
        consider(found, &worker, files.items[i], seconds);
    if (worker)
        process_dismiss(worker);
    process_free(worker, false);
    string_list_clear(&files);
    return true;
}

void complain_of_refused(const catalog *found)
{
    for (size_t i = 0; i < found->refused_count; i++)
        text_print(stderr, "clgauge: plugin %s is refused: %s\n", found->refused[i].path,
                   found->refused[i].reason);
}
