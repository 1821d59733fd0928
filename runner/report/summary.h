/* The text report. */
#ifndef REPORT_SUMMARY_H
#define REPORT_SUMMARY_H

#include "report/digest.h"

#include <stdio.h>

/* Fits the terminal, if `out` is one, and respects NO_COLOR. Ends with the verdict and the name of
 * the results file. Long lists of figures, devices and groups are cut short unless `everything`. */
void summary_print(FILE *out, const digest *all, bool everything);

#endif
