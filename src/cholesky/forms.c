/* The host, _gpu and _async forms: arguments, the choice of path, and what a failure leads to. */
#include "cholesky/problem.h"

#include "core/arguments.h"
#include "device/forms.h"
#include "host/lapack.h"
#include "magma_runtime.h"

/* All routines take their arguments in one order, each leaving some out. */
static magma_int_t check(const problem *p, placement *is_placed, bool info_is_good, bool queue_is_good)
{
    bool good[11];
    size_t count = 0;
    good[count++] = is_triangle(p->uplo);
    if (p->kind == JOB_TRTRS)
        good[count++] = is_trans(p->trans);
    if (p->kind == JOB_TRTRS || p->kind == JOB_TRTRI)
        good[count++] = is_diag(p->diag);
    good[count++] = p->n >= 0;
    if (solves(p))
        good[count++] = p->nrhs >= 0;
    good[count++] = is_placed(p->A, p->n, p->n);
    good[count++] = spans(p->lda, p->n);
    if (solves(p)) {
        good[count++] = is_placed(p->B, p->n, p->nrhs);
        good[count++] = spans(p->ldb, p->n);
    }
    good[count++] = info_is_good;
    good[count++] = queue_is_good;
    return first_bad_argument(p->routine, good, count);
}

static call_report begin(const problem *p)
{
    return begin_report(p->routine, p->n, solves(p) ? p->nrhs : -1);
}

static array_pair host_array(scalar *data, int64_t rows, int64_t cols, int64_t ld, magma_uplo_t part)
{
    return (array_pair){.host = (char *)data,
                        .host_pitch = (size_t)ld * sizeof(scalar),
                        .element = sizeof(scalar),
                        .rows = rows,
                        .cols = cols,
                        .part = part};
}

static void fill_with_nan(scalar *A, int64_t rows, int64_t cols, int64_t ld, magma_uplo_t part, bool unit)
{
    for (int64_t j = 0; j < cols; j++)
        for (int64_t i = part == MagmaLower ? j + unit : 0; i < (part == MagmaUpper ? j + !unit : rows); i++)
            A[i + j * ld] = REAL_OR_COMPLEX(NAN, CMPLXF(NAN, NAN));
}

/* Runs a problem on host arrays through the device. After a failure the CPU takes over where that got to. */
static magma_int_t run_through_device(const problem *p, const call_report *report)
{
    context *ctx;
    mirror A = {0}, B = {0};
    const char *path = NULL;
    magma_int_t info = open_context(default_device(), &ctx);
    if (ctx) {
        A = open_mirror(ctx, DEVICE_A, host_array(p->A, p->n, p->n, p->lda, p->uplo));
        B = open_mirror(ctx, DEVICE_B, host_array(p->B, p->n, p->nrhs, p->ldb, MagmaFull));
        problem mirrored = *p;
        mirrored.A = (scalar *)A.pair.device;
        mirrored.B = (scalar *)B.pair.device;
        mirrored.lda = mirrored.ldb = (magma_int_t)(A.pair.device_pitch / sizeof(scalar));
        if (ctx->status == 0)
            queue_problem(ctx, &mirrored, &A, &B, ctx->device_info);
        info = collect(ctx, &A, &B, &path);
    }

    const char *why = info < 0 ? magma_strerror(info) : NULL;
    if (info < 0 && !A.lost && !B.lost) {
        path = "lapack";
        info = finish_on_host(p, A.delivered, B.delivered);
    } else if (info < 0) {
        report_failure(report, info);
        fill_with_nan(p->A, p->n, writes_A(p) ? p->n : 0, p->lda, p->uplo, p->diag == MagmaUnit);
        fill_with_nan(p->B, p->n, p->nrhs, p->ldb, MagmaFull, false);
    }
    end_report(report, path, why);
    return info;
}

magma_int_t run_on_host_arrays(problem p, magma_int_t *info)
{
    magma_int_t result = check(&p, on_host, on_host(info, 1, 1), ANY);
    if (result != 0)
        return refuse(result, info);

    const call_report report = begin(&p);
    const char *why = reason_to_stay((job){p.kind, *PRECISION_LETTER, p.n, report.nrhs});
    if (refuses_singular(&p) && (result = first_zero_on_diagonal(p.n, p.A, p.lda)) != 0)
        why = "singular";
    if (!why)
        return *info = run_through_device(&p, &report);
    *info = result != 0 ? result : finish_on_host(&p, 0, 0);
    end_report(&report, "lapack", why);
    return *info;
}

static void queue_on_device(context *ctx, const void *p, magma_int_t *info)
{
    queue_problem(ctx, p, NULL, NULL, info);
}

magma_int_t run_on_device_arrays(problem p, magma_int_t *info)
{
    const magma_int_t bad = check(&p, on_device, on_host(info, 1, 1), ANY);
    if (bad)
        return refuse(bad, info);
    return *info = run_blocking(begin(&p), p.A, queue_on_device, &p);
}

magma_int_t run_in_queue(problem p, magma_int_t *dinfo, context *ctx)
{
    const magma_int_t bad = check(&p, on_device, on_device(dinfo, 1, 1), ctx != NULL);
    p.gpu_panels = true;
    return bad ? bad : run_queued(begin(&p), ctx, queue_on_device, &p, dinfo);
}
