#include "config/suite.h"

#include "base/nearest.h"
#include "base/text.h"
#include "config/option_table.h"
#include "config/suite_files.h"

#include <stdlib.h>
#include <string.h>

/* Where a job's options come from, strongest first. The [global] sections follow. */
enum {
    LAYER_COMMAND_LINE,
    LAYER_JOB,
    LAYER_DEVICE,
    FIRST_GLOBAL_LAYER
};

typedef struct layers {
    const entry_list *items[FIRST_GLOBAL_LAYER + SUITE_MAX_FILES];
    size_t count;
} layers;

typedef struct loader {
    suite *loaded;
    entry_list command_line;
    entry_list run_options; /* gathered from each suite's [global] */
    suite_files written;    /* the suite at hand */
} loader;

static const suite_section no_section;

static layers layers_of(const loader *from, const suite_section *section)
{
    layers all = {.items = {&from->command_line, &section->options, &no_section.options}};
    const suite_file *file = section->file ? section->file : from->written.files[0];
    all.count = FIRST_GLOBAL_LAYER +
                suite_files_globals(&from->written, file, all.items + FIRST_GLOBAL_LAYER);
    return all;
}

bool device_choices_share_driver(const device_choice *a, const device_choice *b)
{
    bool same = same_text(a->icd, b->icd) && a->env.count == b->env.count;
    for (size_t i = 0; same && i < a->env.count; i++)
        same = same_text(a->env.items[i], b->env.items[i]);
    return same;
}

static bool same_driver_and_match(const device_choice *a, const device_choice *b)
{
    return same_text(a->match, b->match) && device_choices_share_driver(a, b);
}

static char *copy_or_null(const char *text)
{
    return text ? xstrdup(text) : NULL;
}

/* Gives its index. Two suites may mean different things by one name; the later gets a number. */
static size_t add_choice(suite *loaded, const char *name, const device_choice *wanted)
{
    char *label = copy_or_null(name);
    for (size_t i = 0, number = 1; i < loaded->device_count; i++) {
        if (!same_text(loaded->devices[i].section, label))
            continue;
        if (same_driver_and_match(&loaded->devices[i], wanted)) {
            free(label);
            return i;
        }
        if (label) {
            free(label);
            label = xasprintf("%s (%zu)", name, ++number);
        }
    }
    device_choice *added = APPEND(loaded->devices, loaded->device_count);
    *added = (device_choice){label, copy_or_null(wanted->match), copy_or_null(wanted->icd), {0}};
    for (size_t i = 0; i < wanted->env.count; i++)
        string_list_add(&added->env, wanted->env.items[i]);
    return loaded->device_count - 1;
}

static bool has_device_like(const suite *loaded, const job *to, const device_choice *wanted,
                            cl_command_queue_properties queue)
{
    for (size_t i = 0; i < to->device_count; i++)
        if (same_driver_and_match(&loaded->devices[to->devices[i].choice], wanted) &&
            to->devices[i].queue == queue)
            return true;
    return false;
}

/* `section` may be `no_section`. A `sel` takes the place of its `match`, and sections that then
 * differ in nothing count once. */
static bool add_device(loader *from, job *to, layers *all, const suite_section *section, char *sel,
                       char **error)
{
    option_values values;
    all->items[LAYER_DEVICE] = &section->options;
    bool ok = options_resolve(all->items, all->count, &values, error);
    device_choice wanted = {NULL, sel ? sel : values.match, values.icd, values.env};
    if (ok && !(sel && has_device_like(from->loaded, to, &wanted, values.queue))) {
        size_t choice =
            add_choice(from->loaded, section->header ? section->header->value : NULL, &wanted);
        bool is_new = true;
        for (size_t i = 0; i < to->device_count; i++)
            is_new &= to->devices[i].choice != choice;
        if (is_new)
            *APPEND(to->devices, to->device_count) = (job_device){choice, values.queue};
    }
    option_values_clear(&values);
    return ok;
}

/* A word that is a slip away from a section's name would otherwise be a SEL that finds nothing. */
static bool check_not_misspelled(const section_list *sections, const char *word,
                                 bool must_be_section, char **error)
{
    nearest guess = {.typed = word};
    for (size_t i = 0; i < sections->count; i++)
        nearest_offer(&guess, sections->items[i].header->value);
    bool is_sel = words_is_glob(word) || strchr(word, ':') || words_match("[cg]pu", word) ||
                  words_match("all", word);
    if (must_be_section || (!is_sel && nearest_is_close(&guess)))
        return NEAREST_FAIL(&guess, error, "there is no section [device %s]", word);
    string_list_clear(&guess.offered);
    return true;
}

