#include "host/descriptor.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "model/case_id.h"

#include <clgauge/format.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789_"
#define CHOICE_CHARACTERS NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ-."

enum {
    MAX_NAME = 63,
    MAX_TESTS = 1024,
    MAX_CHOICES = 1024,
    MAX_STRUCT_SIZE = 4096
};

static size_t abi_size(const void *theirs)
{
    size_t size;
    memcpy(&size, theirs, sizeof size);
    return size;
}

void abi_copy(void *ours, size_t our_size, const void *theirs)
{
    size_t their_size = abi_size(theirs);
    memset(ours, 0, our_size);
    memcpy(ours, theirs, their_size < our_size ? their_size : our_size);
}

/* Steps through an array of ABI structs by their own sizes. False at its end. */
static bool next_entry(const void **cursor, void *entry, size_t entry_size)
{
    if (!*cursor || abi_size(*cursor) == 0)
        return false;
    abi_copy(entry, entry_size, *cursor);
    *cursor = (const char *)*cursor + abi_size(*cursor);
    return true;
}

static bool check_name(const char *what, const char *name, const char *characters, char **error)
{
    if (!name || !*name)
        return FAIL(error, "a %s has no name", what);
    if (name[strspn(name, characters)] || strlen(name) > MAX_NAME)
        return FAIL(error, "the %s name '%.80s' must be at most %d of these characters: %s", what,
                    name, MAX_NAME, characters);
    return true;
}

bool descriptor_check_plugin_name(const char *name, char **error)
{
    return check_name("plugin", name, NAME_CHARACTERS, error);
}

static bool read_choices(const char *const *choices, param_info *param, char **error)
{
    for (; choices && *choices && param->choice_count < MAX_CHOICES; choices++) {
        if (!check_name("choice", *choices, CHOICE_CHARACTERS, error))
            return false;
        for (size_t i = 0; i < param->choice_count; i++)
            if (strcasecmp(param->choices[i], *choices) == 0)
                return FAIL(error, "parameter '%s' has two choices '%s'", param->name, *choices);
        *APPEND(param->choices, param->choice_count) = xstrdup(*choices);
    }
    if (!choices || !param->choice_count || *choices)
        return FAIL(error, "parameter '%s' must have 1 to %d choices", param->name, MAX_CHOICES);
    param->min = 0;
    param->max = param->choice_count - 1;
    return true;
}

static bool read_param(const cg_param_def *declared, test_info *test, char **error)
{
    if (!check_name("parameter", declared->name, NAME_CHARACTERS, error))
        return false;
    if (test_find_param(test, declared->name))
        return FAIL(error, "two parameters are named '%s'", declared->name);
    if (test->param_count == CG_MAX_PARAMS)
        return FAIL(error, "it has more than %d parameters", CG_MAX_PARAMS);
    param_info *param = APPEND(test->params, test->param_count);
    *param = (param_info){.name = xstrdup(declared->name),
                          .help = xstrdup(declared->help ? declared->help : ""),
                          .kind = declared->kind,
                          .fallback = declared->fallback,
                          .min = declared->min,
                          .max = declared->max};
    switch (param->kind) {
    case CG_PARAM_NUMBER:
    case CG_PARAM_BYTES:
        break;
    case CG_PARAM_CHOICE:
        if (!read_choices(declared->choices, param, error))
            return false;
        break;
    case CG_PARAM_FORMAT:
        param->min = 0;
        param->max = UINT32_MAX;
        if (param->fallback != CG_UNSET &&
            !cg_format_pixel((cg_format)param->fallback, &(cg_pixel){0}))
            return FAIL(error, "the default of parameter '%s' is no image format", param->name);
        break;
    default:
        return FAIL(error, "parameter '%s' is of an unknown kind", param->name);
    }
    if (param->min > param->max)
        return FAIL(error, "parameter '%s' has an empty range", param->name);
    if (param->fallback != CG_UNSET &&
        (param->fallback < param->min || param->fallback > param->max))
        return FAIL(error, "the default of parameter '%s' is outside its range", param->name);
    return true;
}

