/* magma_dgtsolve_batched and magma_dgtsolve_periodic_batched, in s, d, c and z. */
#include "magma_gtsolve.h"

#include "core/arguments.h"
#include "device/forms.h"
#include "tridiagonal/kernels.h"
#include "tridiagonal/problem.h"

/* Interleaved systems come in groups of as many as fit between two entries. */
static vectors laid_out(const scalar *data, int64_t n, int64_t count, int64_t inc, int64_t stride)
{
    const bool interleaved = n > 1 && stride > 0 && stride <= inc;
    return (vectors){(scalar *)data, n, count, inc, stride, interleaved ? inc / stride : INT32_MAX};
}

static bool keeps_systems_apart(vectors v)
{
    return v.count <= 1 ? v.stride >= 0 : v.stride > 0 && (v.stride <= v.inc || v.stride > (v.n - 1) * v.inc);
}

static void queue_batch(context *ctx, const void *s, magma_int_t *info)
{
    if (((const systems *)s)->B.count > 0)
        queue_systems(ctx, s, info);
}

/* The first system's info has the queue's failure, and no other's may say 0. */
static void spread_failure(context *ctx, magma_int_t *info, int64_t count)
{
    const int status = ctx->status;
    const spread_args args = {info, count};
    ctx->status = 0;
    LAUNCH(enter_context(ctx), spread_word, args);
    ctx->status = status;
    leave_context(ctx);
}

static magma_int_t solve_batch(const char *routine, systems s, magma_int_t *info, context *ctx)
{
    const int64_t n = s.B.n, count = s.B.count;
    const magma_int_t bad = CHECK_ARGUMENTS_OF(
        routine, n >= 0, on_device(s.dl, n - !s.periodic, count), on_device(s.d.data, n, count),
        on_device(s.du, n - !s.periodic, count), s.d.inc > 0, s.d.stride == 0 || keeps_systems_apart(s.d),
        on_device(s.B.data, n, count), s.B.inc > 0, keeps_systems_apart(s.B), on_device(info, count, 1),
        count >= 0, ctx);
    if (bad)
        return bad;
    const magma_int_t status =
        run_queued(begin_report(routine, (job){.kind = JOB_GTSOLVE, .n = n, .nrhs = count}), ctx, queue_batch,
                   &s, count > 0 ? info : NULL);
    if (status != 0 && count > 1)
        spread_failure(ctx, info, count);
    return status;
}

magma_int_t MAGMA(gtsolve_batched)(magma_int_t n, const scalar *dl, const scalar *d, const scalar *du,
                                   magma_int_t inca, magma_int_t stridea, scalar *B, magma_int_t incb,
                                   magma_int_t strideb, magma_int_t *info_array, magma_int_t batchCount,
                                   magma_queue_t queue)
{
    const systems s = {laid_out(d, n, batchCount, inca, stridea), laid_out(B, n, batchCount, incb, strideb),
                       dl, du, false};
    return solve_batch(__func__, s, info_array, queue);
}

magma_int_t MAGMA(gtsolve_periodic_batched)(magma_int_t n, const scalar *dl, const scalar *d,
                                            const scalar *du, magma_int_t inca, magma_int_t stridea,
                                            scalar *B, magma_int_t incb, magma_int_t strideb,
                                            magma_int_t *info_array, magma_int_t batchCount,
                                            magma_queue_t queue)
{
    const systems s = {laid_out(d, n, batchCount, inca, stridea), laid_out(B, n, batchCount, incb, strideb),
                       dl, du, true};
    return solve_batch(__func__, s, info_array, queue);
}
