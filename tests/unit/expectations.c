#include "plan/expectations.h"
#include "cli/baseline.h"
#include "sample_plugins.h"
#include "scratch.h"

#include "base/alloc.h"

#include <stdlib.h>

/* From the latest load(). */
static expectation_file *file;
static expectations *known;
static char *error;
static const char *reason;

static void load(const char *text)
{
    expectations_free(known);
    expectation_file_free(file);
    if (text)
        scratch_write("t.expect", text);
    file = expectation_file_load("t.expect", &error);
    known = expectations_new();
    if (file)
        expectations_add(known, file, &sample_device);
}

static expectation_match judge(const char *id, status found, const char *cause)
{
    assert_string_equal(file ? "" : error, "");
    return expectations_judge(known, id, &(result){.status = found, .cause = (char *)cause},
                              &reason);
}

static void a_known_bug_hides_no_other(NO_STATE)
{
    load("[bug a]\nid = p/t/*size=4\ncause = *ALPHA*\nreason = \"bug #1\" ; note\n");
    assert_int_equal(judge("p/t/size=4", STATUS_FAIL, "wrong alpha"), MATCH_KNOWN_BUG);
    assert_string_equal(reason, "bug #1");
    assert_int_equal(judge("p/t/size=40", STATUS_FAIL, "wrong alpha"), MATCH_NONE);
    assert_int_equal(judge("p/t/size=4", STATUS_FAIL, "wrong red"), MATCH_NONE);
    assert_int_equal(judge("p/t/size=4", STATUS_FAIL, NULL), MATCH_NONE);
    assert_int_equal(judge("p/t/size=4", STATUS_CRASH, "wrong alpha"), MATCH_NONE);
}

static void only_a_certain_bug_makes_a_pass_unexpected(NO_STATE)
{
    load("[bug]\nid=a/*\nreason=always\n[bug]\nid=b/*\nstatus=fail,pass\nreason=some\n"
         "[flake]\nid=a/racy\nstatus=fail, "
         "timeout\nreason=race\n[never]\nid=c/t/x=1,y=2\nreason=hangs\n");
    assert_int_equal(judge("a/t", STATUS_PASS, NULL), MATCH_UNEXPECTED_PASS);
    assert_int_equal(judge("a/t", STATUS_SKIP, NULL), MATCH_NONE);
    assert_int_equal(judge("b/t", STATUS_PASS, NULL), MATCH_NONE);
    assert_int_equal(judge("b/t", STATUS_FAIL, NULL), MATCH_KNOWN_BUG);
    assert_int_equal(judge("a/racy", STATUS_PASS, NULL), MATCH_NONE);
    assert_int_equal(judge("a/racy", STATUS_FAIL, NULL), MATCH_FLAKE);
    assert_string_equal(expectations_never(known, "c/t/x=1,y=2"), "hangs");
    assert_null(expectations_never(known, "a/t"));
}

static void entries_are_for_one_driver(NO_STATE)
{
    load("[global]\nplatform=sample*\ndriver=3.2*\n[bug]\nid=a/t\nreason=r\n"
         "[bug]\nid=b/t\nreason=r\ndriver=2.*\ndriver=3.1*\ndevice=Model [100]\n"
         "[bug]\nid=c/t\nreason=r\ndriver=3.1*\ndevice=Other*\n");
    assert_int_equal(judge("a/t", STATUS_FAIL, NULL), MATCH_NONE);
    assert_int_equal(judge("b/t", STATUS_FAIL, NULL), MATCH_KNOWN_BUG);
    assert_int_equal(judge("c/t", STATUS_FAIL, NULL), MATCH_NONE);
}

static void mistakes_name_the_line(NO_STATE)
{
    static const char *const mistakes[][2] = {
        {"[bug]\nid=a/t\n", "t.expect:1: the entry has no 'reason'"},
        {"[flake]\nreason=r\n", "t.expect:1: the entry has no 'id'"},
        {"[bug]\nstatus=fial\n", "t.expect:2: unknown status 'fial'; did you mean 'fail'?"},
        {"[bug]\nid=plugin\n", "t.expect:2: 'plugin' can match no case"},
        {"[bug]\nreason=a\nreason=b\n", "t.expect:3: duplicate key"},
        {"[never]\nstatus=fail\n", "t.expect:2: unknown key 'status'"},
        {"[job a]\n", "t.expect:1: unknown kind of section"}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        load(mistakes[i][0]);
        assert_null(file);
        assert_holds(error, mistakes[i][1]);
    }
}

static void a_baseline_covers_its_failures_alone(NO_STATE)
{
    char odd[] = " a[0] \"is\" * ; #\\\n\u201cx\u201d\u00a0\x1b\xff ";
    const run_device device = {.label = "d",
                               .name = sample_device.name,
                               .platform = sample_device.platform,
                               .driver_version = sample_device.driver_version};
    const record records[] = {
        {RECORD_RUN, .run = {.devices = &device, .device_count = 1}},
        {RECORD_CASE, .item = {.id = "p/t",
                               .device = "d",
                               .outcome = {.status = STATUS_FAIL, .cause = odd, .message = odd}}},
        {RECORD_CASE,
         .item = {.id = "p/t/a=1,b=2", .device = "d", .outcome = {.status = STATUS_CRASH}}},
        {RECORD_CASE, .item = {.id = "p/t/a=2", .device = "d", .outcome = {.status = STATUS_PASS}}},
        {RECORD_TRIAGE, .triage = {.id = "p/t/a=1,b=2",
                                   .device = "d",
                                   .status = STATUS_CRASH,
                                   .rerun_status = STATUS_PASS}}};
    baseline *found = baseline_new();
    for (size_t i = 0; i < COUNT_OF(records); i++)
        assert_true(baseline_add(found, &records[i], &error));
    FILE *out = must(fopen("t.expect", "we"));
    baseline_write(found, out);
    fclose(out);
    baseline_free(found);
    load(NULL);
    assert_int_equal(judge("p/t", STATUS_FAIL, odd), MATCH_KNOWN_BUG);
    assert_int_equal(judge("p/t", STATUS_FAIL, "another cause"), MATCH_NONE);
    assert_int_equal(judge("p/t/a=2", STATUS_FAIL, odd), MATCH_NONE);
    assert_int_equal(judge("p/t/a=1,b=2", STATUS_CRASH, NULL), MATCH_FLAKE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_known_bug_hides_no_other),
                                       cmocka_unit_test(only_a_certain_bug_makes_a_pass_unexpected),
                                       cmocka_unit_test(entries_are_for_one_driver),
                                       cmocka_unit_test(mistakes_name_the_line),
                                       cmocka_unit_test(a_baseline_covers_its_failures_alone)};
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
