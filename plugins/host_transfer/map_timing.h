#ifndef HOST_TRANSFER_MAP_TIMING_H
#define HOST_TRANSFER_MAP_TIMING_H

#include <clgauge/kit.h>

/* Times mapping and unmapping the whole of `count` objects of a shape. A map that moves no data
 * gets a latency, and one that does a rate. */
void measure_maps(cg_case *c, const cg_shape *shape, cl_map_flags flags, unsigned count,
                  unsigned queues);

#endif
