/* JUnit XML as Jenkins and GitLab read it: a test suite for each plugin on each device. */
#include "report/format.h"

#include "report/id_text.h"
#include "report/markup.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct extent {
    off_t start, end;
} extent;

/* Workers end cases in any order, so those of a suite lie here and there in the spool. */
typedef struct suite_text {
    extent *extents;
    size_t extent_count;
} suite_text;

typedef struct suites {
    lookup places;
    suite_text *texts;
    size_t text_count;
    char *latest_name;
    size_t latest;
} suites;

static void put_attribute(FILE *out, const char *name, const char *value)
{
    fprintf(out, " %s=\"", name);
    markup_put(out, value);
    fputc('"', out);
}

static void put_element(FILE *out, const char *name, const char *type, const char *message,
                        const char *body)
{
    fprintf(out, "\n      <%s", name);
    if (type)
        put_attribute(out, "type", type);
    if (message)
        put_attribute(out, "message", message);
    fputc('>', out);
    markup_put(out, body);
    fprintf(out, "</%s>", name);
}

static void put_outcome(FILE *out, const case_record *item)
{
    const result *outcome = &item->outcome;
    const char *message = outcome->message ? outcome->message : status_name(outcome->status);
    char *details = describe_case(item);
    if (case_is_unexpected(item)) {
        put_element(out, outcome->status == STATUS_FAIL ? "failure" : "error",
                    status_name(outcome->status), message, details);
    } else if (outcome->status == STATUS_SKIP) {
        put_element(out, "skipped", NULL, message, "");
    } else if (status_is_failure(outcome->status)) {
        /* JUnit has no expected failure. A skip neither breaks the build nor looks like a pass. */
        char *reason = xasprintf("known %s: %s", item->expected == EXPECTED_FLAKE ? "flake" : "bug",
                                 item->reason ? item->reason : message);
        put_element(out, "skipped", NULL, reason, "");
        put_element(out, "system-out", NULL, NULL, details);
        free(reason);
    } else {
        if (outcome->status == STATUS_WARN)
            set_error(&details, "warning\n%s", details);
        put_element(out, "system-out", NULL, NULL, details);
    }
    free(details);
}

static char *suite_name(const tested_device *device, const char *id)
{
    return xasprintf("%s.%.*s", device->title, (int)id_plugin_length(id), id);
}

/* Not by its name, since the device may be given another title later. */
static size_t find_suite(suites *all, const tested_device *device, const char *id)
{
    char *key = xasprintf("%zu %.*s", device->index, (int)id_plugin_length(id), id);
    size_t place = lookup_add(&all->places, key, all->text_count);
    free(key);
    return place;
}

static void end_extent(const suites *all, FILE *spool)
{
    if (all->latest_name) {
        const suite_text *text = &all->texts[all->latest];
        text->extents[text->extent_count - 1].end = ftello(spool);
    }
}

static void add(report_draft *draft, const tested_device *device, const case_record *item)
{
    suites *all = draft->state = draft->state ? draft->state : xcalloc(1, sizeof *all);
    FILE *out = draft->spool;
    char *name = suite_name(device, item->id);
    if (!all->latest_name || strcmp(name, all->latest_name) != 0) {
        end_extent(all, out);
        all->latest = find_suite(all, device, item->id);
        if (all->latest == all->text_count)
            (void)APPEND(all->texts, all->text_count);
        suite_text *text = &all->texts[all->latest];
        APPEND(text->extents, text->extent_count)->start = ftello(out);
    }
    free(all->latest_name);
    all->latest_name = name;

    fputs("    <testcase", out);
    put_attribute(out, "classname", name);
    char *case_name = name_case(item);
    put_attribute(out, "name", case_name);
    free(case_name);
    fprintf(out, " time=\"%.3f\"", item->outcome.seconds);
    if (item->outcome.status == STATUS_PASS && !item->reason &&
        !result_has_details(&item->outcome)) {
        fputs("/>\n", out);
        return;
    }
    fputc('>', out);
    put_outcome(out, item);
    fputs("\n    </testcase>\n", out);
}

