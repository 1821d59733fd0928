/* The parts of the supervisor that need no worker: shrinking, selection, frames, memory limits. */
#include "base/alloc.h"
#include "base/hash.h"
#include "base/hash_set.h"
#include "exec/driver.h"
#include "exec/machine.h"
#include "exec/shrink.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>

enum {
    SIZE,
    OFFSET,
    MODE
};

static param_info params[] = {
    [SIZE] = {.name = "size", .kind = CG_PARAM_BYTES, .fallback = 4096, .min = 1, .max = CG_UNSET},
    [OFFSET] = {.name = "offset", .kind = CG_PARAM_NUMBER, .max = CG_UNSET},
    [MODE] = {.name = "mode", .kind = CG_PARAM_CHOICE, .max = 3}};
static const test_info copy = {.params = params, .param_count = COUNT_OF(params)};

typedef struct bug {
    uint64_t least_size, remainder;
    unsigned runs;
} bug;

/* The offset must lie within the size, so the size can only come down after it. */
static bool shows_bug(void *data, const case_id *id)
{
    bug *planted = data;
    uint64_t size = case_id_value(id, SIZE), offset = case_id_value(id, OFFSET);
    planted->runs++;
    assert_true(size >= 1);
    return offset < size && size >= planted->least_size && offset % 64 == planted->remainder &&
           case_id_value(id, MODE) >= 2;
}

static void shrinking_finds_the_least_case(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 500; seed++) {
        uint64_t size = hash_text("size", seed) >> seed % 50 | 128;
        uint64_t offset = hash_text("offset", seed) % size;
        bug planted = {64 + hash_text("least", seed) % (size - 64), offset % 64, 0};
        case_id id = {&copy, 7, {size, offset, 3}};
        shrink_case(&id, shows_bug, &planted);
        assert_int_equal(case_id_value(&id, SIZE), planted.least_size);
        assert_int_equal(case_id_value(&id, OFFSET), planted.remainder);
        assert_int_equal(id.given >> OFFSET & 1, planted.remainder != 0);
        assert_int_equal(case_id_value(&id, MODE), 2);
        assert_in_range(planted.runs, 1, 1000);
    }
}

static void selections_take_the_right_devices(void **state)
{
    (void)state;
    device_info devices[] = {{0, 0, "pthread-skylake", .type = "cpu",
                              .platform = "Portable Computing Language",
                              .opencl_version = "OpenCL 3.0 PoCL"},
                             {1, 0, "NVIDIA H100", .type = "gpu", .platform = "NVIDIA CUDA",
                              .opencl_version = "OpenCL 3.0 CUDA"},
                             {1, 1, "Radeon (TM) [cpu-visible]", .type = "gpu", .platform = "Mesa",
                              .opencl_version = "OpenCL 3.0"}};
    const device_list found = {.devices = devices, .device_count = COUNT_OF(devices)};
    static const struct {
        const char *selection, *taken;
    } rows[] = {{NULL, "-x-"},  {"all", "xxx"},     {"GPU", "-xx"},       {"cpu", "x--"},
                {"1:1", "--x"}, {"nvidia*", "-x-"}, {"h100", "-x-"},      {"Portable*", "x--"},
                {"2:0", "---"}, {"H100*", "---"},   {"(TM) [cpu", "--x"}, {"pocl", "x--"}};
    for (size_t row = 0; row < COUNT_OF(rows); row++)
        for (size_t i = 0; i < COUNT_OF(devices); i++)
            assert_int_equal(device_is_selected(&found, i, rows[row].selection),
                             rows[row].taken[i] == 'x');
}

