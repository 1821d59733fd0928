#include "plan/axis.h"

#include "base/alloc.h"
#include "config/words.h"
#include "model/value.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static bool spans_have(const span *spans, size_t count, uint64_t value)
{
    for (const span *each = spans; each != spans + count; each++)
        if (value >= each->first && value <= each->last &&
            (each->step == 1 || (value - each->first) % each->step < each->width))
            return true;
    return false;
}

static bool spans_may_overlap(const span *spans, size_t count, const span *other)
{
    for (size_t i = 0; i < count; i++)
        if (spans[i].first <= other->last && other->first <= spans[i].last)
            return true;
    return false;
}

bool axis_has(const axis *values, uint64_t value)
{
    return values->span_count && spans_have(values->spans, values->span_count, value);
}

bool axis_may_overlap(const axis *a, const axis *b)
{
    for (size_t i = 0; i < b->span_count; i++)
        if (spans_may_overlap(a->spans, a->span_count, &b->spans[i]))
            return true;
    return false;
}

static bool span_next(const span *within, uint64_t *value)
{
    uint64_t jump = 1;
    if (within->step > 1 && (*value - within->first) % within->step == within->width - 1)
        jump += within->step - within->width;
    if (jump > within->last - *value)
        return false;
    *value += jump;
    return true;
}

static bool is_repeat(const axis *values, const axis_cursor *at)
{
    return values->spans[at->span].may_repeat && spans_have(values->spans, at->span, at->value);
}

bool axis_first(const axis *values, axis_cursor *at)
{
    *at = (axis_cursor){0, values->span_count ? values->spans[0].first : 0};
    return values->span_count;
}

bool axis_next(const axis *values, axis_cursor *at)
{
    do {
        if (span_next(&values->spans[at->span], &at->value))
            continue;
        if (++at->span == values->span_count)
            return false;
        at->value = values->spans[at->span].first;
    } while (is_repeat(values, at));
    return true;
}

/* One less than the number of its values, which may not fit. */
static uint64_t span_steps(const span *each)
{
    uint64_t length = each->last - each->first;
    return length / each->step * each->width + least(length % each->step, each->width - 1);
}

/* Counts its values as if none were a repeat; count_once mends that at the end. */
static bool add_span(axis *values, span added, char **error)
{
    if (span_steps(&added) >= PLAN_MAX_CASES - values->count)
        return FAIL(error, "the sweep is too large: the limit is %d cases", PLAN_MAX_CASES);
    if (values->span_count == AXIS_MAX_SPANS)
        return FAIL(error, "the list is too long: the limit is %d items", AXIS_MAX_SPANS);
    values->count += span_steps(&added) + 1;
    added.may_repeat = spans_may_overlap(values->spans, values->span_count, &added);
    *APPEND(values->spans, values->span_count) = added;
    return true;
}

/* Each value of a span that may repeat is compared with every earlier span. */
static bool count_once(axis *values, char **error)
{
    const uint64_t most_comparisons = 1000000000;
    uint64_t comparisons = 0;
    for (size_t i = 0; i < values->span_count; i++)
        comparisons += values->spans[i].may_repeat ? (span_steps(&values->spans[i]) + 1) * i : 0;
    if (comparisons > most_comparisons)
        return FAIL(error, "a huge range overlaps a long list: put the range first");
    for (size_t i = 0; i < values->span_count; i++) {
        axis_cursor at = {i, values->spans[i].first};
        for (bool more = values->spans[i].may_repeat; more;
             more = span_next(&values->spans[i], &at.value))
            values->count -= is_repeat(values, &at);
    }
    return true;
}

static bool add_value(axis *values, uint64_t value, char **error)
{
    return add_span(values, (span){value, value, 1, 1, false}, error);
}

axis axis_of_one(uint64_t value)
{
    axis values = {.count = 1};
    *APPEND(values.spans, values.span_count) = (span){value, value, 1, 1, false};
    return values;
}

/* FIRST[..LAST[+STEP|*FACTOR]][~REACH] */
typedef struct range {
    uint64_t first, last, step, factor, reach;
} range;

static bool read_number(char *text, uint64_t *number, char **error)
{
    text = words_trim(text);
    if (text[0] == '0' && isdigit((unsigned char)text[1]))
        return FAIL(error, "'%s' starts with a zero; commas separate values, not thousands", text);
    if (number_parse(text, number, error))
        return true;
    if (!*text || strpbrk(text + 1, "-+*: "))
        set_error(error, "%s; write 1, 2, 3 or 1..64 or 0..4096+128 or 4KiB..1GiB*2", *error);
    return false;
}

