#include "config/entry.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

entry *entry_add(entry_list *list, const char *key, const char *value, const entry *origin)
{
    /* Copied first, as the arguments may lie in the list, which is about to move. */
    entry copy = {.key = xstrdup(key), .value = xstrdup(value)};
    if (origin && origin->file) {
        copy.file = xstrdup(origin->file);
        copy.line = origin->line;
    }
    for (char *c = copy.key; *c; c++)
        *c = (char)(*c == '-' ? '_' : tolower((unsigned char)*c));
    entry *added = APPEND(list->items, list->count);
    *added = copy;
    return added;
}

void entry_list_append(entry_list *list, const entry_list *more)
{
    for (size_t i = 0; i < more->count; i++)
        entry_add(list, more->items[i].key, more->items[i].value, &more->items[i]);
}

const entry *entry_find(const entry_list *list, const char *key)
{
    for (size_t i = list->count; i-- > 0;)
        if (strcmp(list->items[i].key, key) == 0)
            return &list->items[i];
    return NULL;
}

bool entry_blame(const entry *culprit, char **error)
{
    if (culprit->file)
        return FAIL(error, "%s:%u: %s", culprit->file, culprit->line, *error);
    return FAIL(error, "command line: %s", *error);
}

bool entry_check_unique(const entry_list *list, size_t index, char **error)
{
    const entry *later = &list->items[index];
    const entry *earlier = entry_find(&(entry_list){list->items, index}, later->key);
    if (!earlier)
        return true;
    if (!earlier->file)
        return FAIL_AT(later, error, "duplicate key '%s'; list its values once, with commas",
                       later->key);
    return FAIL_AT(later, error, "duplicate key '%s', first set on line %u", later->key,
                   earlier->line);
}

void entry_list_clear(entry_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].key);
        free(list->items[i].value);
        free(list->items[i].file);
    }
    free(list->items);
    *list = (entry_list){0};
}
