/* One job, checked against the plugins. */
#include "plan/job_plan.h"

#include "base/nearest.h"
#include "config/option_table.h"

#include <stdlib.h>

bool job_plan_names_test(const job_plan *planned, const test_info *test)
{
    for (size_t i = 0; i < planned->test_count; i++)
        if (planned->tests[i] == test)
            return true;
    return false;
}

static void add_test(job_plan *planned, const test_info *test)
{
    if (!job_plan_names_test(planned, test))
        *APPEND(planned->tests, planned->test_count) = test;
}

bool job_plan_name_matches(const entry *word, const char *name)
{
    return words_match("all", word->value) || words_match(word->value, name);
}

/* Adds the plugin's tests that match `name`, or all for NULL, and tells whether there were any. */
static bool add_tests_of(job_plan *planned, const plugin_info *plugin, const entry *name)
{
    bool found = false, is_exact = name && plugin_find_test(plugin, name->value);
    for (size_t i = 0; i < plugin->test_count; i++)
        if (!name || (is_exact ? words_match(name->value, plugin->tests[i].name)
                               : job_plan_name_matches(name, plugin->tests[i].name))) {
            add_test(planned, &plugin->tests[i]);
            found = true;
        }
    return found;
}

static bool refuse_test(const job *source, const catalog *plugins, const entry *name, char **error)
{
    nearest guess = {.typed = name->value};
    for (size_t i = 0; i < source->plugins.count; i++)
        for (size_t j = 0; j < plugins->plugin_count; j++) {
            const plugin_info *plugin = plugins->plugins[j];
            if (job_plan_name_matches(&source->plugins.items[i], plugin->name))
                for (size_t k = 0; k < plugin->test_count; k++)
                    nearest_offer(&guess, plugin->tests[k].name);
        }
    nearest_explain(&guess, error, "unknown test '%s'", name->value);
    return entry_blame(name, error);
}

static bool gives_a_test(const job_plan *planned, const entry *name)
{
    for (size_t i = 0; i < planned->test_count; i++)
        if (job_plan_name_matches(name, planned->tests[i]->plugin->name))
            return true;
    return false;
}

static bool choose_tests(job_plan *planned, const catalog *plugins, char **error)
{
    const job *source = planned->source;
    const entry_list *tests = &source->tests;
    bool *is_known = xcalloc(tests->count, sizeof *is_known), ok = true;
    for (size_t i = 0; ok && i < source->plugins.count; i++) {
        const entry *name = &source->plugins.items[i];
        bool found = false;
        for (size_t j = 0; j < plugins->plugin_count; j++) {
            if (!job_plan_name_matches(name, plugins->plugins[j]->name))
                continue;
            found = true;
            if (!tests->count)
                add_tests_of(planned, plugins->plugins[j], NULL);
            for (size_t k = 0; k < tests->count; k++)
                is_known[k] |= add_tests_of(planned, plugins->plugins[j], &tests->items[k]);
        }
        ok = found || case_id_unknown_plugin(plugins, name->value, error) ||
             entry_blame(name, error);
    }
    for (size_t k = 0; ok && k < tests->count; k++)
        ok = is_known[k] || refuse_test(source, plugins, &tests->items[k], error);
    for (size_t i = 0; ok && i < source->plugins.count; i++)
        ok = gives_a_test(planned, &source->plugins.items[i]) ||
             FAIL_AT(&source->plugins.items[i], error, "plugin '%s' has none of the job's tests",
                     source->plugins.items[i].value);
    free(is_known);
    return ok;
}

bool job_plans_check_key(const job_plan *jobs, size_t job_count, const entry *sweep, char **error)
{
    for (const job_plan *each = jobs; each < jobs + job_count; each++)
        for (size_t i = 0; i < each->test_count; i++)
            if (test_find_param(each->tests[i], sweep->key))
                return true;
    const option_def *misplaced = option_find(sweep->key, ~0U);
    if (misplaced)
        return FAIL_AT(sweep, error, "'%s' belongs in %s", sweep->key, option_home(misplaced));
    nearest guess = {.typed = sweep->key};
    for (const option_def *option = option_table; option->name; option++)
        if (option->places & (sweep->file ? IN_JOB : ON_COMMAND_LINE))
            nearest_offer(&guess, option->name);
    if (!nearest_is_close(&guess))
        string_list_clear(&guess.offered); /* so that a list shows the parameters alone */
    for (const job_plan *each = jobs; each < jobs + job_count; each++)
        for (size_t i = 0; i < each->test_count; i++)
            for (size_t j = 0; j < each->tests[i]->param_count; j++)
                nearest_offer(&guess, each->tests[i]->params[j].name);
    nearest_explain(&guess, error, "unknown key '%s': no chosen test has such a parameter",
                    sweep->key);
    return entry_blame(sweep, error);
}

/* Takes over the grid. A test that is filtered out need not accept the overrides. */
static bool add_grid(job_plan *planned, grid cases, char **error)
{
    if (!id_filter_may_pass(&planned->filter, cases.test)) {
        grid_clear(&cases);
        return true;
    }
    grid *added = APPEND(planned->grids, planned->grid_count);
    *added = cases;
    return grid_apply(added, &planned->source->overrides, error);
}

bool job_plan_add_id(job_plan *planned, const case_id *id, char **error)
{
    add_test(planned, id->test);
    return add_grid(planned, grid_of_id(id), error);
}

static bool add_sweep(job_plan *planned, const test_info *test, char **error)
{
    const job *source = planned->source;
    grid cases = grid_new(test);
    if (source->params.count
            ? grid_apply(&cases, &source->params, error)
            : grid_apply_stock_sweep(&cases, error) || entry_blame(source->plugins.items, error))
        return add_grid(planned, cases, error);
    grid_clear(&cases);
    return false;
}

static void drop_grids(job_plan *planned)
{
    for (size_t i = 0; i < planned->grid_count; i++)
        grid_clear(&planned->grids[i]);
    free(planned->grids);
    planned->grids = NULL;
    planned->grid_count = 0;
}

bool job_plan_fill(job_plan *planned, const job *source, const catalog *plugins, char **error)
{
    planned->source = source;
    planned->filter = id_filter_of(&source->settings.filters);
    bool ok = choose_tests(planned, plugins, error);
    for (size_t i = 0; ok && i < source->params.count; i++)
        ok = job_plans_check_key(planned, 1, &source->params.items[i], error);
    for (size_t i = 0; ok && i < planned->test_count; i++)
        ok = add_sweep(planned, planned->tests[i], error);
    if (source->cases.count)
        drop_grids(planned);
    for (size_t i = 0; ok && i < source->cases.count; i++) {
        const entry *text = &source->cases.items[i];
        case_id id;
        ok = case_id_parse(plugins, text->value, &id, error) ? job_plan_add_id(planned, &id, error)
                                                             : entry_blame(text, error);
    }
    return ok;
}

void job_plan_clear(job_plan *planned)
{
    drop_grids(planned);
    id_filter_clear(&planned->filter);
    free(planned->tests);
}
