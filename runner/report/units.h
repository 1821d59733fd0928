/* Numbers as people read them. The results are small structs, so that a call can stand in the
 * arguments of printf: show_time(t).text. None is ever "inf" or "nan". */
#ifndef REPORT_UNITS_H
#define REPORT_UNITS_H

#include <stdint.h>

typedef struct shown {
    char text[48];
} shown;

shown show_number(double value);     /* 0.0123, 12.3, 1534: at least three digits */
shown show_time(double seconds);     /* 12.3 us, 4.56 s, 2 min 3 s */
shown show_size(uint64_t bytes);     /* 4 B, 64 KiB, 1.50 GiB */
shown show_percent(double fraction); /* 0.4%, 76% */
/* "1 case", "12 cases" */
shown show_count(uint64_t count, const char *noun);

#endif
