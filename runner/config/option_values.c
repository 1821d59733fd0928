/* From entries to the values of options. */
#include "base/nearest.h"
#include "config/option_parsers.h"

#include <stdlib.h>
#include <string.h>

static bool apply(const option_def *option, const entry *given, option_values *values, char **error)
{
    string_list items = {0};
    bool ok = words_split(given->value, given->file ? option->syntax : LIST_OF_ONE, &items, error);
    for (size_t i = 0; ok && i < items.count; i++) {
        entry item = *given;
        item.value = items.items[i];
        ok = option->parse(option, &item, (char *)values + option->offset, error);
    }
    string_list_clear(&items);
    return ok || FAIL_AT(given, error, "%s: %s", option->name, *error);
}

static bool apply_layer(const option_def *option, const entry_list *layer, option_values *values,
                        char **error)
{
    if (option->parse == parse_filter)
        *APPEND(values->job.filters.items, values->job.filters.count) = (entry_list){0};
    for (size_t i = 0; i < layer->count; i++)
        if (!strcmp(layer->items[i].key, option->name) &&
            !apply(option, &layer->items[i], values, error))
            return false;
    return true;
}

bool options_resolve(const entry_list *const *layers, size_t layer_count, option_values *values,
                     char **error)
{
    *values = (option_values){0};
    for (const option_def *option = option_table; option->name; option++) {
        bool adds_up = option->parse == parse_override || option->parse == parse_folder ||
                       option->parse == parse_filter;
        bool found = false;
        for (size_t i = 0; i < layer_count && (adds_up || !found); i++) {
            found = entry_find(layers[i], option->name);
            if (found && !apply_layer(option, layers[i], values, error))
                return false;
        }
        if (!found && option->fallback &&
            !apply(option, &(entry){.value = (char *)option->fallback}, values, error))
            return false;
    }
    return true;
}

const char *option_home(const option_def *option)
{
    if (option->places & IN_GLOBAL)
        return option->places & IN_JOB ? "[global] or a [job]" : "[global]";
    return option->places & IN_JOB ? "a [job]" : "a [device]";
}

static bool refuse_key(const entry *given, option_place place, char **error)
{
    const option_def *elsewhere = option_find(given->key, ~0U);
    if (elsewhere)
        return FAIL_AT(given, error, "'%s' belongs in %s", given->key, option_home(elsewhere));
    nearest guess = {.typed = given->key};
    for (const option_def *option = option_table; option->name; option++)
        if (option->places & place)
            nearest_offer(&guess, option->name);
    nearest_explain(&guess, error, "unknown key '%s'", given->key);
    return entry_blame(given, error);
}

static bool sort_entry(const entry *given, option_place place, entry_list *options,
                       entry_list *params, char **error)
{
    const option_def *option = option_find(given->key, place);
    if (!option && !params)
        return refuse_key(given, place, error);
    if (!option) {
        entry_add(params, param_key(given->key), given->value, given);
        return entry_check_unique(params, params->count - 1, error);
    }
    entry_add(options, option->name, given->value, given);
    /* On a command line the last value wins, so that one can be added to a saved command. */
    return option->repeats || !given->file ||
           entry_check_unique(options, options->count - 1, error);
}

bool options_sort(const entry_list *written, option_place place, entry_list *options,
                  entry_list *params, char **error)
{
    entry_list assigned = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < written->count; i++) {
        const entry *given = &written->items[i];
        if (strcmp(given->key, "set") == 0) {
            const entry *pair = add_assignment(&assigned, given, error);
            if (pair && strcmp(pair->key, "set") != 0 && option_find(pair->key, place))
                given = pair;
            else
                ok = pair && entry_check_unique(&assigned, assigned.count - 1, error);
        }
        ok = ok && sort_entry(given, place, options, params, error);
    }
    entry_list_clear(&assigned);
    /* A bad value is an error even where another layer hides it. */
    option_values trial = {0};
    ok = ok && options_resolve((const entry_list *[]){options}, 1, &trial, error);
    option_values_clear(&trial);
    return ok;
}

void filter_list_truncate(filter_list *filters, size_t count)
{
    while (filters->count > count)
        entry_list_clear(&filters->items[--filters->count]);
}

void job_settings_clear(job_settings *settings)
{
    filter_list_truncate(&settings->filters, 0);
    free(settings->filters.items);
    string_list_clear(&settings->expect_files);
}

void run_settings_clear(run_settings *settings)
{
    string_list_clear(&settings->plugin_paths);
    free(settings->output);
}

void option_values_clear(option_values *values)
{
    entry_list *lists[] = {&values->devices, &values->cases,    &values->plugins,
                           &values->tests,   &values->includes, &values->overrides};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        entry_list_clear(lists[i]);
    job_settings_clear(&values->job);
    run_settings_clear(&values->run);
    string_list_clear(&values->env);
    free(values->match);
    free(values->icd);
    *values = (option_values){0};
}
