/* Numbers, sweeps and case ids. */
#include "model/case_id.h"
#include "model/value.h"
#include "plan/axis.h"
#include "sample_plugins.h"
#include "scratch.h"

#include "base/alloc.h"

#include <stdlib.h>

typedef struct example {
    const char *param, *text, *outcome;
} example;

/* The values with spaces between them, or the error. */
static char *expand(const example *given)
{
    const param_info *param = test_find_param(&sample_plugins.plugins[0]->tests[0], given->param);
    if (!param)
        param = test_find_param(&sample_plugins.plugins[1]->tests[0], given->param);
    axis values = {0};
    axis_cursor at;
    char *text = NULL, buffer[VALUE_TEXT_SIZE];
    if (axis_parse(param, given->text, &sample_device, &values, &text)) {
        uint64_t count = 0;
        for (bool more = axis_first(&values, &at); more; more = axis_next(&values, &at), count++)
            set_error(&text, "%s%s%s", text ? text : "", text ? " " : "",
                      value_text(param, at.value, buffer));
        assert_int_equal(count, values.count);
    }
    axis_clear(&values);
    return text ? text : xstrdup("");
}

static void sweeps_give_their_values(NO_STATE)
{
    static const example examples[] = {
        {"size", "4k, 8 KiB, 4KB, 0x10, 1.5MiB, 1g, 7 b", "4096 8192 4000 16 1572864 1073741824 7"},
        {"size", "3, 1..4, 2,", "3 1 2 4"},
        {"src", "0 .. 10 + 4", "0 4 8"},
        {"size", "1k..5k*2", "1024 2048 4096"},
        {"size", "4..16*2~1", "3 4 5 7 8 9 15 16 17"},
        {"size", "1..4*2~1", "1 2 3 4 5"},
        {"src", "0..25+10~1", "0 1 9 10 11 19 20 21"},
        {"src", "0..8+4~1, 0..4+2~1", "0 1 3 4 5 7 8 9 2"},
        {"width", "4096~2", "4094 4095 4096"},
        {"src", "0xffffffffffffffff~1", "18446744073709551614 18446744073709551615"},
        {"src", "0x4000000000000000..0xffffffffffffffff*2",
         "4611686018427387904 9223372036854775808"},
        {"via", "ALL", "map read read-rect"},
        {"via", "read*, 'MAP'", "read read-rect map"},
        {"format", "all", "R-UNORM_INT8 RGBA-UNORM_INT8 RGBA-FLOAT 0x4076-0x10D2"},
        {"format", "rgba-*, rg-float", "RGBA-UNORM_INT8 RGBA-FLOAT RG-FLOAT"},
        {"format", "BGRA-*", ""}};
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        char *found = expand(&examples[i]);
        assert_string_equal(found, examples[i].outcome);
        free(found);
    }
}

static void bad_sweeps_name_the_cause(NO_STATE)
{
    static const example examples[] = {{"size", "0", "from 1 to 1TiB"},
                                       {"size", "1..2T*2", "out of range"},
                                       {"src", "-1", "0 or more"},
                                       {"src", "18446744073709551616", "overflows"},
                                       {"src", "16777216T", "overflows"},
                                       {"src", "1,000", "not thousands"},
                                       {"src", "1.000", "not a whole number"},
                                       {"src", "0.3k", "whole number"},
                                       {"src", "4x", "unit"},
                                       {"src", "1-64", "1..64"},
                                       {"src", "1,,2", "empty"},
                                       {"src", "8..4", "low to high"},
                                       {"src", "0..8*2", "above 0"},
                                       {"src", "1..8*1", "factor"},
                                       {"src", "1..8+0", "step"},
                                       {"src", "all", "limit"},
                                       {"src", "0..100000000", "limit"},
                                       {"via", "mop", "did you mean 'map'"},
                                       {"via", "x*", "map"},
                                       {"format", "RGBA-FLAOT", "did you mean 'RGBA-FLOAT'"},
                                       {"format", "RGBA8", "write ORDER-TYPE"},
                                       {"format", "RBGA-*", "unknown image format"}};
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        char *found = expand(&examples[i]);
        assert_holds(found, examples[i].outcome);
        free(found);
    }
}

static void ids_have_one_spelling(NO_STATE)
{
    static const char *const ids[][2] = {
        {"copy/range", "copy/range"},
        {"copy/range/", "copy/range"},
        {"copy/range/via=MAP,size=4k", "copy/range/size=4096,via=map"},
        {"image/read/format=0x10b5-0x10de", "image/read/format=RGBA-FLOAT"},
        {"image/read/format=CL_RGBA-CL_FLOAT", "image/read/format=RGBA-FLOAT"},
        {"image/read/format=0x4076-0x10d2", "image/read/format=0x4076-0x10D2"},
        {"copy", "'copy' is not a case id, which is plugin/test/key=value,..."},
        {"cpoy/range", "unknown plugin 'cpoy'; did you mean 'copy'?"},
        {"old/range", "plugin 'old' was refused: /plugins/old.so: another major version"},
        {"copy/rang", "copy has no test 'rang'; did you mean 'range'?"},
        {"copy/range/sise=1", "copy/range has no parameter 'sise'; did you mean 'size'?"},
        {"copy/range/src=1,src=1", "duplicate parameter 'src'"}};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        char text[CASE_ID_SIZE], *error = NULL;
        case_id id;
        if (case_id_parse(&sample_plugins, ids[i][0], &id, &error))
            case_id_format(&id, text);
        assert_string_equal(error ? error : text, ids[i][1]);
        free(error);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(sweeps_give_their_values),
                                       cmocka_unit_test(bad_sweeps_name_the_cause),
                                       cmocka_unit_test(ids_have_one_spelling)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
