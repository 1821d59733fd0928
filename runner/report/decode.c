#include "report/codec.h"

#include "base/alloc.h"
#include "base/text.h"
#include "report/id_text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MOST_SHARDS 1000000

/* The getters note the first problem in `error` and go on with a harmless value. */
typedef struct fields {
    decoded *out;
    json_t *json;
    char *error;
} fields;

static void refuse(fields *from, const char *key, const char *problem)
{
    if (!from->error)
        from->error = xasprintf("\"%s\" %s", key, problem);
}

static const char *get_text(fields *from, const char *key, const char *fallback)
{
    json_t *value = json_object_get(from->json, key);
    if (!json_is_string(value)) {
        if (value)
            refuse(from, key, "is not text");
        return fallback;
    }
    char *text = text_clean(json_string_value(value), json_string_length(value));
    *APPEND(from->out->texts, from->out->text_count) = text;
    return text;
}

static const char *need_text(fields *from, const char *key)
{
    const char *text = get_text(from, key, NULL);
    if (!text)
        refuse(from, key, "is missing");
    return text ? text : "";
}

/* An id is a key in reports, and is shown on one line. */
static const char *need_name(fields *from, const char *key)
{
    const char *name = need_text(from, key);
    if (*name)
        flatten(from->out->texts[from->out->text_count - 1]);
    return name;
}

static uint64_t get_count(fields *from, const char *key, uint64_t fallback)
{
    json_t *value = json_object_get(from->json, key);
    if (json_is_integer(value) && json_integer_value(value) >= 0)
        return (uint64_t)json_integer_value(value);
    const char *digits = json_string_value(value);
    if (digits && *digits && !digits[strspn(digits, "0123456789")]) {
        errno = 0;
        uint64_t count = strtoull(digits, NULL, 10);
        if (errno == 0)
            return count;
    }
    if (value)
        refuse(from, key, "is not a whole number from 0 up");
    return fallback;
}

static double get_seconds(fields *from)
{
    json_t *value = json_object_get(from->json, "seconds");
    double seconds = json_number_value(value);
    if (value && (!json_is_number(value) || seconds < 0 || seconds > 1e9))
        refuse(from, "seconds", "is not a time");
    return seconds;
}

static status need_status(fields *from, const char *key)
{
    status value = STATUS_PASS;
    if (!status_parse(need_text(from, key), &value))
        refuse(from, key, "is not one of pass, warn, skip, error, fail, crash and timeout");
    return value;
}

/* Gives `count` if the name is not there. */
static size_t find_name(const char *name, const char *const *names, size_t count)
{
    size_t i = 0;
    while (i < count && strcmp(name, names[i]) != 0)
        i++;
    return i;
}

static size_t get_choice(fields *from, const char *key, const char *const *names, size_t count)
{
    size_t choice = find_name(get_text(from, key, names[0]), names, count);
    if (choice == count)
        refuse(from, key, "has an unknown value");
    return choice % count;
}

static void decode_device(fields *from, run_device *device)
{
    device->label = need_text(from, "label");
    device->name = get_text(from, "name", device->label);
    device->vendor = get_text(from, "vendor", "");
    device->type = get_text(from, "type", "");
    device->opencl_version = get_text(from, "opencl_version", "");
    device->driver_version = get_text(from, "driver_version", "");
    device->platform = get_text(from, "platform", "");
    device->platform_version = get_text(from, "platform_version", "");
    device->icd = get_text(from, "icd", NULL);
}

static void decode_run(fields *from, run_record *run)
{
    uint64_t format = get_count(from, "format", 0);
    if (format > RESULTS_FORMAT)
        set_error(&from->error,
                  "format %" PRIu64 " is from a newer clgauge; this one reads format %d", format,
                  RESULTS_FORMAT);
    else if (format == 0)
        refuse(from, "format", "is missing");
    run->version = get_text(from, "version", "");
    run->seed = get_count(from, "seed", 0);
    run->time = get_text(from, "time", "");
    run->host = get_text(from, "host", "");
    run->suite = get_text(from, "suite", NULL);
    run->fingerprint = get_text(from, "fingerprint", "");
    run->shard = get_count(from, "shard", 1);
    run->shard_count = get_count(from, "shards", 1);
    if (run->shard == 0 || run->shard > run->shard_count || run->shard_count > MOST_SHARDS)
        refuse(from, "shard", "is not from 1 to \"shards\", or that is over a million");
    run->planned = get_count(from, "planned", 0);
    run->config = json_object_get(from->json, "config");
    run->builds = json_object_get(from->json, "builds");
    run->defaults = json_object_get(from->json, "defaults");
    json_t *devices = json_object_get(from->json, "devices");
    if (devices && !json_is_array(devices))
        refuse(from, "devices", "is not a list");
    run->device_count = json_array_size(devices);
    run->devices = from->out->devices = xcalloc(run->device_count, sizeof *run->devices);
    for (size_t i = 0; i < run->device_count; i++) {
        from->json = json_array_get(devices, i);
        decode_device(from, &from->out->devices[i]);
    }
}

