/* LAPACK's prototypes as a program would write them, in the precision being compiled. */
#ifndef TESTING_DROPIN_LAPACK_H
#define TESTING_DROPIN_LAPACK_H

#include "core/precision.h"

#include <float.h>
#include <stddef.h>
#include <stdint.h>

#ifdef WIDE_INTEGERS
typedef int64_t integer;
#else
typedef int32_t integer;
#endif

static const real epsilon = SINGLE_OR_DOUBLE(FLT_EPSILON, DBL_EPSILON);

typedef void in_place_routine(const char *uplo, const integer *n, scalar *A, const integer *lda,
                              integer *info, size_t);
typedef void solve_routine(const char *uplo, const integer *n, const integer *nrhs, scalar *A,
                           const integer *lda, scalar *B, const integer *ldb, integer *info, size_t);
typedef void trtri_routine(const char *uplo, const char *diag, const integer *n, scalar *A,
                           const integer *lda, integer *info, size_t, size_t);
typedef void trtrs_routine(const char *uplo, const char *trans, const char *diag, const integer *n,
                           const integer *nrhs, scalar *A, const integer *lda, scalar *B, const integer *ldb,
                           integer *info, size_t, size_t, size_t);

in_place_routine FORTRAN(potrf), FORTRAN(potri), FORTRAN(lauum);
solve_routine FORTRAN(potrs), FORTRAN(posv);
trtri_routine FORTRAN(trtri);
trtrs_routine FORTRAN(trtrs);

/* An entry of a Hermitian matrix whose diagonal dominates. */
static inline scalar test_entry(int64_t i, int64_t j, int64_t n)
{
    const real even = (real)((i + j) % 7 + 1) / 16, odd = (real)((i - j) % 5) / 16;
    return i == j ? (real)n : even + odd * REAL_OR_COMPLEX(0, I);
}

#endif
