/* Memory that a worker keeps from case to case, since to fault it in or to pin it again would take
 * most of a run: what the C library has been given back, and pinned blocks. A case may be unable to
 * use any of it, so it counts against the budget on top of what the case reserves. */
#ifndef HOST_KEPT_MEMORY_H
#define HOST_KEPT_MEMORY_H

#include "host/pinned.h"

#include <stdint.h>

/* The running case is about to hold `reserved` bytes in all. */
void kept_memory_make_room(uint64_t reserved, uint64_t budget);
/* It has ended, and has released them. `pinned` is the pool that it used. */
void kept_memory_take_back(pinned_pool *pinned, uint64_t reserved, uint64_t budget);

#endif
