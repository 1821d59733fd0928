/* Where a run's results go: the file, the digest for the summary, and the progress display.
 * It also knows what an earlier part of a resumed run has done. */
#ifndef EXEC_JOURNAL_H
#define EXEC_JOURNAL_H

#include "base/hash_set.h"
#include "exec/failures.h"
#include "exec/requests.h"
#include "report/digest.h"
#include "report/progress.h"
#include "report/writer.h"

typedef struct journal {
    const schedule *work;
    results_writer *writer;
    digest *all;
    progress *shown;
    failure_list failures;
    requests asked;
    uint64_t recorded; /* cases, with those of earlier parts */
    bool has_unexpected;
    char *write_error;

    hash_set done_earlier;
    bool was_complete; /* the resumed file was of a run that had reached its end */
    double started;    /* by clock_seconds, moved back by the length of earlier parts */
} journal;

/* Creates or resumes the file. Returns the status to exit with if it cannot, else 0.
 * Call journal_clear either way. */
exit_status journal_open(journal *log, const schedule *work, double started, char **error);
/* Whether an earlier part of the run recorded this case. */
bool journal_has(journal *log, const assignment *given, const char *id);
void journal_add_case(journal *log, const assignment *given, const test_info *test, const char *id,
                      const result *outcome);
void journal_add_triage(journal *log, const triage_record *triage);
/* Flushes and shows progress. False once the file cannot be written. */
bool journal_tick(journal *log, const char *activity);
/* Writes the summary record and closes the file. */
bool journal_close(journal *log, run_ending ending, const char *message, char **error);
void journal_clear(journal *log);

#endif
