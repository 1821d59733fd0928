#include "report/statistics.h"

#include "base/alloc.h"

#include <math.h>
#include <stdlib.h>

/* For a normal distribution. */
#define DEVIATIONS_PER_MEDIAN_DISTANCE 1.4826

void sample_add(sample *values, double value)
{
    *APPEND(values->values, values->count) = value;
}

static int ascending(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double sample_quantile(sample *values, double fraction)
{
    if (values->count == 0)
        return 0;
    qsort(values->values, values->count, sizeof *values->values, ascending);
    double place = fraction * (double)(values->count - 1);
    double below = values->values[(size_t)place], above = values->values[(size_t)ceil(place)];
    return below + (above - below) * (place - floor(place));
}

double sample_median(sample *values)
{
    return sample_quantile(values, 0.5);
}

double sample_deviation(sample *values)
{
    double middle = sample_median(values);
    sample distances = {0};
    for (size_t i = 0; i < values->count; i++)
        sample_add(&distances, fabs(values->values[i] - middle));
    double deviation = sample_median(&distances) * DEVIATIONS_PER_MEDIAN_DISTANCE;
    sample_clear(&distances);
    return deviation;
}

void sample_clear(sample *values)
{
    free(values->values);
    *values = (sample){0};
}
