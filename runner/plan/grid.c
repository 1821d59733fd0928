#include "plan/grid.h"

#include "config/words.h"

#include <stdlib.h>
#include <string.h>

static bool is_given(const grid *cases, size_t param)
{
    return cases->given >> param & 1;
}

grid grid_new(const test_info *test)
{
    return (grid){test, 0, xcalloc(test->param_count, sizeof(axis))};
}

grid grid_of_id(const case_id *id)
{
    grid cases = grid_new(id->test);
    cases.given = id->given;
    for (size_t i = 0; i < id->test->param_count; i++)
        if (is_given(&cases, i))
            cases.axes[i] = axis_of_one(id->values[i]);
    return cases;
}

grid grid_for_device(const grid *cases, const device_info *device)
{
    grid copy = grid_new(cases->test);
    copy.given = cases->given;
    for (size_t i = 0; i < cases->test->param_count; i++) {
        const axis *from = &cases->axes[i];
        axis *to = &copy.axes[i];
        if (from->format_source) {
            char *error = NULL; /* the plan has parsed this text before */
            axis_parse(&cases->test->params[i], from->format_source, device, to, &error);
            free(error);
            continue;
        }
        to->count = from->count;
        for (size_t j = 0; j < from->span_count; j++)
            *APPEND(to->spans, to->span_count) = from->spans[j];
    }
    return copy;
}

void grid_clear(grid *cases)
{
    for (size_t i = 0; i < cases->test->param_count; i++)
        axis_clear(&cases->axes[i]);
    free(cases->axes);
}

static bool set_axis(grid *cases, const param_info *param, const char *text, char **error)
{
    size_t index = (size_t)(param - cases->test->params);
    cases->given |= UINT64_C(1) << index;
    axis_clear(&cases->axes[index]);
    return axis_parse(param, text, NULL, &cases->axes[index], error);
}

bool grid_apply(grid *cases, const entry_list *sweeps, char **error)
{
    const test_info *test = cases->test;
    for (size_t i = 0; i < sweeps->count; i++) {
        const entry *sweep = &sweeps->items[i];
        const param_info *param = test_find_param(test, sweep->key);
        if (!param)
            continue;
        if (!set_axis(cases, param, sweep->value, error))
            return FAIL_AT(sweep, error, "%s/%s: %s", test->plugin->name, test->name, *error);
        if (grid_count(cases) > PLAN_MAX_CASES)
            return FAIL_AT(sweep, error, "%s/%s: the sweep is too large: the limit is %d cases",
                           test->plugin->name, test->name, PLAN_MAX_CASES);
    }
    return true;
}

bool grid_apply_stock_sweep(grid *cases, char **error)
{
    const test_info *test = cases->test;
    char *copy = xstrdup(test->sweep ? test->sweep : "");
    bool ok = true;
    for (char *rest = copy, *values; ok && (values = strsep(&rest, ";"));) {
        const char *key = words_trim(strsep(&values, "="));
        const param_info *param = test_find_param(test, key);
        if (param && values)
            ok = set_axis(cases, param, words_trim(values), error);
        else if (*key || values)
            ok = FAIL(error, "'%s' is not a parameter followed by = and its values", key);
    }
    free(copy);
    return ok || FAIL(error, "the stock sweep of %s/%s is wrong: %s", test->plugin->name,
                      test->name, *error);
}

uint64_t grid_count(const grid *cases)
{
    uint64_t count = 1;
    for (size_t i = 0; i < cases->test->param_count; i++)
        if (is_given(cases, i) && (count *= cases->axes[i].count) > PLAN_MAX_CASES)
            count = PLAN_MAX_CASES + 1;
    return count;
}

bool grid_has(const grid *cases, const case_id *id)
{
    bool has = cases->test == id->test && cases->given == id->given;
    for (size_t i = 0; has && i < cases->test->param_count; i++)
        has = !is_given(cases, i) || axis_has(&cases->axes[i], id->values[i]);
    return has;
}

bool grid_may_overlap(const grid *a, const grid *b)
{
    bool may = a->test == b->test && a->given == b->given;
    for (size_t i = 0; may && i < a->test->param_count; i++)
        may = !is_given(a, i) || axis_may_overlap(&a->axes[i], &b->axes[i]);
    return may;
}

bool grid_needs_formats(const grid *cases)
{
    for (size_t i = 0; i < cases->test->param_count; i++)
        if (cases->axes[i].format_source)
            return true;
    return false;
}

bool grid_first(const grid *cases, grid_cursor *at)
{
    at->id.test = cases->test;
    at->id.given = cases->given;
    for (size_t i = 0; i < cases->test->param_count; i++) {
        if (!axis_first(&cases->axes[i], &at->axes[i]) && is_given(cases, i))
            return false;
        at->id.values[i] = at->axes[i].value;
    }
    return true;
}

bool grid_next(const grid *cases, grid_cursor *at)
{
    for (size_t i = cases->test->param_count; i-- > 0;) {
        if (!is_given(cases, i))
            continue;
        bool moved = axis_next(&cases->axes[i], &at->axes[i]);
        if (!moved)
            axis_first(&cases->axes[i], &at->axes[i]);
        at->id.values[i] = at->axes[i].value;
        if (moved)
            return true;
    }
    return false;
}
