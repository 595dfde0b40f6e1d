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

typedef void gttrf_routine(const integer *n, scalar *dl, scalar *d, scalar *du, scalar *du2, integer *ipiv,
                           integer *info);
typedef void gttrs_routine(const char *trans, const integer *n, const integer *nrhs, const scalar *dl,
                           const scalar *d, const scalar *du, const scalar *du2, const integer *ipiv,
                           scalar *B, const integer *ldb, integer *info, size_t);
typedef void gtsv_routine(const integer *n, const integer *nrhs, scalar *dl, scalar *d, scalar *du, scalar *B,
                          const integer *ldb, integer *info);
typedef void pttrf_routine(const integer *n, real *d, scalar *e, integer *info);
typedef void ptsv_routine(const integer *n, const integer *nrhs, real *d, scalar *e, scalar *B,
                          const integer *ldb, integer *info);

/* Only the complex pttrs has uplo. */
#if IS_COMPLEX
#define PTTRS_ARGUMENTS(uplo, ...) uplo, __VA_ARGS__, 1
typedef void pttrs_routine(const char *uplo, const integer *n, const integer *nrhs, real *d, scalar *e,
                           scalar *B, const integer *ldb, integer *info, size_t);
#else
#define PTTRS_ARGUMENTS(uplo, ...) __VA_ARGS__
typedef ptsv_routine pttrs_routine;
#endif

gttrf_routine FORTRAN(gttrf);
gttrs_routine FORTRAN(gttrs);
gtsv_routine FORTRAN(gtsv);
pttrf_routine FORTRAN(pttrf);
pttrs_routine FORTRAN(pttrs);
ptsv_routine FORTRAN(ptsv);

typedef void getrf_routine(const integer *m, const integer *n, scalar *A, const integer *lda, integer *ipiv,
                           integer *info);
typedef void getrs_routine(const char *trans, const integer *n, const integer *nrhs, const scalar *A,
                           const integer *lda, const integer *ipiv, scalar *B, const integer *ldb,
                           integer *info, size_t);
typedef void gesv_routine(const integer *n, const integer *nrhs, scalar *A, const integer *lda, integer *ipiv,
                          scalar *B, const integer *ldb, integer *info);
typedef void getri_routine(const integer *n, scalar *A, const integer *lda, const integer *ipiv, scalar *work,
                           const integer *lwork, integer *info);
typedef void geqrf_routine(const integer *m, const integer *n, scalar *A, const integer *lda, scalar *tau,
                           scalar *work, const integer *lwork, integer *info);
typedef void unmqr_routine(const char *side, const char *trans, const integer *m, const integer *n,
                           const integer *k, scalar *A, const integer *lda, const scalar *tau, scalar *C,
                           const integer *ldc, scalar *work, const integer *lwork, integer *info, size_t,
                           size_t);
typedef void ungqr_routine(const integer *m, const integer *n, const integer *k, scalar *A,
                           const integer *lda, const scalar *tau, scalar *work, const integer *lwork,
                           integer *info);
typedef void gels_routine(const char *trans, const integer *m, const integer *n, const integer *nrhs,
                          scalar *A, const integer *lda, scalar *B, const integer *ldb, scalar *work,
                          const integer *lwork, integer *info, size_t);

#define UNMQR REAL_OR_COMPLEX(ormqr, unmqr)
#define UNGQR REAL_OR_COMPLEX(orgqr, ungqr)
#define ADJOINT REAL_OR_COMPLEX("T", "C")

getrf_routine FORTRAN(getrf);
getrs_routine FORTRAN(getrs);
gesv_routine FORTRAN(gesv);
getri_routine FORTRAN(getri);
geqrf_routine FORTRAN(geqrf), FORTRAN(gelqf);
unmqr_routine FORTRAN(UNMQR);
ungqr_routine FORTRAN(UNGQR);
gels_routine FORTRAN(gels);

typedef void pbtrf_routine(const char *uplo, const integer *n, const integer *kd, scalar *AB,
                           const integer *ldab, integer *info, size_t);
typedef void pbsv_routine(const char *uplo, const integer *n, const integer *kd, const integer *nrhs,
                          scalar *AB, const integer *ldab, scalar *B, const integer *ldb, integer *info,
                          size_t);
typedef void tbtrs_routine(const char *uplo, const char *trans, const char *diag, const integer *n,
                           const integer *kd, const integer *nrhs, const scalar *AB, const integer *ldab,
                           scalar *B, const integer *ldb, integer *info, size_t, size_t, size_t);
typedef void gbtrf_routine(const integer *m, const integer *n, const integer *kl, const integer *ku,
                           scalar *AB, const integer *ldab, integer *ipiv, integer *info);
typedef void gbtrs_routine(const char *trans, const integer *n, const integer *kl, const integer *ku,
                           const integer *nrhs, const scalar *AB, const integer *ldab, const integer *ipiv,
                           scalar *B, const integer *ldb, integer *info, size_t);
typedef void gbsv_routine(const integer *n, const integer *kl, const integer *ku, const integer *nrhs,
                          scalar *AB, const integer *ldab, integer *ipiv, scalar *B, const integer *ldb,
                          integer *info);

pbtrf_routine FORTRAN(pbtrf);
pbsv_routine FORTRAN(pbtrs), FORTRAN(pbsv);
tbtrs_routine FORTRAN(tbtrs);
gbtrf_routine FORTRAN(gbtrf);
gbtrs_routine FORTRAN(gbtrs);
gbsv_routine FORTRAN(gbsv);

/* Every bit starts set, so a result stored at the wrong width shows. */
static inline integer *fresh(integer *info)
{
    *info = -1;
    return info;
}

/* An entry of a Hermitian matrix whose diagonal dominates. */
static inline scalar test_entry(int64_t i, int64_t j, int64_t n)
{
    const real even = (real)((i + j) % 7 + 1) / 16, odd = (real)((i - j) % 5) / 16;
    return i == j ? (real)n : even + odd * REAL_OR_COMPLEX(0, I);
}

#endif