static void a_result_arrives_whole_or_not_at_all(void **state)
{
    (void)state;
    int sent[2], trickle[2];
    assert_int_equal(pipe(sent) | pipe(trickle), 0);
    result outcome = {STATUS_FAIL, 0.5, 3, 4, .message = "wrong"}, found = {0};
    size_t size = frame_write_result(sent[1], &outcome, true);
    inbox box = {0};
    frame reply;
    for (size_t i = 0; i < size; i++) {
        char byte;
        assert_false(inbox_take(&box, &reply));
        assert_true(read(sent[0], &byte, 1) == 1 && write(trickle[1], &byte, 1) == 1);
        assert_true(inbox_fill(&box, trickle[0]));
    }
    bool is_last = false;
    assert_true(inbox_take(&box, &reply) && frame_read_result(&reply, &found, &is_last));
    assert_true(is_last && found.status == STATUS_FAIL && found.checked_bytes == 4);
    assert_string_equal(found.message, "wrong");
    result_clear(&found);
    reply.length--;
    assert_false(frame_read_result(&reply, &found, &is_last));
    inbox_clear(&box);
}

static void the_tightest_control_group_counts(void **state)
{
    (void)state;
    static const struct {
        const char *path, *text; /* a folder has no text */
    } tree[] = {{"job", NULL},
                {"job/memory.max", "1000\n"},
                {"job/memory.current", "700\n"},
                {"job/memory.stat", "active_file 5\ninactive_file 200\n"},
                {"job/step", NULL},
                {"job/step/memory.max", "max\n"},
                {"job/step/cpu.max", "max 100000\n"},
                {"job/cpu.max", "250000 100000\n"},
                {"soft", NULL},
                {"soft/memory.high", "300\n"},
                {"cpu,memory", NULL},
                {"cpu,memory/cpu.cfs_quota_us", "-1\n"},
                {"cpu,memory/cpu.cfs_period_us", "100000\n"},
                {"cpu,memory/a:b", NULL},
                {"cpu,memory/a:b/memory.limit_in_bytes", "40\n"},
                {"cpu,memory/a:b/cpu.cfs_quota_us", "50000\n"},
                {"cpu,memory/a:b/cpu.cfs_period_us", "100000\n"},
                {"memory", NULL},
                {"memory/memory.limit_in_bytes", "150\n"},
                {"memory/memory.usage_in_bytes", "100\n"}};
    char mount[] = "cgroup-XXXXXX", path[200];
    assert_non_null(mkdtemp(mount));
    for (size_t i = 0; i < COUNT_OF(tree); i++) {
        snprintf(path, sizeof path, "%s/%s", mount, tree[i].path);
        if (tree[i].text) {
            FILE *file = must(fopen(path, "w"));
            fputs(tree[i].text, file);
            fclose(file);
        } else {
            mkdir(path, 0700);
        }
    }
    static const struct {
        const char *membership;
        cgroup_limits wanted;
    } rows[] = {{"0::/job/step\n", {500, 3}},
                {"0::/\n", {UINT64_MAX, UINT64_MAX}},
                {"0::/soft\n", {300, UINT64_MAX}},
                {"4:memory:/not/mounted\n0::/\n", {50, UINT64_MAX}},
                {"4:blkio,memory:/\n", {50, UINT64_MAX}},
                {"10:cpuset:/job\n3:cpu,memory:/a:b\n", {40, 1}}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        cgroup_limits found = cgroup_limits_in(mount, rows[i].membership);
        assert_int_equal(found.memory, rows[i].wanted.memory);
        assert_int_equal(found.cores, rows[i].wanted.cores);
    }
    for (size_t i = COUNT_OF(tree); i-- > 0;) {
        snprintf(path, sizeof path, "%s/%s", mount, tree[i].path);
        remove(path);
    }
    remove(mount);
}

static void a_hash_set_remembers(void **state)
{
    (void)state;
    hash_set set = {0};
    for (uint64_t i = 0; i < 5000; i++) {
        assert_false(hash_set_has(&set, hash_text("id", i)));
        assert_true(hash_set_add(&set, hash_text("id", i)));
        assert_false(hash_set_add(&set, hash_text("id", i / 2)));
    }
    hash_set_clear(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(shrinking_finds_the_least_case),
                                       cmocka_unit_test(selections_take_the_right_devices),
                                       cmocka_unit_test(a_result_arrives_whole_or_not_at_all),
                                       cmocka_unit_test(the_tightest_control_group_counts),
                                       cmocka_unit_test(a_hash_set_remembers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
