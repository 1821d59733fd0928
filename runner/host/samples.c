#include "host/samples.h"

#include "base/alloc.h"

#include <math.h>
#include <stdlib.h>

void series_add(series *times, double value)
{
    *APPEND(times->values, times->count) = value;
}

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

spread series_spread(series *times)
{
    size_t count = times->count;
    if (!count)
        return (spread){0};
    double *sorted = times->values, n = (double)count;
    qsort(sorted, count, sizeof *sorted, ascending);
    /* The number of samples below the true median is binomial. Its normal approximation, with the
     * continuity correction, gives the rank of the interval's ends. */
    size_t rank = (size_t)fmax(1, floor((n + 1 - 1.96 * sqrt(n)) / 2));
    return (spread){.minimum = sorted[0],
                    .median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2,
                    .p99 = sorted[(size_t)ceil(0.99 * n) - 1],
                    .low = sorted[rank - 1],
                    .high = sorted[count - rank]};
}
