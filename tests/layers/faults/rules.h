/* Tells legal commands from illegal ones. Faults change only legal commands, into legal ones, so
 * that the driver never runs out of bounds on their account. */
#ifndef FAULTS_RULES_H
#define FAULTS_RULES_H

#include "../common/command.h"

enum rule {
    LEGAL,
    WRONG_OBJECT,
    EMPTY_REGION,
    SHORT_PITCH,
    UNEVEN_SLICE_PITCH,
    WRAPS_AROUND,
    SRC_OUT_OF_BOUNDS,
    DST_OUT_OF_BOUNDS,
    FORMAT_MISMATCH,
    BAD_PATTERN_SIZE,
    UNALIGNED_FILL,
    HOST_ACCESS,
    OVERLAP
};

/* The first rule that a command breaks. */
enum rule broken_rule(const struct command *c);

#endif
