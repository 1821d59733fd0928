/* The files by which the ICD loader finds drivers. */
#ifndef BASE_ICD_FILES_H
#define BASE_ICD_FILES_H

#include "base/string_list.h"

bool icd_is_folder(const char *icd);
/* The .icd files or the library that a value of OCL_ICD_VENDORS stands for, as ocl-icd takes it.
 * NULL stands for the installed drivers. */
string_list icd_files(const char *icd);
/* The library that one of those names, or is, as a new string. */
char *icd_library(const char *file, char **error);

#endif
