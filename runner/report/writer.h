/* Appends records to a results file, which stays locked against other runs while it is open. */
#ifndef REPORT_WRITER_H
#define REPORT_WRITER_H

#include "report/record.h"

typedef struct results_writer results_writer;

/* $TMPDIR, or /tmp. */
const char *temporary_folder(void);

/* Fails if the file exists. With a NULL path, makes a new private file in that folder. */
results_writer *results_create(const char *path, char **error);

/* Hands `visit` each record that is there, then cuts off a torn last line and the summary, so that
 * new records follow on. If `visit` refuses one, the file is left as it was and the error is its
 * own. If it saw no run record (the file was missing, empty, or torn in its first line), the caller
 * writes one. */
results_writer *results_resume(const char *path, record_visitor *visit, void *data, char **error);

const char *results_path(const results_writer *writer);

/* Buffers the record. An error shows in the next flush. */
void results_write(results_writer *writer, const record *next);
/* Hands what is buffered to the system; costs nothing if there is none. After an error, such as a
 * full disk, nothing more is written, each later flush fails too, and the file can be resumed. */
bool results_flush(results_writer *writer, char **error);
/* Flushes, closes and frees. `writer` may be NULL. */
bool results_close(results_writer *writer, char **error);

#endif
