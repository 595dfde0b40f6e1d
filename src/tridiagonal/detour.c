/* Device arrays that the CPU deals with, for the calls that may wait. */
#include "core/tuning.h"
#include "device/workspace.h"
#include "tridiagonal/cpu.h"
#include "tridiagonal/problem.h"

#include <stdlib.h>

/* Pinned memory lets a small problem's many copies overlap. NULL if there is none. */
static char *pinned_room(context *ctx, size_t bytes)
{
    if (bytes > STAGING_STRIP_BYTES || ctx->status != 0)
        return NULL;
    char *memory = workspace(ctx, PINNED_PANEL, bytes);
    if (ctx->status == MAGMA_ERR_HOST_ALLOC)
        ctx->status = 0;
    return memory;
}

bool by_way_of_cpu(queue *q, const tridiagonal *A, tridiagonal F, magma_trans_t op, vectors B,
                   magma_int_t *info)
{
    const size_t entry = sizeof(scalar), matrix_bytes = tridiagonal_bytes(F);
    const size_t bytes = matrix_bytes + (size_t)(B.n * B.count) * entry;
    char *pinned = pinned_room(q->ctx, bytes), *memory = pinned ? pinned : malloc(bytes);
    if (!memory)
        return false;
    const tridiagonal here = tridiagonal_in(memory, F);
    scalar *X = (scalar *)(memory + matrix_bytes);
    q->ctx->path = "hybrid";

    /* The copy of B has B's orientation. */
    const bool rows = B.inc != 1;
    const int64_t run = rows ? B.count : B.n, runs = rows ? B.n : B.count,
                  pitch = larger(rows ? B.inc : B.stride, run);
    const array_pair pair = {
        (char *)X, (char *)B.data, (size_t)run * entry, (size_t)pitch * entry, entry, run, runs,
        MagmaFull, false};

    copy_diagonals(q, list_diagonals(here, !A), list_diagonals(A ? *A : F, !A), TO_HOST);
    copy_array(q, pair, TO_HOST);
    if (queue_sync(q)) {
        magma_int_t *verdict = &q->ctx->words->info_up;
        *verdict = A ? factor_on_cpu(here, here) : 0;
        if (A) {
            copy_diagonals(q, list_diagonals(here, true), list_diagonals(F, true), TO_DEVICE);
            queue_copy_word(q, info, verdict);
        }
        if (*verdict == 0)
            substitute_on_cpu(here, op, (rows ? by_rows : by_columns)(X, B.n, B.count, run));
        copy_array(q, pair, TO_DEVICE);
    }
    if (!pinned)
        free(memory);
    return true;
}
