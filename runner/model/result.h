/* What came of one case. */
#ifndef MODEL_RESULT_H
#define MODEL_RESULT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum status {
    STATUS_PASS,
    STATUS_WARN,
    STATUS_SKIP,
    STATUS_ERROR,
    STATUS_FAIL,
    STATUS_CRASH,
    STATUS_TIMEOUT,
    STATUS_COUNT
} status;

#define MAX_ROUNDS 32

/* The medians of one round of a benchmark. */
typedef struct round_times {
    double median, wall_median;
} round_times;

/* Times are seconds per command. Rates are `bytes` over them, worked out where they are shown. */
typedef struct timing {
    uint64_t bytes;
    uint64_t samples;
    double median, minimum, p99;
    double low, high;   /* the 95% confidence interval of the median */
    double wall_median; /* by the host's clock, whichever clock the figures use */
    bool by_events;     /* the figures use event timestamps, not the host's clock */
    bool converged;     /* sampling reached the precision, not the time cap */
    bool latency_only;  /* no bytes moved, so there is no rate */
    bool on_device;     /* both ends are device memory */
    bool write_only;    /* the payload crosses the memory bus once, not twice */
    bool fits_cache;
    /* Medians of queued to submitted, submitted to started, and started to ended, if by_events or
     * the timestamps were sound; otherwise 0. */
    double queued, submitted, running;
    size_t round_count; /* 0 if the results do not give them */
    round_times rounds[MAX_ROUNDS];
    double interference; /* the share of the rounds' time that other processes took from them */
} timing;

typedef struct metric {
    char *name, *unit;
    double value;
} metric;

/* Strings are owned, and NULL where there is nothing to say. A plain pass allocates nothing. */
typedef struct result {
    status status;
    double seconds;
    uint64_t commands, checked_bytes;
    char *message, *cause, *rule, *picture; /* as in cg_finding */
    char *narrow_id;                        /* the failing copy alone, as a canonical id */
    char *output;                           /* what the plugin and the driver printed */
    timing *timing;                         /* only if the data were verified */
    metric *metrics;
    size_t metric_count;
} result;

const char *status_name(status value);
bool status_parse(const char *name, status *value);
/* Error, fail, crash or timeout. */
bool status_is_failure(status value);

/* The rate of a command that took this long, in 10^9 bytes a second; 0 if there is no such rate. */
double timing_gbps(const timing *measured, double seconds);

/* All but the first four fields, as the keys of a case record; NULL if there is none of it.
 * The worker's protocol and the results file both use this pair. */
json_t *result_details_to_json(const result *outcome);
bool result_has_details(const result *outcome);
bool result_details_from_json(json_t *json, result *outcome, char **error);
void result_clear(result *outcome);

#endif
