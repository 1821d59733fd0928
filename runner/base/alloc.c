#include "base/alloc.h"

#include "base/exit_status.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *must(void *allocated)
{
    if (!allocated) {
        fputs("clgauge: out of memory\n", stderr);
        exit(EXIT_COULD_NOT_RUN);
    }
    return allocated;
}

void *xcalloc(size_t count, size_t size)
{
    return must(calloc(count ? count : 1, size ? size : 1));
}

char *xstrdup(const char *text)
{
    return must(strdup(text));
}

__attribute__((format(printf, 1, 0))) static char *print_new(const char *format, va_list arguments)
{
    char *text = NULL;
    return must(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *xasprintf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = print_new(format, arguments);
    va_end(arguments);
    return text;
}

void set_error(char **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = print_new(format, arguments);
    va_end(arguments);
    free(*error);
    *error = text;
}

void *grow_array(void *array, size_t count, size_t size)
{
    /* The capacity is the next power of two, so it need not be stored. */
    if ((count & (count - 1)) == 0)
        array = must(reallocarray(array, count ? count * 2 : 1, size));
    memset((char *)array + count * size, 0, size);
    return array;
}
