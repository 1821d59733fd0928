#include "host/kept_memory.h"

#include "base/footprint.h"
#include "host/scope.h"

#include <malloc.h>
#include <sys/param.h>

enum {
    USUAL_MOST_MAPS = 65536, /* these two are glibc's defaults */
    USUAL_TRIM_BYTES = 128 << 10,
    MOST_KEPT_BYTES = 1280 << 20, /* however large the budget is */
    UNMEASURED_BYTES = 1 << 20    /* to measure takes as long as a small case */
};

/* One for the process, as its heap is. */
static struct {
    int keeps_freed; /* -1 before the first case */
    pinned_pool *pinned;
    uint64_t fixed; /* resident with nothing kept: the driver's own */
    uint64_t bytes, unmeasured;
} kept = {.keeps_freed = -1};

static void give_back(void)
{
    if (kept.pinned)
        pinned_release_idle(kept.pinned);
    malloc_trim(0);
    kept.bytes = 0;
}

static void start_afresh(void)
{
    give_back();
    kept.fixed = footprint_of(getpid()).anonymous;
    kept.unmeasured = 0;
}

void scope_keep_freed_memory(bool keeps)
{
    if (kept.keeps_freed == keeps)
        return;
    kept.keeps_freed = keeps;
    /* Holes in the heap can give their pages back, but not their addresses. */
    if (footprint_of(getpid()).room == UINT64_MAX) {
        mallopt(M_MMAP_MAX, keeps ? 0 : USUAL_MOST_MAPS);
        mallopt(M_TRIM_THRESHOLD, keeps ? -1 : USUAL_TRIM_BYTES);
    }
    start_afresh();
}

void kept_memory_make_room(uint64_t reserved, uint64_t budget)
{
    if (kept.bytes > budget - reserved)
        give_back();
}

void kept_memory_take_back(pinned_pool *pinned, uint64_t reserved, uint64_t budget)
{
    pinned_recycle(pinned);
    if (kept.pinned && kept.pinned != pinned)
        pinned_release_idle(kept.pinned);
    kept.pinned = pinned;
    kept.unmeasured += reserved;
    if (kept.unmeasured >= UNMEASURED_BYTES) {
        /* A GPU's pinned blocks may not show among the process's pages. */
        uint64_t held = footprint_of(getpid()).anonymous + pinned_bytes(pinned);
        kept.bytes = held - MIN(held, kept.fixed);
        kept.unmeasured = 0;
    }
    if (kept.bytes > MIN(budget, MOST_KEPT_BYTES))
        start_afresh();
}
