/* A sweep gives as many values as it counts, each once, and each is valid by itself. */
#include "../unit/sample_plugins.h"
#include "model/value.h"
#include "plan/axis.h"
#include "text_target.h"

#include <stdlib.h>

enum {
    MOST_WALKED = 300
};

const char *const text_seeds[] = {"1..64, 4KiB..1GiB*2~1", "3..96+7~2, 0x20, 1.5k, 2 KB",
                                  "map, read*", "RGBA-*, r-float, 0x10-0x20", NULL};

static void check_values(const param_info *param, const axis *values)
{
    uint64_t seen[MOST_WALKED], again;
    size_t count = 0;
    axis_cursor at;
    char buffer[VALUE_TEXT_SIZE], *error = NULL;
    bool more = axis_first(values, &at);
    for (; more && count < MOST_WALKED; more = axis_next(values, &at)) {
        HOLDS(axis_has(values, at.value));
        HOLDS(value_parse(param, value_label(param, at.value, buffer), &again, &error));
        HOLDS(again == at.value);
        for (size_t i = 0; i < count; i++)
            HOLDS(seen[i] != at.value);
        seen[count++] = at.value;
    }
    HOLDS(more ? values->count > count : values->count == count);
}

bool text_target(const char *text)
{
    const param_info *copy = sample_plugins.plugins[0]->tests[0].params;
    const param_info *params[] = {copy, copy + 1, copy + 2,
                                  sample_plugins.plugins[1]->tests[0].params};
    bool accepted = false;
    for (size_t i = 0; i < sizeof params / sizeof *params; i++) {
        axis values = {0};
        char *error = NULL;
        if (axis_parse(params[i], text, &sample_device, &values, &error)) {
            check_values(params[i], &values);
            accepted = true;
        } else {
            HOLDS(error && *error);
        }
        axis_clear(&values);
        free(error);
    }
    return accepted;
}
