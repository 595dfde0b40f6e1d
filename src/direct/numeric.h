/* The steps of a direct solver that take values. */
#ifndef BASALT_DIRECT_NUMERIC_H
#define BASALT_DIRECT_NUMERIC_H

#include "core/extended.h"
#include "direct/direct.h"
#include "direct/fronts.h"

#include <float.h>

#define EPSILON SINGLE_OR_DOUBLE(FLT_EPSILON, DBL_EPSILON)

static inline long double size_of(wide x)
{
    return REAL_OR_COMPLEX(fabsl(x), fabsl(creall(x)) + fabsl(cimagl(x)));
}

static inline wide wide_product(scalar x, wide y)
{
#if IS_COMPLEX
    return creal(x) * y + cimag(x) * __builtin_complex(-cimagl(y), creall(y));
#else
    return x * y;
#endif
}

static inline scalar *values_of(const direct *d, const member *m)
{
    return (scalar *)d->values + (m - d->members) * d->A.count;
}

/* The entry points' work, once the arguments are known to be good. Each returns the status. */
int set_direct_values(solver *s, const scalar *values) TYPED(set_direct_values);
int solve_directly(solver *s, int nrhs, const scalar *B, int64_t ldb, scalar *X, int64_t ldx,
                   magma_sparse_report_t *reports) TYPED(solve_directly);

/* Replaces a member's factors with those of QR. */
void turn_to_qr(direct *d, member *m) TYPED(turn_to_qr);

/* Sets the solver's message, and returns the outcome. */
int explain_member(solver *s, const member *m) TYPED(explain_member);

/* out = A^+ in, or its adjoint's, by the factors of the member's A as it is scaled. */
void apply_inverse(direct *d, const member *m, bool adjoint, const scalar *in, scalar *out)
    TYPED(apply_inverse);

/* What two or three solves with a pseudo-random vector show of those factors, whose values are given. */
typedef struct {
    double condition; /* in the 1-norm, from below */
    double backward;  /* the error of the first solve */
    double
        contraction; /* the change that a step of refinement then makes, which is about 1 if A is singular */
} probe;
probe probe_factors(direct *d, const member *m, const scalar *scaled) TYPED(probe_factors);

#endif
