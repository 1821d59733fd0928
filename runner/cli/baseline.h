/* Turns results into the text of an expectation file, for `clgauge expect`. */
#ifndef CLI_BASELINE_H
#define CLI_BASELINE_H

#include "report/record.h"

#include <stdio.h>

typedef struct baseline baseline;

baseline *baseline_new(void);
/* Its `data` is the baseline. */
record_visitor baseline_add;
void baseline_write(const baseline *found, FILE *out);
void baseline_free(baseline *found);

#endif
