#include "registry.h"

#include "base/alloc.h"

#include <pthread.h>
#include <search.h>
#include <stdint.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static int compare_handles(const void *left, const void *right)
{
    uintptr_t a = (uintptr_t) * (void *const *)left, b = (uintptr_t) * (void *const *)right;
    return (a > b) - (a < b);
}

static void *find_locked(struct registry *registry, const void *handle)
{
    void **node = tfind(&handle, &registry->tree, compare_handles);
    return node ? *node : NULL;
}

void *registry_add(struct registry *registry, const void *handle, size_t size)
{
    pthread_mutex_lock(&lock);
    const void **record = find_locked(registry, handle);
    if (!record) {
        record = xcalloc(1, size);
        *record = handle;
        must(tsearch(record, &registry->tree, compare_handles));
    }
    pthread_mutex_unlock(&lock);
    return record;
}

void *registry_find(struct registry *registry, const void *handle)
{
    pthread_mutex_lock(&lock);
    void *record = find_locked(registry, handle);
    pthread_mutex_unlock(&lock);
    return record;
}

void registry_remove(struct registry *registry, const void *handle)
{
    pthread_mutex_lock(&lock);
    void *record = find_locked(registry, handle);
    tdelete(&handle, &registry->tree, compare_handles);
    pthread_mutex_unlock(&lock);
    free(record);
}
