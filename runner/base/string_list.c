#include "base/string_list.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

char *string_list_take(string_list *list, char *text)
{
    return *APPEND(list->items, list->count) = text;
}

char *string_list_add(string_list *list, const char *text)
{
    return string_list_take(list, xstrdup(text));
}

bool string_list_has(const string_list *list, const char *text)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], text) == 0)
            return true;
    return false;
}

char *string_list_join(const string_list *list, const char *separator)
{
    size_t size = 1;
    for (size_t i = 0; i < list->count; i++)
        size += strlen(list->items[i]) + strlen(separator);
    char *joined = xcalloc(size, 1), *end = joined;
    for (size_t i = 0; i < list->count; i++)
        end = stpcpy(stpcpy(end, i ? separator : ""), list->items[i]);
    return joined;
}

void string_list_clear(string_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (string_list){0};
}
