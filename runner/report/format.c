#include "report/format.h"

#include "report/summary.h"
#include "report/units.h"

#include <inttypes.h>

static void write_text(report_draft *draft, const digest *all, FILE *out)
{
    summary_print(out, all, draft->everything);
}

const report_format format_text = {.name = "text", .extension = ".txt", .write = write_text};

void draft_copy(const report_draft *draft, off_t start, off_t end, FILE *out)
{
    char block[16384];
    fseeko(draft->spool, start, SEEK_SET);
    for (size_t count = 1; count && start != end; start += (off_t)count) {
        bool is_last = end >= 0 && end - start < (off_t)sizeof block;
        count = fread(block, 1, is_last ? (size_t)(end - start) : sizeof block, draft->spool);
        fwrite(block, 1, count, out);
    }
}

char *name_case(const case_record *item)
{
    char *name = xstrdup(item->id);
    if (item->has_seed)
        set_error(&name, "%s (seed=%" PRIu64 ")", name, item->seed);
    if (item->variant)
        set_error(&name, "%s (%s)", name, item->variant);
    return name;
}

static void add_line(string_list *lines, const char *name, const char *text)
{
    if (text && *text)
        string_list_take(lines, xasprintf("%s: %s", name, text));
}

char *describe_case(const case_record *item)
{
    const result *outcome = &item->outcome;
    string_list lines = {0};
    add_line(&lines, "cause", outcome->cause);
    add_line(&lines, "message", outcome->message);
    add_line(&lines, "rule", outcome->rule);
    add_line(&lines, item->expected == EXPECTED_UNEXPECTED_PASS ? "unexpected pass" : "expected",
             item->reason);
    add_line(&lines, "alone", outcome->narrow_id);
    add_line(&lines, "replay", item->replay);
    const timing *time = case_timing(item);
    if (time && timing_gbps(time, time->median) > 0)
        add_line(&lines, "GB/s", show_number(timing_gbps(time, time->median)).text);
    if (time)
        add_line(&lines, "median", show_time(time->median).text);
    for (size_t i = 0; i < outcome->metric_count; i++) {
        const metric *noted = &outcome->metrics[i];
        string_list_take(&lines, xasprintf("%s: %s %s", noted->name, show_number(noted->value).text,
                                           noted->unit));
    }
    add_line(&lines, "output", outcome->output);
    char *text = string_list_join(&lines, "\n");
    string_list_clear(&lines);
    return text;
}

string_list describe_shortfalls(const digest *all)
{
    string_list sentences = {0};
    for (size_t i = 0; i < all->gaps.count; i++)
        string_list_add(&sentences, all->gaps.items[i]);
    if (!all->total.checked)
        string_list_add(&sentences, "no case checked anything");
    return sentences;
}
