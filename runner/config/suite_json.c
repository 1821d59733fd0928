#include "base/hash.h"
#include "base/text.h"
#include "config/option_parsers.h"
#include "config/suite.h"

#include <inttypes.h>
#include <stdlib.h>

/* Leaves out what is absent or empty. */
static void put(json_t *object, const char *key, json_t *value)
{
    if (json_array_size(value) || json_object_size(value) || json_is_string(value))
        json_object_set(object, key, value);
    json_decref(value);
}

static json_t *strings_to_json(const string_list *list)
{
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(array, text_to_json(list->items[i]));
    return array;
}

static json_t *values_to_json(const entry_list *list)
{
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(array, text_to_json(list->items[i].value));
    return array;
}

static json_t *filters_to_json(const filter_list *filters)
{
    json_t *array = json_array();
    for (size_t i = 0; i < filters->count; i++)
        json_array_append_new(array, values_to_json(&filters->items[i]));
    return array;
}

/* Without spaces, which mean nothing in a sweep. */
static json_t *sweeps_to_json(const entry_list *list)
{
    json_t *object = json_object();
    for (size_t i = 0; i < list->count; i++) {
        char *compact = xstrdup(list->items[i].value), *end = compact;
        for (const char *c = list->items[i].value; *c; c++)
            if (*c != ' ' && *c != '\t')
                *end++ = *c;
        *end = '\0';
        put(object, list->items[i].key, text_to_json(compact));
        free(compact);
    }
    return object;
}

/* Unless `whole`, only what the fingerprint covers. */
static json_t *job_to_json(const suite *loaded, const job *each, bool whole)
{
    const job_settings *settings = &each->settings;
    json_t *json = json_object(), *devices = json_array();
    for (size_t i = 0; i < each->device_count; i++) {
        const device_choice *choice = &loaded->devices[each->devices[i].choice];
        json_t *device = json_pack("{s:s}", "queue", queue_name(each->devices[i].queue));
        put(device, "section", text_to_json(choice->section));
        put(device, "env", strings_to_json(&choice->env));
        put(device, "match", text_to_json(whole ? choice->match : NULL));
        put(device, "icd", text_to_json(whole ? choice->icd : NULL));
        json_array_append_new(devices, device);
    }
    put(json, "name", text_to_json(whole ? each->name : NULL));
    put(json, "verify", json_string(verify_name(settings->verify)));
    put(json, "plugin", values_to_json(&each->plugins));
    put(json, "test", values_to_json(&each->tests));
    put(json, "params", sweeps_to_json(&each->params));
    put(json, "set", sweeps_to_json(&each->overrides));
    put(json, "case", values_to_json(&each->cases));
    put(json, "only", values_to_json(&each->only));
    put(json, "filter", filters_to_json(&settings->filters));
    put(json, "devices", devices);
    json_object_set_new(json, "seed", json_integer((json_int_t)settings->seed));
    if (whole) {
        put(json, "expect", strings_to_json(&settings->expect_files));
        json_object_set_new(json, "jobs", json_integer(settings->workers));
        json_object_set_new(json, "timeout", json_real(settings->timeout));
        json_object_set_new(json, "precision", json_real(settings->precision));
        json_object_set_new(json, "time_cap", json_real(settings->time_cap));
        json_object_set_new(json, "timing_rounds",
                            json_integer((json_int_t)settings->timing_rounds));
    }
    return json;
}

static json_t *jobs_to_json(const suite *loaded, bool whole)
{
    json_t *jobs = json_array();
    for (size_t i = 0; i < loaded->job_count; i++)
        json_array_append_new(jobs, job_to_json(loaded, &loaded->jobs[i], whole));
    return jobs;
}

json_t *suite_to_json(const suite *loaded)
{
    const run_settings *run = &loaded->settings;
    char *memory = run->memory.bytes ? xasprintf("%" PRIu64, run->memory.bytes)
                                     : xasprintf("%g%%", run->memory.share_of_free * 100);
    json_t *json =
        must(json_pack("{s:I, s:o, s:b, s:s, s:f}", "seed", (json_int_t)run->seed, "shard",
                       json_sprintf("%u/%u", run->shard.index, run->shard.count), "fail_fast",
                       run->fail_fast, "memory", memory, "shrink", run->shrink));
    free(memory);
    put(json, "suites", strings_to_json(&loaded->names));
    put(json, "plugin_path", strings_to_json(&run->plugin_paths));
    put(json, "jobs", jobs_to_json(loaded, true));
    return json;
}

void suite_fingerprint(const suite *loaded, char text[SUITE_FINGERPRINT_SIZE])
{
    json_t *jobs = jobs_to_json(loaded, false);
    char *dump = must(json_dumps(jobs, JSON_COMPACT | JSON_SORT_KEYS));
    snprintf(text, SUITE_FINGERPRINT_SIZE, "%016" PRIx64, hash_text(dump, 0));
    free(dump);
    json_decref(jobs);
}
