#include "report/reader.h"

#include "base/alloc.h"
#include "report/codec.h"
#include "report/input.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define FIRST_BUFFER_SIZE ((size_t)256 << 10)
#define LONGEST_LINE_MIB 64 /* with the config of a run record, which is not parsed */
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct reading {
    FILE *in;
    const char *path;
    char *buffer; /* has room for a NUL after `capacity` bytes */
    size_t capacity, start, end;

    char *line; /* NULL at the end of the file */
    size_t length;
    bool has_newline;
    uint64_t line_number, bytes;

    bool has_run, has_summary;
} reading;

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool refuse_length(const reading *file, char **error)
{
    return FAIL(error, "%s:%" PRIu64 ": the line is longer than %d MiB", file->path,
                file->line_number, LONGEST_RECORD_MIB);
}

/* Unlike getline, it gives up on a file with no newline before memory runs out. */
static bool next_line(reading *file, char **error)
{
    file->line_number++;
    char *newline = NULL;
    while (!(newline = memchr(file->buffer + file->start, '\n', file->end - file->start)) &&
           !feof(file->in)) {
        file->end -= file->start;
        memmove(file->buffer, file->buffer + file->start, file->end);
        file->start = 0;
        if (file->end == file->capacity) {
            if (file->capacity >> 20 >= LONGEST_LINE_MIB)
                return refuse_length(file, error);
            file->capacity *= 2;
            file->buffer = must(realloc(file->buffer, file->capacity + 1));
        }
        file->end += fread(file->buffer + file->end, 1, file->capacity - file->end, file->in);
        if (ferror(file->in))
            return FAIL(error, "cannot read %s: %s", file->path,
                        errno == EBADMSG ? "its compressed data are damaged or cut off"
                                         : strerror(errno));
    }
    char *line = file->buffer + file->start;
    file->has_newline = newline != NULL;
    file->length = newline ? (size_t)(newline - line) : file->end - file->start;
    line[file->length] = '\0';
    file->line = newline || file->length ? line : NULL;
    file->start += file->length + file->has_newline;
    file->bytes += file->length + file->has_newline;
    return true;
}

/* Drops what an editor may have added. */
static void trim_line(reading *file)
{
    size_t mark = strlen(BYTE_ORDER_MARK);
    if (file->line_number == 1 && starts_with(file->line, BYTE_ORDER_MARK)) {
        file->line += mark;
        file->length -= mark;
    }
    while (file->length && file->line[file->length - 1] &&
           strchr(" \t\r", file->line[file->length - 1]))
        file->line[--file->length] = '\0';
}

/* Release 1.0.0 wrote a config of any length, just before the defaults. No report needs it. */
static void drop_config(reading *file)
{
    char *start = strstr(file->line, ",\"config\":{");
    char *rest = start ? strstr(start, "},\"defaults\":{") : NULL;
    if (!rest || !starts_with(file->line, RUN_RECORD_START))
        return;
    rest++;
    file->length -= (size_t)(rest - start);
    memmove(start, rest, file->length + 1 - (size_t)(start - file->line));
}

/* Parsed, a line may take twenty times its length. */
static bool check_length(reading *file, char **error)
{
    if (file->length > LONGEST_RECORD)
        drop_config(file);
    return file->length <= LONGEST_RECORD || refuse_length(file, error);
}

/* A first line counts as torn only if it starts as ours do: resuming must not empty another file.
 */
static bool may_be_torn(const reading *file)
{
    size_t start = strlen(RUN_RECORD_START);
    return !file->has_newline && !file->has_summary &&
           (file->has_run || strncmp(file->line, RUN_RECORD_START,
                                     file->length < start ? file->length : start) == 0);
}

