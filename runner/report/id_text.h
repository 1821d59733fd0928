/* Case ids taken apart as text: reports have no catalog of plugins to parse them with. */
#ifndef REPORT_ID_TEXT_H
#define REPORT_ID_TEXT_H

#include <jansson.h>
#include <stdbool.h>
#include <stddef.h>

/* The lengths of "plugin" and of "plugin/test". */
size_t id_plugin_length(const char *id);
size_t id_test_length(const char *id);
/* "key=value,...", or "". */
const char *id_params(const char *id);
bool id_same_test(const char *first, const char *second);

typedef struct id_param {
    const char *key, *value; /* not ended by a NUL */
    int key_length, value_length;
} id_param;

/* Steps through the parameters, starting from a zeroed `param`. */
bool id_next_param(const char *id, id_param *param);
bool id_find_param(const char *id, const char *key, id_param *param);
/* The value of a key that the id leaves out, from a run record's defaults: a new string, or NULL.
 */
char *id_default(const char *id, const char *key, const json_t *defaults);
/* A copy with more "key=value,...", which may be NULL. */
char *id_with(const char *id, const char *params);
/* A copy that leaves this key out. */
char *id_without(const char *id, const char *key);

/* Turns newlines and tabs into spaces, in an id or any other name. */
char *flatten(char *name);

#endif
