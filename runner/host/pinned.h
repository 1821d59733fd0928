/* Pinned host memory. Pinning is slow, so blocks are kept and handed out again. */
#ifndef HOST_PINNED_H
#define HOST_PINNED_H

#include <clgauge/plugin.h>
#include <stdbool.h>
#include <unistd.h>

/* Arm kernels may have pages of 16 or 64 KiB. */
#define HOST_PAGE_SIZE ((size_t)sysconf(_SC_PAGESIZE))

typedef struct pinned_pool {
    struct pinned_block *blocks;
} pinned_pool;

void *pinned_take(pinned_pool *pool, cl_context context, cl_command_queue queue, size_t bytes,
                  uint64_t max_allocation, cl_int *code);
/* Takes everything back. */
void pinned_recycle(pinned_pool *pool);
/* Releases the blocks of which nothing has been taken since. */
void pinned_release_idle(pinned_pool *pool);
size_t pinned_bytes(const pinned_pool *pool);

#endif
