#ifndef HOST_TRANSFER_OWN_POINTER_H
#define HOST_TRANSFER_OWN_POINTER_H

#include <clgauge/kit.h>

extern const cg_param_def own_pointer_params[];
void transfer_in_place(cg_case *c);

#endif
