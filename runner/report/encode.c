#include "report/codec.h"

#include "base/alloc.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

const char *const record_type_names[] = {"run", "case", "triage", "summary"};
const char *const expected_names[] = {"", "known_bug", "flake", "unexpected_pass"};
const char *const ending_names[] = {"complete", "fail_fast", "interrupted", "aborted"};

/* Many readers of JSON hold numbers as doubles. */
#define LARGEST_EXACT_NUMBER (UINT64_C(1) << 53)
#define LONGEST_PLAIN_TEXT 2048

static void set_text(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, text_to_json(text));
}

static void set_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key,
                        count <= LARGEST_EXACT_NUMBER ? json_integer((json_int_t)count)
                                                      : json_sprintf("%" PRIu64, count));
}

static uint64_t microseconds(double seconds)
{
    return seconds > 0 && seconds < 1e9 ? (uint64_t)(seconds * 1e6 + 0.5) : 0;
}

static void set_seconds(json_t *object, double seconds)
{
    json_object_set_new(object, "seconds", json_real((double)microseconds(seconds) / 1e6));
}

static json_t *encode_device(const run_device *device)
{
    json_t *json = must(json_object());
    set_text(json, "label", device->label);
    set_text(json, "name", device->name);
    set_text(json, "vendor", device->vendor);
    set_text(json, "type", device->type);
    set_text(json, "opencl_version", device->opencl_version);
    set_text(json, "driver_version", device->driver_version);
    set_text(json, "platform", device->platform);
    set_text(json, "platform_version", device->platform_version);
    set_text(json, "icd", device->icd);
    return json;
}

static void encode_run(json_t *json, const run_record *run)
{
    set_count(json, "format", RESULTS_FORMAT);
    set_text(json, "version", run->version);
    set_count(json, "seed", run->seed);
    set_text(json, "time", run->time);
    set_text(json, "host", run->host);
    set_text(json, "suite", run->suite);
    set_text(json, "fingerprint", run->fingerprint);
    set_count(json, "shard", run->shard_count ? run->shard : 1);
    set_count(json, "shards", run->shard_count ? run->shard_count : 1);
    set_count(json, "planned", run->planned);
    json_t *devices = must(json_array());
    for (size_t i = 0; i < run->device_count; i++)
        json_array_append_new(devices, encode_device(&run->devices[i]));
    json_object_set_new(json, "devices", devices);
    if (run->builds)
        json_object_set(json, "builds", run->builds);
    /* A config can list a million ids. */
    if (run->config && json_dumpb(run->config, NULL, 0, JSON_COMPACT) < LONGEST_RECORD / 2)
        json_object_set(json, "config", run->config);
    if (run->defaults)
        json_object_set(json, "defaults", run->defaults);
}

static void encode_case(json_t *json, const case_record *item)
{
    set_text(json, "id", item->id);
    set_text(json, "device", item->device);
    set_text(json, "status", status_name(item->outcome.status));
    set_text(json, "message", "");
    set_seconds(json, item->outcome.seconds);
    set_count(json, "commands", item->outcome.commands);
    set_count(json, "checked_bytes", item->outcome.checked_bytes);
    result shown = item->outcome;
    if (status_is_failure(shown.status))
        shown.timing = NULL;
    json_t *details = result_details_to_json(&shown);
    json_object_update(json, details);
    json_decref(details);
    if (item->has_seed)
        set_count(json, "seed", item->seed);
    set_text(json, "variant", item->variant);
    if (item->expected != EXPECTED_NONE) {
        json_t *expected = must(json_object());
        set_text(expected, "as", expected_names[item->expected]);
        set_text(expected, "reason", item->reason);
        json_object_set_new(json, "expected", expected);
    }
    set_text(json, "replay", item->replay);
    if (item->is_required)
        json_object_set_new(json, "required", json_true());
}

static void encode_triage(json_t *json, const triage_record *triage)
{
    set_text(json, "id", triage->id);
    set_text(json, "device", triage->device);
    set_text(json, "status", status_name(triage->status));
    set_text(json, "cause", triage->cause);
    set_text(json, "rerun", status_name(triage->rerun_status));
    set_text(json, "minimal_id", triage->minimal_id);
    set_text(json, "message", triage->message);
    set_text(json, "replay", triage->replay);
    if (triage->was_cut_short)
        json_object_set_new(json, "cut_short", json_true());
}

static void encode_summary(json_t *json, const summary_record *summary)
{
    set_text(json, "ending", ending_names[summary->ending]);
    set_text(json, "message", summary->message);
    set_seconds(json, summary->seconds);
    uint64_t cases = 0;
    for (status each = 0; each < STATUS_COUNT; each++) {
        set_count(json, status_name(each), summary->counts[each]);
        cases += summary->counts[each];
    }
    set_count(json, "cases", cases);
    set_count(json, "unexpected", summary->unexpected);
    if (json_object_size(summary->requests))
        json_object_set(json, "requests", summary->requests);
}

char *encode_record(const record *next)
{
    json_t *json = must(json_object());
    set_text(json, "type", record_type_names[next->type]);
    switch (next->type) {
    case RECORD_RUN:
        encode_run(json, &next->run);
        break;
    case RECORD_CASE:
        encode_case(json, &next->item);
        break;
    case RECORD_TRIAGE:
        encode_triage(json, &next->triage);
        break;
    case RECORD_SUMMARY:
        encode_summary(json, &next->summary);
        break;
    }
    char *line = must(json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(10)));
    json_decref(json);
    return line;
}

/* NULL if the text would need escapes. */
static char *put_plain_text(char *end, const char *text)
{
    size_t length = strlen(text);
    bool is_plain = length <= LONGEST_PLAIN_TEXT;
    for (size_t i = 0; i < length; i++)
        is_plain &= is_plain_character(text[i]);
    return is_plain ? mempcpy(end, text, length) : NULL;
}

static char *put_number(char *end, uint64_t number, size_t least_digits)
{
    char digits[20];
    size_t count = 0;
    for (; number || count < least_digits; number /= 10)
        digits[sizeof digits - ++count] = (char)('0' + number % 10);
    return mempcpy(end, digits + sizeof digits - count, count);
}

#define PUT(end, literal) mempcpy((end), (literal), sizeof(literal) - 1)

size_t encode_plain_case(const case_record *item, char line[PLAIN_CASE_SIZE])
{
    const result *outcome = &item->outcome;
    if (result_has_details(outcome) || item->has_seed || item->variant || item->expected ||
        item->replay || item->is_required ||
        (outcome->commands | outcome->checked_bytes) > LARGEST_EXACT_NUMBER)
        return 0;
    char *end = put_plain_text(PUT(line, "{\"type\":\"case\",\"id\":\""), item->id);
    end = end ? put_plain_text(PUT(end, "\",\"device\":\""), item->device) : NULL;
    if (!end)
        return 0;
    end = stpcpy(PUT(end, "\",\"status\":\""), status_name(outcome->status));
    uint64_t time = microseconds(outcome->seconds);
    end = put_number(PUT(end, "\",\"message\":\"\",\"seconds\":"), time / 1000000, 1);
    end = put_number(PUT(end, "."), time % 1000000, 6);
    end = put_number(PUT(end, ",\"commands\":"), outcome->commands, 1);
    end = put_number(PUT(end, ",\"checked_bytes\":"), outcome->checked_bytes, 1);
    end = PUT(end, "}");
    return (size_t)(end - line);
}
