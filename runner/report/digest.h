/* All that reports need to know of one or more runs, gathered record by record. Its size depends on
 * the number of figures and of kinds of failure; only digest_read keeps a hash for each case.
 *
 * `run` does:  digest_open_file, digest_add for each record that it resumes or writes,
 *              digest_summarize before it writes the summary, digest_finish, summary_print. */
#ifndef REPORT_DIGEST_H
#define REPORT_DIGEST_H

#include "base/exit_status.h"
#include "report/record.h"

typedef struct digest digest;

digest *digest_new(void);
void digest_free(digest *all);

/* Names the file that the next run record, and the records after it, belong to. */
void digest_open_file(digest *all, const char *path);
/* Copies what it needs. A run record must come first. */
void digest_add(digest *all, const record *next);
/* Opens the file and adds all its records. */
bool digest_read(digest *all, const char *path, char **error);
/* Adds a sentence that is shown beside the verdict. */
void digest_remark(digest *all, const char *sentence);
/* Fills in the counts of the latest file's summary. */
void digest_summarize(const digest *all, summary_record *summary);
/* Draws the conclusions. Call it once, after the last record and before any report. */
void digest_finish(digest *all);

/* 1 if a case failed unexpectedly; else 3 if the results are incomplete or nothing was checked. */
exit_status digest_exit_status(const digest *all);

#endif
