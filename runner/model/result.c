#include "model/result.h"

#include "base/alloc.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const status_names[STATUS_COUNT] = {"pass", "warn",  "skip",   "error",
                                                       "fail", "crash", "timeout"};

/* The JSON key of a field, and where the field lies. */
typedef struct field {
    const char *key;
    size_t offset;
} field;

#define FIELD(type, name) \
    { \
#name, offsetof(type, name) \
    }
#define AT(type, object, place) (*(type *)((char *)(object) + (place).offset))

static const field texts[] = {FIELD(result, message),   FIELD(result, cause),
                              FIELD(result, rule),      FIELD(result, picture),
                              FIELD(result, narrow_id), FIELD(result, output)};
static const field times[] = {
    FIELD(timing, median),  FIELD(timing, low),       FIELD(timing, high),
    FIELD(timing, minimum), FIELD(timing, p99),       FIELD(timing, wall_median),
    FIELD(timing, queued),  FIELD(timing, submitted), FIELD(timing, running)};
static const field round_fields[] = {FIELD(round_times, median), FIELD(round_times, wall_median)};
static const field flags[] = {FIELD(timing, converged), FIELD(timing, latency_only),
                              FIELD(timing, on_device), FIELD(timing, write_only),
                              FIELD(timing, fits_cache)};

/* Times outside these bounds are no measurement, and their ratios could overflow. */
#define SHORTEST_TIME 1e-15
#define LONGEST_TIME 1e9

const char *status_name(status value)
{
    return status_names[value];
}

bool status_parse(const char *name, status *value)
{
    for (status candidate = 0; candidate < STATUS_COUNT; candidate++) {
        if (strcmp(name, status_names[candidate]) == 0) {
            *value = candidate;
            return true;
        }
    }
    return false;
}

bool status_is_failure(status value)
{
    return value >= STATUS_ERROR;
}

static double sound_time(double seconds)
{
    return seconds >= SHORTEST_TIME && seconds <= LONGEST_TIME ? seconds : 0;
}

double timing_gbps(const timing *measured, double seconds)
{
    if (measured->latency_only || sound_time(seconds) == 0)
        return 0;
    return (double)measured->bytes / seconds * 1e-9;
}

static json_t *times_to_json(const void *object, const field *fields, size_t count)
{
    json_t *json = must(json_object());
    for (size_t i = 0; i < count; i++) {
        double seconds = sound_time(AT(const double, object, fields[i]));
        if (seconds > 0)
            json_object_set_new(json, fields[i].key, json_real(seconds));
    }
    return json;
}

static void add_rounds(json_t *details, const timing *measured)
{
    json_t *rounds = must(json_array());
    for (size_t i = 0; i < measured->round_count; i++)
        json_array_append_new(
            rounds, times_to_json(&measured->rounds[i], round_fields, COUNT_OF(round_fields)));
    json_object_set_new(details, "rounds", rounds);
    json_object_set_new(details, "interference", json_real(measured->interference));
}

static void add_timing(json_t *details, const timing *measured)
{
    json_object_set_new(details, "bytes", json_integer((json_int_t)measured->bytes));
    double gbps = timing_gbps(measured, measured->median);
    if (gbps > 0)
        json_object_set_new(details, "gbps", json_real(gbps));
    json_object_set_new(details, "clock", json_string(measured->by_events ? "event" : "wall"));
    json_object_set_new(details, "samples", json_integer((json_int_t)measured->samples));
    json_object_set_new(details, "time", times_to_json(measured, times, COUNT_OF(times)));
    if (measured->round_count)
        add_rounds(details, measured);
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        json_object_set_new(details, flags[i].key,
                            json_boolean(AT(const bool, measured, flags[i])));
}

bool result_has_details(const result *outcome)
{
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (AT(char *const, outcome, texts[i]))
            return true;
    }
    return outcome->timing || outcome->metric_count;
}

json_t *result_details_to_json(const result *outcome)
{
    if (!result_has_details(outcome))
        return NULL;
    json_t *details = must(json_object());
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *text = AT(char *const, outcome, texts[i]);
        if (text && *text)
            json_object_set_new(details, texts[i].key, text_to_json(text));
    }
    if (outcome->timing)
        add_timing(details, outcome->timing);
    if (outcome->metric_count) {
        json_t *metrics = must(json_array());
        for (size_t i = 0; i < outcome->metric_count; i++) {
            const metric *item = &outcome->metrics[i];
            if (isfinite(item->value))
                json_array_append_new(metrics,
                                      json_pack("{so sf so}", "name", text_to_json(item->name),
                                                "value", item->value, "unit",
                                                text_to_json(item->unit ? item->unit : "")));
        }
        json_object_set_new(details, "metrics", metrics);
    }
    return details;
}

