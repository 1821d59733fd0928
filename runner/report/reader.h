/* Reads a results file one record at a time, in constant memory. */
#ifndef REPORT_READER_H
#define REPORT_READER_H

#include "report/record.h"

#include <stdio.h>

/* `path` is as for input_open. Visits the run record, then the others in order. A torn last line is
 * left out, as the missing summary already shows that the run did not finish.
 * A damaged, foreign or newer file gives an error that starts with "path:line: ". */
bool results_read(const char *path, record_visitor *visit, void *data, char **error);

/* Where a resumed run goes on. */
typedef struct results_extent {
    uint64_t bytes;     /* of the whole records before the summary; 0 if there is no run record */
    bool lacks_newline; /* the last of them is whole but for that */
    uint64_t runs;      /* more than 1 if files were joined with cat */
} results_extent;

/* The same for an open stream, in which a run that has not yet written a record is no error. */
bool results_read_stream(FILE *in, const char *path, record_visitor *visit, void *data,
                         results_extent *extent, char **error);

/* Whether the file exists and starts as a results file does. */
bool is_results_file(const char *path);

#endif
