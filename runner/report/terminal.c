#include "report/terminal.h"

#include "base/alloc.h"
#include "base/text.h"

#include <langinfo.h>
#include <locale.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define LOG_WIDTH 110
#define NARROWEST 20
#define WIDEST 500

static bool locale_is_utf8(void)
{
    locale_t chosen = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    if (!chosen)
        return false;
    bool is_utf8 = strcmp(nl_langinfo_l(CODESET, chosen), "UTF-8") == 0;
    freelocale(chosen);
    return is_utf8;
}

terminal terminal_open(FILE *out)
{
    const char *kind = getenv("TERM"), *no_colour = getenv("NO_COLOR"), *given = getenv("COLUMNS");
    long width = given ? strtol(given, NULL, 10) : 0;
    bool is_terminal = isatty(fileno(out));
    struct winsize window;
    if (width <= 0 && is_terminal)
        width = ioctl(fileno(out), TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col : 80;
    terminal to = {.out = out, .width = LOG_WIDTH, .wraps = width > 0};
    if (to.wraps)
        to.width = width < NARROWEST ? NARROWEST : width > WIDEST ? WIDEST : (int)width;
    to.can_redraw = is_terminal && !(kind && strcmp(kind, "dumb") == 0);
    to.has_colour = to.can_redraw && !(no_colour && *no_colour);
    to.has_unicode = locale_is_utf8();
    return to;
}

__attribute__((format(printf, 1, 0))) static char *expand(const char *format, va_list arguments)
{
    char *text = NULL;
    return must(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

static void put(const terminal *to, ink colour, const char *text, size_t length)
{
    static const char *const codes[] = {"0", "1", "2", "1;31", "32", "33", "36"};
    bool is_coloured = to->has_colour && colour != INK_PLAIN && length > 0;
    if (is_coloured)
        fprintf(to->out, "\033[%sm", codes[colour]);
    text_print(to->out, "%.*s", (int)length, text);
    if (is_coloured)
        fputs("\033[0m", to->out);
}

void terminal_print(const terminal *to, ink colour, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = expand(format, arguments);
    va_end(arguments);
    put(to, colour, text, strlen(text));
    free(text);
}

/* A word that is longer than the room stays whole: it may be an id that someone will paste. */
static size_t first_line_length(const terminal *to, const char *text, int margin)
{
    size_t length = strcspn(text, "\n");
    size_t room = to->width > margin ? (size_t)(to->width - margin) : 0;
    if (!to->wraps || length <= room)
        return length;
    const char *space = memrchr(text, ' ', room + 1);
    /* A number stays with its unit. */
    const char *earlier = space ? memrchr(text, ' ', (size_t)(space - text)) : NULL;
    if (earlier && earlier > text && earlier + 1 + strspn(earlier + 1, "(.0123456789") == space)
        space = earlier;
    return space ? (size_t)(space - text) : strcspn(text, " \n");
}

void terminal_paragraph(const terminal *to, ink colour, int indent, const char *label,
                        const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = expand(format, arguments);
    va_end(arguments);
    int margin = indent + (int)strlen(label);
    fprintf(to->out, "%*s", indent, "");
    put(to, colour == INK_PLAIN ? INK_DIM : colour, label, strlen(label));
    for (const char *rest = text;;) {
        size_t length = first_line_length(to, rest, margin);
        put(to, colour, rest, length);
        fputc('\n', to->out);
        rest += length + (rest[length] != '\0');
        if (!*rest)
            break;
        fprintf(to->out, "%*s", margin, "");
    }
    free(text);
}

void terminal_command(const terminal *to, int indent, const char *label, const char *command)
{
    terminal_print(to, INK_DIM, "%*s%s", indent, "", label);
    terminal_print(to, INK_BLUE, "%s", command);
    fputc('\n', to->out);
}
