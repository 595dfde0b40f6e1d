/* magma_dgtsolve_batched and magma_dgtsolve_periodic_batched, in s, d, c and z. */
#include "magma_gtsolve.h"

#include "batched/call.h"
#include "core/arguments.h"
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

static void queue_all(context *ctx, const void *s, magma_int_t *info)
{
    queue_systems(ctx, s, info);
}

static magma_int_t solve_batch(const char *routine, systems s, magma_int_t *info, context *ctx)
{
    const int64_t n = s.B.n, count = s.B.count;
    const magma_int_t bad = CHECK_ARGUMENTS_OF(
        routine, n >= 0, on_device(s.dl, n - !s.periodic, count), on_device(s.d.data, n, count),
        on_device(s.du, n - !s.periodic, count), s.d.inc > 0, s.d.stride == 0 || keeps_systems_apart(s.d),
        on_device(s.B.data, n, count), s.B.inc > 0, keeps_systems_apart(s.B), on_device(info, count, 1),
        count >= 0, ctx);
    const batch_call c = {routine, count, .ctx = ctx};
    return bad ? bad : queue_batch(&c, (job){JOB_GTSOLVE, .n = n, .nrhs = -1}, queue_all, &s, info);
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
