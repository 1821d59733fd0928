#ifndef HOST_TRANSFER_TRANSFERS_H
#define HOST_TRANSFER_TRANSFERS_H

#include <clgauge/kit.h>

extern const cg_param_def range_params[], rect_params[], image_params[], random_params[],
    round_trip_params[], illegal_params[];
void transfer_range(cg_case *c);
void transfer_rect(cg_case *c);
void transfer_by_type(cg_case *c);
void round_trip(cg_case *c);
void refuse_transfer(cg_case *c);

#endif