static bool add_devices(loader *from, job *to, layers *all, const entry_list *named, char *sel,
                        char **error);

/* A SEL on the command line chooses the device, but the suite still says which driver to load and
 * how: anything else would pass the wrong driver. */
static bool add_written_devices(loader *from, job *to, layers *all, char *sel, char **error)
{
    option_values written;
    all->items[LAYER_DEVICE] = &no_section.options;
    bool ok = options_resolve(all->items + LAYER_JOB, all->count - LAYER_JOB, &written, error) &&
              add_devices(from, to, all, &written.devices, sel, error);
    option_values_clear(&written);
    return ok;
}

/* Names of devices hold commas, so a value is a list only if it names a section. */
static bool add_named_devices(loader *from, job *to, layers *all, const entry *given, char *sel,
                              char **error)
{
    const section_list *sections = &from->written.devices;
    string_list names = {0};
    bool names_section = false;
    list_syntax syntax = section_find(sections, given->value) ? LIST_OF_ONE : LIST_OF_WORDS;
    bool ok = words_split(given->value, syntax, &names, error);
    for (size_t i = 0; i < names.count; i++)
        names_section |= section_find(sections, names.items[i]) != NULL;
    for (size_t i = 0; ok && i < names.count; i++) {
        const suite_section *section = section_find(sections, names.items[i]);
        ok = section ? add_device(from, to, all, section, sel, error)
                     : check_not_misspelled(sections, names.items[i], names_section, error);
    }
    if (ok && !names_section)
        ok = given->file ? add_device(from, to, all, &no_section, sel ? sel : given->value, error)
                         : add_written_devices(from, to, all, given->value, error);
    string_list_clear(&names);
    return ok || entry_blame(given, error);
}

static bool add_devices(loader *from, job *to, layers *all, const entry_list *named, char *sel,
                        char **error)
{
    const section_list *sections = &from->written.devices;
    bool ok = true;
    for (size_t i = 0; ok && i < named->count; i++)
        ok = add_named_devices(from, to, all, &named->items[i], sel, error);
    for (size_t i = 0; ok && !named->count && i < sections->count; i++)
        ok = add_device(from, to, all, &sections->items[i], sel, error);
    return ok &&
           (named->count || sections->count || add_device(from, to, all, &no_section, sel, error));
}

/* With `no_section`, the job for those ids of `case` that no other job has. */
static bool add_job(loader *from, const suite_section *section, char **error)
{
    layers all = layers_of(from, section);
    option_values values, own = {0};
    bool ok = options_resolve(all.items, all.count, &values, error) &&
              options_resolve(&all.items[LAYER_JOB], 1, &own, error);
    if (ok && section->header && !own.plugins.count && !own.cases.count)
        ok = FAIL_AT(section->header, error, "[job %s] has no 'plugin' key%s%s",
                     section->header->value, section->params.count ? ", and an unknown key " : "",
                     section->params.count ? section->params.items[0].key : "");
    if (ok && (section->header || values.cases.count)) {
        job *added = APPEND(from->loaded->jobs, from->loaded->job_count);
        added->name = xstrdup(section->header ? section->header->value : "cases");
        added->takes_unlisted = !section->header;
        added->settings = values.job;
        values.job = (job_settings){0};
        entry_list_append(&added->plugins, &own.plugins);
        entry_list_append(&added->tests, &own.tests);
        entry_list_append(&added->cases, &own.cases);
        entry_list_append(&added->params, &section->params);
        entry_list_append(&added->overrides, &values.overrides);
        bool named_by_user = entry_find(&from->command_line, "case");
        if (named_by_user || !own.cases.count)
            entry_list_append(&added->only, &values.cases);
        if (named_by_user) /* such a case runs even if the suite leaves it out */
            filter_list_truncate(&added->settings.filters,
                                 entry_find(&from->command_line, "filter") ? 1 : 0);
        ok = add_devices(from, added, &all, &values.devices, NULL, error);
    }
    option_values_clear(&values);
    option_values_clear(&own);
    return ok;
}