static void put_counts(FILE *out, const tally *total, uint64_t more_errors)
{
    fprintf(out,
            " tests=\"%" PRIu64 "\" failures=\"%" PRIu64 "\" errors=\"%" PRIu64 "\" time=\"%.3f\"",
            total->cases + more_errors, total->counts[STATUS_FAIL],
            total->unexpected - total->counts[STATUS_FAIL] + more_errors, total->seconds);
}

static void put_property(FILE *out, const char *name, const char *value)
{
    fputs("      <property", out);
    put_attribute(out, "name", name);
    put_attribute(out, "value", value);
    fputs("/>\n", out);
}

static void put_suite(const report_draft *draft, const digest *whole, const tested_device *device,
                      const plugin_tally *plugin, FILE *out)
{
    suites *all = draft->state;
    const source *run = &whole->sources[device->run];
    char *name = suite_name(device, plugin->name);
    char *verdict = xasprintf("%s: %s", whole->verdict, whole->grounds);
    fputs("  <testsuite", out);
    put_attribute(out, "name", name);
    put_counts(out, &plugin->total, 0);
    fprintf(out, " skipped=\"%" PRIu64 "\"",
            plugin->total.counts[STATUS_SKIP] + plugin->total.counts[COLUMN_KNOWN]);
    put_attribute(out, "hostname", device->host);
    if (*run->time)
        put_attribute(out, "timestamp", run->time);
    fputs(">\n    <properties>\n", out);
    put_property(out, "verdict", verdict);
    put_property(out, "device", device->name);
    put_property(out, "driver", device->driver);
    fprintf(out, "      <property name=\"seed\" value=\"%" PRIu64 "\"/>\n    </properties>\n",
            run->seed);
    const suite_text *text = &all->texts[find_suite(all, device, plugin->name)];
    for (size_t i = 0; i < text->extent_count; i++)
        draft_copy(draft, text->extents[i].start, text->extents[i].end, out);
    fputs("  </testsuite>\n", out);
    free(verdict);
    free(name);
}

/* A CI page that shows only test cases must not look green when some are missing. */
static void put_shortfalls(const string_list *shortfalls, FILE *out)
{
    fputs("  <testsuite name=\"clgauge\"", out);
    put_counts(out, &(tally){0}, shortfalls->count);
    fputs(" skipped=\"0\">\n", out);
    for (size_t i = 0; i < shortfalls->count; i++) {
        fprintf(out, "    <testcase classname=\"clgauge\" name=\"results are complete (%zu)\">",
                i + 1);
        put_element(out, "error", "incomplete", shortfalls->items[i], "");
        fputs("\n    </testcase>\n", out);
    }
    fputs("  </testsuite>\n", out);
}

static void write_junit(report_draft *draft, const digest *all, FILE *out)
{
    if (draft->state)
        end_extent(draft->state, draft->spool);
    string_list shortfalls = describe_shortfalls(all);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"clgauge\"", out);
    put_counts(out, &all->total, shortfalls.count);
    fputs(">\n", out);
    for (size_t i = 0; i < all->device_count && draft->state; i++) {
        const tested_device *device = all->devices[i];
        for (size_t j = 0; j < device->plugin_count; j++)
            put_suite(draft, all, device, &device->plugins[j], out);
    }
    if (shortfalls.count)
        put_shortfalls(&shortfalls, out);
    fputs("</testsuites>\n", out);
    string_list_clear(&shortfalls);
}

static void free_suites(void *state)
{
    suites *all = state;
    for (size_t i = 0; i < all->text_count; i++)
        free(all->texts[i].extents);
    free(all->texts);
    free(all->latest_name);
    lookup_clear(&all->places);
    free(all);
}

const report_format format_junit = {"junit", ".xml", true, add, write_junit, free_suites};
