/* The plugin's tests, one file each. */
#ifndef EVENTS_TESTS_H
#define EVENTS_TESTS_H

#include <clgauge/kit.h>

extern const cg_param_def wait_params[], chain_params[], complete_params[], timestamp_params[],
    sequence_params[], illegal_params[];

void test_wait(cg_case *c);
void test_chain(cg_case *c);
void test_sequence(cg_case *c);
void test_complete(cg_case *c);
void test_timestamps(cg_case *c);
void test_illegal(cg_case *c);

#endif
