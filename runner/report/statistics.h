/* Statistics that a few wild values do not sway. */
#ifndef REPORT_STATISTICS_H
#define REPORT_STATISTICS_H

#include <stddef.h>

typedef struct sample {
    double *values;
    size_t count;
} sample;

void sample_add(sample *values, double value);
/* Both sort the values, and give 0 if there are none. */
double sample_quantile(sample *values, double fraction);
double sample_median(sample *values);
/* The standard deviation as the median distance from the median puts it. */
double sample_deviation(sample *values);
void sample_clear(sample *values);

#endif
