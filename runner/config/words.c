#include "config/words.h"

#include "base/alloc.h"
#include "base/nearest.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

char *words_trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    for (size_t length = strlen(text); length && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    return text;
}

const char *words_skip_quoted(const char *text)
{
    const char *closing = *text == '"' || *text == '\'' ? strchr(text + 1, *text) : NULL;
    return closing ? closing + 1 : text;
}

char *words_unquote(char *text)
{
    text = words_trim(text);
    size_t length = (size_t)(words_skip_quoted(text) - text);
    if (!length || text[length])
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

static bool ends_id(const char *after_comma)
{
    return strchr(" \t\"'!", *after_comma) || after_comma[strcspn(after_comma, ",/")] == '/';
}

bool words_split(const char *text, list_syntax syntax, string_list *items, char **error)
{
    if (syntax == LIST_OF_ONE) {
        string_list_add(items, text);
        return true;
    }
    const char *start = text + strspn(text, " \t");
    do {
        const char *end = strchrnul(words_skip_quoted(start), ',');
        while (syntax == LIST_OF_IDS && *end && !ends_id(end + 1))
            end = strchrnul(end + 1, ',');
        char *copy = must(strndup(start, (size_t)(end - start)));
        bool is_empty = !*string_list_add(items, words_unquote(copy));
        free(copy);
        if (is_empty)
            return FAIL(error, "an item of the list '%.60s' is empty", text);
        start = *end ? end + 1 + strspn(end + 1, " \t") : end;
    } while (*start);
    return true;
}

bool words_is_glob(const char *text)
{
    return strpbrk(text, "*?[");
}

bool words_match(const char *glob, const char *text)
{
    return fnmatch(glob, text, FNM_CASEFOLD) == 0;
}

bool words_pick(const char *text, const char *what, const char *const *names, size_t count,
                size_t *index, char **error)
{
    for (*index = 0; *index < count; ++*index)
        if (strcasecmp(text, names[*index]) == 0)
            return true;
    nearest guess = {.typed = text};
    for (size_t i = 0; i < count; i++)
        nearest_offer(&guess, names[i]);
    return NEAREST_FAIL(&guess, error, "unknown %s '%s'", what, text);
}
