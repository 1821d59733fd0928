/* A case id: plugin/test, or plugin/test/key=value,... */
#ifndef MODEL_CASE_ID_H
#define MODEL_CASE_ID_H

#include "model/catalog.h"

#define CASE_ID_SIZE 2048

typedef struct case_id {
    const test_info *test;
    uint64_t given;                 /* bit i: the id names parameter i */
    uint64_t values[CG_MAX_PARAMS]; /* meaningful where given */
} case_id;

/* Takes keys in any order and values with units. The error offers the nearest valid name. */
bool case_id_parse(const catalog *plugins, const char *text, case_id *id, char **error);
/* Writes the one canonical spelling: the given keys in declared order, numbers in decimal.
 * Returns its length. The loader refuses a plugin whose ids might not fit. */
size_t case_id_format(const case_id *id, char text[CASE_ID_SIZE]);

/* Says why the catalog lacks this plugin: it was refused, or is misspelled. Returns false. */
bool case_id_unknown_plugin(const catalog *plugins, const char *name, char **error);

static inline uint64_t case_id_value(const case_id *id, size_t param)
{
    return id->given >> param & 1 ? id->values[param] : id->test->params[param].fallback;
}

#endif
