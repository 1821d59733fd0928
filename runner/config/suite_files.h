/* One suite as written: a file and all that it includes, with each section checked by itself. */
#ifndef CONFIG_SUITE_FILES_H
#define CONFIG_SUITE_FILES_H

#include "config/ini_file.h"

#include <sys/types.h>

#define SUITE_MAX_FILES 256

typedef struct suite_file {
    char *path;
    dev_t device;
    ino_t inode;
    const struct suite_file *includer; /* the first file to name it; NULL for the suite's own */
    ini_file text;
    entry_list global;
    bool has_jobs;
} suite_file;

typedef struct suite_section {
    const suite_file *file;
    const entry *header;
    entry_list options, params;
} suite_section;

typedef struct section_list {
    suite_section *items;
    size_t count;
} section_list;

typedef struct suite_files {
    suite_file *files[SUITE_MAX_FILES]; /* each before those that it includes */
    size_t file_count;
    section_list devices, jobs; /* those of included files come first */
} suite_files;

/* Fills in a zeroed `written`, which the caller clears even after an error. */
bool suite_files_read(const char *name, suite_files *written, char **error);
void suite_files_clear(suite_files *written);

/* The [global] sections that apply to a job in `file`, strongest first; returns how many. They are
 * those of the files that lead to it, outermost first, and its own; then those of the files that it
 * includes and of any file without jobs. */
size_t suite_files_globals(const suite_files *written, const suite_file *file,
                           const entry_list *layers[SUITE_MAX_FILES]);
/* In any letter case; NULL if there is none. */
const suite_section *section_find(const section_list *sections, const char *name);

#endif
