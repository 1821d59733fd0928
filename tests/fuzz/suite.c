/* A suite is refused with a message, or gives valid, canonical ids with no repeat in a job. */
#include "../unit/sample_plugins.h"
#include "plan/plan.h"
#include "text_target.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MOST_WALKED = 40
};

const char *const text_seeds[] = {
    "[global]\nseed = 7\ntimeout = 30s\nset = src=1,2\nmemory = 50%\n[device lab]\nmatch = N*\n"
    "env = A=1\nqueue = profiling, out_of_order\n[job a]\ndevice = lab\nplugin = copy\n"
    "size = 1..4, 8..32*2~1 ; c\n",
    "\xef\xbb\xbf [JOB \"b\"]\r\nplugin: [ci]*\r\nfilter = '*size=1*', image\r\n[job c]\r\n"
    "case = copy/small/size=3, copy/small/size=0x3\r\nj = 2\r\n",
    NULL};

static void check_ids(case_stream *cases)
{
    string_list seen = {0};
    for (planned_case next; seen.count < MOST_WALKED && case_stream_next(cases, &next);) {
        case_id id;
        char canonical[CASE_ID_SIZE], *error = NULL;
        HOLDS(case_id_parse(&sample_plugins, next.id, &id, &error));
        HOLDS(case_id_format(&id, canonical) == next.length && !strcmp(canonical, next.id));
        HOLDS(!string_list_has(&seen, next.id));
        string_list_add(&seen, next.id);
    }
    HOLDS(seen.count == MOST_WALKED || seen.count == case_stream_count(cases));
    string_list_clear(&seen);
}

static void check_plan(const suite *loaded, const plan *checked)
{
    json_t *config = suite_to_json(loaded);
    char *dump = json_dumps(config, 0);
    HOLDS(dump);
    free(dump);
    json_decref(config);
    device_plan *on_device = device_plan_new(checked, &sample_device);
    for (size_t i = 0; i < loaded->job_count; i++)
        check_ids(device_plan_add(on_device, i, loaded->jobs[i].devices->queue));
    device_plan_free(on_device);
}

bool text_target(const char *text)
{
    /* These keys would open whatever path the fuzzer makes up. */
    if (strcasestr(text, "include") || strcasestr(text, "expect"))
        return false;
    int file = memfd_create("suite", 0);
    HOLDS(write(file, text, strlen(text)) == (ssize_t)strlen(text));
    char *path = xasprintf("/proc/self/fd/%d", file), *error = NULL;
    suite *loaded = suite_load(&(string_list){&path, 1}, &(entry_list){0}, &error);
    plan *checked = loaded ? plan_new(loaded, &sample_plugins, &error) : NULL;
    bool accepted = checked;
    if (accepted)
        check_plan(loaded, checked);
    else
        HOLDS(error && *error);
    plan_free(checked);
    suite_free(loaded);
    free(error);
    free(path);
    close(file);
    return accepted;
}
