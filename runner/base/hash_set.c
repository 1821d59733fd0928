#include "base/hash_set.h"

#include "base/alloc.h"

#include <stdlib.h>

/* 0 marks an empty slot. */
static uint64_t as_stored(uint64_t hash)
{
    return hash ? hash : 1;
}

static uint64_t *slot_for(const hash_set *set, uint64_t stored)
{
    size_t mask = set->capacity - 1, at = (size_t)stored & mask;
    while (set->slots[at] && set->slots[at] != stored)
        at = (at + 1) & mask;
    return &set->slots[at];
}

static void grow(hash_set *set)
{
    hash_set old = *set;
    set->capacity = old.capacity ? 2 * old.capacity : 64;
    set->slots = xcalloc(set->capacity, sizeof *set->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i])
            *slot_for(set, old.slots[i]) = old.slots[i];
    free(old.slots);
}

bool hash_set_add(hash_set *set, uint64_t hash)
{
    if (2 * set->count >= set->capacity)
        grow(set);
    uint64_t *slot = slot_for(set, as_stored(hash));
    if (*slot)
        return false;
    *slot = as_stored(hash);
    set->count++;
    return true;
}

bool hash_set_has(const hash_set *set, uint64_t hash)
{
    return set->count && *slot_for(set, as_stored(hash));
}

void hash_set_clear(hash_set *set)
{
    free(set->slots);
    *set = (hash_set){0};
}
