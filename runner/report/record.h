/* The records of a results file (docs/results.md). A record is a view: it owns nothing, and
 * whoever is handed one copies what it keeps. Optional strings are NULL when absent. */
#ifndef REPORT_RECORD_H
#define REPORT_RECORD_H

#include "base/hash.h"
#include "base/text.h"
#include "model/causes.h"
#include "model/result.h"

#define RESULTS_FORMAT 1

typedef struct run_device {
    const char *label; /* unique in the run; case records name the device by it */
    const char *name, *vendor, *type, *opencl_version;
    const char *driver_version, *platform, *platform_version;
    const char *icd; /* optional */
} run_device;

typedef struct run_record {
    const char *version; /* of clgauge */
    uint64_t seed;
    const char *time; /* when it started: 2027-01-31T12:00:00Z */
    const char *host;
    const char *suite;           /* optional: the suites as they were named, for titles */
    json_t *config;              /* optional; opaque here */
    json_t *defaults;            /* optional; for id_default */
    json_t *builds;              /* optional: {file name: hash}, of all the code that ran */
    const char *fingerprint;     /* of the config; the same in every shard and on every host */
    uint64_t shard, shard_count; /* K of N, from 1; 0 of 0 is taken as 1 of 1 */
    uint64_t planned;            /* cases in this shard, over all devices; 0 if not known */
    const run_device *devices;
    size_t device_count;
} run_record;

/* How an expectation file bears on a case. */
typedef enum expected_as {
    EXPECTED_NONE,
    EXPECTED_KNOWN_BUG,       /* it did not pass, just as the file says */
    EXPECTED_FLAKE,           /* it did not pass, and the file says that it sometimes does not */
    EXPECTED_UNEXPECTED_PASS, /* it passed, though the file says that it does not */
    EXPECTED_COUNT
} expected_as;

typedef struct case_record {
    const char *id, *device;
    result outcome;
    bool has_seed; /* its seed is not the run's */
    uint64_t seed;
    const char *variant; /* optional: options that are not those of its device's first job */
    expected_as expected;
    const char *reason; /* optional: the expectation's */
    const char *replay; /* optional: a shell command */
    bool is_required;   /* a skip that leaves the results incomplete */
} case_record;

/* A second look at one group of failures. */
typedef struct triage_record {
    const char *id, *device; /* the case that was rerun; with the next two, it names the group */
    status status;
    const char *cause;   /* optional: the case's outcome.cause */
    status rerun_status; /* in a fresh worker */
    /* Optional: the smallest case found that fails in the same way, its message, and its command.
     */
    const char *minimal_id, *message, *replay;
    bool was_cut_short; /* time ran out, so there may be a smaller one */
} triage_record;

typedef enum run_ending {
    ENDING_COMPLETE,
    ENDING_FAIL_FAST,
    ENDING_INTERRUPTED, /* by a signal */
    ENDING_ABORTED,     /* it could not go on */
    ENDING_COUNT
} run_ending;

typedef struct summary_record {
    run_ending ending;
    const char *message; /* optional: why it ended early */
    double seconds;      /* wall time, with that of the earlier parts of a resumed run */
    json_t *requests;    /* optional: {what was asked for: whether this file answers it} */
    /* digest_summarize fills in the rest. */
    uint64_t counts[STATUS_COUNT];
    uint64_t unexpected;
} summary_record;

typedef enum record_type {
    RECORD_RUN,
    RECORD_CASE,
    RECORD_TRIAGE,
    RECORD_SUMMARY
} record_type;

typedef struct record {
    record_type type;
    union {
        run_record run;
        case_record item;
        triage_record triage;
        summary_record summary;
    };
} record;

/* Is handed each record of a file in turn. False, with a message, stops the reading. */
typedef bool record_visitor(void *data, const record *next, char **error);

/* A failure that no expectation covers. It makes a run exit 1, and is what --fail-fast stops at. */
static inline bool case_is_unexpected(const case_record *item)
{
    return status_is_failure(item->outcome.status) && item->expected != EXPECTED_KNOWN_BUG &&
           item->expected != EXPECTED_FLAKE;
}

/* Whether it came to a verdict on the driver. A warning alone is none. */
static inline bool case_is_checked(const case_record *item)
{
    const result *outcome = &item->outcome;
    if (outcome->status == STATUS_WARN)
        return outcome->commands || outcome->checked_bytes;
    return outcome->status != STATUS_SKIP && outcome->status != STATUS_ERROR;
}

static inline bool case_is_skip_for(const case_record *item, const char *cause)
{
    return item->outcome.status == STATUS_SKIP && same_text(item->outcome.cause, cause);
}

/* Tells it from every other case of a run with this seed. */
static inline uint64_t case_key(const case_record *item, uint64_t run_seed)
{
    uint64_t how =
        hash_text(item->variant ? item->variant : "", item->has_seed ? item->seed : run_seed);
    return hash_text(item->id, hash_text(item->device, how));
}

/* Its benchmark figure, or NULL: only verified data give one. */
static inline const timing *case_timing(const case_record *item)
{
    const timing *measured = item->outcome.timing;
    return measured && measured->median > 0 && item->outcome.status <= STATUS_WARN ? measured
                                                                                   : NULL;
}

#endif
