/* Any text is refused with its line, or else its records survive being written again, and every
 * report of them is clean text. */
#include "base/text.h"
#include "report/codec.h"
#include "report/format.h"
#include "report/reader.h"
#include "report/speed_changes.h"
#include "text_target.h"

#include <stdlib.h>
#include <string.h>

#define RUN "{\"type\":\"run\",\"format\":1"
#define CASE(id) "{\"type\":\"case\",\"id\":\"" id "\",\"device\":\"g\",\"status\":"
#define FIGURE(id, median) \
    CASE(id) "\"pass\",\"bytes\":9000000,\"on_device\":true,\"time\":{\"median\":" median "}}\n"

const char *const text_seeds[] = {
    RUN ",\"shard\":2,\"shards\":3,\"devices\":[{\"label\":\"g\",\"name\":\"<\\u001b>\"}]}\n" //
    CASE("p/t/n=1") "\"pass\",\"message\":\"\",\"seconds\":0.000012,\"commands\":1,"
                    "\"checked_bytes\":64}\n"
                    "{\"type\":\"summary\",\"ending\":\"aborted\",\"pass\":1}\n",
    RUN "}\n" //
    CASE("p/t/from=2d,format=r") "\"fail\",\"cause\":\"c\",\"picture\":\"oX.\\n\",\"expected\":{"
                                 "\"as\":\"flake\",\"reason\":\"=1\"}}\n"
                                 "{\"type\":\"triage\",\"id\":\"p/t\",\"device\":\"g\",\"status\":"
                                 "\"fail\",\"cause\":\"c\",\"rerun\":\"pass\"}\n",
    RUN "}\n" FIGURE("p/t/size=4", "1e-6") FIGURE("p/t/size=9000", "2e-5")
        FIGURE("p/t/size=9000000", "0.001") FIGURE("p/t/size=9000000,src=1", "0.009"),
    NULL};

static const report_format *const formats[] = {&format_text, &format_junit, &format_tap,
                                               &format_csv, &format_html};

static void check_round_trip(const record *next)
{
    char *line = encode_record(next), *copy = xstrdup(line), *error = NULL;
    decoded again;
    HOLDS(decode_record(copy, strlen(copy), &again, &error));
    HOLDS(again.is_known && again.value.type == next->type);
    if (next->type == RECORD_CASE) {
        HOLDS(strcmp(again.value.item.id, next->item.id) == 0);
        HOLDS(column_of(&again.value.item) == column_of(&next->item));
        HOLDS(again.value.item.outcome.checked_bytes == next->item.outcome.checked_bytes);
    }
    decoded_clear(&again);
    free(copy);
    free(line);
}

static bool take(void *all, const record *next, char **error)
{
    (void)error;
    check_round_trip(next);
    digest_add(all, next);
    return true;
}

static void watch_case(void *data, const tested_device *device, const case_record *item)
{
    report_draft *drafts = data;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        drafts[i].cases++;
        if (formats[i]->add)
            formats[i]->add(&drafts[i], device, item);
    }
}

static void check_report(const report_format *format, report_draft *draft, const digest *all)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = must(open_memstream(&text, &length));
    format->write(draft, all, out);
    fclose(out);
    char *clean = text_clean(text, length);
    HOLDS(length > 0 && strcmp(clean, text) == 0);
    free(clean);
    free(text);
}

static void check_nothing_changes_against_itself(const digest *all)
{
    for (size_t i = 0; i < all->device_count; i++) {
        const figure_set *set = &all->devices[i]->figures;
        speed_changes found = find_speed_changes(set, set, 0);
        HOLDS(found.counts[SPEED_SLOWER] == 0 && found.counts[SPEED_FASTER] == 0);
        speed_changes_clear(&found);
    }
}

bool text_target(const char *text)
{
    report_draft drafts[COUNT_OF(formats)] = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        drafts[i].everything = strlen(text) % 2;
        drafts[i].spool = formats[i]->spools ? must(tmpfile()) : NULL;
    }
    digest *all = digest_new();
    all->is_merge = true;
    all->watcher = watch_case;
    all->watcher_data = drafts;

    char *copy = xstrdup(text), *error = NULL;
    FILE *in = must(fmemopen(copy, strlen(copy), "r"));
    results_extent extent;
    bool was_read = results_read_stream(in, "file", take, all, &extent, &error);
    fclose(in);
    HOLDS(was_read ? extent.bytes <= strlen(text) : strncmp(error, "file:", 5) == 0);
    if (was_read) {
        digest_finish(all);
        check_nothing_changes_against_itself(all);
    }
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (was_read)
            check_report(formats[i], &drafts[i], all);
        if (drafts[i].state)
            formats[i]->free_state(drafts[i].state);
        if (drafts[i].spool)
            fclose(drafts[i].spool);
    }
    digest_free(all);
    free(error);
    free(copy);
    return was_read;
}
