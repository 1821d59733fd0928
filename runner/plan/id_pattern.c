#include "plan/id_pattern.h"

#include "base/alloc.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char special[] = "*?[\\";

id_pattern id_pattern_of(const char *glob)
{
    id_pattern pattern = {.glob = glob, .prefix_length = strcspn(glob, special)};
    for (const char *part = glob + pattern.prefix_length; *part == '*' || *part == '?';) {
        size_t length = strcspn(++part, special);
        if (length > strlen(pattern.needle))
            snprintf(pattern.needle, sizeof pattern.needle, "%.*s", (int)length, part);
        part += length;
    }
    return pattern;
}

static bool matches(const id_pattern *pattern, const char *id, int flags)
{
    size_t plain = pattern->prefix_length;
    return strncmp(pattern->glob, id, plain) == 0 && strstr(id + plain, pattern->needle) &&
           fnmatch(pattern->glob + plain, id + plain, flags) == 0;
}

bool id_pattern_matches(const id_pattern *pattern, const char *id)
{
    return matches(pattern, id, 0);
}

bool id_pattern_takes(const id_pattern *pattern, const char *id)
{
    return matches(pattern, id, FNM_LEADING_DIR);
}

id_filter id_filter_of(const filter_list *filters)
{
    id_filter filter = {0};
    for (size_t i = 0; i < filters->count; i++) {
        id_sieve *sieve = APPEND(filter.sieves, filter.sieve_count);
        for (size_t j = 0; j < filters->items[i].count; j++) {
            const char *glob = filters->items[i].items[j].value;
            if (*glob == '!')
                *APPEND(sieve->unwanted, sieve->unwanted_count) = id_pattern_of(glob + 1);
            else
                *APPEND(sieve->wanted, sieve->wanted_count) = id_pattern_of(glob);
        }
    }
    return filter;
}

static bool matches_any(const id_pattern *patterns, size_t count, const char *id)
{
    for (size_t i = 0; i < count; i++)
        if (id_pattern_takes(&patterns[i], id))
            return true;
    return false;
}

static bool sieve_passes(const id_sieve *sieve, const char *id)
{
    return (!sieve->wanted_count || matches_any(sieve->wanted, sieve->wanted_count, id)) &&
           !matches_any(sieve->unwanted, sieve->unwanted_count, id);
}

bool id_filter_passes(const id_filter *filter, const char *id)
{
    for (size_t i = 0; i < filter->sieve_count; i++)
        if (!sieve_passes(&filter->sieves[i], id))
            return false;
    return true;
}

static bool sieve_may_pass(const id_sieve *sieve, const test_info *test)
{
    char *start = xasprintf("%s/%s/", test->plugin->name, test->name);
    bool may = !sieve->wanted_count;
    for (size_t i = 0; i < sieve->wanted_count; i++) {
        const id_pattern *each = &sieve->wanted[i];
        may |= strncmp(each->glob, start, strnlen(start, each->prefix_length)) == 0;
    }
    start[strlen(start) - 1] = '\0';
    may &= !matches_any(sieve->unwanted, sieve->unwanted_count, start);
    free(start);
    return may;
}

bool id_filter_may_pass(const id_filter *filter, const test_info *test)
{
    for (size_t i = 0; i < filter->sieve_count; i++)
        if (!sieve_may_pass(&filter->sieves[i], test))
            return false;
    return true;
}

void id_filter_clear(id_filter *filter)
{
    for (size_t i = 0; i < filter->sieve_count; i++) {
        free(filter->sieves[i].wanted);
        free(filter->sieves[i].unwanted);
    }
    free(filter->sieves);
}
