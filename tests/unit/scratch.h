/* cmocka, with a scratch folder as the current one and a few checks on text. */
#ifndef TESTS_SCRATCH_H
#define TESTS_SCRATCH_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define NO_STATE __attribute__((unused)) void **state /* NOLINT: a parameter, not a product */

/* A group's set-up and tear-down. */
int scratch_enter(void **state);
int scratch_leave(void **state);

void scratch_write(const char *path, const char *text);
void assert_holds(const char *text, const char *part);

#endif
