/* A fuzz target for a parser of text. Linked with text_target.c it is a libFuzzer target; with
 * text_seeded.c as well, a quick property test that mutates the seeds in a fixed way. */
#ifndef TESTS_TEXT_TARGET_H
#define TESTS_TEXT_TARGET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Each target defines these. The seeds are valid inputs, and end with NULL. */
extern const char *const text_seeds[];
/* Checks the parser's properties on any text, and tells whether it was accepted. */
bool text_target(const char *text);

/* Aborts, showing the input, unless the property holds. */
#define HOLDS(property) ((property) ? (void)0 : text_target_abort(#property))
_Noreturn void text_target_abort(const char *property);

bool text_target_run(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
