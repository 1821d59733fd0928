/* INI text as sections of entries, each with its line. Suites and expectation files use it. */
#ifndef CONFIG_INI_FILE_H
#define CONFIG_INI_FILE_H

#include "config/entry.h"

#include <stdio.h>

#define INI_LINE_LIMIT 16384
#define INI_FILE_LIMIT_MIB 256

/* [job odd sizes] has the header key "job" and the header value "odd sizes". */
typedef struct ini_section {
    const entry *header;
    entry_list entries; /* values are unquoted and never empty */
} ini_section;

typedef struct ini_file {
    entry_list headers;
    ini_section *sections;
    size_t section_count;
} ini_file;

/* Each fills in a zeroed `file`, which the caller clears even after an error. */
bool ini_file_read(const char *path, ini_file *file, char **error);
bool ini_file_read_stream(FILE *in, const char *path, ini_file *file, char **error);
void ini_file_clear(ini_file *file);

#endif
