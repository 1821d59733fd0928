#ifndef HOST_TRANSFER_ILLEGAL_MAPS_H
#define HOST_TRANSFER_ILLEGAL_MAPS_H

#include <clgauge/kit.h>

extern const cg_param_def illegal_map_params[], illegal_unmap_params[];
void refuse_map(cg_case *c);
void refuse_unmap(cg_case *c);

#endif
