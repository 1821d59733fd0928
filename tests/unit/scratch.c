#include "scratch.h"

#include "base/alloc.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *folder;

int scratch_enter(NO_STATE)
{
    const char *temporary = getenv("TMPDIR");
    folder = xasprintf("%s/clgauge-test-XXXXXX", temporary ? temporary : "/tmp");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_one(const char *path, const struct stat *about, int kind, struct FTW *walk)
{
    (void)about, (void)kind, (void)walk;
    return remove(path);
}

int scratch_leave(NO_STATE)
{
    int failed = nftw(folder, remove_one, 8, FTW_DEPTH | FTW_PHYS);
    free(folder);
    return failed;
}

void scratch_write(const char *path, const char *text)
{
    FILE *out = must(fopen(path, "we"));
    fputs(text, out);
    assert_int_equal(fclose(out), 0);
}

void assert_holds(const char *text, const char *part)
{
    if (!text || !strstr(text, part))
        fail_msg("\"%s\" is not in \"%s\"", part, text ? text : "(nothing)");
}
