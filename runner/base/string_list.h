/* A list that owns its strings. Zeroed, it is empty. */
#ifndef BASE_STRING_LIST_H
#define BASE_STRING_LIST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct string_list {
    char **items;
    size_t count;
} string_list;

/* Takes over a string from malloc, and gives it back. */
char *string_list_take(string_list *list, char *text);
/* Adds a copy, and gives that. */
char *string_list_add(string_list *list, const char *text);
bool string_list_has(const string_list *list, const char *text);
/* A new string. */
char *string_list_join(const string_list *list, const char *separator);
void string_list_clear(string_list *list);

#endif
