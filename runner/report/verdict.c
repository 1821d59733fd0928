#include "report/verdict.h"

#include "report/gaps.h"
#include "report/units.h"

#include <inttypes.h>
#include <math.h>

static uint64_t count_groups(const digest *all, group_kind kind)
{
    uint64_t count = 0;
    for (size_t i = 0; i < all->group_count; i++)
        count += all->groups[i].kind == kind;
    return count;
}

/* Planned work that was left undone for some reason other than what the device lacks. */
static void add_shortfalls(const tally *total, char **grounds)
{
    if (total->over_budget)
        set_error(grounds, "%s; %s did not fit the memory budget", *grounds,
                  show_count(total->over_budget, "case").text);
    if (total->never_run)
        set_error(grounds, "%s; expectations left out %s", *grounds,
                  show_count(total->never_run, "case").text);
    if (total->known_errors)
        set_error(grounds, "%s; %s checked nothing", *grounds,
                  show_count(total->known_errors, "known error").text);
}

void reach_verdict(digest *all)
{
    find_gaps(all);
    const tally *total = &all->total;
    uint64_t known = total->counts[COLUMN_KNOWN], bugs = count_groups(all, GROUP_KNOWN_BUG);
    char *grounds = xasprintf("%" PRIu64 " passed", total->counts[STATUS_PASS]);
    if (total->counts[STATUS_WARN])
        set_error(&grounds, "%s, %" PRIu64 " warned", grounds, total->counts[STATUS_WARN]);
    if (total->counts[STATUS_SKIP])
        set_error(&grounds, "%s, %" PRIu64 " skipped", grounds, total->counts[STATUS_SKIP]);
    if (known)
        set_error(&grounds, "%" PRIu64 " failed as expected (known %s), %s", known,
                  bugs ? "driver bugs" : "flakes", grounds);
    if (total->unexpected)
        set_error(&grounds, "%" PRIu64 " failed (%s), %s", total->unexpected,
                  show_count(count_groups(all, GROUP_FAILURE), "cause").text, grounds);
    set_error(&grounds, "of %s, %s", show_count(total->cases, "case").text, grounds);
    add_shortfalls(total, &grounds);
    if (total->unexpected && all->gaps.count)
        set_error(&grounds, "%s; and the results are incomplete", grounds);
    size_t odd = 0;
    for (size_t i = 0; i < all->device_count; i++)
        odd += all->devices[i]->stands_out;
    if (odd)
        set_error(&grounds, "%s; %s stand%s out", grounds, show_count(odd, "device").text,
                  odd == 1 ? "s" : "");
    all->grounds = digest_keep(all, grounds);
    all->verdict = total->unexpected ? "FAILED"
                   : all->gaps.count ? "INCOMPLETE"
                   : !total->checked ? "NOTHING CHECKED"
                   : known           ? "NO NEW FAILURES"
                                     : "PASSED";
}

mood verdict_mood(const digest *all)
{
    if (digest_exit_status(all) != EXIT_AS_EXPECTED)
        return MOOD_BAD;
    return all->total.counts[COLUMN_KNOWN] || all->total.over_budget || all->outliers.count
               ? MOOD_FAIR
               : MOOD_GOOD;
}

char *describe_runs(const digest *all)
{
    if (all->source_count == 0)
        return xstrdup("no results");
    const source *first = all->sources;
    lookup hosts = {0};
    size_t host_count = 0;
    double longest = 0;
    for (size_t i = 0; i < all->source_count; i++) {
        host_count += lookup_add(&hosts, all->sources[i].host, i) == i;
        longest = fmax(longest, all->sources[i].summary.seconds);
    }
    lookup_clear(&hosts);
    char *text =
        xasprintf("%s%sseed %" PRIu64, first->suite, *first->suite ? ", " : "", first->seed);
    if (all->source_count > 1)
        set_error(&text, "%s, %zu %s", text, all->source_count,
                  first->shard_count > 1 ? "shards" : "runs");
    else if (first->shard_count > 1)
        set_error(&text, "%s, shard %" PRIu64 "/%" PRIu64, text, first->shard, first->shard_count);
    if (host_count > 1 || *first->host)
        set_error(&text, "%s, on %s", text,
                  host_count > 1 ? show_count(host_count, "host").text : first->host);
    if (*first->time)
        set_error(&text, "%s, %s", text, first->time);
    if (longest > 0)
        set_error(&text, "%s, %s", text, show_time(longest).text);
    return text;
}