/* Options of the whole run cannot differ from suite to suite. Seeds can; the first is the run's. */
static bool gather_run_option(loader *from, const entry *given, char **error)
{
    const entry *earlier = entry_find(&from->run_options, given->key);
    if (!earlier || strcmp(given->key, "plugin_path") == 0)
        entry_add(&from->run_options, given->key, given->value, given);
    else if (!same_text(earlier->value, given->value) && !option_find(given->key, IN_JOB) &&
             !entry_find(&from->command_line, given->key))
        return FAIL_AT(given, error,
                       "'%s' is for the whole run, and %s:%u has another value; choose one on the "
                       "command line",
                       given->key, earlier->file, earlier->line);
    return true;
}

static bool gather_run_options(loader *from, char **error)
{
    layers all = layers_of(from, &no_section);
    for (const option_def *option = option_table; option->name; option++) {
        bool is_wanted =
            option->places == (ON_COMMAND_LINE | IN_GLOBAL) || strcmp(option->name, "seed") == 0;
        for (size_t i = FIRST_GLOBAL_LAYER; is_wanted && i < all.count; i++)
            for (size_t j = 0; j < all.items[i]->count; j++) {
                const entry *given = &all.items[i]->items[j];
                if (strcmp(given->key, option->name) != 0)
                    continue;
                if (!gather_run_option(from, given, error))
                    return false;
                is_wanted = option->repeats;
            }
    }
    return true;
}

/* `name` is NULL for --case alone. */
static bool add_suite(loader *from, const char *name, char **error)
{
    size_t jobs_before = from->loaded->job_count;
    bool ok = !name || suite_files_read(name, &from->written, error);
    for (size_t i = 0; ok && i < from->written.jobs.count; i++)
        ok = add_job(from, &from->written.jobs.items[i], error);
    ok = ok && add_job(from, &no_section, error) && gather_run_options(from, error);
    if (ok && name && from->loaded->job_count == jobs_before)
        ok = FAIL(error, "%s:1: there is no [job NAME] section, so nothing to run",
                  from->written.files[0]->path);
    if (name)
        string_list_add(&from->loaded->names, name);
    suite_files_clear(&from->written);
    return ok;
}

static bool settle_run(loader *from, char **error)
{
    option_values values;
    run_settings *run = &from->loaded->settings;
    bool ok = options_resolve((const entry_list *[]){&from->command_line, &from->run_options}, 2,
                              &values, error);
    *run = values.run;
    run->seed = values.job.seed;
    values.run = (run_settings){0};
    option_values_clear(&values);
    if (ok && run->resume && !run->output)
        return FAIL(error, "--resume needs the results file: name it with -o");
    return ok;
}

suite *suite_load(const string_list *names, const entry_list *command_line, char **error)
{
    loader from = {.loaded = xcalloc(1, sizeof(suite))};
    bool ok = options_sort(command_line, ON_COMMAND_LINE, &from.command_line, NULL, error);
    if (ok && !names->count)
        ok = add_suite(&from, entry_find(&from.command_line, "case") ? NULL : "quick", error);
    for (size_t i = 0; ok && i < names->count; i++)
        ok = add_suite(&from, names->items[i], error);
    ok = ok && settle_run(&from, error);
    entry_list_clear(&from.command_line);
    entry_list_clear(&from.run_options);
    if (ok)
        return from.loaded;
    suite_free(from.loaded);
    return NULL;
}

void suite_free(suite *loaded)
{
    if (!loaded)
        return;
    for (size_t i = 0; i < loaded->job_count; i++) {
        job *each = &loaded->jobs[i];
        entry_list *lists[] = {&each->plugins,   &each->tests, &each->params,
                               &each->overrides, &each->cases, &each->only};
        for (size_t j = 0; j < COUNT_OF(lists); j++)
            entry_list_clear(lists[j]);
        job_settings_clear(&each->settings);
        free(each->devices);
        free(each->name);
    }
    for (size_t i = 0; i < loaded->device_count; i++) {
        free(loaded->devices[i].section);
        free(loaded->devices[i].match);
        free(loaded->devices[i].icd);
        string_list_clear(&loaded->devices[i].env);
    }
    string_list_clear(&loaded->names);
    run_settings_clear(&loaded->settings);
    free(loaded->devices);
    free(loaded->jobs);
    free(loaded);
}
