/* From INI files and a command line to settings and case ids. */
#include "cli/options.h"
#include "plan/plan.h"
#include "sample_plugins.h"
#include "scratch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define SMALL "[job a]\nplugin = copy\ntest = small\n"
#define RANGE "[job r]\nplugin = copy\ntest = range\n"

/* The outcome of the latest load(). */
static suite *loaded;
static char *error, *ids;

static void list_ids(const plan *checked)
{
    size_t length;
    FILE *out = must(open_memstream(&ids, &length));
    device_plan *on_device = device_plan_new(checked, &sample_device);
    for (size_t i = 0; i < loaded->job_count; i++) {
        case_stream *cases = device_plan_add(on_device, i, loaded->jobs[i].devices->queue);
        uint64_t count = 0;
        for (planned_case next; case_stream_next(cases, &next); count++)
            fprintf(out, "%s %s\n", loaded->jobs[i].name, next.id);
        assert_int_equal(count, case_stream_count(cases));
    }
    device_plan_free(on_device);
    fclose(out);
}

/* Writes t.ini, unless `text` is NULL, and takes the words of `line` as `clgauge run` would. */
static void load(const char *text, const char *line)
{
    suite_free(loaded);
    free(error);
    free(ids);
    loaded = NULL;
    error = ids = NULL;
    if (text)
        scratch_write("t.ini", text);
    char *copy = xasprintf("run %s %s", text ? "t.ini" : "", line), *argv[32] = {0};
    int argc = 0;
    for (char *word = strtok(copy, " "); word; word = strtok(NULL, " "))
        argv[argc++] = word;
    arguments given;
    const command run = {.name = "run", .config_options = "*", .max_operands = ANY_NUMBER};
    if (arguments_parse(&run, argc, argv, &given, &error))
        loaded = suite_load(&given.operands, &given.options, &error);
    plan *checked = loaded ? plan_new(loaded, &sample_plugins, &error) : NULL;
    if (checked)
        list_ids(checked);
    plan_free(checked);
    arguments_clear(&given);
    free(copy);
}

static void lists(const char *text, const char *line, const char *wanted)
{
    load(text, line);
    assert_string_equal(ids ? ids : error, wanted);
}

static void loads(const char *text, const char *line)
{
    load(text, line);
    assert_string_equal(ids ? "" : error, "");
}

static void refuses(const char *text, const char *line, const char *message)
{
    load(text, line);
    assert_null(ids);
    assert_holds(error, message);
}

