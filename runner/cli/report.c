#include "base/nearest.h"
#include "base/text.h"
#include "cli/options.h"
#include "report/format.h"
#include "report/reader.h"
#include "report/writer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const report_format *const formats[] = {&format_text, &format_junit, &format_tap,
                                               &format_csv, &format_html};

typedef struct request {
    const report_format *format;
    const char *output; /* NULL for stdout */
    report_draft draft;
} request;

static bool choose_format(const char *name, request *wanted, char **error)
{
    const char *extension = wanted->output ? strrchr(wanted->output, '.') : NULL;
    if (extension && strcasecmp(extension, ".htm") == 0)
        extension = ".html";
    wanted->format = name ? NULL : &format_text;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (name ? strcasecmp(name, formats[i]->name) == 0 ||
                       strcasecmp(name, formats[i]->extension + 1) == 0
                 : extension && strcasecmp(extension, formats[i]->extension) == 0)
            wanted->format = formats[i];
    }
    if (wanted->format)
        return true;
    nearest guess = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        nearest_offer(&guess, formats[i]->name);
    return NEAREST_FAIL(&guess, error, "unknown format '%s'", name);
}

static bool read_request(const arguments *given, request *wanted, char **error)
{
    if (!given->operands.count && !arguments_value(given, "incomplete"))
        return FAIL(error, "report needs RESULTS...");
    wanted->output = arguments_value(given, "output");
    if (wanted->output && strcmp(wanted->output, "-") == 0)
        wanted->output = NULL;
    wanted->draft.everything = arguments_value(given, "all") != NULL;
    if (wanted->output && is_results_file(wanted->output))
        return FAIL(error, "%s is a results file, and results are never overwritten",
                    wanted->output);
    return choose_format(arguments_value(given, "format"), wanted, error);
}

/* Unlike tmpfile, this respects $TMPDIR: a million cases take some 200 MB. */
static bool open_spool(report_draft *draft, char **error)
{
    char *path = xasprintf("%s/clgauge-report-XXXXXX", temporary_folder());
    int descriptor = mkstemp(path);
    if (descriptor >= 0) {
        unlink(path);
        draft->spool = must(fdopen(descriptor, "w+"));
    } else {
        set_error(error, "cannot write in %s: %s", temporary_folder(), strerror(errno));
    }
    free(path);
    return descriptor >= 0;
}

static void watch_case(void *data, const tested_device *device, const case_record *item)
{
    request *wanted = data;
    wanted->draft.cases++;
    if (wanted->format->add)
        wanted->format->add(&wanted->draft, device, item);
}

static bool write_report(request *wanted, const digest *all, char **error)
{
    FILE *spool = wanted->draft.spool;
    if (spool && (fflush(spool) != 0 || ferror(spool)))
        return FAIL(error, "cannot write in %s: %s", temporary_folder(), strerror(errno));
    FILE *out = wanted->output ? fopen(wanted->output, "we") : stdout;
    if (out)
        wanted->format->write(&wanted->draft, all, out);
    bool is_written = out && fflush(out) == 0 && !ferror(out) && !(spool && ferror(spool));
    if (out && out != stdout)
        is_written &= fclose(out) == 0;
    return is_written || FAIL(error, "cannot write %s: %s",
                              wanted->output ? wanted->output : "the report", strerror(errno));
}

static exit_status make_report(const arguments *given, request *wanted, digest *all, char **error)
{
    if (!read_request(given, wanted, error))
        return EXIT_WRONG_CALL;
    if (wanted->format->spools && !open_spool(&wanted->draft, error))
        return EXIT_COULD_NOT_RUN;
    all->is_merge = true;
    all->has_several_files = given->operands.count > 1;
    all->watcher = watch_case;
    all->watcher_data = wanted;
    for (size_t i = 0; i < given->operands.count; i++) {
        if (!digest_read(all, given->operands.items[i], error))
            return EXIT_WRONG_CALL;
    }
    for (size_t i = 0; i < given->options.count; i++) {
        const entry *option = &given->options.items[i];
        if (strcmp(option->key, "incomplete") == 0)
            string_list_take(&all->gaps, text_clean(option->value, strlen(option->value)));
    }
    digest_finish(all);
    if (!write_report(wanted, all, error))
        return EXIT_COULD_NOT_RUN;
    /* Where the report is not on the screen, the exit status must not come without its reason. */
    if (wanted->output || wanted->format != &format_text) {
        for (size_t i = 0; i < all->remarks.count; i++)
            text_complain(all->remarks.items[i]);
        for (size_t i = 0; i < all->gaps.count; i++)
            text_complain(all->gaps.items[i]);
        if (digest_exit_status(all) != EXIT_AS_EXPECTED || all->total.over_budget)
            text_print(stderr, "clgauge: %s: %s\n", all->verdict, all->grounds);
    }
    return digest_exit_status(all);
}

static exit_status run(const arguments *given)
{
    char *error = NULL;
    request wanted = {0};
    digest *all = digest_new();
    exit_status outcome = make_report(given, &wanted, all, &error);
    if (error)
        text_complain(error);
    if (wanted.draft.state)
        wanted.format->free_state(wanted.draft.state);
    if (wanted.draft.spool)
        fclose(wanted.draft.spool);
    digest_free(all);
    free(error);
    return outcome;
}

const command command_report = {
    .name = "report",
    .operands = "RESULTS...",
    .summary = "Merge results files into a report: text, JUnit, TAP, CSV or HTML",
    .details = "The files may be the shards of one run, or whole runs on many hosts.\n"
               "They may be gzipped, and - is standard input.\n\n"
               "Exit status: 0 all as expected; 1 a case failed unexpectedly; 2 a wrong call, or\n"
               "a file that cannot be read; 3 the results are incomplete, nothing was checked,\n"
               "or the report cannot be written.\n",
    .max_operands = ANY_NUMBER,
    .config_options = "",
    .options =
        (const command_option[]){
            {"format", 0, "FORMAT",
             "text, junit, tap, csv or html; by default text, or as FILE's extension says"},
            {"output", 'o', "FILE", "write there, not to standard output"},
            {"all", 0, NULL, "in text, list every figure, device and group"},
            {"incomplete", 0, "REASON",
             "report a gap that the files cannot show, such as a host that left none (repeatable)"},
            {0}},
    .run = run};
