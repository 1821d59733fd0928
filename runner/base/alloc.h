/* Allocation that ends the process when memory runs out, so that callers need no such path. */
#ifndef BASE_ALLOC_H
#define BASE_ALLOC_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

__attribute__((returns_nonnull)) void *must(void *allocated);
__attribute__((returns_nonnull)) void *xcalloc(size_t count, size_t size);
__attribute__((returns_nonnull)) char *xstrdup(const char *text);
__attribute__((returns_nonnull, format(printf, 1, 2))) char *xasprintf(const char *format, ...);

/* Makes room for element `count` of an array that only this function has grown, and zeroes it. */
__attribute__((returns_nonnull)) void *grow_array(void *array, size_t count, size_t size);
/* Adds a zeroed element to `array` and gives its address. */
#define APPEND(array, count) \
    ((array) = grow_array((array), (count), sizeof *(array)), &(array)[(count)++])

/* Functions that can fail take `char **error` last, and return false or NULL with a message in it
 * that the caller frees. This sets it; the arguments may include the old message. */
__attribute__((format(printf, 2, 3))) void set_error(char **error, const char *format, ...);
#define FAIL(error, ...) (set_error((error), __VA_ARGS__), false)

#endif
