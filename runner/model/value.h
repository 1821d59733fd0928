/* One value of a parameter, to and from text. */
#ifndef MODEL_VALUE_H
#define MODEL_VALUE_H

#include "model/catalog.h"

#include <clgauge/format.h>

#define VALUE_TEXT_SIZE CG_FORMAT_NAME_SIZE

/* A whole number in decimal or 0x hex, with an optional unit in any letter case: k, Ki and KiB are
 * 1024, KB is 1000, and so on for M, G and T. A fraction must come out whole, as 1.5k does. */
bool number_parse(const char *text, uint64_t *number, char **error);

/* Checks the range too. An error names the parameter and the nearest valid value. */
bool value_parse(const param_info *param, const char *text, uint64_t *value, char **error);
bool value_check_range(const param_info *param, uint64_t value, char **error);

/* The canonical spelling, as in an id. It lies in `buffer` or in the parameter's choices. */
const char *value_text(const param_info *param, uint64_t value, char buffer[VALUE_TEXT_SIZE]);
/* The same for people: bytes have a unit where one fits exactly. It parses back. */
const char *value_label(const param_info *param, uint64_t value, char buffer[VALUE_TEXT_SIZE]);

#endif
