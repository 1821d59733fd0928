#include "host/loader.h"

#include "base/alloc.h"
#include "host/descriptor.h"
#include "host/host.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static catalog loaded;
static loaded_test **loaded_tests; /* one array for each of loaded.plugins */
static size_t loaded_test_arrays;

typedef const cg_plugin *entry_fn(void);

static entry_fn *open_plugin(const char *path, char **error)
{
    /* Never closed: a driver may call back into a plugin long after its last case. */
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        set_error(error, "it cannot be loaded: %s", dlerror());
        return NULL;
    }
    entry_fn *entry = (entry_fn *)dlsym(library, "clgauge_plugin");
    if (!entry)
        set_error(error, "it is no clgauge plugin: it does not export clgauge_plugin");
    return entry;
}

const plugin_info *host_load_plugin(const char *path, char **error)
{
    for (size_t i = 0; i < loaded.plugin_count; i++)
        if (strcmp(loaded.plugins[i]->path, path) == 0)
            return loaded.plugins[i];
    entry_fn *entry = open_plugin(path, error);
    if (!entry)
        return NULL;

    plugin_info *info = xcalloc(1, sizeof *info);
    info->path = xstrdup(path);
    loaded_test *tests = NULL;
    if (!descriptor_read(entry(), info, &tests, error)) {
        plugin_info_free(info);
        free(tests);
        return NULL;
    }
    *APPEND(loaded.plugins, loaded.plugin_count) = info;
    *APPEND(loaded_tests, loaded_test_arrays) = tests;
    return info;
}

const catalog *host_plugins(void)
{
    return &loaded;
}

const loaded_test *loader_test(const test_info *test)
{
    size_t plugin = 0;
    while (loaded.plugins[plugin] != test->plugin)
        plugin++;
    return &loaded_tests[plugin][test - test->plugin->tests];
}
