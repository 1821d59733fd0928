/* Takes values apart: spaces, quotes and lists. */
#ifndef CONFIG_WORDS_H
#define CONFIG_WORDS_H

#include "base/string_list.h"

/* Both work in place, and give the new start. */
char *words_trim(char *text);
/* Trims, then takes off a pair of quotes that encloses the whole text. */
char *words_unquote(char *text);
/* Just past the quoted text that starts here; `text` itself if none does. */
const char *words_skip_quoted(const char *text);

typedef enum list_syntax {
    LIST_OF_ONE,
    LIST_OF_WORDS, /* split at commas */
    /* Ids hold commas, so split only at one that a space, a quote or another id follows. */
    LIST_OF_IDS
} list_syntax;

/* Adds the items, unquoted. A comma may end the list; any other empty item is an error. */
bool words_split(const char *text, list_syntax syntax, string_list *items, char **error);

bool words_is_glob(const char *text);
/* A shell pattern, in any letter case. */
bool words_match(const char *glob, const char *text);
/* Finds the text among the names, in any letter case. The error calls it an unknown `what`. */
bool words_pick(const char *text, const char *what, const char *const *names, size_t count,
                size_t *index, char **error);

#endif
