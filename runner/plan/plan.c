#include "model/value.h"
#include "plan/expectation_file.h"
#include "plan/slips.h"

#include <stdlib.h>
#include <string.h>

static bool lists_id(const job_plan *planned, const case_id *id)
{
    for (size_t i = 0; i < planned->grid_count; i++)
        if (grid_has(&planned->grids[i], id))
            return true;
    return false;
}

/* An id that `case` names runs in each job that lists it. If none does, it runs in the first job
 * that has its test, and failing that with the settings of [global]. */
static bool runs_id(const plan *listed, size_t job_index, const case_id *id)
{
    if (lists_id(&listed->jobs[job_index], id))
        return true;
    size_t count = listed->source->job_count, first_with_test = count;
    for (size_t i = count; i-- > 0;) {
        const job_plan *other = &listed->jobs[i];
        if (!other->source->only.count)
            continue;
        if (lists_id(other, id))
            return false;
        if (job_plan_names_test(other, id->test))
            first_with_test = i;
    }
    return first_with_test < count ? first_with_test == job_index
                                   : listed->jobs[job_index].source->takes_unlisted;
}

static bool narrow_to_named_cases(plan *checked, const catalog *plugins, char **error)
{
    size_t count = checked->source->job_count;
    job_plan *narrowed = xcalloc(count, sizeof *narrowed);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const job *source = checked->jobs[i].source;
        narrowed[i].source = source;
        narrowed[i].filter = id_filter_of(&source->settings.filters);
        for (size_t j = 0; ok && j < source->only.count; j++) {
            case_id id;
            if (!case_id_parse(plugins, source->only.items[j].value, &id, error))
                ok = entry_blame(&source->only.items[j], error);
            else if (runs_id(checked, i, &id))
                ok = job_plan_add_id(&narrowed[i], &id, error);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (ok && checked->jobs[i].source->only.count) {
            job_plan_clear(&checked->jobs[i]);
            checked->jobs[i] = narrowed[i];
        } else {
            job_plan_clear(&narrowed[i]);
        }
    }
    free(narrowed);
    return ok;
}

static bool has_override(const job *source, const entry *sweep)
{
    const entry *own = entry_find(&source->overrides, sweep->key);
    return own && own->line == sweep->line && strcmp(own->value, sweep->value) == 0;
}

/* Each `set` must be for a test of some job that it reaches. */
static bool check_overrides(const plan *checked, size_t job_index, char **error)
{
    const suite *loaded = checked->source;
    const job *source = &loaded->jobs[job_index];
    job_plan *reached = xcalloc(loaded->job_count, sizeof *reached);
    bool ok = true;
    for (size_t i = 0; ok && i < source->overrides.count; i++) {
        const entry *sweep = &source->overrides.items[i];
        if (sweep->file && source->only.count)
            continue; /* the tests that it was written for may not be among the named cases */
        size_t count = 0;
        for (size_t j = 0; j < loaded->job_count; j++)
            if (has_override(&loaded->jobs[j], sweep))
                reached[count++] = checked->jobs[j];
        ok = job_plans_check_key(reached, count, sweep, error);
    }
    free(reached);
    return ok;
}

static bool check_size(const plan *checked, char **error)
{
    uint64_t total = 0;
    for (size_t i = 0; i < checked->source->job_count; i++) {
        const job_plan *planned = &checked->jobs[i];
        for (size_t j = 0; j < planned->grid_count; j++)
            total += grid_count(&planned->grids[j]);
        if (total <= PLAN_MAX_CASES)
            continue;
        set_error(error, "with [job %s] the run is too large: the limit is %d cases",
                  planned->source->name, PLAN_MAX_CASES);
        return planned->source->plugins.count && entry_blame(planned->source->plugins.items, error);
    }
    return true;
}

const expectation_file *plan_expect_file(const plan *checked, const char *path)
{
    for (size_t i = 0; i < checked->expect_paths.count; i++)
        if (strcmp(checked->expect_paths.items[i], path) == 0)
            return checked->expect_files[i];
    return NULL;
}

static bool load_expectations(plan *checked, const string_list *paths, const catalog *plugins,
                              char **error)
{
    for (size_t i = 0; i < paths->count; i++) {
        if (plan_expect_file(checked, paths->items[i]))
            continue;
        expectation_file *file = expectation_file_load(paths->items[i], error);
        if (!file)
            return false;
        size_t count = checked->expect_paths.count;
        *APPEND(checked->expect_files, count) = file;
        string_list_add(&checked->expect_paths, paths->items[i]);
        if (!expectation_file_respell(file, paths->items[i], plugins, error))
            return false;
    }
    return true;
}

plan *plan_new(const suite *loaded, const catalog *plugins, char **error)
{
    plan *checked = xcalloc(1, sizeof *checked);
    checked->source = loaded;
    checked->plugins = plugins;
    checked->jobs = xcalloc(loaded->job_count, sizeof *checked->jobs);
    bool ok = true;
    for (size_t i = 0; ok && i < loaded->job_count; i++)
        ok = job_plan_fill(&checked->jobs[i], &loaded->jobs[i], plugins, error) &&
             load_expectations(checked, &loaded->jobs[i].settings.expect_files, plugins, error);
    ok = ok && narrow_to_named_cases(checked, plugins, error);
    for (size_t i = 0; ok && i < loaded->job_count; i++)
        ok = check_overrides(checked, i, error);
    if (ok && check_size(checked, error) && plan_check_for_slips(checked, error))
        return checked;
    plan_free(checked);
    return NULL;
}

bool plan_needs_formats(const plan *checked, size_t job_index)
{
    const job_plan *planned = &checked->jobs[job_index];
    for (size_t i = 0; i < planned->grid_count; i++)
        if (grid_needs_formats(&planned->grids[i]))
            return true;
    return false;
}

const catalog *plan_plugins(const plan *checked)
{
    return checked->plugins;
}

bool plan_uses(const plan *checked, const plugin_info *plugin)
{
    for (size_t i = 0; i < checked->source->job_count; i++)
        for (size_t j = 0; j < checked->jobs[i].grid_count; j++)
            if (checked->jobs[i].grids[j].test->plugin == plugin)
                return true;
    return false;
}

static void add_defaults(json_t *all, const test_info *test)
{
    json_t *values = must(json_object());
    char text[VALUE_TEXT_SIZE], *name = xasprintf("%s/%s", test->plugin->name, test->name);
    for (size_t i = 0; i < test->param_count; i++) {
        const param_info *param = &test->params[i];
        if (param->fallback != CG_UNSET)
            json_object_set_new(values, param->name,
                                json_string(value_text(param, param->fallback, text)));
    }
    json_object_set_new(all, name, values);
    free(name);
}

json_t *plan_defaults(const plan *checked)
{
    json_t *all = must(json_object());
    for (size_t i = 0; i < checked->source->job_count; i++)
        for (size_t j = 0; j < checked->jobs[i].grid_count; j++)
            if (!j || checked->jobs[i].grids[j].test != checked->jobs[i].grids[j - 1].test)
                add_defaults(all, checked->jobs[i].grids[j].test);
    return all;
}

void plan_free(plan *checked)
{
    if (!checked)
        return;
    for (size_t i = 0; i < checked->source->job_count; i++)
        job_plan_clear(&checked->jobs[i]);
    for (size_t i = 0; i < checked->expect_paths.count; i++)
        expectation_file_free(checked->expect_files[i]);
    string_list_clear(&checked->expect_paths);
    free(checked->expect_files);
    free(checked->jobs);
    free(checked);
}
