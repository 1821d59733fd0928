#include "base/alloc.h"
#include "base/paths.h"
#include "base/text.h"
#include "cli/options.h"
#include "host/descriptor.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char source_template[] = {
#include "runner/cli/template/plugin.c.inc"
    0};
static const char makefile_template[] = {
#include "runner/cli/template/plugin.make.inc"
    0};
static const char suite_template[] = {
#include "runner/cli/template/plugin.ini.inc"
    0};

/* As a word of a shell command, in the value of a make variable. */
static void print_for_make(FILE *out, const char *path)
{
    char *word = text_shell_word(path);
    for (const char *at = word; *at; at++) {
        if (*at == '$' || *at == '#')
            fputc(*at == '$' ? '$' : '\\', out);
        fputc(*at, out);
    }
    free(word);
}

static bool skip_over(const char **text, const char *mark)
{
    bool is_there = strncmp(*text, mark, strlen(mark)) == 0;
    *text += is_there ? strlen(mark) : 0;
    return is_there;
}

static void expand(FILE *out, const char *text, const char *name)
{
    char *pc_folder = paths_pkg_config_folder();
    while (*text)
        if (skip_over(&text, "@NAME@"))
            fputs(name, out);
        else if (skip_over(&text, "@PC_FOLDER@"))
            print_for_make(out, pc_folder);
        else
            fputc(*text++, out);
    free(pc_folder);
}

static bool write_file(const char *path, const char *text, const char *name, char **error)
{
    FILE *out = fopen(path, "wxe");
    if (out)
        expand(out, text, name);
    return (out && fclose(out) == 0) || FAIL(error, "cannot write %s: %s", path, strerror(errno));
}

/* Leaves nothing behind if it fails, so that the command can be repeated. */
static bool fill_folder(const char *name, char **error)
{
    const char *const texts[] = {source_template, makefile_template, suite_template};
    char *paths[] = {xasprintf("%s/%s.c", name, name), xasprintf("%s/Makefile", name),
                     xasprintf("%s/%s.ini", name, name)};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(paths); i++)
        ok = write_file(paths[i], texts[i], name, error);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (!ok)
            unlink(paths[i]);
        free(paths[i]);
    }
    if (!ok)
        rmdir(name);
    return ok;
}

static bool is_unclaimed(const char *name, char **error)
{
    if (strcmp(name, "all") == 0)
        return FAIL(error, "in a suite, 'all' means every plugin; choose another name");
    char *folder = paths_plugin_folder(), *path = xasprintf("%s/%s.so", folder, name);
    bool ok = access(path, F_OK) != 0 ||
              FAIL(error, "the name '%s' is already taken by %s; choose another", name, path);
    free(path);
    free(folder);
    return ok;
}

static exit_status create(const char *name, char **error)
{
    if (!descriptor_check_plugin_name(name, error) || !is_unclaimed(name, error))
        return EXIT_WRONG_CALL;
    if (mkdir(name, 0777) == 0)
        return fill_folder(name, error) ? EXIT_AS_EXPECTED : EXIT_COULD_NOT_RUN;
    if (errno == EEXIST) {
        set_error(error, "%s already exists, and is left as it is", name);
        return EXIT_WRONG_CALL;
    }
    set_error(error, "cannot make the folder %s: %s", name, strerror(errno));
    return EXIT_COULD_NOT_RUN;
}

static exit_status new_plugin(const arguments *given)
{
    const char *name = given->operands.items[0];
    char *error = NULL;
    exit_status ending = create(name, &error);
    if (ending == EXIT_AS_EXPECTED)
        printf("Wrote %s.c, %s.ini and a Makefile in %s/. To build and run the plugin:\n\n"
               "    make -C %s && clgauge run %s/%s.ini\n",
               name, name, name, name, name, name);
    else
        text_complain(error);
    free(error);
    return ending;
}

const command command_new_plugin = {
    .name = "new-plugin",
    .operands = "NAME",
    .summary = "Start a plugin of your own",
    .details =
        "Writes the folder NAME, with a checked copy and a benchmark in NAME.c, a Makefile,\n"
        "and the suite NAME.ini. A name is made of a-z, 0-9 and _.\n",
    .min_operands = 1,
    .max_operands = 1,
    .run = new_plugin};
