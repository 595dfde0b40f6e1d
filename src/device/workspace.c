#include "device/workspace.h"

#include "core/range.h"
#include "core/settings.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

static _Atomic size_t held[MEMORY_DEVICE + 1];

size_t basalt_device_bytes_held(void)
{
    return held[MEMORY_DEVICE];
}

size_t basalt_pinned_bytes_held(void)
{
    return held[MEMORY_PINNED];
}

static int out_of(memory_kind kind)
{
    return kind == MEMORY_DEVICE ? MAGMA_ERR_DEVICE_ALLOC : MAGMA_ERR_HOST_ALLOC;
}

int allocate_memory(memory_kind kind, size_t bytes, void **memory)
{
    int status = out_of(kind);
    if (!fault_strikes(FAULT_ALLOCATION) && (status = driver()->allocate(kind, bytes, memory)) != 0) {
        drain_pool();
        status = driver()->allocate(kind, bytes, memory);
    }
    if (status != 0)
        *memory = NULL;
    return status;
}

/* Enters bytes in the accounts, unless they would pass the limit. */
static bool charge(memory_kind kind, size_t bytes)
{
    const size_t limit = kind == MEMORY_DEVICE && driver() != &host_backend ? settings()->memory_limit : 0;
    if (atomic_fetch_add(&held[kind], bytes) + bytes <= limit || limit == 0)
        return true;
    held[kind] -= bytes;
    return false;
}

static void release(context *ctx, cached_block *block)
{
    if (block->memory)
        record_status(ctx, driver()->release(block->kind, block->memory));
    held[block->kind] -= block->bytes;
    *block = (cached_block){.next = block->next};
}

static int try_to_acquire(cached_block *block, memory_kind kind, size_t bytes)
{
    if (!charge(kind, bytes))
        return out_of(kind);
    const int status = driver()->allocate(kind, bytes, &block->memory);
    if (status == 0) {
        block->kind = kind;
        block->bytes = bytes;
    } else {
        block->memory = NULL;
        held[kind] -= bytes;
    }
    return status;
}

/* What earlier calls left, here and in the pool, goes before this call is refused. */
static void acquire(context *ctx, cached_block *block, memory_kind kind, size_t bytes)
{
    if (!record_status(ctx, fault_strikes(FAULT_ALLOCATION) ? out_of(kind) : 0) ||
        try_to_acquire(block, kind, bytes) == 0)
        return;
    drain_pool();
    for (cached_block *other = ctx->cache; other <= &ctx->cache[DEVICE_WORK]; other++)
        if (!other->in_use && !other->captured)
            release(ctx, other);
    record_status(ctx, try_to_acquire(block, kind, bytes));
}

/* Empties an outgrown block's place in the cache. */
static void retire(context *ctx, cached_block *block)
{
    if (!block->captured) {
        release(ctx, block);
        return;
    }
    cached_block *kept = malloc(sizeof *kept);
    if (!kept) {
        record_status(ctx, MAGMA_ERR_HOST_ALLOC);
        return;
    }
    *kept = *block;
    *block = (cached_block){.next = kept};
}

void *workspace(context *ctx, purpose use, size_t bytes)
{
    if (ctx->status != 0)
        return NULL;
    cached_block *block = &ctx->cache[use];
    const bool capturing = driver()->is_capturing(ctx->compute.stream);
    if (bytes > block->bytes && record_status(ctx, capturing ? MAGMA_ERR_NOT_SUPPORTED : 0)) {
        retire(ctx, block);
        if (ctx->status == 0)
            acquire(ctx, block, use >= PINNED_CONTROL ? MEMORY_PINNED : MEMORY_DEVICE, bytes);
    }
    block->in_use = true;
    block->captured |= capturing;
    return ctx->status == 0 ? block->memory : NULL;
}

void *try_workspace(context *ctx, purpose use, size_t bytes)
{
    const bool was_well = ctx->status == 0;
    void *memory = workspace(ctx, use, bytes);
    if (was_well && (ctx->status == MAGMA_ERR_HOST_ALLOC || ctx->status == MAGMA_ERR_DEVICE_ALLOC))
        ctx->status = 0;
    return memory;
}

int try_block(context *ctx, cached_block *block, size_t bytes)
{
    if (ctx->status != 0)
        return ctx->status;
    acquire(ctx, block, MEMORY_DEVICE, bytes);
    const int status = ctx->status;
    ctx->status = status == MAGMA_ERR_DEVICE_ALLOC ? 0 : status;
    return status;
}

/* After a reset of the device the memory is gone already, and its address may be another's. */
void release_block(context *ctx, cached_block *block)
{
    block->memory = is_stale(ctx) ? NULL : block->memory;
    release(ctx, block);
}

void *allocate_spare(size_t bytes)
{
    enum { HUGE_PAGE = 2 << 20 };
    void *memory = aligned_alloc(HUGE_PAGE, (size_t)round_up((int64_t)bytes, HUGE_PAGE));
    if (memory)
        (void)madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

void release_workspace(context *ctx)
{
    for (cached_block *block = ctx->cache; block < ctx->cache + PURPOSES; block++) {
        release(ctx, block);
        while (block->next) {
            cached_block *kept = block->next;
            block->next = kept->next;
            release(ctx, kept);
            free(kept);
        }
    }
}

void forget_workspace(context *ctx)
{
    for (cached_block *first = ctx->cache; first < ctx->cache + PURPOSES; first++)
        for (cached_block *block = first; block; block = block->next)
            block->memory = NULL;
    release_workspace(ctx);
}
