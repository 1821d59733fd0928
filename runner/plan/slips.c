#include "plan/slips.h"

#include "base/hash.h"
#include "base/hash_set.h"
#include "base/nearest.h"
#include "base/text.h"
#include "config/words.h"

#include <stdlib.h>
#include <string.h>

/* ---- Filters ------------------------------------------------------------------------------- */

/* With no `glob`, any case will do. */
static bool has_case(const job_plan *planned, const entry *glob)
{
    id_filter also = id_filter_of(&(filter_list){&(entry_list){(entry *)glob, 1}, glob != NULL});
    bool found = false;
    char id[CASE_ID_SIZE];
    grid_cursor at;
    for (size_t i = 0; !found && i < planned->grid_count; i++) {
        const grid *cases = &planned->grids[i];
        for (bool is_there = id_filter_may_pass(&also, cases->test) && grid_first(cases, &at);
             is_there && !found; is_there = grid_next(cases, &at)) {
            case_id_format(&at.id, id);
            found = id_filter_passes(&also, id) && id_filter_passes(&planned->filter, id);
        }
    }
    id_filter_clear(&also);
    return found;
}

static bool would_have_case(const plan *checked, const job *source, const entry *glob)
{
    job_plan planned = {0};
    char *error = NULL;
    bool found =
        job_plan_fill(&planned, source, checked->plugins, &error) && has_case(&planned, glob);
    job_plan_clear(&planned);
    free(error);
    return found;
}

/* A file's filter is not at fault if another filter, or a `set`, has taken its cases away. */
static bool selects_a_case(const plan *checked, const job_plan *planned, entry_list *globs,
                           const entry *glob)
{
    if (has_case(planned, glob))
        return true;
    if (!globs->items->file)
        return false;
    job as_written = *planned->source;
    as_written.settings.filters = (filter_list){globs, 1};
    if (would_have_case(checked, &as_written, glob))
        return true;
    as_written.overrides = (entry_list){0};
    return planned->source->overrides.count && would_have_case(checked, &as_written, glob);
}

static bool is_under(const job *source, const entry_list *globs)
{
    const filter_list *filters = &source->settings.filters;
    for (size_t i = 0; i < filters->count; i++)
        if (filters->items[i].items->line == globs->items->line &&
            same_text(filters->items[i].items->file, globs->items->file))
            return true;
    return false;
}

static bool any_job_has_case(const plan *checked, size_t first_job, entry_list *globs,
                             const entry *glob)
{
    for (size_t i = first_job; i < checked->source->job_count; i++)
        if (is_under(checked->jobs[i].source, globs) &&
            selects_a_case(checked, &checked->jobs[i], globs, glob))
            return true;
    return false;
}

/* The plugin or plugin/test that a glob seems to mean, as a new string. */
static char *name_in(const char *glob)
{
    glob += strspn(glob, "!*/");
    size_t length = strcspn(glob, "/*");
    if (glob[length] == '/' && strcspn(glob + length + 1, "/*"))
        length += 1 + strcspn(glob + length + 1, "/*");
    return must(strndup(glob, length));
}

/* Offers nothing for a valid name, or for what is no name at all. */
static nearest guess_name(const catalog *plugins, const char *name)
{
    nearest guess = {.typed = name};
    for (size_t i = 0; i < plugins->plugin_count; i++) {
        const plugin_info *plugin = plugins->plugins[i];
        nearest_offer(&guess, plugin->name);
        for (size_t j = 0; j < plugin->test_count; j++)
            string_list_take(&guess.offered,
                             xasprintf("%s/%s", plugin->name, plugin->tests[j].name));
    }
    if (!*name || strpbrk(name, "=?[") || string_list_has(&guess.offered, name))
        string_list_clear(&guess.offered);
    return guess;
}

static bool refuse_glob(const plan *checked, const entry *glob, char **error)
{
    char *name = name_in(glob->value), *suites = string_list_join(&checked->source->names, " ");
    nearest guess = guess_name(checked->plugins, name);
    nearest_explain(&guess, error,
                    "filter '%.200s' matches no case. A filter only narrows %s%s, and must match a "
                    "whole id, its plugin or its plugin/test, as '*size=4096*' does",
                    glob->value, *suites ? "the suite " : "the named cases", suites);
    free(suites);
    free(name);
    return entry_blame(glob, error);
}

