/* inih tells keys from values and finds malformed lines. It cuts long lines and section names,
 * joins indented lines, and gives no line numbers, so it is fed one tidied line at a time, and
 * whole values and headers are taken from that line. */
#include "config/ini_file.h"

#include "config/words.h"

#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>

typedef struct reader {
    FILE *in;
    ini_file *file;
    entry position;
    size_t bytes_read;
    char buffer[INI_LINE_LIMIT + 1];
    char *line; /* in `buffer`, without indentation or comment */
    bool awaits_entry, failed;
    char **error;
} reader;

#define STOP(from, ...) \
    ((from)->failed = true, FAIL_AT(&(from)->position, (from)->error, __VA_ARGS__))

/* False at the end. A line may end in LF, CRLF or CR. */
static bool read_line(reader *from)
{
    size_t length = 0;
    int c;
    from->position.line++;
    while ((c = getc_unlocked(from->in)) != EOF && c != '\n' && c != '\r') {
        if (c == '\0')
            return STOP(from, "a NUL byte: this file is binary or UTF-16; save it as UTF-8 text");
        if (length == INI_LINE_LIMIT)
            return STOP(from, "the line is too long: the limit is %d bytes", INI_LINE_LIMIT);
        from->buffer[length++] = (char)c;
    }
    from->buffer[length] = '\0';
    if (ferror(from->in))
        return STOP(from, "cannot read the file: %s", strerror(errno));
    if (!strncmp(from->buffer, "\xff\xfe", 2) || !strncmp(from->buffer, "\xfe\xff", 2))
        return STOP(from, "this file is UTF-16; save it as UTF-8 text");
    int next = c == '\r' ? getc_unlocked(from->in) : '\n';
    if (next != '\n')
        ungetc(next, from->in);
    from->bytes_read += length + 1;
    if (from->bytes_read > (size_t)INI_FILE_LIMIT_MIB << 20)
        return STOP(from, "the file is too large: the limit is %d MiB", INI_FILE_LIMIT_MIB);
    return c != EOF || length;
}

/* What editors and web pages put in: byte order marks, odd spaces, curly quotes, a DOS end mark. */
static void replace_typography(char *line)
{
    static const struct {
        const char *typed, *meant;
    } marks[] = {{"\xef\xbb\xbf", ""}, {"\u200b", ""},   {"\x1a", ""},    {"\u00a0", " "},
                 {"\u202f", " "},      {"\u201c", "\""}, {"\u201d", "\""}};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        size_t typed = strlen(marks[i].typed), meant = strlen(marks[i].meant);
        for (char *at = line; (at = strstr(at, marks[i].typed));) {
            memcpy(at, marks[i].meant, meant);
            memmove(at + meant, at + typed, strlen(at + typed) + 1);
        }
    }
}

/* A comment starts with # or ; at the start of a word, outside quotes. */
static void cut_comment(char *line)
{
    for (size_t i = 0; line[i]; i++) {
        int before = i ? (unsigned char)line[i - 1] : ' ';
        if ((line[i] == '#' || line[i] == ';') && (isspace(before) || strchr("]\"", before))) {
            line[i] = '\0';
            return;
        }
        size_t quoted = (size_t)(words_skip_quoted(line + i) - (line + i));
        if (quoted && (isspace(before) || strchr("=:,", before)))
            i += quoted - 1;
    }
}

static bool add_section(reader *from)
{
    size_t last = strlen(from->line) - 1;
    if (from->line[last] != ']')
        return STOP(from, "a section header must end with ']'");
    from->line[last] = '\0';
    char *name = words_trim(from->line + 1), none[] = "";
    const char *kind = strsep(&name, " \t");
    entry_add(&from->file->headers, kind, words_unquote(name ? name : none), &from->position);
    (void)APPEND(from->file->sections, from->file->section_count);
    return true;
}

static char *feed_inih(char *out, int size, void *stream)
{
    reader *from = stream;
    while (!from->failed && !from->awaits_entry && read_line(from)) {
        replace_typography(from->buffer);
        cut_comment(from->buffer);
        from->line = words_trim(from->buffer);
        if (*from->line == '[') {
            add_section(from);
        } else if (*from->line) {
            from->awaits_entry = true;
            snprintf(out, (size_t)size, "%.*s\n", size - 3, from->line);
            return out;
        }
    }
    return NULL;
}

static int add_entry(void *user, const char *section, const char *key, const char *cut_value)
{
    (void)section;
    reader *from = user;
    char *value = strpbrk(from->line, "=:");
    if (!cut_value || !value || !*key)
        return false;
    from->awaits_entry = false;
    value = words_trim(value + 1);
    if (*value == '"' && words_skip_quoted(value) == value)
        return STOP(from, "the value of '%s' lacks its closing quote", key);
    value = words_unquote(value);
    if (!from->file->section_count)
        return STOP(from, "'%s' comes before any [section]", key);
    if (!*value)
        return STOP(from, "'%s' has no value", key);
    entry_add(&from->file->sections[from->file->section_count - 1].entries, key, value,
              &from->position);
    return true;
}

bool ini_file_read_stream(FILE *in, const char *path, ini_file *file, char **error)
{
    reader from = {.in = in, .file = file, .position.file = xstrdup(path), .error = error};
    ini_parse_stream(feed_inih, &from, add_entry, &from);
    if (from.awaits_entry)
        (void)STOP(&from, "'%.60s' is neither 'key = value' nor a [section]", from.line);
    for (size_t i = 0; i < file->section_count; i++)
        file->sections[i].header = &file->headers.items[i];
    free(from.position.file);
    return !from.failed;
}

bool ini_file_read(const char *path, ini_file *file, char **error)
{
    FILE *in = fopen(path, "re");
    if (!in)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    bool ok = ini_file_read_stream(in, path, file, error);
    fclose(in);
    return ok;
}

void ini_file_clear(ini_file *file)
{
    for (size_t i = 0; i < file->section_count; i++)
        entry_list_clear(&file->sections[i].entries);
    entry_list_clear(&file->headers);
    free(file->sections);
    *file = (ini_file){0};
}
