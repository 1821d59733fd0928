/* A row for each case, quoted as RFC 4180 says. */
#include "report/format.h"

#include "report/codec.h"
#include "report/id_text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_CELL 32000 /* Excel spills a longer one into new rows */

static const char heading[] =
    "id,plugin,status,device,host,model,driver,seconds,commands,checked_bytes,"
    "bytes,gbps,median_s,low_s,high_s,minimum_s,p99_s,queued_s,submitted_s,running_s,samples,clock,"
    "converged,fits_cache,expected,reason,cause,rule,message,replay,metrics,seed,variant\n";
static const char no_timing[] = ",,,,,,,,,,,,,,";

static void put_part(FILE *out, const char *text, size_t length)
{
    if (length == 0)
        return;
    if (length > LONGEST_CELL) {
        length = LONGEST_CELL;
        while ((text[length] & 0xc0) == 0x80)
            length--;
    }
    fputc('"', out);
    /* A spreadsheet would take these for the start of a formula, quoted or not. */
    char first = text[strspn(text, " \t\n")];
    if (*text == '\t' || (first && strchr("=+-@", first)))
        fputc('\'', out);
    for (const char *quote; (quote = memchr(text, '"', length)); text = quote + 1) {
        fwrite(text, 1, (size_t)(quote + 1 - text), out);
        fputc('"', out);
        length -= (size_t)(quote + 1 - text);
    }
    fwrite(text, 1, length, out);
    fputc('"', out);
}

static void put_text(FILE *out, const char *text)
{
    fputc(',', out);
    if (text)
        put_part(out, text, strlen(text));
}

static void put_timing(FILE *out, const timing *time)
{
    const double numbers[] = {timing_gbps(time, time->median),
                              time->median,
                              time->low,
                              time->high,
                              time->minimum,
                              time->p99,
                              time->queued,
                              time->submitted,
                              time->running};
    fprintf(out, ",%" PRIu64, time->bytes);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        fputc(',', out);
        if (numbers[i] > 0)
            fprintf(out, "%.6g", numbers[i]);
    }
    fprintf(out, ",%" PRIu64 ",%s,%s,%s", time->samples, time->by_events ? "event" : "wall",
            time->converged ? "yes" : "no", time->fits_cache ? "yes" : "no");
}

static void put_metrics(FILE *out, const result *outcome)
{
    string_list parts = {0};
    for (size_t i = 0; i < outcome->metric_count; i++) {
        const metric *noted = &outcome->metrics[i];
        string_list_take(&parts, xasprintf("%s=%.6g%s%s", noted->name, noted->value,
                                           *noted->unit ? " " : "", noted->unit));
    }
    char *text = parts.count ? string_list_join(&parts, "; ") : NULL;
    put_text(out, text);
    free(text);
    string_list_clear(&parts);
}

static void add(report_draft *draft, const tested_device *device, const case_record *item)
{
    FILE *out = draft->spool;
    const result *outcome = &item->outcome;
    put_part(out, item->id, strlen(item->id));
    fputc(',', out);
    put_part(out, item->id, id_plugin_length(item->id));
    fprintf(out, ",%s", status_name(outcome->status));
    put_text(out, device->label);
    put_text(out, device->latest_host);
    put_text(out, device->name);
    put_text(out, device->driver);
    fprintf(out, ",%.6f,%" PRIu64 ",%" PRIu64, outcome->seconds, outcome->commands,
            outcome->checked_bytes);
    if (case_timing(item))
        put_timing(out, case_timing(item));
    else
        fputs(no_timing, out);
    const char *texts[] = {expected_names[item->expected],
                           item->reason,
                           outcome->cause,
                           outcome->rule,
                           outcome->message,
                           item->replay};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        put_text(out, texts[i]);
    put_metrics(out, outcome);
    fputc(',', out);
    if (item->has_seed)
        fprintf(out, "%" PRIu64, item->seed);
    put_text(out, item->variant);
    fputc('\n', out);
}

static void write_csv(report_draft *draft, const digest *all, FILE *out)
{
    (void)all;
    fputs(heading, out);
    draft_copy(draft, 0, -1, out);
}

const report_format format_csv = {"csv", ".csv", true, add, write_csv, NULL};
