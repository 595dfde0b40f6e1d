/* Backward errors, by arithmetic that shares nothing with Basalt or the BLAS under it. A residual is written
 * as a sum of products of matrices and applied to random vectors, which estimates its Frobenius norm in
 * O(n^2). The sums are wider than the working precision in both digits and range. */
#ifndef TESTING_RESIDUAL_H
#define TESTING_RESIDUAL_H

#include "core/precision.h"
#include "testing/harness/trial.h"

typedef SINGLE_OR_DOUBLE(double, long double) wide_real;
typedef BY_PRECISION(double, long double, double _Complex, long double _Complex) wide;

static inline wide_real wide_magnitude(wide x)
{
    return BY_PRECISION(fabs, fabsl, cabs, cabsl)(x);
}

/* What stands for the triangle that is not stored. */
typedef enum { MIRROR_NONE, MIRROR_SYMMETRIC, MIRROR_HERMITIAN } mirror_kind;
typedef enum { DIAGONAL_STORED, DIAGONAL_UNIT, DIAGONAL_REAL } diagonal_kind;

typedef struct {
    const scalar *data;
    int64_t rows, cols, down, across; /* the strides between rows and between columns */
    magma_uplo_t part;
    mirror_kind mirror;
    diagonal_kind diagonal;
    bool conjugated;
} view;

/* A coefficient times up to three matrices. None is the identity, and a zero coefficient reads nothing. */
typedef struct {
    wide coefficient;
    view factors[3];
} term;

/* An operand before and after the call. A vector is seen as a column. */
view before(const trial *t, char name) TYPED(test_before);
view after(const trial *t, char name) TYPED(test_after);

view op(magma_trans_t trans, view A) TYPED(test_op);

static inline view adjoint(view A)
{
    return op(MagmaConjTrans, A);
}

static inline view mirrored(mirror_kind mirror, view A)
{
    A.mirror = mirror;
    return A;
}

/* The Hermitian matrix that a routine reads from a triangle: it ignores the diagonal's imaginary parts. */
static inline view hermitian(view A)
{
    A.diagonal = DIAGONAL_REAL;
    return mirrored(MIRROR_HERMITIAN, A);
}

/* The stored entry (i, j). */
static inline scalar entry(const view *A, int64_t i, int64_t j)
{
    const scalar x = A->data[i * A->down + j * A->across];
    return A->conjugated ? conjugate(x) : x;
}

/* The Frobenius norm of A. */
wide_real norm(view A) TYPED(test_norm);

/* The norm of W (the sum of the terms) W, for the diagonal W of weights, or the identity if NULL. The first
 * term has at least one factor. */
wide_real norm_of_sum(const term *terms, int count, const wide_real *weights) TYPED(test_norm_of_sum);

/* The norm of the sum, over the sum of the terms' products of norms. There is no further factor of n. */
double backward_error(const term *terms, int count) TYPED(test_backward_error);

/* 0 if the stored entries are equal, and otherwise infinity. */
double exact_error(view A, view B) TYPED(test_exact_error);

/* Whether the imaginary parts on the diagonal are exactly zero. */
bool has_real_diagonal(view A) TYPED(test_has_real_diagonal);

#endif
