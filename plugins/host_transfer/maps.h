#ifndef HOST_TRANSFER_MAPS_H
#define HOST_TRANSFER_MAPS_H

#include <clgauge/kit.h>

extern const cg_param_def map_params[], random_map_params[], several_maps_params[],
    flat_map_params[];
void map_regions(cg_case *c);
void map_several(cg_case *c);
void map_flat_image(cg_case *c);

#endif
