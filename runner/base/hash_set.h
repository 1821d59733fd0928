/* A set of 64-bit hashes, for telling whether a text has been seen. Zeroed, it is empty. */
#ifndef BASE_HASH_SET_H
#define BASE_HASH_SET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct hash_set {
    uint64_t *slots;
    size_t count, capacity;
} hash_set;

/* False if it was there already. */
bool hash_set_add(hash_set *set, uint64_t hash);
bool hash_set_has(const hash_set *set, uint64_t hash);
void hash_set_clear(hash_set *set);

#endif
