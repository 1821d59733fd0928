/* A file is refused with its line, or gives verdicts that fit the status. The quick checks of a
 * pattern never change what it matches. */
#include "plan/expectation_file.h"
#include "../unit/sample_plugins.h"
#include "plan/id_pattern.h"
#include "text_target.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

const char *const text_seeds[] = {
    "[global]\nplatform = Sample*\n[bug a]\nid = copy/*/size=[1-4],src=?\nreason = \"r #1\"\n"
    "status = fail, pass\ncause = *bytes*\n",
    "[flake]\r\nid=copy/range/size=4,src=1, *ran?e/\\s*\r\nreason=r ; "
    "c\r\n[never]\nid=*/x\nreason=r",
    NULL};

static const char id[] = "copy/range/size=4,src=1";

static void check_verdicts(const expectation_file *file)
{
    expectations *known = expectations_new();
    expectations_add(known, file, &sample_device);
    const char *never = expectations_never(known, id);
    HOLDS(!never || *never);
    for (status found = 0; found < STATUS_COUNT; found++) {
        const char *reason = NULL;
        result outcome = {.status = found, .cause = "wrong bytes"};
        expectation_match match = expectations_judge(known, id, &outcome, &reason);
        HOLDS(match == MATCH_NONE ||
              (reason && (match == MATCH_UNEXPECTED_PASS) == (found == STATUS_PASS)));
    }
    expectations_free(known);
    for (size_t i = 0; i < file->entry_count; i++) {
        id_pattern pattern = id_pattern_of(file->entries[i].ids.items[0]);
        HOLDS(id_pattern_matches(&pattern, id) == !fnmatch(pattern.glob, id, 0));
    }
}

bool text_target(const char *text)
{
    char *error = NULL;
    ini_file ini = {0};
    FILE *in = must(fmemopen((char *)text, strlen(text), "r"));
    expectation_file *file =
        ini_file_read_stream(in, "name", &ini, &error) ? expectation_file_from(&ini, &error) : NULL;
    bool accepted = file;
    if (accepted)
        check_verdicts(file);
    else
        HOLDS(error && strncmp(error, "name:", 5) == 0);
    expectation_file_free(file);
    ini_file_clear(&ini);
    fclose(in);
    free(error);
    return accepted;
}
