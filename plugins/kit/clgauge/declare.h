/* Shorthand for a plugin's descriptor, in C. */
#ifndef CLGAUGE_DECLARE_H
#define CLGAUGE_DECLARE_H

#include <clgauge/plugin.h>

#define CG_KIB UINT64_C(1024)
#define CG_MIB (1024 * CG_KIB)
#define CG_GIB (1024 * CG_MIB)
#define CG_TIB (1024 * CG_GIB)

/* clang-format off */
#define CG_NUMBER(name, fallback, min, max, help) \
    {sizeof(cg_param_def), (name), (help), CG_PARAM_NUMBER, (fallback), (min), (max), NULL}
#define CG_BYTES(name, fallback, min, max, help) \
    {sizeof(cg_param_def), (name), (help), CG_PARAM_BYTES, (fallback), (min), (max), NULL}
/* `choices` is an array of names that ends with NULL. */
#define CG_CHOICE(name, fallback, choices, help) \
    {sizeof(cg_param_def), (name), (help), CG_PARAM_CHOICE, (fallback), 0, 0, (choices)}
#define CG_IMAGE_FORMAT(name, fallback, help) \
    {sizeof(cg_param_def), (name), (help), CG_PARAM_FORMAT, (fallback), 0, 0, NULL}
/* Ends an array of parameters or of tests. */
#define CG_END {0}

/* After the help come the other fields of cg_test, by name: .run = f, .params = p */
#define CG_TEST(test_name, test_help, ...) \
    {.size = sizeof(cg_test), .name = (test_name), .help = (test_help), __VA_ARGS__}

/* Defines the plugin's entry point. After the help come its tests. */
#define CG_PLUGIN(plugin_name, plugin_help, ...) \
    const cg_plugin *clgauge_plugin(void) \
    { \
        static const cg_test tests[] = {__VA_ARGS__, CG_END}; \
        static const cg_plugin plugin = {sizeof(cg_plugin), CG_ABI_MAJOR, CG_ABI_MINOR, \
                                         CG_ABI_MINOR, (plugin_name), (plugin_help), tests}; \
        return &plugin; \
    }
/* clang-format on */

#endif
