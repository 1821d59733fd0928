/* What plugins offer, as plain data: the supervisor learns it from a worker. */
#ifndef MODEL_CATALOG_H
#define MODEL_CATALOG_H

#include <clgauge/plugin.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct param_info {
    char *name, *help;
    cg_param_kind kind;
    uint64_t fallback; /* may be CG_UNSET */
    uint64_t min, max; /* for a choice, 0 and choice_count - 1 */
    char **choices;
    size_t choice_count;
} param_info;

typedef struct test_info {
    const struct plugin_info *plugin;
    char *name, *help;
    char *sweep; /* NULL if there is none */
    char *needs; /* for people to read; NULL if there are none */
    bool is_benchmark;
    param_info *params; /* at most CG_MAX_PARAMS */
    size_t param_count;
} test_info;

typedef struct plugin_info {
    char *name, *help, *path;
    unsigned abi_major, abi_minor;
    test_info *tests;
    size_t test_count;
} plugin_info;

typedef struct refused_plugin {
    char *path, *reason;
    size_t plugins_before; /* how many were found earlier, and so would have won over it */
    bool is_shadowed;      /* it loads, but one of those has its name */
} refused_plugin;

typedef struct catalog {
    plugin_info **plugins;
    size_t plugin_count;
    refused_plugin *refused;
    size_t refused_count;
} catalog;

/* Each returns NULL if there is no such name. */
const plugin_info *catalog_find(const catalog *plugins, const char *name);
const test_info *plugin_find_test(const plugin_info *plugin, const char *name);
const param_info *test_find_param(const test_info *test, const char *name);

json_t *plugin_info_to_json(const plugin_info *plugin);
plugin_info *plugin_info_from_json(json_t *json);
void plugin_info_free(plugin_info *plugin);
void catalog_clear(catalog *plugins);

#endif
