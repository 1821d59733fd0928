/* Shell patterns on case ids. They are tried on millions of ids, so each first checks its plain
 * parts, which turns nearly all ids away without fnmatch. */
#ifndef PLAN_ID_PATTERN_H
#define PLAN_ID_PATTERN_H

#include "config/settings.h"
#include "model/catalog.h"

typedef struct id_pattern {
    const char *glob;     /* not owned */
    size_t prefix_length; /* of the plain text at its start */
    char needle[32];      /* plain text from further on */
} id_pattern;

id_pattern id_pattern_of(const char *glob);
bool id_pattern_matches(const id_pattern *pattern, const char *id);
/* The same, or it matches the id's `plugin` or `plugin/test`, as in a filter. */
bool id_pattern_takes(const id_pattern *pattern, const char *id);

/* An id passes if it matches one of the wanted patterns, or there are none, and no unwanted one. */
typedef struct id_sieve {
    id_pattern *wanted, *unwanted;
    size_t wanted_count, unwanted_count;
} id_sieve;

/* An id must pass every sieve. */
typedef struct id_filter {
    id_sieve *sieves;
    size_t sieve_count;
} id_filter;

/* A glob that starts with ! is unwanted. The list must outlive the filter. */
id_filter id_filter_of(const filter_list *filters);
bool id_filter_passes(const id_filter *filter, const char *id);
/* False only if no case of the test can pass. */
bool id_filter_may_pass(const id_filter *filter, const test_info *test);
void id_filter_clear(id_filter *filter);

#endif
