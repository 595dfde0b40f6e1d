#include "sparse/site.h"

#include "core/range.h"
#include "device/fallback.h"
#include "device/workspace.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

void enter_site(context *ctx)
{
    if (ctx)
        enter_context(ctx);
}

int leave_site(context *ctx, int status)
{
    return ctx && leave_context(ctx) != 0 ? ctx->status : status;
}

void *place_for(context *ctx, void *local)
{
    return ctx ? ctx->device_info : local;
}

int fetch(context *ctx, void *local, size_t bytes)
{
    return !ctx || receive_bytes(ctx, local, ctx->device_info, bytes) ? 0 : ctx->status;
}

void send_bytes(context *ctx, void *there, const void *here, size_t bytes)
{
    copy_array(&ctx->compute, byte_pair(here, there, bytes), TO_DEVICE);
}

/* A few words need no staging. */
bool receive_bytes(context *ctx, void *here, const void *there, size_t bytes)
{
    if (ctx && bytes > sizeof ctx->words->verdicts) {
        copy_array(&ctx->compute, byte_pair(here, there, bytes), TO_HOST);
        return queue_sync(&ctx->compute);
    }
    if (ctx && !fetch_verdicts(&ctx->compute, there, bytes))
        return false;
    memcpy(here, ctx ? ctx->words->verdicts : there, bytes);
    return true;
}

void copy_within(context *ctx, void *to, const void *from, size_t bytes)
{
    if (ctx)
        queue_copy(&ctx->compute, (rectangle_copy){to, bytes, from, bytes, bytes, 1});
    else
        memcpy(to, from, bytes);
}

void clear_within(context *ctx, void *memory, size_t bytes)
{
    if (ctx)
        queue_clear(&ctx->compute, memory, bytes);
    else
        memset(memory, 0, bytes);
}

void *carve(carving *c, int64_t count, size_t element)
{
    void *array = c->memory ? c->memory + c->bytes : NULL;
    c->bytes += (size_t)round_up(count * (int64_t)element, 128);
    return array;
}

void give_up(context *ctx, cached_block *block)
{
    if (ctx)
        release_block(ctx, block);
    else
        free(block->memory);
    *block = (cached_block){0};
}

int reserve(context *ctx, cached_block *block, size_t bytes)
{
    if (ctx && ctx->status != 0)
        return ctx->status;
    if (bytes <= block->bytes)
        return 0;
    give_up(ctx, block);
    if (ctx)
        return try_block(ctx, block, bytes);
    block->memory = malloc(bytes);
    block->bytes = block->memory ? bytes : 0;
    return block->memory ? 0 : MAGMA_ERR_HOST_ALLOC;
}

bool is_view(const magma_csr_t *A, bool on_the_device)
{
    bool (*reaches)(const void *, int64_t, int64_t) = on_the_device ? on_device : on_host;
    return A && A->rows >= 0 && A->cols >= 0 && (A->base == 0 || A->base == 1) && A->entries >= 0 &&
           A->entries <= (A->rows > 0 ? INT_MAX - 1 : 0) && reaches(A->row_starts, A->rows, 1) &&
           reaches(A->columns, A->entries, 1);
}

/* Managed memory counts as the device's, and pinned memory as the host's. */
bool lies_on_device(const magma_csr_t *A)
{
    const memory_kind kind = A ? locate(A->row_starts).kind : MEMORY_PAGEABLE;
    return kind == MEMORY_DEVICE || kind == MEMORY_MANAGED;
}

int inspect_pattern(context *ctx, const magma_csr_t *A, pattern_facts *facts)
{
    const inspect_args args = {*A, place_for(ctx, facts)};
    RUN(ctx, inspect_pattern, args);
    const int status = fetch(ctx, facts, sizeof *facts);
    return status != 0 ? status : facts->bad_row;
}

static int bits_for(int count)
{
    return count > 1 ? 32 - __builtin_clz((unsigned)count - 1) : 1;
}

static size_t lay_out_sorting(sorting *s, void *memory)
{
    carving c = {memory, 0};
    for (int twin = 0; twin < 2; twin++) {
        s->keys[twin] = carve(&c, s->count + 1L, sizeof(uint64_t));
        s->entries[twin] = carve(&c, s->count + 1L, sizeof(int));
    }
    s->work = carve(&c, (int64_t)s->work_bytes, 1);
    return c.bytes;
}

int sort_entries(context *ctx, const magma_csr_t *A, const int *coo_rows, cached_block *block,
                 sorting *sorted)
{
    *sorted = (sorting){.count = A->entries,
                        .column_bits = bits_for(A->cols),
                        .bits = bits_for(A->rows) + bits_for(A->cols),
                        .work_bytes = ctx ? (size_t)A->entries + (64 << 10) : 0};
    int status = reserve(ctx, block, lay_out_sorting(sorted, NULL));
    if (status != 0)
        return status;
    lay_out_sorting(sorted, block->memory);

    pattern_facts facts = {0};
    const make_keys_args args = {*A, coo_rows, *sorted, place_for(ctx, &facts)};
    RUN(ctx, make_keys, args);
    status = coo_rows ? fetch(ctx, &facts, sizeof facts) : 0;
    if (status == 0 && facts.bad_row == 0 && A->entries > 0)
        RUN(ctx, sort_keys, *sorted);
    return status != 0 ? status : facts.bad_row;
}
