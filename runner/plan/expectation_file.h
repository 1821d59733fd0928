/* An expectation file as read (docs/expectations.md). */
#ifndef PLAN_EXPECTATION_FILE_H
#define PLAN_EXPECTATION_FILE_H

#include "config/ini_file.h"
#include "model/catalog.h"
#include "plan/expectations.h"

typedef enum expectation_kind {
    EXPECT_BUG,
    EXPECT_FLAKE,
    EXPECT_NEVER
} expectation_kind;

/* Each list holds globs, of which one must match; an empty list matches anything. */
typedef struct driver_match {
    string_list platforms, devices, versions;
} driver_match;

typedef struct expectation {
    expectation_kind kind;
    unsigned line;     /* of its heading */
    unsigned statuses; /* bit i: status i */
    char *reason;
    string_list ids, causes;
    driver_match driver;
} expectation;

struct expectation_file {
    driver_match driver; /* of [global]: for each list that an entry leaves empty */
    bool has_global;
    expectation *entries;
    size_t entry_count;
};

expectation_file *expectation_file_from(const ini_file *text, char **error);
/* Spells each whole id as the runner does, so that it matches whatever --case would run. */
bool expectation_file_respell(expectation_file *file, const char *path, const catalog *plugins,
                              char **error);

#endif
