/* Looks for a smaller case that fails in the same way, knowing only the declared parameters. */
#ifndef EXEC_SHRINK_H
#define EXEC_SHRINK_H

#include "model/case_id.h"

/* Whether the candidate fails in the same way. To end the search early, always say no. */
typedef bool shrink_oracle(void *data, const case_id *candidate);

/* Replaces `failing` with each smaller candidate that the oracle accepts. */
void shrink_case(case_id *failing, shrink_oracle *reproduces, void *data);

#endif
