/* The host BLAS and LAPACK as Fortran sees them.
 *
 * Integers go in 64-bit slots, which a library with either width reads correctly on a little-endian machine.
 * Each option letter has a hidden length at the end. */
#ifndef BASALT_HOST_FORTRAN_H
#define BASALT_HOST_FORTRAN_H

#include "core/precision.h"
#include "host/reentry.h"
#include "magma_runtime.h"

#include <stdbool.h>
#include <stdint.h>

typedef const char *letter;
typedef const int64_t *integer;

#define INT(value) (&(const int64_t){value})
#define CALL(routine, ...) (begin_host_call(), routine(__VA_ARGS__), end_host_call())

#define HERK REAL_OR_COMPLEX(FORTRAN(syrk), FORTRAN(herk))
#define HEMM REAL_OR_COMPLEX(FORTRAN(symm), FORTRAN(hemm))
#define ORMQR REAL_OR_COMPLEX(FORTRAN(ormqr), FORTRAN(unmqr))
#define ORMLQ REAL_OR_COMPLEX(FORTRAN(ormlq), FORTRAN(unmlq))
#define ORGQR REAL_OR_COMPLEX(FORTRAN(orgqr), FORTRAN(ungqr))
#define NRM2 BY_PRECISION(snrm2_, dnrm2_, scnrm2_, dznrm2_)
#define IAMAX WITH_LETTER(i, amax_)

#pragma GCC visibility push(default)

void FORTRAN(axpy)(integer n, const scalar *alpha, const scalar *x, integer incx, scalar *y, integer incy);
void FORTRAN(scal)(integer n, const scalar *alpha, scalar *x, integer incx);
void FORTRAN(copy)(integer n, const scalar *x, integer incx, scalar *y, integer incy);
void FORTRAN(swap)(integer n, scalar *x, integer incx, scalar *y, integer incy);
real NRM2(integer n, const scalar *x, integer incx);
int IAMAX(integer n, const scalar *x, integer incx);

void FORTRAN(gemv)(letter trans, integer m, integer n, const scalar *alpha, const scalar *A, integer lda,
                   const scalar *x, integer incx, const scalar *beta, scalar *y, integer incy, size_t);
void FORTRAN(gemm)(letter transa, letter transb, integer m, integer n, integer k, const scalar *alpha,
                   const scalar *A, integer lda, const scalar *B, integer ldb, const scalar *beta, scalar *C,
                   integer ldc, size_t, size_t);
void HEMM(letter side, letter uplo, integer m, integer n, const scalar *alpha, const scalar *A, integer lda,
          const scalar *B, integer ldb, const scalar *beta, scalar *C, integer ldc, size_t, size_t);

/* herk's factors are real, and a scalar starts with its real part. */
typedef void rank_k_routine(letter uplo, letter trans, integer n, integer k, const scalar *alpha,
                            const scalar *A, integer lda, const scalar *beta, scalar *C, integer ldc, size_t,
                            size_t);
rank_k_routine FORTRAN(syrk);
#if IS_COMPLEX
rank_k_routine FORTRAN(herk);
#endif

typedef void triangular_routine(letter side, letter uplo, letter trans, letter diag, integer m, integer n,
                                const scalar *alpha, const scalar *A, integer lda, scalar *B, integer ldb,
                                size_t, size_t, size_t, size_t);
triangular_routine FORTRAN(trsm), FORTRAN(trmm);

typedef void in_place_routine(letter uplo, integer n, scalar *A, integer lda, int64_t *info, size_t);
in_place_routine FORTRAN(potrf), FORTRAN(potf2), FORTRAN(potri), FORTRAN(lauum);

void FORTRAN(trtri)(letter uplo, letter diag, integer n, scalar *A, integer lda, int64_t *info, size_t,
                    size_t);
void FORTRAN(potrs)(letter uplo, integer n, integer nrhs, const scalar *A, integer lda, scalar *B,
                    integer ldb, int64_t *info, size_t);
void FORTRAN(trtrs)(letter uplo, letter trans, letter diag, integer n, integer nrhs, const scalar *A,
                    integer lda, scalar *B, integer ldb, int64_t *info, size_t, size_t, size_t);

void FORTRAN(getrf)(integer m, integer n, scalar *A, integer lda, void *pivots, int64_t *info);
void FORTRAN(getrs)(letter trans, integer n, integer nrhs, const scalar *A, integer lda, const void *pivots,
                    scalar *B, integer ldb, int64_t *info, size_t);
void FORTRAN(getri)(integer n, scalar *A, integer lda, const void *pivots, scalar *work, integer lwork,
                    int64_t *info);

typedef void blocked_householder(integer m, integer n, scalar *A, integer lda, scalar *tau, scalar *work,
                                 integer lwork, int64_t *info);
typedef void unblocked_householder(integer m, integer n, scalar *A, integer lda, scalar *tau, scalar *work,
                                   int64_t *info);
typedef void product_with_q(letter side, letter trans, integer m, integer n, integer k, scalar *A,
                            integer lda, const scalar *tau, scalar *C, integer ldc, scalar *work,
                            integer lwork, int64_t *info, size_t, size_t);
blocked_householder FORTRAN(geqrf), FORTRAN(gelqf);
unblocked_householder FORTRAN(geqr2), FORTRAN(gelq2);
product_with_q ORMQR, ORMLQ;

void ORGQR(integer m, integer n, integer k, scalar *A, integer lda, const scalar *tau, scalar *work,
           integer lwork, int64_t *info);
void FORTRAN(gels)(letter trans, integer m, integer n, integer nrhs, scalar *A, integer lda, scalar *B,
                   integer ldb, scalar *work, integer lwork, int64_t *info, size_t);

void FORTRAN(pbtrf)(letter uplo, integer n, integer kd, scalar *AB, integer ldab, int64_t *info, size_t);
void FORTRAN(pbtrs)(letter uplo, integer n, integer kd, integer nrhs, const scalar *AB, integer ldab,
                    scalar *B, integer ldb, int64_t *info, size_t);
void FORTRAN(gbtrf)(integer m, integer n, integer kl, integer ku, scalar *AB, integer ldab, void *pivots,
                    int64_t *info);
void FORTRAN(gbtrs)(letter trans, integer n, integer kl, integer ku, integer nrhs, const scalar *AB,
                    integer ldab, const void *pivots, scalar *B, integer ldb, int64_t *info, size_t);
void FORTRAN(tbtrs)(letter uplo, letter trans, letter diag, integer n, integer kd, integer nrhs,
                    const scalar *AB, integer ldab, scalar *B, integer ldb, int64_t *info, size_t, size_t,
                    size_t);

#pragma GCC visibility pop

#endif
