#include "base/alloc.h"
#include "base/clock.h"
#include "cli/selection.h"
#include "exec/supervisor.h"
#include "exec/watch.h"
#include "report/summary.h"

#include <stdlib.h>

static exit_status run_and_report(journal *log, const catalog *plugins, char **error)
{
    char *message = NULL;
    run_ending ending = supervise(log, plugins, &message);
    bool is_saved = journal_close(log, ending, message, error);
    if (is_saved)
        summary_print(stdout, log->all, false);
    if (is_saved && ending == ENDING_ABORTED)
        set_error(error, "%s", message);
    free(message);
    return is_saved ? digest_exit_status(log->all) : EXIT_COULD_NOT_RUN;
}

static exit_status run_on_targets(const selection *chosen, target_list *targets, double started,
                                  char **error)
{
    schedule work = schedule_make(chosen->loaded, chosen->checked, targets);
    watch_for_signals();
    journal log;
    exit_status verdict = journal_open(&log, &work, started, error);
    if (verdict == EXIT_AS_EXPECTED)
        verdict = run_and_report(&log, &chosen->plugins, error);
    if (!work.planned && !*error)
        explain_no_case(chosen, error);
    journal_clear(&log);
    schedule_clear(&work);
    return verdict;
}

static exit_status run(const arguments *given)
{
    double started = clock_seconds();
    char *error = NULL;
    selection chosen;
    target_list targets = {0};
    exit_status verdict = EXIT_WRONG_CALL;
    if (selection_load(&chosen, given, &error))
        verdict = targets_find(&targets, chosen.loaded, &error)
                      ? run_on_targets(&chosen, &targets, started, &error)
                      : EXIT_COULD_NOT_RUN;
    targets_clear(&targets);
    selection_clear(&chosen);
    return conclude(verdict, error);
}

const command command_run = {
    .name = "run",
    .operands = "[SUITE|FILE.ini ...]",
    .summary = "Run suites on a device; the default is quick",
    .details = "Exit status: 0 all as expected; 1 a failure; 2 a wrong call or config;\n"
               "3 could not run, or left planned work unchecked.\n",
    .max_operands = ANY_NUMBER,
    .config_options = "*",
    .run = run,
};
