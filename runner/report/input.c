#include "report/input.h"

#include "base/alloc.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#define BUFFER_BYTES (128 << 10)

static ssize_t read_some(void *source, char *buffer, size_t size)
{
    size_t count = gzfread(buffer, 1, size, source);
    int problem;
    gzerror(source, &problem);
    if (count || problem == Z_OK)
        return (ssize_t)count;
    if (problem != Z_ERRNO)
        errno = EBADMSG;
    return -1;
}

static int close_source(void *source)
{
    return gzclose(source) == Z_OK ? 0 : EOF;
}

FILE *input_open(const char *path)
{
    /* zlib passes on as it is what is not gzipped. */
    gzFile source = strcmp(path, "-") ? gzopen(path, "re") : gzdopen(dup(STDIN_FILENO), "r");
    if (!source)
        return NULL;
    gzbuffer(source, BUFFER_BYTES);
    return must(fopencookie(source, "r",
                            (cookie_io_functions_t){.read = read_some, .close = close_source}));
}

const char *input_name(const char *path)
{
    return strcmp(path, "-") ? path : "standard input";
}
