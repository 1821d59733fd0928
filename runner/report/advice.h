/* Names the cliffs among figures of one test and size whose ids differ in one key. It knows nothing
 * of devices or plugins: what was not measured is not said. */
#ifndef REPORT_ADVICE_H
#define REPORT_ADVICE_H

#include "report/figures.h"

/* Adds a sentence for each of the few cliffs that matter most. */
void advise(const figure *figures, size_t count, const json_t *defaults, string_list *advice);

#endif