static void untidy_files_read_as_clean_ones(NO_STATE)
{
    static const char *const spellings[] = {
        "\xef\xbb\xbf[job a]\r\nplugin=copy\r\ntest=small\r\nsize=3,4",
        "[job a]\rplugin=copy\rtest=small\rsize=3,4\r",
        "#1\n  [ JOB  a ] ; 2\n\tPlugin : Copy # 3\n  TEST = 'small'\n Size = \"3, 4\";4\n",
        "[job \"a\"]\nplugin\u00a0= \u201ccopy\u201d\ntest = sm*\nsize = \"3\", \"4\",\n"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        lists(spellings[i], "", "a copy/small/size=3\na copy/small/size=4\n");
}

static void long_lines_and_names_stay_whole(NO_STATE)
{
    char *text = xasprintf("[job %0300d]\nplugin=copy\ntest=small\nsize = 3, %4096s\n", 7, "4");
    loads(text, "");
    assert_holds(ids, "07 copy/small/size=4\n");
    set_error(&text, "; %4096s\n" SMALL "sise = 1\n", "x");
    refuses(text, "", "t.ini:5: ");
    set_error(&text, SMALL "size = %20000s\n", "4");
    refuses(text, "", "t.ini:4: the line is too long");
    free(text);
}

static void mistakes_name_the_line_and_the_cause(NO_STATE)
{
    static const char *const mistakes[][2] = {
        {"[global]\nsede = 1\n", "t.ini:2: unknown key 'sede'; did you mean 'seed'?"},
        {"[globl]\n", "t.ini:1: unknown kind of section 'globl'; did you mean 'global'?"},
        {"seed = 1\n", "t.ini:1: 'seed' comes before any [section]"},
        {"[global\n", "t.ini:1: a section header must end"},
        {"[job]\n", "t.ini:1: the section needs a name"},
        {"\n[job a]\n", "t.ini:2: [job a] has no 'plugin'"},
        {"[global]\n", "nothing to run"},
        {"\xff\xfe[", "UTF-16"},
        {SMALL "size 4\n", "t.ini:4: 'size 4' is neither"},
        {SMALL "size =\n", "t.ini:4: 'size' has no value"},
        {SMALL "size = \"4\n", "t.ini:4: the value of 'size' lacks its closing quote"},
        {SMALL "size = 1\nSIZE = 2\n", "t.ini:5: duplicate key 'size', first set on line 4"},
        {SMALL "j = 1\njobs = 2\n", "t.ini:5: duplicate key 'jobs'"},
        {SMALL "[job A]\n", "t.ini:4: duplicate section"},
        {SMALL "size = 33\n", "t.ini:4: copy/small: size = 33 is out of range"},
        {SMALL "src = 1\n", "t.ini:4: unknown key 'src'"},
        {SMALL "timout = 1\n", "did you mean 'timeout'?"},
        {SMALL "timeout = inf\n", "t.ini:4: timeout: 'inf' is not a time"},
        {SMALL "precision = 1\n", "from 0% to 50%"},
        {SMALL "queue = none, profiling\n", "'none' goes with no other"},
        {SMALL "shard = 1/2\n", "t.ini:4: 'shard' belongs in [global]"},
        {SMALL "expect = missing.expect\n", "t.ini:4: expect: cannot read missing.expect"},
        {"[device lab]\n" SMALL "device = lba\n", "t.ini:5: there is no section [device lba]"},
        {"[job a]\nplugin = cpy\n", "t.ini:2: unknown plugin 'cpy'; did you mean 'copy'?"},
        {"[job a]\nplugin = copy\ntest = smal\n", "t.ini:3: unknown test 'smal'; did you mean"},
        {RANGE "size = 1..1M\nsrc = 1..1M\n", "t.ini:5: copy/range: the sweep is too large"},
        {RANGE "size = 1..60M\n[job b]\nplugin=copy\ntest=range\nsrc = 1..60M\n",
         "run is too large"}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        refuses(mistakes[i][0], "", mistakes[i][1]);
    refuses(SMALL, "--size 1", "choose from: --device");
    refuses(SMALL, "--sead 1", "did you mean '--seed'?");
    refuses(SMALL, "-o --resume", "--output needs a value");
    refuses(SMALL, "-o -", "results go to a file");
    refuses(SMALL, "--resume", "name it with -o");
    refuses(SMALL, "--shard 0/2", "K from 1");
    refuses(SMALL, "-j0", "from 1 to 1024");
    refuses(SMALL, "--set size", "not KEY=VALUE");
    refuses(SMALL, "--set src=1", "unknown key 'src'");
    refuses("[global]\nseed = x\n" SMALL, "--seed 1", "t.ini:2: seed");
}

static void command_line_wins_over_job_over_global(NO_STATE)
{
    static const char text[] =
        "[global]\nseed=7\ntimeout=2m\nj=3\nFail-Fast=yes\nmemory=1GiB\n" SMALL
        "seed=8\ntimeout=500ms\n" RANGE;
    loads(text, "");
    assert_true(loaded->jobs[0].settings.seed == 8 && loaded->jobs[1].settings.seed == 7);
    assert_true(loaded->jobs[0].settings.timeout == 0.5 && loaded->jobs[1].settings.timeout == 120);
    assert_true(loaded->settings.fail_fast && loaded->settings.memory.bytes == 1 << 30);
    loads(text, "--seed=5 --seed=9 --set j=2 --fail-fast=no --memory 50%");
    assert_true(loaded->jobs[0].settings.seed == 9 && loaded->jobs[0].settings.workers == 2);
    assert_true(!loaded->settings.fail_fast && loaded->settings.memory.share_of_free == 0.5);
}

static void jobs_find_their_devices(NO_STATE)
{
    static const char text[] = "[global]\nqueue=none\n[device x]\nmatch=X*\nenv=A=1\nenv=B=2\n"
                               "queue=profiling, out-of-order\n[device y]\nicd=/y.so\n" SMALL RANGE
                               "device = pipe (15, 256 bits)\n";
    loads(text, "");
    assert_true(loaded->device_count == 3 && loaded->jobs[0].device_count == 2);
    assert_string_equal(queue_name(loaded->jobs[0].devices[0].queue), "profiling,out_of_order");
    assert_string_equal(queue_name(loaded->jobs[0].devices[1].queue), "none");
    assert_string_equal(loaded->devices[0].env.items[1], "B=2");
    assert_string_equal(loaded->devices[2].match, "pipe (15, 256 bits)");
    loads(text, "--device Y --queue profiling");
    assert_int_equal(loaded->device_count, 1);
    assert_string_equal(loaded->devices[0].icd, "/y.so");
    assert_int_equal(loaded->jobs[1].devices[0].queue, CL_QUEUE_PROFILING_ENABLE);

    loads(text, "--device cpu");
    assert_int_equal(loaded->jobs[0].device_count, 2);
    assert_string_equal(loaded->devices[0].match, "cpu");
    assert_string_equal(loaded->devices[0].env.items[1], "B=2");
    assert_string_equal(queue_name(loaded->jobs[0].devices[0].queue), "profiling,out_of_order");
    assert_string_equal(loaded->devices[1].icd, "/y.so");
    loads("[device a]\nmatch=0:0\n[device b]\nmatch=0:1\n" SMALL, "--device cpu");
    assert_int_equal(loaded->device_count, 1);
}

static void parameters_replace_stock_sweeps_and_set_amends_them(NO_STATE)
{
    lists("[job a]\nplugin=copy\nsize=3\nvia=map\n", "",
          "a copy/range/size=3,via=map\na copy/small/size=3\n");
    lists(RANGE, "--set size=9", "r copy/range/size=9,src=0\nr copy/range/size=9,src=1\n");
    lists("[job a]\nplugin=[ci]*\nsrc=5\n", "--set size=1k --filter copy/range",
          "a copy/range/size=1024,src=5\n");
    lists("[job a]\nplugin=image\nparam.filter=linear\n", "", "a image/read/filter=linear\n");
}

static void filters_and_named_cases_select(NO_STATE)
{
    lists(RANGE "filter = */size=1,src=0, *=2,src=1\n", "",
          "r copy/range/size=1,src=0\nr copy/range/size=2,src=1\n");
    lists(RANGE SMALL, "--filter copy --filter !*src* --filter !*=2", "a copy/small/size=1\n");
    lists(RANGE "filter = */size=1,src=0, *=2,src=1\n", "--filter *src=1",
          "r copy/range/size=2,src=1\n");
    lists("[global]\nfilter = *size=1*\n" RANGE "filter = !*src=0\n", "",
          "r copy/range/size=1,src=1\n");
    lists(SMALL "filter = none\n", "--case copy/small/size=1 --set size=1,2 --filter *2",
          "a copy/small/size=2\n");
    lists(NULL, "--case copy/small/size=0x9 --case copy/small/size=9", "cases copy/small/size=9\n");
    lists(SMALL "[job b]\nplugin=copy\nsize=7\nfilter=none\n",
          "--case copy/small/size=7 --case copy/small/size=8 --case image/read",
          "a copy/small/size=8\nb copy/small/size=7\ncases image/read\n");
    lists("[job a]\ncase = copy/range/size=1,src=2,image/read\n", "",
          "a copy/range/size=1,src=2\na image/read\n");
}

static void a_selection_that_comes_to_nothing_is_refused(NO_STATE)
{
    refuses(SMALL, "--filter copy/small --filter imgae", "did you mean 'image'?");
    refuses(SMALL, "--filter copy/small --filter *copy/smal", "did you mean 'copy/small'?");
    refuses(SMALL, "--filter copy --filter image", "filter 'image' matches no case");
    refuses(SMALL, "--filter *size=1 --filter *size=4k", "filter '*size=4k' matches no case");
    refuses(SMALL RANGE, "--filter copy/small --filter copy/range --filter !*/small", "no case");
    refuses(SMALL, "--filter !copy", "leaves every case out");
    refuses(SMALL, "--filter !cpoy", "did you mean 'copy'?");
    refuses(SMALL "filter = *=1, *=9\n" RANGE, "", "t.ini:4: filter '*=9' matches no case");
    refuses(SMALL "filter = !*size*\n" RANGE, "", "t.ini:4: the filter leaves every case out");
    refuses("[global]\nfilter = copy, image\n" SMALL, "", "t.ini:2: filter 'image'");
    refuses(NULL, "--case copy/small --case image/read --filter copy", "out --case image/read");
    refuses(SMALL RANGE, "--filter copy/small --set src=1", "--set src changes nothing");
    refuses("[job a]\nplugin = copy, image\ntest = small\n", "", "'image' has none of the job's");
}

static void a_files_filter_may_lose_its_cases_to_the_user(NO_STATE)
{
    lists(SMALL "filter = *=1\n" RANGE, "--filter copy/range/size=1,src=0 --filter !vendor",
          "r copy/range/size=1,src=0\n");
    lists(SMALL "filter = *=1\n" RANGE "src = 0\n", "--set size=7", "r copy/range/size=7,src=0\n");
    lists("[global]\nfilter = copy/range\n" SMALL "filter = *=1\n" RANGE "src = 0\n", "",
          "r copy/range/src=0\n");
}

static void an_id_runs_once_for_each_seed(NO_STATE)
{
    lists(SMALL "filter=*2\n[job b]\nplugin=copy\ntest=small\nsize=1..3\n"
                "[job c]\nplugin=copy\ntest=small\nsize=1\nseed=2\n",
          "",
          "a copy/small/size=2\nb copy/small/size=1\nb copy/small/size=3\nc copy/small/size=1\n");
}

static void shards_are_disjoint_whole_and_balanced(NO_STATE)
{
    enum {
        CASES = 8000,
        SHARDS = 8
    };
    unsigned char seen[CASES] = {0};
    for (int part = 1; part <= SHARDS; part++) {
        char line[40];
        snprintf(line, sizeof line, "--shard %d/%d --seed %d", part, SHARDS, part);
        loads(RANGE "src = 0..7999\n", line);
        size_t count = 0;
        for (char *at = ids; (at = strchr(at, '=')); count++)
            seen[strtoul(at + 1, &at, 10)]++;
        assert_in_range(count, CASES / SHARDS * 9 / 10, CASES / SHARDS * 11 / 10);
    }
    for (size_t i = 0; i < CASES; i++)
        assert_int_equal(seen[i], 1);
}

static void includes_are_relative_and_layered(NO_STATE)
{
    assert_int_equal(mkdir("sub", 0700), 0);
    scratch_write("sub/known.expect", "");
    scratch_write("sub/common.ini", "[global]\ntimeout=5\n");
    scratch_write("sub/a.ini",
                  "[global]\ninclude=common.ini\nseed=2\nj=4\nexpect=known.expect\n" SMALL);
    scratch_write("sub/r.ini", "[global]\ninclude=common.ini\n" RANGE);
    loads("[global]\ninclude = sub/a.ini, sub/r.ini\nseed = 3\n", "");
    const job_settings *a = &loaded->jobs[0].settings, *r = &loaded->jobs[1].settings;
    assert_true(a->seed == 3 && a->workers == 4 && a->timeout == 5);
    assert_true(r->seed == 3 && r->workers == 0 && r->timeout == 5);
    assert_string_equal(a->expect_files.items[0], "sub/known.expect");

    loads(NULL, "sub/a.ini sub/r.ini");
    assert_true(loaded->jobs[0].settings.seed == 2 && loaded->jobs[1].settings.seed == 1);
    scratch_write("sub/r.ini", "[global]\nmemory=1G\n" RANGE);
    refuses("[global]\nmemory=2G\n" SMALL, "sub/r.ini",
            "sub/r.ini:2: 'memory' is for the whole run");
    scratch_write("sub/common.ini", "[global]\ninclude=../t.ini\n");
    refuses("[global]\ninclude = sub/a.ini\n", "", "sub/common.ini:2: include cycle");
}

static bool keeps_fingerprint(const char *line)
{
    char before[SUITE_FINGERPRINT_SIZE], after[SUITE_FINGERPRINT_SIZE];
    loads(SMALL, "");
    suite_fingerprint(loaded, before);
    loads(SMALL, line);
    suite_fingerprint(loaded, after);
    return strcmp(before, after) == 0;
}

static void fingerprint_follows_cases_and_data(NO_STATE)
{
    assert_true(keeps_fingerprint("--shard 2/3 --resume -o x -j 7 --timeout 1 --seed 1"));
    assert_false(keeps_fingerprint("--seed 2"));
    assert_false(keeps_fingerprint("--set size=3"));
    assert_false(keeps_fingerprint("--filter *1"));
    assert_false(keeps_fingerprint("--case copy/small"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(untidy_files_read_as_clean_ones),
        cmocka_unit_test(long_lines_and_names_stay_whole),
        cmocka_unit_test(mistakes_name_the_line_and_the_cause),
        cmocka_unit_test(command_line_wins_over_job_over_global),
        cmocka_unit_test(jobs_find_their_devices),
        cmocka_unit_test(parameters_replace_stock_sweeps_and_set_amends_them),
        cmocka_unit_test(filters_and_named_cases_select),
        cmocka_unit_test(a_selection_that_comes_to_nothing_is_refused),
        cmocka_unit_test(a_files_filter_may_lose_its_cases_to_the_user),
        cmocka_unit_test(an_id_runs_once_for_each_seed),
        cmocka_unit_test(shards_are_disjoint_whole_and_balanced),
        cmocka_unit_test(includes_are_relative_and_layered),
        cmocka_unit_test(fingerprint_follows_cases_and_data)};
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
