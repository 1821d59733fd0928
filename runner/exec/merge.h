/* One result from the rounds of a benchmark. */
#ifndef EXEC_MERGE_H
#define EXEC_MERGE_H

#include "model/result.h"

/* There are from 1 to MAX_ROUNDS, each with a timing. It takes over the strings of one of them. */
result merge_rounds(result *rounds, size_t count);

#endif