static void decode_case(fields *from, case_record *item)
{
    item->id = need_name(from, "id");
    item->device = need_text(from, "device");
    item->outcome.status = need_status(from, "status");
    item->outcome.seconds = get_seconds(from);
    item->outcome.commands = get_count(from, "commands", 0);
    item->outcome.checked_bytes = get_count(from, "checked_bytes", 0);
    item->has_seed = json_object_get(from->json, "seed") != NULL;
    item->seed = get_count(from, "seed", 0);
    item->variant = json_object_get(from->json, "variant") ? need_name(from, "variant") : NULL;
    item->replay = get_text(from, "replay", NULL);
    item->is_required = json_is_true(json_object_get(from->json, "required"));
    if (!from->error)
        result_details_from_json(from->json, &item->outcome, &from->error);
    from->json = json_object_get(from->json, "expected");
    if (from->json && !json_is_object(from->json))
        refuse(from, "expected", "is not an object");
    item->expected = (expected_as)get_choice(from, "as", expected_names, EXPECTED_COUNT);
    item->reason = get_text(from, "reason", NULL);
}

static void decode_triage(fields *from, triage_record *triage)
{
    triage->id = need_name(from, "id");
    triage->device = need_text(from, "device");
    triage->status = need_status(from, "status");
    triage->cause = get_text(from, "cause", NULL);
    triage->rerun_status = need_status(from, "rerun");
    triage->minimal_id = get_text(from, "minimal_id", NULL);
    triage->message = get_text(from, "message", NULL);
    triage->replay = get_text(from, "replay", NULL);
    triage->was_cut_short = json_is_true(json_object_get(from->json, "cut_short"));
}

static void decode_summary(fields *from, summary_record *summary)
{
    summary->ending = (run_ending)get_choice(from, "ending", ending_names, ENDING_COUNT);
    summary->message = get_text(from, "message", NULL);
    summary->seconds = get_seconds(from);
    for (status each = 0; each < STATUS_COUNT; each++)
        summary->counts[each] = get_count(from, status_name(each), 0);
    summary->requests = json_object_get(from->json, "requests");
    summary->unexpected = get_count(from, "unexpected", 0);
}

/* Each take_ function moves `at` past what it names, if that comes next. */
static bool take_literal(char **at, const char *literal)
{
    size_t length = strlen(literal);
    if (strncmp(*at, literal, length) != 0)
        return false;
    *at += length;
    return true;
}

static bool take_plain_text(char **at, char **start, char **end)
{
    *start = *end = *at;
    while (is_plain_character(**end))
        ++*end;
    *at = *end;
    return **end == '"';
}

static bool take_digits(char **at, size_t least, size_t most, uint64_t *number)
{
    size_t count = strspn(*at, "0123456789");
    if (count < least || count > most)
        return false;
    for (*number = 0; count--; ++*at)
        *number = *number * 10 + (uint64_t)(**at - '0');
    return true;
}

/* Takes only the spelling of encode_plain_case, and changes the line only if it does. */
static bool decode_plain_case(char *line, size_t length, case_record *item)
{
    char *at = line, *starts[3], *ends[3];
    uint64_t whole = 0, millionths = 0;
    result outcome = {0};
    if (!(take_literal(&at, "{\"type\":\"case\",\"id\":\"") &&
          take_plain_text(&at, &starts[0], &ends[0]) && take_literal(&at, "\",\"device\":\"") &&
          take_plain_text(&at, &starts[1], &ends[1]) && take_literal(&at, "\",\"status\":\"") &&
          take_plain_text(&at, &starts[2], &ends[2]) &&
          take_literal(&at, "\",\"message\":\"\",\"seconds\":") && take_digits(&at, 1, 8, &whole) &&
          take_literal(&at, ".") && take_digits(&at, 6, 6, &millionths) &&
          take_literal(&at, ",\"commands\":") && take_digits(&at, 1, 18, &outcome.commands) &&
          take_literal(&at, ",\"checked_bytes\":") &&
          take_digits(&at, 1, 18, &outcome.checked_bytes) && take_literal(&at, "}") &&
          at == line + length))
        return false;
    *ends[2] = '\0';
    bool has_status = status_parse(starts[2], &outcome.status);
    *ends[2] = '"';
    if (!has_status)
        return false;
    *ends[0] = *ends[1] = '\0';
    outcome.seconds = (double)(whole * 1000000 + millionths) / 1e6;
    *item = (case_record){.id = starts[0], .device = starts[1], .outcome = outcome};
    return true;
}

bool decode_record(char *line, size_t length, decoded *out, char **error)
{
    memset(out, 0, sizeof *out);
    if (decode_plain_case(line, length, &out->value.item)) {
        out->value.type = RECORD_CASE;
        out->is_known = true;
        return true;
    }
    json_error_t problem;
    out->json = json_loadb(line, length, JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &problem);
    if (!out->json)
        return FAIL(error, "not JSON: %s", problem.text);
    fields from = {.out = out, .json = out->json};
    size_t type =
        find_name(need_text(&from, "type"), record_type_names, COUNT_OF(record_type_names));
    out->is_known = type < COUNT_OF(record_type_names);
    if (out->is_known)
        out->value.type = (record_type)type;
    if (type == RECORD_RUN)
        decode_run(&from, &out->value.run);
    else if (type == RECORD_CASE)
        decode_case(&from, &out->value.item);
    else if (type == RECORD_TRIAGE)
        decode_triage(&from, &out->value.triage);
    else if (type == RECORD_SUMMARY)
        decode_summary(&from, &out->value.summary);
    if (!from.error)
        return true;
    free(*error);
    *error = from.error;
    return false;
}

void decoded_clear(decoded *out)
{
    if (!out->json)
        return;
    if (out->value.type == RECORD_CASE)
        result_clear(&out->value.item.outcome);
    for (size_t i = 0; i < out->text_count; i++)
        free(out->texts[i]);
    free(out->texts);
    free(out->devices);
    json_decref(out->json);
    out->json = NULL;
}
