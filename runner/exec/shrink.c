#include "exec/shrink.h"

#include "base/alloc.h"

#include <clgauge/format.h>

/* One parameter may only come down after another has, as a size after the offset within it. */
#define MAX_ROUNDS 8

typedef struct search {
    case_id *best;
    shrink_oracle *reproduces;
    void *data;
    bool improved;
} search;

static bool is_given(const case_id *id, size_t param)
{
    return id->given >> param & 1;
}

/* A default is tried by leaving the key out. */
static bool try_value(search *hunt, size_t param, uint64_t value)
{
    case_id candidate = *hunt->best;
    uint64_t bit = UINT64_C(1) << param;
    bool is_default = value == candidate.test->params[param].fallback;
    candidate.given = is_default ? candidate.given & ~bit : candidate.given | bit;
    candidate.values[param] = value;
    if (!hunt->reproduces(hunt->data, &candidate))
        return false;
    *hunt->best = candidate;
    hunt->improved = true;
    return true;
}

/* Goes up from the minimum in doublings, since small cases are the quickest, and then bisects.
 * At each step it first tries the value's own low bits, which keeps its alignment. */
static void lower_number(search *hunt, size_t param)
{
    uint64_t min = hunt->best->test->params[param].min, value = case_id_value(hunt->best, param);
    if (value == CG_UNSET || value <= min || try_value(hunt, param, min))
        return;
    uint64_t passes = min, fails = value;
    for (uint64_t step = 1; step && passes < fails; step <<= 1) {
        uint64_t probes[] = {min + (value - min) % step, min + step};
        for (size_t i = 0; i < COUNT_OF(probes); i++)
            if (probes[i] > passes && probes[i] < fails)
                *(try_value(hunt, param, probes[i]) ? &fails : &passes) = probes[i];
    }
    while (fails - passes > 1) {
        uint64_t middle = passes + (fails - passes) / 2;
        *(try_value(hunt, param, middle) ? &fails : &passes) = middle;
    }
}

static void simplify_choice(search *hunt, size_t param)
{
    for (uint64_t choice = 0; choice < hunt->best->values[param]; choice++)
        try_value(hunt, param, choice);
}

static void simplify_format(search *hunt, size_t param)
{
    static const cg_format simplest[] = {CG_RGBA8, CG_FORMAT(CL_R, CL_UNORM_INT8)};
    for (size_t i = 0; i < COUNT_OF(simplest); i++)
        if (hunt->best->values[param] == simplest[i] || try_value(hunt, param, simplest[i]))
            return;
}

static void shrink_param(search *hunt, size_t param)
{
    const param_info *declared = &hunt->best->test->params[param];
    bool is_number = declared->kind == CG_PARAM_NUMBER || declared->kind == CG_PARAM_BYTES;
    /* A number is not given up for a larger default, or for one that the test works out. */
    if (is_given(hunt->best, param) &&
        (!is_number || declared->fallback <= hunt->best->values[param]))
        try_value(hunt, param, declared->fallback);
    if (is_number)
        lower_number(hunt, param);
    else if (is_given(hunt->best, param))
        (declared->kind == CG_PARAM_FORMAT ? simplify_format : simplify_choice)(hunt, param);
}

void shrink_case(case_id *failing, shrink_oracle *reproduces, void *data)
{
    search hunt = {failing, reproduces, data, true};
    for (int round = 0; round < MAX_ROUNDS && hunt.improved; round++) {
        hunt.improved = false;
        for (size_t param = 0; param < failing->test->param_count; param++)
            shrink_param(&hunt, param);
    }
}
