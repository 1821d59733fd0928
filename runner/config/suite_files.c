#include "config/suite_files.h"

#include "config/installed.h"
#include "config/option_table.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

const suite_section *section_find(const section_list *sections, const char *name)
{
    for (size_t i = sections->count; i-- > 0;)
        if (strcasecmp(sections->items[i].header->value, name) == 0)
            return &sections->items[i];
    return NULL;
}

static bool refuse_duplicate(const entry *header, const entry *first, char **error)
{
    return FAIL_AT(header, error, "duplicate section [%s%s%s], first at %s:%u", header->key,
                   *header->value ? " " : "", header->value, first->file, first->line);
}

static bool read_global(suite_file *file, char **error)
{
    const entry *first = NULL;
    for (size_t i = 0; i < file->text.section_count; i++) {
        const ini_section *section = &file->text.sections[i];
        if (strcmp(section->header->key, "global") != 0)
            continue;
        if (*section->header->value)
            return FAIL_AT(section->header, error, "[global] takes no name");
        if (first)
            return refuse_duplicate(section->header, first, error);
        first = section->header;
        if (!options_sort(&section->entries, IN_GLOBAL, &file->global, NULL, error))
            return false;
    }
    return true;
}

static bool read_named(suite_files *written, suite_file *file, const ini_section *section,
                       char **error)
{
    const entry *header = section->header;
    static const char *const kinds[] = {"job", "device", "global"};
    size_t kind;
    if (!words_pick(header->key, "kind of section", kinds, COUNT_OF(kinds), &kind, error))
        return entry_blame(header, error);
    bool is_job = kind == 0;
    if (!*header->value)
        return FAIL_AT(header, error, "the section needs a name: [%s NAME]", header->key);
    /* Nothing refers to a job by its name, so two files may use the same one. */
    section_list *list = is_job ? &written->jobs : &written->devices;
    const suite_section *twin = section_find(list, header->value);
    if (twin && (!is_job || twin->file == file))
        return refuse_duplicate(header, twin->header, error);
    suite_section *added = APPEND(list->items, list->count);
    *added = (suite_section){.file = file, .header = header};
    file->has_jobs |= is_job;
    return options_sort(&section->entries, is_job ? IN_JOB : IN_DEVICE, &added->options,
                        is_job ? &added->params : NULL, error);
}

static bool descends_from(const suite_file *file, const suite_file *ancestor)
{
    while (file && file != ancestor)
        file = file->includer;
    return file;
}

/* Adds the file that `naming` names, or leaves `added` NULL if the suite has it already. */
static bool add_file(suite_files *written, const entry *naming, const suite_file *includer,
                     suite_file **added, char **error)
{
    char *path = installed_find(naming->value, ".ini", naming->file, error);
    struct stat about = {0};
    if (!path && !naming->file && strchr(naming->value, '='))
        return FAIL(error, "%s; write --case before a case id, and --set before KEY=VALUE", *error);
    if (!path)
        return false;
    stat(path, &about);
    for (size_t i = 0; i < written->file_count; i++) {
        const suite_file *known = written->files[i];
        if (known->device == about.st_dev && known->inode == about.st_ino) {
            free(path);
            return !descends_from(includer, known) ||
                   FAIL(error, "include cycle: %s leads back to itself", known->path);
        }
    }
    if (written->file_count == SUITE_MAX_FILES) {
        free(path);
        return FAIL(error, "too many included files: the limit is %d", SUITE_MAX_FILES);
    }
    *added = written->files[written->file_count++] = xcalloc(1, sizeof **added);
    **added = (suite_file){
        .path = path, .device = about.st_dev, .inode = about.st_ino, .includer = includer};
    return true;
}

static bool read_file(suite_files *written, const entry *naming, const suite_file *includer,
                      char **error)
{
    suite_file *file = NULL;
    if (!add_file(written, naming, includer, &file, error))
        return includer && entry_blame(naming, error);
    if (!file)
        return true;
    option_values global = {0};
    bool ok = ini_file_read(file->path, &file->text, error) && read_global(file, error) &&
              options_resolve((const entry_list *[]){&file->global}, 1, &global, error);
    for (size_t i = 0; ok && i < global.includes.count; i++)
        ok = read_file(written, &global.includes.items[i], file, error);
    option_values_clear(&global);
    for (size_t i = 0; ok && i < file->text.section_count; i++)
        if (strcmp(file->text.sections[i].header->key, "global") != 0)
            ok = read_named(written, file, &file->text.sections[i], error);
    return ok;
}

bool suite_files_read(const char *name, suite_files *written, char **error)
{
    return read_file(written, &(entry){.value = (char *)name}, NULL, error);
}

/* Adds `top` if it applies, then what it includes: a later include wins over an earlier one. */
static size_t add_globals(const suite_files *written, const suite_file *top, const suite_file *file,
                          const entry_list **layers, size_t count)
{
    if (!descends_from(file, top) && (!top->has_jobs || descends_from(top, file)))
        layers[count++] = &top->global;
    for (size_t i = written->file_count; i-- > 0;)
        if (written->files[i]->includer == top)
            count = add_globals(written, written->files[i], file, layers, count);
    return count;
}

size_t suite_files_globals(const suite_files *written, const suite_file *file,
                           const entry_list *layers[SUITE_MAX_FILES])
{
    size_t count = 0;
    for (size_t i = 0; i < written->file_count; i++)
        if (descends_from(file, written->files[i]))
            layers[count++] = &written->files[i]->global;
    return count ? add_globals(written, written->files[0], file, layers, count) : 0;
}

static void clear_sections(section_list *sections)
{
    for (size_t i = 0; i < sections->count; i++) {
        entry_list_clear(&sections->items[i].options);
        entry_list_clear(&sections->items[i].params);
    }
    free(sections->items);
}

void suite_files_clear(suite_files *written)
{
    clear_sections(&written->devices);
    clear_sections(&written->jobs);
    for (size_t i = 0; i < written->file_count; i++) {
        free(written->files[i]->path);
        ini_file_clear(&written->files[i]->text);
        entry_list_clear(&written->files[i]->global);
        free(written->files[i]);
    }
    *written = (suite_files){0};
}
