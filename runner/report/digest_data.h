/* What a digest holds. Only reports look inside. Its strings are clean text (base/text.h), and are
 * never NULL unless noted. */
#ifndef REPORT_DIGEST_DATA_H
#define REPORT_DIGEST_DATA_H

#include "base/hash_set.h"
#include "report/digest.h"
#include "report/figures.h"
#include "report/lookup.h"

/* How reports sort cases: by status, with those that an expectation covers set apart. */
typedef enum column {
    COLUMN_KNOWN = STATUS_COUNT,
    COLUMN_COUNT
} column;

typedef struct tally {
    uint64_t counts[COLUMN_COUNT]; /* each case is in one */
    uint64_t cases, unexpected;
    uint64_t checked;                /* cases that came to a verdict on the driver */
    uint64_t over_budget, never_run; /* of the skips */
    uint64_t known_errors;
    uint64_t commands, checked_bytes;
    double seconds;
} tally;

typedef struct plugin_tally {
    const char *name;
    tally total;
} plugin_tally;

typedef struct noted_metric {
    const char *id, *name, *unit;
    double value;
} noted_metric;

/* One device in one whole run, or in all the shards of one. */
typedef struct tested_device {
    size_t index;
    size_t run;        /* the first source of its run */
    const char *title; /* unique in the digest: its label, and its host if there are several runs */
    const char *label, *name, *host;
    const char *driver;      /* platform and version */
    const char *latest_host; /* of the shard being read; `host` is that of the first */
    json_t *defaults;        /* of its first run record; may be NULL */
    tally total;
    plugin_tally *plugins;
    size_t plugin_count, latest_plugin;
    lookup plugin_places;
    figure_set figures;
    noted_metric *metrics;
    size_t metric_count;
    bool stands_out;
} tested_device;

/* Cases of one kind. */
typedef struct occurrences {
    uint64_t count;
    const char *first; /* NULL if there is none */
} occurrences;

/* One run record and what follows it: usually a file. */
typedef struct source {
    const char *path, *version, *time, *host, *suite, *fingerprint;
    uint64_t seed, shard, shard_count, planned;
    size_t first_of_run; /* the first source that is a shard of the same run, or this one */
    size_t doubles;      /* an earlier source of the same shard, counted instead; or NOWHERE */
    uint64_t cases, counts[STATUS_COUNT], unexpected;
    occurrences repeats; /* records of a case that it already holds */
    json_t *builds;      /* may be NULL */
    bool has_summary;
    summary_record summary;
} source;

/* In the order of the report. */
typedef enum group_kind {
    GROUP_FAILURE,
    GROUP_KNOWN_BUG,
    GROUP_FLAKE,
    GROUP_UNEXPECTED_PASS,
    GROUP_WARNING,
    GROUP_SKIP,
    GROUP_KIND_COUNT
} group_kind;

typedef struct group_share {
    const tested_device *device;
    uint64_t count;
} group_share;

/* Cases with one plugin, status, cause and expectation, on devices of one model. */
typedef struct group {
    group_kind kind;
    status status;
    const char *plugin, *cause, *reason;
    uint64_t count;
    group_share *shares;
    size_t share_count;
    /* Of its first case. Empty where there is none. */
    const char *id, *message, *rule, *picture, *narrow_id, *output, *replay;
    bool was_rerun, was_cut_short;
    status rerun_status;
    const char *minimal_id, *minimal_message, *minimal_replay;
} group;

/* Is shown each case that is counted, as it is read. */
typedef void case_watcher(void *data, const tested_device *device, const case_record *item);

struct digest {
    source *sources;
    size_t source_count;
    tested_device **devices;
    size_t device_count;
    group *groups;
    size_t group_count;
    tally total;
    occurrences named_skips, budget_skips; /* of cases that are required */

    /* Set by digest_finish. */
    string_list gaps;     /* why the results are not whole */
    string_list remarks;  /* what else a reader should know of the merge */
    string_list outliers; /* devices that stand out from others of their model */
    const char *verdict;  /* a word or three */
    const char *grounds;  /* the rest of that sentence */

    /* May be set before the first file. */
    bool is_merge; /* it should hold every shard of its runs */
    bool has_several_files;
    case_watcher *watcher;
    void *watcher_data;

    /* For gathering. */
    const char *next_path;
    lookup device_places, titles, group_places, share_places, triage_places, source_places;
    lookup labels; /* the latest source's devices */
    tested_device *latest_device;
    bool looks_for_repeats;
    hash_set seen;     /* the latest source's cases */
    string_list texts; /* owns the strings */
};

/* Hands `text` over to the digest. */
const char *digest_keep(digest *all, char *text);
const char *column_name(size_t place);
size_t column_of(const case_record *item);

#endif
