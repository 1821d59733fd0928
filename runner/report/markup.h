#ifndef REPORT_MARKUP_H
#define REPORT_MARKUP_H

#include <stdio.h>

/* Writes clean text (base/text.h) so that it stays text in XML and HTML, in an element or between
 * an attribute's quotes. */
void markup_put(FILE *out, const char *text);

#endif
