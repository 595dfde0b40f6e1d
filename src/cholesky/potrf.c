/* Right-looking Cholesky with look-ahead: each panel is factored, by the CPU or by a kernel, while the GPU is
 * still applying the one before it. */
#include "cholesky/algorithms.h"

#include "blas/kernels.h"
#include "core/tuning.h"
#include "device/workspace.h"
#include "host/lapack.h"

/* Subtracts from some columns of A what some finished columns of L contribute to them. */
static void update(queue *q, matrix A, range columns, range finished)
{
    const range rows = from(columns, all_rows(A));
    herk(q, MagmaLower, -1, sub(A, rows, finished), 1, sub(A, rows, columns));
}

static double update_flops(matrix A, range columns, range finished)
{
    const double mean_height = (double)A.rows - (double)(columns.begin + columns.end) / 2;
    return REAL_OR_COMPLEX(2, 8) * mean_height * (double)length(columns) * (double)length(finished);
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
    const magma_int_t minor = lapack_potrf(stored_part(D, MagmaLower), D.rows, pinned, D.rows);

    /* A kernel reads the triangle from where it is, since a copy would write the other one too. */
    copy_part(q, MagmaLower, MagmaNonUnit, view_op(stored_op(D), pinned, D.rows, D.rows, D.rows), D);
    return minor;
}

/* Factors a tall panel in blocks: the CPU takes those on the diagonal, the GPU the rest. Returns info. */
static int64_t hybrid_panel(queue *q, matrix P, int64_t nb, scalar *pinned)
{
    const range all = all_columns(P);
    for (range k = head(all, nb); length(k) > 0; k = head(after(k, all), nb)) {
        const matrix Lkk = sub(P, k, k);
        const magma_int_t minor = potrf_on_cpu(q, Lkk, pinned);
        if (minor > 0)
            return k.begin + minor;
        trsm(q, MagmaRight, MagmaUpper, MagmaNonUnit, 1, adjoint(Lkk), sub(P, after(k, all_rows(P)), k));
        update(q, P, after(k, all), k);
    }
    return 0;
}

/* Factors the columns k on the panel queue. Returns false if it knows already that A is not definite. */
static bool factor_panel(context *ctx, matrix A, range k, potrf_plan plan, scalar *pinned, magma_int_t *info)
{
    const matrix P = sub(A, from(k, all_rows(A)), k);
    if (plan.cpu_nb == 0) {
        const potrf_args args = {P, (magma_int_t)k.begin, info};
        LAUNCH(&ctx->panel, potrf_panel, args);
        return true;
    }
    const int64_t minor = hybrid_panel(&ctx->panel, P, plan.cpu_nb, pinned);
    if (minor > 0) {
        ctx->words->info_up = (magma_int_t)(k.begin + minor);
        queue_copy_word(&ctx->panel, info, &ctx->words->info_up);
    }
    return minor == 0;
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

/* Divides the multiprocessors between the two queues so that both finish a step together. */
static void share_gpu(context *ctx, step_work work)
{
    const int all = ctx->facts.multiprocessors;
    ctx->panel.width = panel_share(work, all);
    ctx->compute.width = all - ctx->panel.width;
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
    ctx->path = plan.cpu_nb > 0 ? "hybrid" : "native";

    range previous = head(all, 0), k = first_panel(all, plan), present = m ? k : all;
    admit(m, compute, present.end);

    while (length(k) > 0 && ctx->status == 0) {
        const range next = first_panel(after(k, all), plan), rest = after(k, present);
        const range late = between(present.end, larger(next_arrivals(after(present, all), plan).end, next.end));
        queue_follow(compute, panel);
        queue_follow(panel, compute);
        share_gpu(ctx, (step_work){update_flops(A, k, previous), update_flops(A, k, k) / 2, (double)length(k) * plan.seconds_per_column,
                  update_flops(A, rest, previous) + update_flops(A, late, before(k, all))});

        /* Look ahead: this panel gets the previous one's update first, and is factored during the rest. */
        update(panel, A, k, previous);
        update(compute, A, rest, previous);
        if (!factor_panel(ctx, A, k, plan, pinned, info))
            break;
        finalize(m, panel, k.end);

        /* Columns that arrive late catch up with the panels that they missed. */
        admit(m, compute, late.end);
        update(compute, A, late, before(k, all));
        present.end = late.end;
        previous = k;
        k = next;
    }
    queue_follow(compute, panel);
    compute->width = panel->width = 0;

    /* If the loop stopped early, the leading factor must still go home. */
    admit(m, compute, all.end);
    finalize(m, compute, all.end);
}
