#include "report/id_text.h"

#include "base/alloc.h"
#include "base/text.h"

#include <string.h>

size_t id_plugin_length(const char *id)
{
    return strcspn(id, "/");
}

size_t id_test_length(const char *id)
{
    size_t plugin = id_plugin_length(id);
    return id[plugin] ? plugin + 1 + strcspn(id + plugin + 1, "/") : plugin;
}

const char *id_params(const char *id)
{
    const char *end = id + id_test_length(id);
    return *end ? end + 1 : end;
}

bool id_same_test(const char *first, const char *second)
{
    size_t length = id_test_length(first);
    return length == id_test_length(second) && memcmp(first, second, length) == 0;
}

bool id_next_param(const char *id, id_param *param)
{
    const char *key = param->key ? param->value + param->value_length : id_params(id);
    key += strspn(key, ",");
    if (!*key)
        return false;
    size_t key_length = strcspn(key, "=,");
    const char *value = key + key_length + (key[key_length] == '=');
    *param = (id_param){key, value, (int)key_length, (int)strcspn(value, ",")};
    return true;
}

static bool has_key(const id_param *param, const char *key)
{
    return strncmp(param->key, key, (size_t)param->key_length) == 0 && !key[param->key_length];
}

bool id_find_param(const char *id, const char *key, id_param *param)
{
    *param = (id_param){0};
    while (id_next_param(id, param)) {
        if (has_key(param, key))
            return true;
    }
    return false;
}

char *id_default(const char *id, const char *key, const json_t *defaults)
{
    char *test = must(strndup(id, id_test_length(id)));
    const char *value = json_string_value(json_object_get(json_object_get(defaults, test), key));
    free(test);
    return value ? flatten(text_clean(value, strlen(value))) : NULL;
}

char *id_with(const char *id, const char *params)
{
    return params ? xasprintf("%s%c%s", id, *id_params(id) ? ',' : '/', params) : xstrdup(id);
}

char *id_without(const char *id, const char *key)
{
    char *copy = xcalloc(strlen(id) + 1, 1), *end = mempcpy(copy, id, id_test_length(id));
    char separator = '/';
    for (id_param param = {0}; id_next_param(id, &param);) {
        if (!has_key(&param, key)) {
            *end++ = separator;
            end = mempcpy(end, param.key, (size_t)(param.value + param.value_length - param.key));
            separator = ',';
        }
    }
    return copy;
}

char *flatten(char *name)
{
    for (char *c = name; (c = strpbrk(c, "\n\t"));)
        *c = ' ';
    return name;
}
