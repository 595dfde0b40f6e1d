#include "tridiagonal/cpu.h"

#include "device/workers.h"

/* What LAPACK compares to choose a pivot. */
static real pivot_size(scalar x)
{
    return REAL_OR_COMPLEX(magnitude(x),
                           magnitude(real_part(x)) + magnitude(SINGLE_OR_DOUBLE(cimagf, cimag)(x)));
}

static magma_int_t factor_definite(tridiagonal A, tridiagonal F)
{
    for (int64_t i = 0; i < A.n; i++) {
        if (F.real_d[i] <= 0)
            return (magma_int_t)(i + 1);
        if (i + 1 < A.n) {
            const scalar e = A.dl[i], l = e / F.real_d[i];
            F.dl[i] = l;
            F.real_d[i + 1] = A.real_d[i + 1] - real_part(l) * real_part(e);
#if IS_COMPLEX
            F.real_d[i + 1] -= SINGLE_OR_DOUBLE(cimagf(l) * cimagf(e), cimag(l) * cimag(e));
#endif
        }
    }
    return 0;
}

/* (p, q) is what remains of the row that has not yet been a pivot. */
static magma_int_t factor_pivoted(tridiagonal A, tridiagonal F)
{
    const int64_t n = A.n;
    magma_int_t info = 0;
    scalar p = A.d[0], q = n > 1 ? A.du[0] : 0;
    for (int64_t i = 0; i + 1 < n; i++) {
        const scalar l = A.dl[i * A.inc], d = A.d[(i + 1) * A.inc], u = i + 2 < n ? A.du[(i + 1) * A.inc] : 0;
        const bool swap = !(pivot_size(p) >= pivot_size(l));
        const scalar pivot = swap ? l : p, m = swap ? p / l : p == 0 ? l : l / p;
        if (pivot == 0 && info == 0)
            info = (magma_int_t)(i + 1);
        F.dl[i] = m;
        F.d[i] = pivot;
        F.du[i] = swap ? d : q;
        F.ipiv[i] = (magma_int_t)(i + 1 + swap);
        if (i + 2 < n)
            F.du2[i] = swap ? u : 0;
        p = swap ? q - m * d : pivot == 0 ? d : d - m * q;
        q = swap ? -m * u : u;
    }
    F.d[n - 1] = p;
    F.ipiv[n - 1] = (magma_int_t)n;
    return info == 0 && p == 0 ? (magma_int_t)n : info;
}

magma_int_t factor_on_cpu(tridiagonal A, tridiagonal F)
{
    return A.n == 0 ? 0 : A.definite ? factor_definite(A, F) : factor_pivoted(A, F);
}

/* Right-hand sides that are solved together, row by row. */
typedef struct {
    scalar *data;
    int64_t inc, stride, width;
} bundle;

enum { BUNDLE_WIDTH = 64 / sizeof(scalar), MOST_PACKED_ROWS = 1024, ENTRIES_PER_TASK = 1 << 14 };

/* Inlining lets the compiler vectorise the loops over a packed bundle, whose stride and width are constants.
 */
#define INLINE static inline __attribute__((always_inline))

/* Row i loses a times row j. */
INLINE void subtract(bundle x, int64_t i, scalar a, int64_t j)
{
#pragma GCC ivdep
    for (int64_t c = 0; c < x.width; c++)
        x.data[i * x.inc + c * x.stride] -= a * x.data[j * x.inc + c * x.stride];
}

INLINE void divide(bundle x, int64_t i, scalar d)
{
    for (int64_t c = 0; c < x.width; c++)
        if (IS_COMPLEX && d == real_part(d))
            x.data[i * x.inc + c * x.stride] /= real_part(d);
        else
            x.data[i * x.inc + c * x.stride] /= d;
}

INLINE void exchange_with_next(bundle x, int64_t i)
{
#pragma GCC ivdep
    for (int64_t c = 0; c < x.width; c++) {
        scalar *upper = &x.data[i * x.inc + c * x.stride], held = *upper;
        *upper = upper[x.inc];
        upper[x.inc] = held;
    }
}

INLINE scalar under(magma_trans_t op, scalar a)
{
    return op == MagmaConjTrans ? conjugate(a) : a;
}