static bool refuse_start(const reading *file, char **error)
{
    static const struct {
        const char *start, *what;
    } disguises[] = {{"\x1f\x8b", "gzipped: unpack it with gunzip"},
                     {"\3757zXZ", "compressed: unpack it with unxz"},
                     {"\x28\xb5\x2f\xfd", "compressed: unpack it with unzstd"},
                     {"BZh", "compressed: unpack it with bunzip2"},
                     {"PK\3\4", "an archive: unpack it with unzip"},
                     {"\xff\xfe", "UTF-16: convert it with iconv -f UTF-16 -t UTF-8"},
                     {"\xfe\xff", "UTF-16: convert it with iconv -f UTF-16 -t UTF-8"}};
    for (size_t i = 0; i < COUNT_OF(disguises); i++)
        if (starts_with(file->line, disguises[i].start))
            return FAIL(error, "the file is %s", disguises[i].what);
    if (strcmp(file->line, "{") == 0)
        return FAIL(error, "the file is pretty-printed JSON, and results have one record a line: "
                           "`jq -c .` restores that");
    if (strcmp(file->line, "[") == 0 || starts_with(file->line, "[{"))
        return FAIL(error, "the file is a JSON array, and results have one record a line: "
                           "`jq -c '.[]'` restores that");
    return FAIL(error, "not a clgauge results file: it does not start with a run record");
}

static bool check_record(const reading *file, const decoded *next, bool is_sound, char **error)
{
    bool is_run = next->is_known && next->value.type == RECORD_RUN;
    if (!file->has_run && !is_run && !starts_with(file->line, RUN_RECORD_START))
        return refuse_start(file, error);
    if (!is_sound && is_run)
        return false;
    if (!is_sound)
        return FAIL(error, "damaged record: %s", *error);
    if (!file->has_run && !is_run)
        return FAIL(error, "the first record is not a run record");
    if (file->has_summary && next->is_known && !is_run)
        return FAIL(error, "damaged file: a record follows the summary");
    return true;
}

static bool take_line(reading *file, record_visitor *visit, void *data, results_extent *extent,
                      char **error)
{
    decoded next;
    bool is_sound = decode_record(file->line, file->length, &next, error);
    if (!is_sound && !next.json && may_be_torn(file)) {
        free(*error);
        *error = NULL;
        return true;
    }
    bool goes_on = check_record(file, &next, is_sound, error);
    if (!goes_on) {
        set_error(error, "%s:%" PRIu64 ": %s", file->path, file->line_number, *error);
    } else if (next.is_known) {
        file->has_run = true;
        file->has_summary = next.value.type == RECORD_SUMMARY;
        extent->runs += next.value.type == RECORD_RUN;
        goes_on = visit(data, &next.value, error);
    }
    if (!file->has_summary) {
        extent->bytes = file->bytes;
        extent->lacks_newline = !file->has_newline;
    }
    decoded_clear(&next);
    return goes_on;
}

bool results_read_stream(FILE *in, const char *path, record_visitor *visit, void *data,
                         results_extent *extent, char **error)
{
    reading file = {.in = in, .path = path, .capacity = FIRST_BUFFER_SIZE};
    file.buffer = must(malloc(file.capacity + 1));
    *extent = (results_extent){0};
    bool goes_on = true;
    while (goes_on && (goes_on = next_line(&file, error)) && file.line) {
        trim_line(&file);
        goes_on = file.length == 0 ||
                  (check_length(&file, error) && take_line(&file, visit, data, extent, error));
    }
    free(file.buffer);
    return goes_on;
}

bool results_read(const char *path, record_visitor *visit, void *data, char **error)
{
    FILE *in = input_open(path);
    path = input_name(path);
    if (!in)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    results_extent extent;
    bool was_read = results_read_stream(in, path, visit, data, &extent, error);
    fclose(in);
    if (was_read && extent.runs == 0)
        return FAIL(error, "%s:1: holds no results: it is empty, or cut off in its first line",
                    path);
    return was_read;
}

static bool note_start(void *found, const record *next, char **error)
{
    (void)next;
    (void)error;
    *(bool *)found = true;
    return false;
}

bool is_results_file(const char *path)
{
    /* Reading a pipe or a terminal would wait. */
    struct stat about;
    FILE *in = stat(path, &about) == 0 && S_ISREG(about.st_mode) ? input_open(path) : NULL;
    if (!in)
        return false;
    /* The bare start shows a damaged or newer file; the reader, one that a tool has respelled. */
    char start[sizeof RUN_RECORD_START] = "";
    bool found = fgets(start, sizeof start, in) && strcmp(start, RUN_RECORD_START) == 0;
    fclose(in);
    char *error = NULL;
    if (!found)
        results_read(path, note_start, &found, &error);
    free(error);
    return found;
}
