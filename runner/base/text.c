#include "base/text.h"

#include "base/alloc.h"

#include <locale.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* Besides controls: marks that reorder the text around them, and what XML cannot hold. */
static bool is_plain(wchar_t c)
{
    if (c < 0xa0)
        return (c >= ' ' && c < 0x7f) || c == '\n' || c == '\t';
    return !(c >= 0x2028 && c <= 0x202e) && !(c >= 0x2066 && c <= 0x2069) && c != 0xfffe &&
           c != 0xffff && c <= 0x10ffff;
}

char *text_clean(const char *bytes, size_t length)
{
    static locale_t utf8;
    char *clean = xcalloc(length + 1, sizeof "\\xNN" - 1), *end = clean;
    for (size_t i = 0; i < length;) {
        wchar_t c = (unsigned char)bytes[i];
        size_t used = 1;
        if (c >= 0x80) {
            if (!utf8)
                utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
            locale_t previous = uselocale(utf8);
            used = mbrtowc(&c, bytes + i, length - i, &(mbstate_t){0});
            uselocale(previous);
        }
        if (used <= length - i && is_plain(c)) {
            end = mempcpy(end, bytes + i, used);
            i += used;
        } else {
            end += sprintf(end, "\\x%02x", (unsigned char)bytes[i++]);
        }
    }
    return must(realloc(clean, (size_t)(end - clean) + 1));
}

json_t *text_to_json(const char *text)
{
    if (!text)
        return NULL;
    char *clean = text_clean(text, strlen(text));
    json_t *string = must(json_string_nocheck(clean));
    free(clean);
    return string;
}

void text_print(FILE *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    char *clean = text_clean(must(length < 0 ? NULL : text), (size_t)length);
    fputs(clean, out);
    free(clean);
    free(text);
}

void text_complain(const char *message)
{
    text_print(stderr, "clgauge: %s\n", message);
}

char *text_shell_word(const char *text)
{
    static const char safe[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                               "0123456789_-+=.,/:@%";
    if (*text && !text[strspn(text, safe)])
        return xstrdup(text);
    char *word = xcalloc(strlen(text) + 1, 4), *end = word;
    *end++ = '\'';
    for (; *text; text++) {
        if (*text == '\'')
            end = stpcpy(end, "'\\'");
        *end++ = *text;
    }
    *end = '\'';
    return word;
}
