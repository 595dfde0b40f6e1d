/* The two halves of an inverse. Both go from left to right and leave the columns ahead of them untouched, so
 * what remains at any point is the same problem on the trailing triangle. */
#include "cholesky/algorithms.h"

#include "core/tuning.h"

matrix block_column_like(context *ctx, matrix L, int64_t nb)
{
    return workspace_like(ctx, sub(L, all_rows(L), head(all_columns(L), nb)));
}

static matrix leading(matrix W, range rows, range cols)
{
    return sub(W, between(0, length(rows)), between(0, length(cols)));
}

/* Each block column of the inverse is found by substitution, which keeps L X - I as small as it can be. */
void trtri(context *ctx, magma_diag_t diag, matrix L, mirror *m)
{
    queue *q = &ctx->compute;
    const range all = all_columns(L);
    const int64_t nb = block_size(INVERSE_BLOCK);
    const matrix work = block_column_like(ctx, L, nb);

    for (range k = head(all, nb); length(k) > 0 && ctx->status == 0; k = head(after(k, all), nb)) {
        const range rows = from(k, all);
        const matrix X = leading(work, rows, k);
        fill_part(q, MagmaFull, 0, 1, X);
        trsm(q, MagmaLeft, MagmaLower, diag, 1, sub(L, rows, rows), X);
        copy_part(q, MagmaLower, diag, X, sub(L, rows, k));
        finalize(m, q, k.end);
    }
}

void lauum(context *ctx, matrix L, mirror *m)
{
    queue *q = &ctx->compute;
    const range all = all_columns(L);
    const int64_t nb = block_size(INVERSE_BLOCK);
    const matrix work = block_column_like(ctx, L, nb);

    for (range k = head(all, nb); length(k) > 0 && ctx->status == 0; k = head(after(k, all), nb)) {
        const range rows = from(k, all), below = after(k, all);
        const matrix W = leading(work, rows, k);
        const matrix W_below = sub(W, after(all_columns(W), all_rows(W)), all_columns(W));
        fill_part(q, MagmaUpper, 0, 0, W);
        copy_part(q, MagmaLower, MagmaNonUnit, sub(L, rows, k), W);

        /* The diagonal block is too small to fill the GPU, so it runs beside the rest. Its largest terms are
         * summed apart, or each of the many small ones would be rounded at their size. */
        queue_follow(&ctx->panel, q);
        herk(&ctx->panel, MagmaLower, 1, adjoint(W_below), 0, sub(L, k, k));
        herk(&ctx->panel, MagmaLower, 1, adjoint(leading(W, k, k)), 1, sub(L, k, k));
        triangle_times(q, MagmaUpper, adjoint(sub(L, below, below)), W_below, sub(L, below, k));
        queue_follow(q, &ctx->panel);
        finalize(m, q, k.end);
    }
}
