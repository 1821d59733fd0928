/* Finds the valid name that a mistyped one is closest to:
 *
 *     nearest guess = {.typed = name};
 *     for each valid name: nearest_offer(&guess, valid);
 *     return NEAREST_FAIL(&guess, error, "unknown plugin '%s'", name);
 */
#ifndef BASE_NEAREST_H
#define BASE_NEAREST_H

#include "base/string_list.h"

typedef struct nearest {
    const char *typed;
    string_list offered;
} nearest;

void nearest_offer(nearest *guess, const char *valid);
/* Whether what was typed looks like a slip for one of the names. */
bool nearest_is_close(const nearest *guess);
/* Sets the error to the message and a suggestion, and clears `guess`. */
__attribute__((format(printf, 3, 4))) void nearest_explain(nearest *guess, char **error,
                                                           const char *format, ...);
#define NEAREST_FAIL(guess, error, ...) (nearest_explain((guess), (error), __VA_ARGS__), false)

#endif