INLINE void solve_definite(tridiagonal F, bool upper, bundle x)
{
    for (int64_t i = 1; i < F.n; i++)
        subtract(x, i, upper ? conjugate(F.dl[i - 1]) : F.dl[i - 1], i - 1);
    for (int64_t i = F.n - 1; i >= 0; i--) {
        divide(x, i, F.real_d[i]);
        if (i + 1 < F.n)
            subtract(x, i, upper ? F.dl[i] : conjugate(F.dl[i]), i + 1);
    }
}

INLINE void solve_plain(tridiagonal F, bundle x)
{
    for (int64_t i = 0; i + 1 < F.n; i++) {
        if (F.ipiv[i] != i + 1)
            exchange_with_next(x, i);
        subtract(x, i + 1, F.dl[i], i);
    }
    for (int64_t i = F.n - 1; i >= 0; i--) {
        if (i + 1 < F.n)
            subtract(x, i, F.du[i], i + 1);
        if (i + 2 < F.n)
            subtract(x, i, F.du2[i], i + 2);
        divide(x, i, F.d[i]);
    }
}

INLINE void solve_transposed(tridiagonal F, magma_trans_t op, bundle x)
{
    for (int64_t i = 0; i < F.n; i++) {
        if (i >= 1)
            subtract(x, i, under(op, F.du[i - 1]), i - 1);
        if (i >= 2)
            subtract(x, i, under(op, F.du2[i - 2]), i - 2);
        divide(x, i, under(op, F.d[i]));
    }
    for (int64_t i = F.n - 2; i >= 0; i--) {
        subtract(x, i, under(op, F.dl[i]), i + 1);
        if (F.ipiv[i] != i + 1)
            exchange_with_next(x, i);
    }
}

INLINE void solve_bundle(tridiagonal F, magma_trans_t op, bundle x)
{
    if (F.definite)
        solve_definite(F, op != MagmaNoTrans, x);
    else if (op == MagmaNoTrans)
        solve_plain(F, x);
    else
        solve_transposed(F, op, x);
}

static void solve_packed(tridiagonal F, magma_trans_t op, bundle x)
{
    scalar packed[MOST_PACKED_ROWS][BUNDLE_WIDTH];
    for (int64_t c = 0; c < BUNDLE_WIDTH; c++)
        for (int64_t i = 0; i < F.n; i++)
            packed[i][c] = x.data[i * x.inc + c * x.stride];
    solve_bundle(F, op, (bundle){(scalar *)packed, BUNDLE_WIDTH, 1, BUNDLE_WIDTH});
    for (int64_t c = 0; c < BUNDLE_WIDTH; c++)
        for (int64_t i = 0; i < F.n; i++)
            x.data[i * x.inc + c * x.stride] = packed[i][c];
}

typedef struct {
    tridiagonal F;
    magma_trans_t op;
    vectors B;
    int64_t per_task;
} substitution_job;

static void solve_task(const void *argument, int64_t task)
{
    const substitution_job *job = argument;
    const vectors *B = &job->B;
    const range mine = head(between(task * job->per_task, B->count), job->per_task);
    for (int64_t s = mine.begin, width; s < mine.end; s += width) {
        width = smaller(smaller(mine.end - s, BUNDLE_WIDTH), B->group - s % B->group);
        const bundle x = {B->data + start_of(B, (int)s), B->inc, B->stride, width};
        if (width == BUNDLE_WIDTH && B->n <= MOST_PACKED_ROWS)
            solve_packed(job->F, job->op, x);
        else
            solve_bundle(job->F, job->op, x);
    }
}

void substitute_on_cpu(tridiagonal F, magma_trans_t op, vectors B)
{
    if (B.n == 0)
        return;
    /* Long right-hand sides are worth a task each, if there are too few to give every thread a bundle. */
    const int64_t enough = ceil_div(ENTRIES_PER_TASK, B.n),
                  share = smaller(ceil_div(B.count, 16), BUNDLE_WIDTH);
    const substitution_job job = {F, op, B, enough > 1 ? round_up(enough, BUNDLE_WIDTH) : larger(share, 1)};
    run_in_parallel(solve_task, &job, ceil_div(B.count, job.per_task));
}
