/* The Test Anything Protocol, version 13. */
#include "report/format.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A bare # would start a directive, and a newline another result. */
static void put_words(FILE *out, const char *text)
{
    for (;; text++) {
        size_t plain = strcspn(text, "#\\\n");
        fwrite(text, 1, plain, out);
        text += plain;
        if (!*text)
            return;
        fputs(*text == '#' ? "\\#" : *text == '\\' ? "\\\\" : " ", out);
    }
}

static void put_comment(FILE *out, const char *text)
{
    while (*text) {
        size_t length = strcspn(text, "\n");
        fprintf(out, "#   %.*s\n", (int)length, text);
        text += length + (text[length] != '\0');
    }
}

static void add(report_draft *draft, const tested_device *device, const case_record *item)
{
    FILE *out = draft->spool;
    const result *outcome = &item->outcome;
    bool is_failure = status_is_failure(outcome->status);
    fprintf(out, "%sok %" PRIu64 " - ", is_failure ? "not " : "", draft->cases);
    char *name = name_case(item);
    put_words(out, name);
    free(name);
    fputs(" on ", out);
    put_words(out, device->title);
    if (outcome->status == STATUS_SKIP) {
        fputs(" # SKIP ", out);
        put_words(out, outcome->message ? outcome->message : "");
    } else if (is_failure ? !case_is_unexpected(item)
                          : item->expected == EXPECTED_UNEXPECTED_PASS) {
        fputs(" # TODO ", out);
        put_words(out, item->reason ? item->reason : "");
    }
    fputc('\n', out);
    if (outcome->status == STATUS_WARN || is_failure)
        fprintf(out, "#   status: %s\n", status_name(outcome->status));
    if (outcome->status != STATUS_SKIP && (is_failure || result_has_details(outcome))) {
        char *details = describe_case(item);
        put_comment(out, details);
        free(details);
    }
}

static void write_tap(report_draft *draft, const digest *all, FILE *out)
{
    string_list shortfalls = describe_shortfalls(all);
    fprintf(out, "TAP version 13\n1..%" PRIu64 "\n", draft->cases + shortfalls.count);
    draft_copy(draft, 0, -1, out);
    for (size_t i = 0; i < shortfalls.count; i++) {
        fprintf(out, "not ok %" PRIu64 " - ", draft->cases + i + 1);
        put_words(out, shortfalls.items[i]);
        fputc('\n', out);
    }
    fprintf(out, "# %s: %s\n", all->verdict, all->grounds);
    string_list_clear(&shortfalls);
}

const report_format format_tap = {"tap", ".tap", true, add, write_tap, NULL};
