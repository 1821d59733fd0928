#include "base/nearest.h"

#include "base/alloc.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    COMPARED_BYTES = 64,
    MOST_LISTED = 24
};

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool alike(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, changes and swaps of neighbours. */
static size_t edits_between(const char *a, const char *b)
{
    size_t rows = strnlen(a, COMPARED_BYTES), columns = strnlen(b, COMPARED_BYTES);
    size_t cost[COMPARED_BYTES + 1][COMPARED_BYTES + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j)
                best = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                             cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                best = least(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[rows][columns];
}

void nearest_offer(nearest *guess, const char *valid)
{
    if (!string_list_has(&guess->offered, valid))
        string_list_add(&guess->offered, valid);
}

bool nearest_is_close(const nearest *guess)
{
    for (size_t i = 0; i < guess->offered.count; i++)
        if (edits_between(guess->typed, guess->offered.items[i]) <= 1)
            return true;
    return false;
}

static char *suggestion(const nearest *guess)
{
    const char *best = NULL;
    size_t best_edits = SIZE_MAX, length = strlen(guess->typed);
    size_t telling = length - strspn(guess->typed, "-"); /* all options start alike */
    for (size_t i = 0; i < guess->offered.count; i++) {
        const char *valid = guess->offered.items[i];
        size_t edits = edits_between(guess->typed, valid);
        if (edits > 2 && length > 2 && strcasestr(valid, guess->typed))
            edits = 2;
        if (edits < best_edits) {
            best = valid;
            best_edits = edits;
        }
    }
    if (!best)
        return xstrdup("");
    if (best_edits <= telling / 3 + 1 || guess->offered.count > MOST_LISTED)
        return xasprintf("; did you mean '%s'?", best);
    char *all = string_list_join(&guess->offered, ", ");
    char *text = xasprintf("; choose from: %s", all);
    free(all);
    return text;
}

void nearest_explain(nearest *guess, char **error, const char *format, ...)
{
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    char *hint = suggestion(guess);
    set_error(error, "%s%s", message, hint);
    free(hint);
    string_list_clear(&guess->offered);
}