static size_t longest_id(const test_info *test)
{
    size_t length = strlen(test->plugin->name) + 1 + strlen(test->name);
    for (size_t i = 0; i < test->param_count; i++) {
        const param_info *param = &test->params[i];
        size_t value = param->kind == CG_PARAM_FORMAT ? CG_FORMAT_NAME_SIZE : 20;
        for (size_t choice = 0; choice < param->choice_count; choice++)
            if (strlen(param->choices[choice]) > value)
                value = strlen(param->choices[choice]);
        length += strlen(",=") + strlen(param->name) + value;
    }
    return length;
}

static void add_need(char **needs, const char *need)
{
    char *longer = *needs ? xasprintf("%s, %s", *needs, need) : xstrdup(need);
    free(*needs);
    *needs = longer;
}

static char *describe_needs(const cg_test *test)
{
    char *needs = NULL;
    if (test->opencl_version)
        needs =
            xasprintf("OpenCL %u.%u", test->opencl_version / 100, test->opencl_version / 10 % 10);
    if (test->flags & CG_TEST_NEEDS_IMAGES)
        add_need(&needs, "images");
    if (test->extensions && *test->extensions)
        add_need(&needs, test->extensions);
    if (test->queue_properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        add_need(&needs, "an out-of-order queue");
    return needs;
}

static bool read_test(loaded_test *loaded, test_info *test, char **error)
{
    const cg_test *declared = &loaded->declared;
    if (!declared->run)
        return FAIL(error, "it has no run function");
    test->help = xstrdup(declared->help ? declared->help : "");
    test->sweep = declared->sweep ? xstrdup(declared->sweep) : NULL;
    test->needs = describe_needs(declared);
    test->is_benchmark = declared->flags & CG_TEST_BENCHMARK;
    cg_param_def param;
    for (const void *cursor = declared->params; next_entry(&cursor, &param, sizeof param);) {
        if (!read_param(&param, test, error))
            return false;
        loaded->param_hashes[test->param_count - 1] = hash_text(param.name, 0);
    }
    if (longest_id(test) >= CASE_ID_SIZE)
        return FAIL(error, "its case ids could pass %d characters", CASE_ID_SIZE - 1);
    return true;
}

static bool read_tests(const void *cursor, plugin_info *info, loaded_test **tests, char **error)
{
    size_t loaded_count = 0;
    cg_test declared;
    while (next_entry(&cursor, &declared, sizeof declared)) {
        if (!check_name("test", declared.name, NAME_CHARACTERS, error))
            return false;
        if (plugin_find_test(info, declared.name))
            return FAIL(error, "two tests are named '%s'", declared.name);
        if (info->test_count == MAX_TESTS)
            return FAIL(error, "it has more than %d tests", MAX_TESTS);
        loaded_test *loaded = APPEND(*tests, loaded_count);
        loaded->declared = declared;
        test_info *test = APPEND(info->tests, info->test_count);
        *test = (test_info){.plugin = info, .name = xstrdup(declared.name)};
        if (!read_test(loaded, test, error))
            return FAIL(error, "test '%s': %s", test->name, *error);
    }
    return info->test_count || FAIL(error, "it has no tests");
}

bool descriptor_read(const cg_plugin *descriptor, plugin_info *info, loaded_test **tests,
                     char **error)
{
    if (!descriptor)
        return FAIL(error, "clgauge_plugin returned no descriptor");
    if (abi_size(descriptor) < offsetof(cg_plugin, abi_minor) ||
        abi_size(descriptor) > MAX_STRUCT_SIZE)
        return FAIL(error, "its descriptor's size is %zu; set it to sizeof(cg_plugin)",
                    abi_size(descriptor));
    cg_plugin declared;
    abi_copy(&declared, sizeof declared, descriptor);
    if (declared.abi_major != CG_ABI_MAJOR)
        return FAIL(error, "it was built for plugin ABI %u, and this clgauge has ABI %d.%d",
                    declared.abi_major, CG_ABI_MAJOR, CG_ABI_MINOR);
    if (declared.needs_minor > CG_ABI_MINOR)
        return FAIL(error, "it needs a newer clgauge, with plugin ABI %u.%u; this one has %d.%d",
                    declared.abi_major, declared.needs_minor, CG_ABI_MAJOR, CG_ABI_MINOR);
    if (!descriptor_check_plugin_name(declared.name, error))
        return false;
    info->name = xstrdup(declared.name);
    info->help = xstrdup(declared.help ? declared.help : "");
    info->abi_major = declared.abi_major;
    info->abi_minor = declared.abi_minor;
    return read_tests(declared.tests, info, tests, error);
}
