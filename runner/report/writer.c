#include "report/writer.h"

#include "base/alloc.h"
#include "report/codec.h"
#include "report/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define BUFFER_SIZE (256 << 10)
#define EXTENSION ".jsonl"

struct results_writer {
    char *path;
    int descriptor;
    int failure; /* the errno of the first write that failed */
    size_t used;
    char buffer[BUFFER_SIZE];
};

static void discard(results_writer *writer)
{
    if (writer->descriptor >= 0)
        close(writer->descriptor);
    free(writer->path);
    free(writer);
}

static bool is_plain_file(int descriptor)
{
    struct stat about;
    return fstat(descriptor, &about) == 0 && S_ISREG(about.st_mode);
}

/* Takes over `descriptor`, which is negative, with errno set, if the file did not open. */
static results_writer *lock(const char *path, int descriptor, char **error)
{
    if (descriptor < 0) {
        if (errno == EEXIST)
            set_error(error,
                      "%s exists, and results are never overwritten: name another file, or add "
                      "--resume to go on with that run",
                      path);
        else
            set_error(error, "cannot write %s: %s", path, strerror(errno));
        return NULL;
    }
    /* Runs may share /dev/null. Other errors from flock come from a cluster file system mounted
     * without locks, which must still work. */
    if (is_plain_file(descriptor) && flock(descriptor, LOCK_EX | LOCK_NB) != 0 &&
        errno == EWOULDBLOCK) {
        set_error(error, "another run is writing %s", path);
        close(descriptor);
        return NULL;
    }
    /* So that a limit on file size is an error like a full disk, and not the end of the process. */
    signal(SIGXFSZ, SIG_IGN);
    results_writer *writer = xcalloc(1, sizeof *writer);
    writer->path = xstrdup(path);
    writer->descriptor = descriptor;
    return writer;
}

const char *temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

static results_writer *create_named(const char *path, char **error)
{
    struct stat about = {0};
    stat(path, &about);
    if (S_ISFIFO(about.st_mode)) { /* its reader could hold up the supervisor for ever */
        set_error(error, "cannot write %s: results go to a file, not a pipe", path);
        return NULL;
    }
    /* /dev/null holds no results to lose. A folder fails to open, with a fitting errno. */
    bool holds_none = S_ISCHR(about.st_mode) || S_ISDIR(about.st_mode);
    int flags = O_WRONLY | O_CLOEXEC | (holds_none ? O_NOCTTY : O_CREAT | O_EXCL);
    return lock(path, open(path, flags, 0666), error);
}

results_writer *results_create(const char *path, char **error)
{
    if (path)
        return create_named(path, error);
    char *name = xasprintf("%s/clgauge-XXXXXX" EXTENSION, temporary_folder());
    results_writer *writer = lock(name, mkostemps(name, sizeof EXTENSION - 1, O_CLOEXEC), error);
    free(name);
    return writer;
}

static bool read_back(results_writer *writer, record_visitor *visit, void *data, char **error)
{
    if (!is_plain_file(writer->descriptor))
        return FAIL(error, "cannot resume %s: it is not a plain file", writer->path);
    FILE *in = fdopen(dup(writer->descriptor), "r");
    if (!in)
        return FAIL(error, "cannot read %s: %s", writer->path, strerror(errno));
    results_extent extent;
    bool was_read = results_read_stream(in, writer->path, visit, data, &extent, error);
    fclose(in);
    if (!was_read)
        return false;
    if (extent.runs > 1)
        return FAIL(error, "cannot resume %s: it holds more than one run", writer->path);
    if (ftruncate(writer->descriptor, (off_t)extent.bytes) != 0)
        return FAIL(error, "cannot write %s: %s", writer->path, strerror(errno));
    if (extent.lacks_newline)
        writer->buffer[writer->used++] = '\n';
    return true;
}

results_writer *results_resume(const char *path, record_visitor *visit, void *data, char **error)
{
    results_writer *writer =
        lock(path, open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666), error);
    if (writer && !read_back(writer, visit, data, error)) {
        discard(writer);
        return NULL;
    }
    return writer;
}

const char *results_path(const results_writer *writer)
{
    return writer->path;
}

static void put(results_writer *writer, const char *bytes, size_t count)
{
    while (count && !writer->failure) {
        ssize_t written = write(writer->descriptor, bytes, count);
        if (written >= 0) {
            bytes += written;
            count -= (size_t)written;
        } else if (errno != EINTR) {
            writer->failure = errno;
        }
    }
}

static void drain(results_writer *writer)
{
    put(writer, writer->buffer, writer->used);
    writer->used = 0;
}

void results_write(results_writer *writer, const record *next)
{
    if (BUFFER_SIZE - writer->used <= PLAIN_CASE_SIZE)
        drain(writer);
    size_t length = next->type == RECORD_CASE
                        ? encode_plain_case(&next->item, writer->buffer + writer->used)
                        : 0;
    if (length == 0) {
        char *line = encode_record(next);
        length = strlen(line);
        if (length < BUFFER_SIZE - writer->used) {
            memcpy(writer->buffer + writer->used, line, length);
        } else {
            drain(writer);
            put(writer, line, length);
            length = 0;
        }
        free(line);
    }
    writer->used += length;
    writer->buffer[writer->used++] = '\n';
}

bool results_flush(results_writer *writer, char **error)
{
    drain(writer);
    return !writer->failure ||
           FAIL(error, "cannot write %s: %s; once that is mended, --resume goes on from it",
                writer->path, strerror(writer->failure));
}

bool results_close(results_writer *writer, char **error)
{
    if (!writer)
        return true;
    drain(writer);
    /* A network file system may report a full disk only now. */
    if (close(writer->descriptor) != 0 && !writer->failure)
        writer->failure = errno;
    writer->descriptor = -1;
    bool was_written = results_flush(writer, error);
    discard(writer);
    return was_written;
}
