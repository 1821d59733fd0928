/* Where results are read from: a file, gzipped or not, or standard input. */
#ifndef REPORT_INPUT_H
#define REPORT_INPUT_H

#include <stdio.h>

/* "-" is standard input. NULL, with errno set, if it cannot be opened. */
FILE *input_open(const char *path);
/* What to call it in a message. */
const char *input_name(const char *path);

#endif
