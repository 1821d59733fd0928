#include "base/text.h"
#include "cli/baseline.h"
#include "cli/options.h"
#include "report/reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool write_file(const baseline *found, const char *path, char **error)
{
    FILE *out = fopen(path, "we");
    if (out) {
        baseline_write(found, out);
        bool written = !ferror(out);
        if (fclose(out) == 0 && written)
            return true;
    }
    return FAIL(error, "cannot write %s: %s", path, strerror(errno));
}

static exit_status write_expectations(const arguments *given)
{
    const char *path = arguments_value(given, "output");
    char *error = NULL;
    exit_status ending = EXIT_AS_EXPECTED;
    baseline *found = baseline_new();
    struct stat about;
    /* It may hold reasons that someone wrote, or results. */
    bool ok =
        !path || stat(path, &about) != 0 || !S_ISREG(about.st_mode) || !about.st_size ||
        FAIL(&error, "%s exists, and is never overwritten: remove it, or name a new file", path);
    for (size_t i = 0; ok && i < given->operands.count; i++)
        ok = results_read(given->operands.items[i], baseline_add, found, &error);
    if (!ok)
        ending = EXIT_WRONG_CALL;
    else if (!path || strcmp(path, "-") == 0)
        baseline_write(found, stdout);
    else if (!write_file(found, path, &error))
        ending = EXIT_COULD_NOT_RUN;
    if (ending != EXIT_AS_EXPECTED)
        text_complain(error);
    baseline_free(found);
    free(error);
    return ending;
}

const command command_expect = {
    .name = "expect",
    .operands = "RESULTS...",
    .summary = "Write an expectation file that covers the failures in results",
    .details = "A run with --expect FILE then exits 0 unless something new goes wrong.\n",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .options =
        (const command_option[]){{"output", 'o', "FILE", "write this new file, not stdout"}, {0}},
    .run = write_expectations};
