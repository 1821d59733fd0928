/* What a driver is known to do: the entries of expectation files that apply to one device. */
#ifndef PLAN_EXPECTATIONS_H
#define PLAN_EXPECTATIONS_H

#include "model/device_info.h"
#include "model/result.h"

typedef struct expectation_file expectation_file;
typedef struct expectations expectations;

expectation_file *expectation_file_load(const char *path, char **error);
void expectation_file_free(expectation_file *file);

expectations *expectations_new(void);
/* Takes the entries that match the device. The file must outlive `known`. */
void expectations_add(expectations *known, const expectation_file *file, const device_info *device);
void expectations_free(expectations *known);

/* The reason not to run this case, or NULL. Record such a case as a skip with that reason. */
const char *expectations_never(const expectations *known, const char *id);

typedef enum expectation_match {
    MATCH_NONE,           /* the status stands as it is */
    MATCH_KNOWN_BUG,      /* a failure or warning that an entry foretold */
    MATCH_FLAKE,          /* the same, of a case that only fails at times */
    MATCH_UNEXPECTED_PASS /* an entry says that this case always fails */
} expectation_match;

/* Sets `reason`, which the file owns, unless it returns MATCH_NONE. */
expectation_match expectations_judge(const expectations *known, const char *id,
                                     const result *outcome, const char **reason);

#endif
