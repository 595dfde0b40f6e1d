/* Right-looking Cholesky with look-ahead: each panel is factored, by the CPU or by a kernel, while the GPU is
 * still applying the one before it. */
#include "cholesky/algorithms.h"

#include "blas/kernels.h"
#include "core/tuning.h"
#include "device/workspace.h"
#include "host/lapack.h"

/* Subtracts from some columns of A, down to a row, what some finished columns of L contribute to them. */
static void update(queue *q, matrix A, range columns, int64_t bottom, range finished)
{
    const range rows = between(columns.begin, bottom);
    herk(q, MagmaLower, -1, sub(A, rows, finished), 1, sub(A, rows, columns));
}

/* Given the factor of the diagonal block k, finishes some rows below it. */
static void solve_below(queue *q, matrix A, range rows, range k)
{
    trsm(q, MagmaRight, MagmaUpper, MagmaNonUnit, 1, adjoint(sub(A, k, k)), sub(A, rows, k));
}

/* Factors a diagonal block on the CPU, by way of pinned memory. Returns potrf's info. */
static magma_int_t potrf_on_cpu(queue *q, matrix D, scalar *pinned)
{
    const array_pair pair = {.host = (char *)pinned,
                             .device = (char *)D.data,
                             .host_pitch = (size_t)D.rows * sizeof(scalar),
                             .device_pitch = (size_t)D.ld * sizeof(scalar),
                             .element = sizeof(scalar),
                             .rows = D.rows,
                             .cols = D.rows};
    copy_direct(q, pair, TO_HOST);
    if (!queue_sync(q))
        return 0;
    const magma_int_t minor = lapack_potf2(stored_part(D, MagmaLower), D.rows, pinned, D.rows);

    /* A kernel reads the triangle from where it is, since a copy would write the other one too. */
    copy_part(q, MagmaLower, MagmaNonUnit, view_op(stored_op(D), pinned, D.rows, D.rows, D.rows), D);
    return minor;
}

/* Factors A(k, k) in blocks small enough for the CPU to be quick. Returns false if it is not definite. */
static bool factor_on_cpu(queue *q, matrix A, range k, int64_t nb, scalar *pinned, magma_int_t *info)
{
    for (range block = head(k, nb); length(block) > 0; block = head(after(block, k), nb)) {
        const magma_int_t minor = potrf_on_cpu(q, sub(A, block, block), pinned);
        if (minor > 0) {
            q->ctx->words->info_up = (magma_int_t)block.begin + minor;
            queue_copy_word(q, info, &q->ctx->words->info_up);
            return false;
        }
        solve_below(q, A, after(block, k), block);
        update(q, A, after(block, k), k.end, block);
    }
    return true;
}

static void factor_on_gpu(queue *q, matrix A, range rows, range k, magma_int_t *info)
{
    const potrf_args args = {sub(A, rows, k), (magma_int_t)k.begin, info};
    LAUNCH(q, potrf_panel, args);
}

static range first_panel(range columns, potrf_plan plan)
{
    return length(columns) <= plan.last ? columns : head(columns, plan.nb);
}

/* The columns to take in at the next step: about a full panel's worth of entries, so that the GPU has work
 * while they travel and little is left when the last has come. */
static range next_arrivals(range absent, potrf_plan plan)
{
    return length(absent) == 0 ? absent : head(absent, plan.nb * (absent.end / length(absent)));
}

/* Keeps so many multiprocessors free of the compute queue's persistent kernels, for the panel queue's. */
static void share_gpu(context *ctx, int for_panel)
{
    ctx->panel.width = (int)smaller(for_panel, ctx->facts.multiprocessors / 2);
    ctx->compute.width = ctx->facts.multiprocessors - ctx->panel.width;
}

void potrf(context *ctx, matrix A, mirror *m, bool gpu_panels, magma_int_t *info)
{
    const range all = all_columns(A);
    const potrf_plan plan =
        plan_potrf((potrf_case){*PRECISION_LETTER, A.rows, m != NULL, gpu_panels, ctx->facts.fast_fp64});
    queue *compute = with_best_updates(&ctx->compute), *panel = with_best_updates(&ctx->panel);
    const int64_t block = smaller(plan.cpu_nb, A.rows);
    scalar *pinned =
        block > 0 ? workspace(ctx, PINNED_PANEL, (size_t)(block * block) * sizeof(scalar)) : NULL;
    const bool on_cpu = plan.cpu_nb > 0;
    ctx->path = on_cpu ? "hybrid" : "native";

    range previous = head(all, 0), k = first_panel(all, plan), present = m ? k : all;
    admit(m, compute, present.end);

    while (length(k) > 0 && ctx->status == 0) {
        /* The kernel factors the whole panel, and the CPU only its diagonal block. */
        const range lead = on_cpu ? k : from(k, all), below = after(lead, all);

        /* Look ahead: those rows get the previous panel's update first, and are factored during the rest. */
        update(compute, A, k, lead.end, previous);
        queue_follow(panel, compute);
        if (!on_cpu)
            factor_on_gpu(panel, A, lead, k, info);
        share_gpu(ctx, on_cpu ? (int)knob("K_SHARE", HYBRID_PANEL_MULTIPROCESSORS) : 0);
        gemm(compute, -1, sub(A, below, previous), adjoint(sub(A, k, previous)), 1, sub(A, below, k));
        update(compute, A, after(k, present), all.end, previous);
        const bool definite = !on_cpu || factor_on_cpu(panel, A, k, plan.cpu_nb, pinned, info);
        share_gpu(ctx, 0);
        queue_follow(compute, panel);
        if (!definite)
            break;
        solve_below(compute, A, below, k);
        finalize(m, compute, k.end);

        /* Columns that arrive late catch up with the panels that they missed. */
        const range next = first_panel(after(k, all), plan);
        const range late =
            between(present.end, larger(next_arrivals(after(present, all), plan).end, next.end));
        admit(m, compute, late.end);
        update(compute, A, late, all.end, before(k, all));
        present.end = late.end;
        previous = k;
        k = next;
    }

    /* If the loop stopped early, the leading factor must still go home. */
    admit(m, compute, all.end);
    finalize(m, compute, all.end);
}
