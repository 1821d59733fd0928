#include "base/icd_files.h"

#include "base/alloc.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *installed_folder(void)
{
    const char *folder = getenv("OPENCL_VENDOR_PATH");
    return folder && *folder ? folder : "/etc/OpenCL/vendors";
}

static bool is_icd_file(const char *name)
{
    return fnmatch("?*.icd", name, 0) == 0;
}

bool icd_is_folder(const char *icd)
{
    struct stat about;
    return stat(icd, &about) == 0 && S_ISDIR(about.st_mode);
}

static string_list files_in(const char *folder)
{
    string_list files = {0};
    struct dirent **names = NULL;
    int count = scandir(folder, &names, NULL, alphasort);
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (int i = 0; i < count; i++) {
        if (is_icd_file(names[i]->d_name))
            string_list_take(&files, xasprintf("%s%s%s", folder, slash, names[i]->d_name));
        free(names[i]);
    }
    free(names);
    return files;
}

string_list icd_files(const char *icd)
{
    if (!icd || !*icd)
        return files_in(installed_folder());
    if (icd_is_folder(icd))
        return files_in(icd);
    string_list one = {0};
    char *installed = xasprintf("%s/%s", installed_folder(), icd);
    bool is_installed = is_icd_file(icd) && !strchr(icd, '/') && access(installed, F_OK) == 0;
    string_list_add(&one, is_installed ? installed : icd);
    free(installed);
    return one;
}

char *icd_library(const char *file, char **error)
{
    if (!is_icd_file(file))
        return xstrdup(file);
    FILE *in = fopen(file, "re");
    char *library = NULL;
    if (!in || fscanf(in, "%m[^\n]", &library) != 1)
        set_error(error, "%s", in && !ferror(in) ? "it names no library" : strerror(errno));
    if (in)
        fclose(in);
    return library;
}
