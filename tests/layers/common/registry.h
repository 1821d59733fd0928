/* Records that a layer keeps about handles. A record's first member is its handle. */
#ifndef LAYERS_REGISTRY_H
#define LAYERS_REGISTRY_H

#include <stddef.h>

/* Starts zeroed. Any thread may call these; the records themselves are not locked. */
struct registry {
    void *tree;
};

/* The record of `handle`, made of `size` zeroed bytes if there was none. */
void *registry_add(struct registry *registry, const void *handle, size_t size);
void *registry_find(struct registry *registry, const void *handle);
/* Frees the record of `handle`, if there is one. */
void registry_remove(struct registry *registry, const void *handle);

#endif
