/* Judging the colours that a kernel read. */
#ifndef R8_READ_VERDICT_H
#define R8_READ_VERDICT_H

#include "reading.h"

/* Looks at the components from `first` to `last`, and reports the lowest that is wrong. */
void judge_reading(cg_case *c, const reading *read, unsigned first, unsigned last);

#endif
