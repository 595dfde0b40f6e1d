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

/* |re| + |im|: LAPACK pivots by it, and it takes no square root. */
static inline wide_real size_of(wide x)
{
    return BY_PRECISION(fabs(x), fabsl(x), fabs(creal(x)) + fabs(cimag(x)),
                        fabsl(creall(x)) + fabsl(cimagl(x)));
}

/* A NaN counts as infinite. */
static inline void raise_to(wide_real *most, wide_real x)
{
    if (!(x <= *most))
        *most = isnan(x) ? INFINITY : x;
}

/* What stands for the triangle that is not stored. */
typedef enum { MIRROR_NONE, MIRROR_SYMMETRIC, MIRROR_HERMITIAN } mirror_kind;
typedef enum { DIAGONAL_STORED, DIAGONAL_UNIT, DIAGONAL_REAL } diagonal_kind;

typedef struct view {
    const scalar *data;
    int64_t rows, cols, down, across; /* the strides between rows and between columns */
    magma_uplo_t part;
    mirror_kind mirror;
    diagonal_kind diagonal;
    bool conjugated;

    /* A matrix that is not stored entry by entry: see implicit.h. It can only be a factor of a term. */
    wide *(*times)(const struct view *A, const wide *x);
    const void *extra; /* its pivots, or its tau */
    int64_t count;     /* of those */
    bool backwards;
    wide_real norm;
} view;

/* A coefficient times up to five matrices. None is the identity, and a zero coefficient reads nothing. */
typedef struct {
    wide coefficient;
    view factors[5];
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

/* The rows from `first` on, of a full matrix. */
static inline view rows_from(int64_t first, view A)
{
    A.data += A.cols > 0 ? first * A.down : 0;
    A.rows -= first;
    return A;
}

static inline view leading(int64_t rows, int64_t cols, view A)
{
    A.rows = rows;
    A.cols = cols;
    return A;
}

/* The two trapezoids in which LAPACK leaves a pair of factors. */
static inline view upper(view A)
{
    A.part = MagmaUpper;
    return A;
}

static inline view unit_lower(view A)
{
    A.part = MagmaLower;
    A.diagonal = DIAGONAL_UNIT;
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

static inline wide_real square(wide x)
{
    return BY_PRECISION(x * x, x * x, creal(x) * creal(x) + cimag(x) * cimag(x),
                        creall(x) * creall(x) + cimagl(x) * cimagl(x));
}

/* The sum of squares in each column of an A with no mirror. The caller frees them. */
wide_real *column_squares(view A) TYPED(test_column_squares);

/* The Frobenius norm of A. */
wide_real norm(view A) TYPED(test_norm);

/* The norm of the sum of the terms, with its rows and columns times the weights that are not NULL. The first
 * term has at least one factor. */
wide_real weighted_norm(const term *terms, int count, const wide_real *of_rows, const wide_real *of_columns)
    TYPED(test_weighted_norm);

static inline wide_real norm_of_sum(const term *terms, int count)
{
    return weighted_norm(terms, count, NULL, NULL);
}

/* The larger of two errors. A NaN is larger than any. */
static inline double worse(double a, double b)
{
    return a > b || isnan(a) ? a : b;
}

/* An error, which is 0 if there is no residual, whatever it is relative to. */
static inline double relative(wide_real residual, wide_real size)
{
    return residual == 0 ? 0 : (double)(residual / size);
}

/* The norm of the sum, over the sum of the terms' products of norms. There is no further factor of n. */
double backward_error(const term *terms, int count) TYPED(test_backward_error);

/* 0 if the stored entries are equal, and otherwise infinity. */
double exact_error(view A, view B) TYPED(test_exact_error);

/* Whether the imaginary parts on the diagonal are exactly zero. */
bool has_real_diagonal(view A) TYPED(test_has_real_diagonal);

#endif
