#include "host/pinned.h"

#include "base/alloc.h"

#include <stdlib.h>

enum {
    SMALLEST_BLOCK = 4 << 20
};

typedef struct pinned_block {
    struct pinned_block *next;
    cl_command_queue queue;
    cl_mem buffer;
    char *mapped;
    size_t size, used;
} pinned_block;

static void *take_from(pinned_block *block, size_t bytes)
{
    size_t start = block->used + (-(uintptr_t)(block->mapped + block->used) & (HOST_PAGE_SIZE - 1));
    if (start > block->size || bytes > block->size - start)
        return NULL;
    block->used = start + bytes;
    return block->mapped + start;
}

void *pinned_take(pinned_pool *pool, cl_context context, cl_command_queue queue, size_t bytes,
                  uint64_t max_allocation, cl_int *code)
{
    pinned_block **end = &pool->blocks;
    for (; *end; end = &(*end)->next) {
        void *memory = take_from(*end, bytes);
        if (memory)
            return memory;
    }
    pinned_block block = {
        .queue = queue, .size = (bytes < SMALLEST_BLOCK ? SMALLEST_BLOCK : bytes) + HOST_PAGE_SIZE};
    if (block.size > max_allocation)
        block.size = max_allocation;
    block.buffer = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, block.size, NULL, code);
    if (!block.buffer)
        return NULL;
    block.mapped = clEnqueueMapBuffer(queue, block.buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                      block.size, 0, NULL, NULL, code);
    if (!block.mapped) {
        clReleaseMemObject(block.buffer);
        return NULL;
    }
    *end = xcalloc(1, sizeof block);
    **end = block;
    return take_from(*end, bytes);
}

void pinned_recycle(pinned_pool *pool)
{
    for (pinned_block *block = pool->blocks; block; block = block->next)
        block->used = 0;
}

size_t pinned_bytes(const pinned_pool *pool)
{
    size_t bytes = 0;
    for (const pinned_block *block = pool->blocks; block; block = block->next)
        bytes += block->size;
    return bytes;
}

void pinned_release_idle(pinned_pool *pool)
{
    for (pinned_block **link = &pool->blocks; *link;) {
        pinned_block *block = *link;
        if (block->used) {
            link = &block->next;
            continue;
        }
        clEnqueueUnmapMemObject(block->queue, block->buffer, block->mapped, 0, NULL, NULL);
        clFinish(block->queue);
        clReleaseMemObject(block->buffer);
        *link = block->next;
        free(block);
    }
}
