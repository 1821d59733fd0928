#ifndef BUFFER_COPY_FAR_H
#define BUFFER_COPY_FAR_H

#include <clgauge/kit.h>

extern const cg_param_def far_params[];
void reach_far(cg_case *c);

#endif
