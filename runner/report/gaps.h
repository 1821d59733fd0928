#ifndef REPORT_GAPS_H
#define REPORT_GAPS_H

#include "report/digest_data.h"

/* Judges whether the files add up to whole runs in which all that was asked for was checked, and
 * adds to the gaps and the remarks. */
void find_gaps(digest *all);

#endif
