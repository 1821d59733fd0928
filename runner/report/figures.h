/* The benchmark figures of one device, and what follows from them. */
#ifndef REPORT_FIGURES_H
#define REPORT_FIGURES_H

#include "base/string_list.h"
#include "model/result.h"

/* Below this size a transfer takes mostly a fixed time, so its latency is what matters. */
#define SMALL_TRANSFER_BYTES 4096
/* From this size up it is bound by bandwidth. A narrow bus slows only these. */
#define LARGE_TRANSFER_BYTES (1 << 20)

typedef struct figure {
    char *id;
    char *series;  /* the id without its size */
    uint64_t size; /* the id's, or else the payload */
    timing time;
    double gbps;          /* the median; 0 if it has no rate */
    double share_of_best; /* among on_device figures of its size; 0 if there is no other */
} figure;

/* Figures whose ids differ only in size, smallest first. */
typedef struct series {
    const figure *figures;
    size_t count;
    /* The fastest, and the smallest that is at least half as fast; NULL if none has a rate. */
    const figure *peak, *half;
} series;

typedef struct figure_set {
    figure *figures; /* once finished, in the order of the series */
    size_t figure_count;
    series *series; /* those of one test are together */
    size_t series_count;
    string_list advice; /* the weightiest first */
} figure_set;

void figures_add(figure_set *set, const char *id, const timing *measured);
/* Orders the figures, and works out the series, shares and advice. */
void figures_finish(figure_set *set, const json_t *defaults);
void figures_clear(figure_set *set);

static inline bool series_is_sweep(const series *sizes)
{
    return sizes->count >= 3;
}

/* Half the width of the median's interval, as a share of the median. */
double timing_spread(const timing *measured);
/* The logarithm of a time with 1 us added, since a step of a timer can double a far shorter one. */
double log_time(double seconds);
/* The logarithm of the median over the minimum, which other work on the machine raises. */
double timing_lift(const timing *measured);
/* A small transfer with only a handful of samples: one stall of the host may cover them all. */
bool figure_may_have_stalled(const figure *one);
/* "from 1 MiB up" or "below 1 MiB" */
const char *size_class_name(bool is_large);

#endif