/* One exclusion may serve many suites, so only a slip for a known name is a mistake. */
static bool check_exclusion(const catalog *plugins, const entry *glob, char **error)
{
    char *name = name_in(glob->value);
    nearest guess = guess_name(plugins, name);
    const char *after = strstr(glob->value, name) + strlen(name);
    bool is_slip = name[0] == glob->value[1] && *after != '*' && nearest_is_close(&guess);
    if (is_slip)
        nearest_explain(&guess, error, "filter '%s' leaves no case out", glob->value);
    string_list_clear(&guess.offered);
    free(name);
    return !is_slip || entry_blame(glob, error);
}

/* `globs` are those of one place, which `first_job` is the first to be under. */
static bool check_globs(const plan *checked, size_t first_job, entry_list *globs, char **error)
{
    for (size_t i = 0; i < globs->count; i++) {
        const entry *glob = &globs->items[i];
        if (*glob->value == '!' && !check_exclusion(checked->plugins, glob, error))
            return false;
        if (*glob->value != '!' && !any_job_has_case(checked, first_job, globs, glob))
            return refuse_glob(checked, glob, error);
    }
    return any_job_has_case(checked, first_job, globs, NULL) ||
           FAIL_AT(globs->items, error, "the filter leaves every case out");
}

static bool check_filters(const plan *checked, char **error)
{
    hash_set places = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < checked->source->job_count; i++) {
        const filter_list *filters = &checked->jobs[i].source->settings.filters;
        for (size_t j = 0; ok && j < filters->count; j++) {
            const entry *first = filters->items[j].items;
            if (hash_set_add(&places, hash_text(first->file ? first->file : "", first->line)))
                ok = check_globs(checked, i, &filters->items[j], error);
        }
    }
    hash_set_clear(&places);
    return ok;
}

/* ---- The rest of the command line ---------------------------------------------------------- */

static bool check_named_cases(const plan *checked, char **error)
{
    job alone = checked->source->jobs[0];
    for (size_t i = 0; alone.settings.filters.count && i < alone.only.count; i++) {
        alone.cases = (entry_list){&alone.only.items[i], 1};
        alone.plugins = alone.tests = alone.params = (entry_list){0};
        if (!alone.cases.items->file && !would_have_case(checked, &alone, NULL))
            return FAIL_AT(alone.cases.items, error, "--filter leaves out --case %s",
                           alone.cases.items->value);
    }
    return true;
}

static bool has_param(const plan *checked, const char *name)
{
    for (size_t i = 0; i < checked->source->job_count; i++)
        for (size_t j = 0; j < checked->jobs[i].grid_count; j++)
            if (test_find_param(checked->jobs[i].grids[j].test, name))
                return true;
    return false;
}

static bool check_sets(const plan *checked, char **error)
{
    const entry_list *sweeps = &checked->source->jobs[0].overrides;
    for (size_t i = 0; i < sweeps->count; i++)
        if (!sweeps->items[i].file && !has_param(checked, sweeps->items[i].key))
            return FAIL_AT(&sweeps->items[i], error,
                           "--set %s changes nothing: no selected test has such a parameter",
                           sweeps->items[i].key);
    return true;
}

/* ---- Refused plugins ----------------------------------------------------------------------- */

/* A file that did not load has told us no name, so its own has to do. */
static bool would_be_used(const plan *checked, const refused_plugin *refused, const char *name)
{
    const catalog *plugins = checked->plugins;
    for (size_t i = refused->plugins_before; i < plugins->plugin_count; i++)
        if (strstr(name, plugins->plugins[i]->name) && plan_uses(checked, plugins->plugins[i]))
            return true;
    for (size_t i = 0; !catalog_find(plugins, name) && i < checked->source->job_count; i++) {
        const job *source = &checked->source->jobs[i];
        for (size_t j = 0; !source->only.count && j < source->plugins.count; j++)
            if (job_plan_name_matches(&source->plugins.items[j], name))
                return true;
    }
    return false;
}

static bool check_refused(const plan *checked, char **error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < checked->plugins->refused_count; i++) {
        const refused_plugin *refused = &checked->plugins->refused[i];
        const char *file = basename(refused->path);
        char *name = must(strndup(file, strcspn(file, ".")));
        ok = refused->is_shadowed || !would_be_used(checked, refused, name) ||
             FAIL(error, "the run needs %s, which is refused: %s", refused->path, refused->reason);
        free(name);
    }
    return ok;
}

bool plan_check_for_slips(const plan *checked, char **error)
{
    return check_refused(checked, error) && check_named_cases(checked, error) &&
           check_filters(checked, error) && check_sets(checked, error);
}
