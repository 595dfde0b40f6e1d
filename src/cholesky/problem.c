/* What each routine consists of, on the device and on the host. */
#include "cholesky/problem.h"

#include "cholesky/algorithms.h"
#include "core/tuning.h"
#include "host/lapack.h"

/* Overwrites B with the solution, a chunk at a time if it is travelling. */
static void solve(queue *q, const problem *p, mirror *m)
{
    const matrix A = view(p->A, p->n, p->n, p->lda), B = view(p->B, p->n, p->nrhs, p->ldb);
    const matrix T = apply(p->trans, A), L = p->uplo == MagmaLower ? A : adjoint(A);
    const range all = all_columns(B);
    const int64_t fitting = SOLVE_CHUNK_BYTES / (p->n * (int64_t)sizeof(scalar));
    const int64_t chunk = m ? block_size(round_up(larger(fitting, 1), LEAST_SOLVE_CHUNK)) : p->nrhs;

    for (range k = head(all, chunk); length(k) > 0 && q->ctx->status == 0; k = head(after(k, all), chunk)) {
        const matrix X = sub(B, all_rows(B), k);
        admit(m, q, k.end);
        if (p->kind == JOB_TRTRS) {
            trsm(q, MagmaLeft, stored_part(T, p->uplo), p->diag, 1, T, X);
        } else {
            trsm(q, MagmaLeft, MagmaLower, MagmaNonUnit, 1, L, X);
            trsm(q, MagmaLeft, MagmaUpper, MagmaNonUnit, 1, adjoint(L), X);
        }
        finalize(m, q, k.end);
    }
}

void queue_problem(context *ctx, const problem *p, mirror *A, mirror *B, magma_int_t *info)
{
    queue *q = with_best_kernels(&ctx->compute);
    with_best_kernels(&ctx->panel);
    const matrix L = view_op(p->uplo == MagmaLower ? MagmaNoTrans : MagmaTrans, p->A, p->n, p->n, p->lda);
    queue_clear(q, info, sizeof *info);
    if (p->n == 0)
        return;
    ctx->guard = info;

    if (p->kind == JOB_POTRF || p->kind == JOB_POSV)
        potrf(ctx, L, A, p->gpu_panels, info);
    else
        admit(A, q, p->n);
    if (refuses_singular(p))
        find_zero_diagonal(q, L, info);

    if (p->kind == JOB_TRTRI || p->kind == JOB_POTRI)
        trtri(ctx, p->diag, L, p->kind == JOB_TRTRI ? A : NULL);
    if (p->kind == JOB_LAUUM || p->kind == JOB_POTRI)
        lauum(ctx, L, A);
    if (solves(p))
        solve(q, p, B);
}

magma_int_t finish_on_host(const problem *p, int64_t done_A, int64_t done_B)
{
    if (p->n == 0)
        return 0;
    const int64_t order = p->n - done_A, columns = p->nrhs - done_B;
    scalar *trailing = order > 0 ? p->A + done_A + done_A * p->lda : p->A;
    scalar *X = columns > 0 ? p->B + done_B * p->ldb : p->B;

    switch (p->kind) {
    case JOB_POTRI:
        return lapack_potri(p->uplo, order, trailing, p->lda);
    case JOB_TRTRI:
        return lapack_trtri(p->uplo, p->diag, order, trailing, p->lda);
    case JOB_LAUUM:
        return lapack_lauum(p->uplo, order, trailing, p->lda);
    case JOB_TRTRS:
        return lapack_trtrs(p->uplo, p->trans, p->diag, p->n, columns, p->A, p->lda, X, p->ldb);
    default: {
        const magma_int_t info = writes_A(p) ? lapack_resume_potrf(p->uplo, p->n, done_A, p->A, p->lda) : 0;
        return info == 0 && solves(p) ? lapack_potrs(p->uplo, p->n, columns, p->A, p->lda, X, p->ldb) : info;
    }
    }
}
