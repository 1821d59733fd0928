#include "base/nearest.h"
#include "base/text.h"
#include "cli/options.h"

#include <clgauge/plugin.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define COMMAND(name) extern const command command_##name;
#include "cli/commands.def"
#undef COMMAND

static const command *const commands[] = {
#define COMMAND(name) &command_##name,
#include "cli/commands.def"
    NULL};

static void print_overview(FILE *out)
{
    fputs("Usage: clgauge COMMAND [OPTION...] [ARGUMENT...]\n\n"
          "Tells whether an OpenCL driver moves data correctly, and how fast.\n\nCommands:\n",
          out);
    for (const command *const *each = commands; *each; each++)
        if ((*each)->summary)
            fprintf(out, "  %-12s%s\n", (*each)->name, (*each)->summary);
    fputs("\nStart with 'clgauge run'. 'clgauge COMMAND --help' lists a command's options, and\n"
          "'clgauge --version' gives the version.\n\n"
          "Exit status: 0 all as expected; 1 a failure or a regression; 2 a wrong call or\n"
          "config; 3 could not run.\n",
          out);
}

static const command *find_command(const char *name, char **error)
{
    for (const command *const *each = commands; *each; each++)
        if (strcmp((*each)->name, name) == 0)
            return *each;
    nearest guess = {.typed = name};
    for (const command *const *each = commands; *each; each++)
        if ((*each)->summary)
            nearest_offer(&guess, (*each)->name);
    nearest_explain(&guess, error,
                    *name == '-' ? "a command must come before '%s'" : "unknown command '%s'",
                    name);
    return NULL;
}

static exit_status run_command(int argc, char **argv, bool help_only)
{
    char *error = NULL;
    arguments given = {0};
    exit_status status = EXIT_AS_EXPECTED;
    const command *which = find_command(argv[0], &error);
    if (!which || !arguments_parse(which, argc, argv, &given, &error)) {
        text_complain(error);
        fprintf(stderr, "Try 'clgauge %s%s--help'.\n", which ? which->name : "", which ? " " : "");
        status = EXIT_WRONG_CALL;
    } else if (help_only || arguments_value(&given, "help")) {
        command_print_help(which, stdout);
    } else {
        status = which->run(&given);
    }
    arguments_clear(&given);
    free(error);
    return status;
}

static exit_status dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_WRONG_CALL;
    }
    const char *first = argv[1];
    if (!strcmp(first, "--version") || !strcmp(first, "-V") || !strcmp(first, "version"))
        printf("clgauge %s (plugin ABI %d.%d)\n", PACKAGE_VERSION, CG_ABI_MAJOR, CG_ABI_MINOR);
    else if (strcmp(first, "--help") != 0 && strcmp(first, "-h") != 0 && strcmp(first, "help") != 0)
        return run_command(argc - 1, argv + 1, false);
    else if (argc > 2)
        return run_command(argc - 2, argv + 2, true);
    else
        print_overview(stdout);
    return EXIT_AS_EXPECTED;
}

/* Otherwise a results file or a worker's socket could get the number of a closed stream, and with
 * it all that is printed there. Writing to one still fails. */
static void occupy_closed_streams(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

int main(int argc, char **argv)
{
    occupy_closed_streams();
    exit_status status = dispatch(argc, argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_AS_EXPECTED) {
        fprintf(stderr, "clgauge: cannot write the output: %s\n", strerror(errno));
        status = EXIT_COULD_NOT_RUN;
    }
    return (int)status;
}
