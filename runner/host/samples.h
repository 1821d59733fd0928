/* Order statistics of a series of times. They assume nothing of its distribution. */
#ifndef HOST_SAMPLES_H
#define HOST_SAMPLES_H

#include <stddef.h>

/* With fewer, not even the extremes hold the median with 95% confidence. */
enum {
    FEWEST_SAMPLES = 6
};

typedef struct series {
    double *values;
    size_t count;
} series;

typedef struct spread {
    double minimum, median, p99;
    double low, high; /* the 95% confidence interval of the median */
} spread;

void series_add(series *times, double value);
/* Sorts the series. All is 0 for an empty one. */
spread series_spread(series *times);

#endif
