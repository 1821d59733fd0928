/* The kit's memory for a case, and the case's parameters and random numbers. */
#include "state.h"

#include <stdalign.h>

enum {
    BOOKKEEPING_BLOCK = 8192
};

kit_case *cg_kit_start(cg_case *c)
{
    kit_case *kit = c->host->allocate(c, sizeof *kit, CG_MEMORY_ZEROED);
    kit->random = c->seed;
    kit->commands = kit->commands_checked = 1;
    kit->objects_end = &kit->objects;
    kit->sightings_end = &kit->sightings;
    c->kit = kit;
    return kit;
}

void *cg_zeroed(cg_case *c, size_t bytes)
{
    kit_case *kit = cg_kit(c);
    if (bytes > BOOKKEEPING_BLOCK / 4)
        return c->host->allocate(c, bytes, CG_MEMORY_ZEROED);
    bytes += alignof(max_align_t) - bytes % alignof(max_align_t);
    if (bytes > kit->spare_bytes) {
        kit->spare = c->host->allocate(c, BOOKKEEPING_BLOCK, CG_MEMORY_ZEROED);
        kit->spare_bytes = BOOKKEEPING_BLOCK;
    }
    kit->spare_bytes -= bytes;
    return kit->spare + kit->spare_bytes;
}

bool cg_reserve(cg_case *c, uint64_t device_bytes, uint64_t host_bytes)
{
    cg_kit(c)->reserved += device_bytes + host_bytes;
    return !c->stopped && c->host->reserve(c, device_bytes, host_bytes);
}

uint64_t cg_param(cg_case *c, const char *name)
{
    uint64_t value = 0;
    if (!c->host->param(c, name, &value))
        cg_error(c, "an undeclared parameter", "the test asked for '%s', and does not declare it",
                 name);
    return value;
}

uint64_t cg_param_or(cg_case *c, const char *name, uint64_t otherwise)
{
    uint64_t value = CG_UNSET;
    c->host->param(c, name, &value);
    return value == CG_UNSET ? otherwise : value;
}

/* SplitMix64. */
uint64_t cg_random(cg_case *c)
{
    uint64_t x = cg_kit(c)->random += UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

uint64_t cg_between(cg_case *c, uint64_t low, uint64_t high)
{
    if (high <= low)
        return low;
    return high - low == UINT64_MAX ? cg_random(c) : low + cg_random(c) % (high - low + 1);
}

uint64_t cg_boundary(cg_case *c, uint64_t low, uint64_t high)
{
    if (high <= low)
        return low;
    uint64_t power = UINT64_C(1) << cg_between(c, 0, 63 - (unsigned)__builtin_clzll(high));
    uint64_t kind = cg_between(c, 0, 9), value;
    if (kind < 2)
        value = low + cg_between(c, 0, 2) / 2;
    else if (kind < 4)
        value = high - cg_between(c, 0, 2) / 2;
    else if (kind < 8)
        value = power + cg_between(c, 0, 2) - 1;
    else
        value = power + cg_between(c, 0, power - 1);
    return value < low || value > high ? cg_between(c, low, high) : value;
}
