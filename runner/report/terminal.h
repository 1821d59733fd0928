/* Text output that suits where it goes. */
#ifndef REPORT_TERMINAL_H
#define REPORT_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

typedef struct terminal {
    FILE *out;
    int width;
    bool wraps;       /* the width is known; in a log, long lines stay whole for grep */
    bool can_redraw;  /* a terminal that knows escape sequences */
    bool has_colour;  /* that, and NO_COLOR is not set */
    bool has_unicode; /* the locale is UTF-8 */
} terminal;

typedef enum ink {
    INK_PLAIN,
    INK_BOLD,
    INK_DIM,
    INK_RED,
    INK_GREEN,
    INK_YELLOW,
    INK_BLUE
} ink;

terminal terminal_open(FILE *out);
/* printf, cleaned and in colour. */
__attribute__((format(printf, 3, 4))) void terminal_print(const terminal *to, ink colour,
                                                          const char *format, ...);
/* A paragraph, cleaned and wrapped between words. `label` comes after `indent` spaces, and each
 * later line starts under the end of it. */
__attribute__((format(printf, 5, 6))) void terminal_paragraph(const terminal *to, ink colour,
                                                              int indent, const char *label,
                                                              const char *format, ...);
/* A line that is never wrapped, so that it can be pasted. */
void terminal_command(const terminal *to, int indent, const char *label, const char *command);

#endif
