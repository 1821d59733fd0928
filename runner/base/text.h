/* Text from users, plugins and drivers, made safe to store and to show. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <jansson.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Either may be NULL, which equals only NULL. */
bool same_text(const char *a, const char *b);
/* A copy that is valid UTF-8 with no control character but newline and tab. Each other byte is
 * spelled \xNN. Cleaning clean text changes nothing. */
char *text_clean(const char *bytes, size_t length);
/* A JSON string of the cleaned text, or NULL for NULL. */
json_t *text_to_json(const char *text);
/* fprintf, cleaned, so that no escape sequence reaches a terminal. */
__attribute__((format(printf, 2, 3))) void text_print(FILE *out, const char *format, ...);
/* Prints "clgauge: ", the cleaned message and a newline on stderr. */
void text_complain(const char *message);
/* A copy that a shell reads as one word; quoted only if it must be. */
char *text_shell_word(const char *text);

#endif