static bool read_range(char *text, range *read, char **error)
{
    char *reach = text;
    strsep(&reach, "~");
    char *last = strstr(text, ".."), *stride = last ? strpbrk(last, "+*") : NULL;
    bool multiplies = stride && *stride == '*';
    *read = (range){.step = 1};
    if (stride)
        *stride++ = '\0';
    if (last)
        *last = '\0';
    if (!read_number(text, &read->first, error) ||
        !read_number(last ? last + 2 : text, &read->last, error) ||
        (stride && !read_number(stride, multiplies ? &read->factor : &read->step, error)) ||
        (reach && !read_number(reach, &read->reach, error)))
        return false;
    if (read->first > read->last)
        return FAIL(error, "a range must go from low to high");
    if (!read->step)
        return FAIL(error, "a step must be 1 or more");
    if (multiplies && (read->factor < 2 || !read->first))
        return FAIL(error, "a range with * must start above 0, and its factor be 2 or more");
    return true;
}

/* All from `first` to `last`, and as many neighbours as the parameter allows. */
static span with_neighbours(const param_info *param, uint64_t first, uint64_t last, uint64_t reach)
{
    return (span){first - least(reach, first - param->min), last + least(reach, param->max - last),
                  1, 1, false};
}

static bool add_range(const param_info *param, range each, axis *values, char **error)
{
    for (uint64_t value = each.first; each.factor; value *= each.factor) {
        if (!add_span(values, with_neighbours(param, value, value, each.reach), error))
            return false;
        if (value > each.last / each.factor)
            return true;
    }
    each.last -= (each.last - each.first) % each.step;
    if (each.first == each.last || each.reach >= each.step / 2)
        return add_span(values, with_neighbours(param, each.first, each.last, each.reach), error);
    /* The first value goes by itself, as the parameter's minimum may cut off its neighbours. */
    span rest = with_neighbours(param, each.first + each.step, each.last, each.reach);
    rest.step = each.step;
    rest.width = 2 * each.reach + 1;
    return add_span(values, with_neighbours(param, each.first, each.first, each.reach), error) &&
           add_span(values, rest, error);
}

static bool add_numbers(const param_info *param, char *item, axis *values, char **error)
{
    range each = {param->min, param->max, 1, 0, 0};
    if (strcasecmp(item, "all") != 0 && !read_range(item, &each, error))
        return FAIL(error, "%s: %s", param->name, *error);
    return value_check_range(param, each.first, error) &&
           value_check_range(param, each.last, error) && add_range(param, each, values, error);
}

static bool add_choices(const param_info *param, const char *glob, axis *values, char **error)
{
    uint64_t before = values->count;
    for (size_t i = 0; i < param->choice_count; i++)
        if (words_match(glob, param->choices[i]) && !add_value(values, i, error))
            return false;
    uint64_t unused; /* a glob is no choice, so this words the error */
    return values->count > before || value_parse(param, glob, &unused, error);
}

static bool device_has(const device_info *device, cg_format format)
{
    for (size_t i = 0; i < device->format_count; i++)
        if (device->formats[i] == format)
            return true;
    return false;
}

/* Named formats come first, in an order that does not depend on the driver. */
static bool add_formats(const param_info *param, const char *glob, const device_info *device,
                        axis *values, char **error)
{
    char name[VALUE_TEXT_SIZE];
    bool can_match = strncasecmp(glob, "0x", 2) == 0;
    for (cg_format format = cg_format_next(0); format; format = cg_format_next(format)) {
        if (!words_match(glob, value_text(param, format, name)))
            continue;
        can_match = true;
        if ((!device || device_has(device, format)) && !add_value(values, format, error))
            return false;
    }
    for (size_t i = 0; device && i < device->format_count; i++) {
        cg_format format = device->formats[i];
        if (!cg_format_pixel(format, &(cg_pixel){0}) &&
            words_match(glob, value_text(param, format, name)) && !add_value(values, format, error))
            return false;
    }
    uint64_t unused;
    return can_match || value_parse(param, glob, &unused, error);
}

static bool add_names(const param_info *param, const char *item, const char *text,
                      const device_info *device, axis *values, char **error)
{
    const char *glob = strcasecmp(item, "all") == 0 ? "*" : item;
    for (size_t i = 0; i < param->choice_count; i++)
        if (strcasecmp(item, param->choices[i]) == 0)
            glob = item; /* a choice may be named "all" */
    uint64_t value;
    if (!words_is_glob(glob))
        return value_parse(param, item, &value, error) && add_value(values, value, error);
    if (param->kind == CG_PARAM_CHOICE)
        return add_choices(param, glob, values, error);
    if (!values->format_source)
        values->format_source = xstrdup(text);
    return add_formats(param, glob, device, values, error);
}

bool axis_parse(const param_info *param, const char *text, const device_info *device, axis *values,
                char **error)
{
    string_list items = {0};
    bool is_named = param->kind == CG_PARAM_CHOICE || param->kind == CG_PARAM_FORMAT;
    bool ok = words_split(text, LIST_OF_WORDS, &items, error);
    for (size_t i = 0; ok && i < items.count; i++)
        ok = is_named ? add_names(param, items.items[i], text, device, values, error)
                      : add_numbers(param, items.items[i], values, error);
    string_list_clear(&items);
    return ok && count_once(values, error);
}

void axis_clear(axis *values)
{
    free(values->spans);
    free(values->format_source);
    *values = (axis){0};
}