static bool read_times(const json_t *json, void *object, const field *fields, size_t count,
                       char **error)
{
    for (size_t i = 0; i < count; i++) {
        json_t *value = json_object_get(json, fields[i].key);
        double seconds = json_number_value(value);
        if (value && (!json_is_number(value) || sound_time(seconds) != seconds))
            return FAIL(error, "bad timing: \"%s\" is not a time", fields[i].key);
        AT(double, object, fields[i]) = seconds;
    }
    return true;
}

static bool read_rounds(const json_t *json, timing *measured, char **error)
{
    json_t *rounds = json_object_get(json, "rounds");
    measured->round_count = json_array_size(rounds);
    if (rounds && (!json_is_array(rounds) || measured->round_count > MAX_ROUNDS))
        return FAIL(error, "bad timing: \"rounds\" is not a list of at most %d", MAX_ROUNDS);
    for (size_t i = 0; i < measured->round_count; i++) {
        round_times *one = &measured->rounds[i];
        if (!read_times(json_array_get(rounds, i), one, round_fields, COUNT_OF(round_fields),
                        error))
            return false;
        if (one->median == 0 || one->wall_median == 0)
            return FAIL(error, "bad timing: a round lacks \"median\" or \"wall_median\"");
    }
    measured->interference = json_number_value(json_object_get(json, "interference"));
    return (measured->interference >= 0 && measured->interference <= 1) ||
           FAIL(error, "bad timing: \"interference\" is not from 0 to 1");
}

static bool read_timing(json_t *json, timing *measured, char **error)
{
    json_int_t bytes = 0, samples = 0;
    const char *clock = "wall";
    json_t *time = NULL;
    json_error_t problem;
    if (json_unpack_ex(json, &problem, 0, "{sI s?I s?s s?o}", "bytes", &bytes, "samples", &samples,
                       "clock", &clock, "time", &time) != 0)
        return FAIL(error, "bad timing: %s", problem.text);
    if (bytes < 0 || samples < 0 || (time && !json_is_object(time)))
        return FAIL(error, "bad timing: \"bytes\", \"samples\" or \"time\" is out of range");
    measured->bytes = (uint64_t)bytes;
    measured->samples = (uint64_t)samples;
    measured->by_events = strcmp(clock, "event") == 0;
    if (!read_times(time, measured, times, COUNT_OF(times), error) ||
        !read_rounds(json, measured, error))
        return false;
    /* Another tool may give only the rate. */
    double gbps = json_number_value(json_object_get(json, "gbps"));
    if (!time && gbps > 0)
        measured->median = sound_time((double)bytes / gbps * 1e-9);
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        AT(bool, measured, flags[i]) = json_is_true(json_object_get(json, flags[i].key));
    return true;
}

static char *clean_copy(const char *text)
{
    return text_clean(text, strlen(text));
}

static bool read_metrics(json_t *metrics, result *outcome, char **error)
{
    if (!json_is_array(metrics))
        return FAIL(error, "\"metrics\" is not a list");
    for (size_t i = 0; i < json_array_size(metrics); i++) {
        const char *name = NULL, *unit = "";
        double value = 0;
        json_error_t problem;
        if (json_unpack_ex(json_array_get(metrics, i), &problem, 0, "{ss sF s?s}", "name", &name,
                           "value", &value, "unit", &unit) != 0)
            return FAIL(error, "bad metric: %s", problem.text);
        *APPEND(outcome->metrics, outcome->metric_count) =
            (metric){clean_copy(name), clean_copy(unit), value};
    }
    return true;
}

bool result_details_from_json(json_t *json, result *outcome, char **error)
{
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        json_t *value = json_object_get(json, texts[i].key);
        if (value && !json_is_string(value))
            return FAIL(error, "\"%s\" is not text", texts[i].key);
        if (json_string_length(value) > 0)
            AT(char *, outcome, texts[i]) =
                text_clean(json_string_value(value), json_string_length(value));
    }
    if (json_object_get(json, "time") || json_object_get(json, "gbps")) {
        outcome->timing = xcalloc(1, sizeof *outcome->timing);
        if (!read_timing(json, outcome->timing, error))
            return false;
    }
    json_t *metrics = json_object_get(json, "metrics");
    return !metrics || read_metrics(metrics, outcome, error);
}

void result_clear(result *outcome)
{
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(AT(char *, outcome, texts[i]));
    for (size_t i = 0; i < outcome->metric_count; i++) {
        free(outcome->metrics[i].name);
        free(outcome->metrics[i].unit);
    }
    free(outcome->metrics);
    free(outcome->timing);
    *outcome = (result){0};
}
