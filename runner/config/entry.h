/* One `key = value` from a file or the command line, with where it came from. */
#ifndef CONFIG_ENTRY_H
#define CONFIG_ENTRY_H

#include "base/alloc.h"
#include "base/string_list.h"

typedef struct entry {
    char *key; /* in lower case, with _ for - */
    char *value;
    char *file; /* NULL on the command line */
    unsigned line;
} entry;

typedef struct entry_list {
    entry *items;
    size_t count;
} entry_list;

/* Adds copies of the texts. `origin` gives the file and line; NULL is the command line. */
entry *entry_add(entry_list *list, const char *key, const char *value, const entry *origin);
void entry_list_append(entry_list *list, const entry_list *more);
/* The last entry with this key, or NULL. */
const entry *entry_find(const entry_list *list, const char *key);
/* Puts "file:line: " or "command line: " before the message in `error`. Returns false. */
bool entry_blame(const entry *culprit, char **error);
#define FAIL_AT(culprit, error, ...) \
    (set_error((error), __VA_ARGS__), entry_blame((culprit), (error)), false)
/* Refuses the entry at `index` if an earlier one has its key. */
bool entry_check_unique(const entry_list *list, size_t index, char **error);
void entry_list_clear(entry_list *list);

#endif
