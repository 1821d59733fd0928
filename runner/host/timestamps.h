/* The event times of a benchmark's samples, and whether the host's clock bears them out. */
#ifndef HOST_TIMESTAMPS_H
#define HOST_TIMESTAMPS_H

#include "host/samples.h"

#include <clgauge/plugin.h>
#include <stdbool.h>

/* Above this, the host's delays cannot explain a command that its event calls much shorter. So one
 * such sample can be held against the host's clock, where shorter ones must be several. */
#define LONG_SAMPLE 2e-3

/* From the first enqueue of a sample to the end of the wait, by the host's clock. */
typedef struct period {
    double began, ended;
} period;

/* Starts as zeros, but for `tick`. */
typedef struct timestamps {
    double tick; /* of the device's timer, in seconds */
    series queued, submitted, running;
    const char *flaw;  /* seen in some event */
    double most_share; /* of a sample's wall time that its events account for */
    double least_wall;
    size_t overlong; /* samples whose events lasted longer than the wait for them */
    cl_ulong first_end, last_end;
    period first, last; /* the samples of those two */
} timestamps;

/* Adds a sample, whose commands have ended. */
void timestamps_add(timestamps *seen, const cl_event *events, size_t count, period sample);
/* Why the times cannot be used, or NULL. */
const char *timestamps_doubt(timestamps *seen);
void timestamps_clear(timestamps *seen);

#endif
