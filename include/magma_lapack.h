/* MAGMA's names for the host BLAS and LAPACK: blasf77_dgemm is dgemm_, and lapackf77_dlarnv is dlarnv_. They
 * are not in libbasalt.so, so link a LAPACK that has 32-bit integers. Every argument is a pointer, as in
 * Fortran. As in MAGMA, the lengths of the option strings are not passed. */
#ifndef MAGMA_LAPACK_H
#define MAGMA_LAPACK_H

#include "magma_auxiliary.h"

BASALT_BEGIN_API

/* The label is the symbol. So these do not clash with another header's declarations of the same routines. */
#define BASALT_BLAS(name, ...) blasf77_##name(__VA_ARGS__) __asm__(#name "_")
#define BASALT_LAPACK(name, ...) lapackf77_##name(__VA_ARGS__) __asm__(#name "_")
#define BASALT_INT const magma_int_t *

/* p is a precision's letter, T its type and R its real type. */
#define BASALT_GENERAL_BLAS(p, T)                                                                            \
    magma_int_t BASALT_BLAS(i##p##amax, BASALT_INT n, const T *x, BASALT_INT incx);                          \
    void BASALT_BLAS(p##axpy, BASALT_INT n, const T *alpha, const T *x, BASALT_INT incx, T *y,               \
                     BASALT_INT incy);                                                                       \
    void BASALT_BLAS(p##copy, BASALT_INT n, const T *x, BASALT_INT incx, T *y, BASALT_INT incy);             \
    void BASALT_BLAS(p##scal, BASALT_INT n, const T *alpha, T *x, BASALT_INT incx);                          \
    void BASALT_BLAS(p##swap, BASALT_INT n, T *x, BASALT_INT incx, T *y, BASALT_INT incy);                   \
    void BASALT_BLAS(p##gemv, const char *trans, BASALT_INT m, BASALT_INT n, const T *alpha, const T *A,     \
                     BASALT_INT lda, const T *x, BASALT_INT incx, const T *beta, T *y, BASALT_INT incy);     \
    void BASALT_BLAS(p##gemm, const char *transa, const char *transb, BASALT_INT m, BASALT_INT n,            \
                     BASALT_INT k, const T *alpha, const T *A, BASALT_INT lda, const T *B, BASALT_INT ldb,   \
                     const T *beta, T *C, BASALT_INT ldc);

/* op is m for the products and s for the solves. */
#define BASALT_TRIANGULAR_BLAS(p, T, op)                                                                     \
    void BASALT_BLAS(p##tr##op##v, const char *uplo, const char *trans, const char *diag, BASALT_INT n,      \
                     const T *A, BASALT_INT lda, T *x, BASALT_INT incx);                                     \
    void BASALT_BLAS(p##tr##op##m, const char *side, const char *uplo, const char *trans, const char *diag,  \
                     BASALT_INT m, BASALT_INT n, const T *alpha, const T *A, BASALT_INT lda, T *B,           \
                     BASALT_INT ldb);

/* kind is sy or he, and F the type of the factors in a rank-k update. */
#define BASALT_SYMMETRIC(p, T, R, kind, F)                                                                   \
    void BASALT_BLAS(p##kind##mm, const char *side, const char *uplo, BASALT_INT m, BASALT_INT n,            \
                     const T *alpha, const T *A, BASALT_INT lda, const T *B, BASALT_INT ldb, const T *beta,  \
                     T *C, BASALT_INT ldc);                                                                  \
    void BASALT_BLAS(p##kind##rk, const char *uplo, const char *trans, BASALT_INT n, BASALT_INT k,           \
                     const F *alpha, const T *A, BASALT_INT lda, const F *beta, T *C, BASALT_INT ldc);       \
    R BASALT_LAPACK(p##lan##kind, const char *norm, const char *uplo, BASALT_INT n, const T *A,              \
                    BASALT_INT lda, R *work);

#define BASALT_AUXILIARY(p, T, R)                                                                            \
    R BASALT_LAPACK(p##lange, const char *norm, BASALT_INT m, BASALT_INT n, const T *A, BASALT_INT lda,      \
                    R *work);                                                                                \
    void BASALT_LAPACK(p##larnv, BASALT_INT idist, magma_int_t *iseed, BASALT_INT n, T *x);                  \
    void BASALT_LAPACK(p##lacpy, const char *uplo, BASALT_INT m, BASALT_INT n, const T *A, BASALT_INT lda,   \
                       T *B, BASALT_INT ldb);                                                                \
    void BASALT_LAPACK(p##laset, const char *uplo, BASALT_INT m, BASALT_INT n, const T *offdiag,             \
                       const T *diag, T *A, BASALT_INT lda);                                                 \
    void BASALT_LAPACK(p##laswp, BASALT_INT n, T *A, BASALT_INT lda, BASALT_INT k1, BASALT_INT k2,           \
                       BASALT_INT ipiv, BASALT_INT inci);

#define BASALT_CHOLESKY(p, T)                                                                                \
    void BASALT_LAPACK(p##potrf, const char *uplo, BASALT_INT n, T *A, BASALT_INT lda, magma_int_t *info);   \
    void BASALT_LAPACK(p##potri, const char *uplo, BASALT_INT n, T *A, BASALT_INT lda, magma_int_t *info);   \
    void BASALT_LAPACK(p##lauum, const char *uplo, BASALT_INT n, T *A, BASALT_INT lda, magma_int_t *info);   \
    void BASALT_LAPACK(p##trtri, const char *uplo, const char *diag, BASALT_INT n, T *A, BASALT_INT lda,     \
                       magma_int_t *info);                                                                   \
    void BASALT_LAPACK(p##potrs, const char *uplo, BASALT_INT n, BASALT_INT nrhs, const T *A,                \
                       BASALT_INT lda, T *B, BASALT_INT ldb, magma_int_t *info);                             \
    void BASALT_LAPACK(p##posv, const char *uplo, BASALT_INT n, BASALT_INT nrhs, T *A, BASALT_INT lda, T *B, \
                       BASALT_INT ldb, magma_int_t *info);

#define BASALT_LU(p, T)                                                                                      \
    void BASALT_LAPACK(p##getrf, BASALT_INT m, BASALT_INT n, T *A, BASALT_INT lda, magma_int_t *ipiv,        \
                       magma_int_t *info);                                                                   \
    void BASALT_LAPACK(p##getrs, const char *trans, BASALT_INT n, BASALT_INT nrhs, const T *A,               \
                       BASALT_INT lda, BASALT_INT ipiv, T *B, BASALT_INT ldb, magma_int_t *info);            \
    void BASALT_LAPACK(p##gesv, BASALT_INT n, BASALT_INT nrhs, T *A, BASALT_INT lda, magma_int_t *ipiv,      \
                       T *B, BASALT_INT ldb, magma_int_t *info);                                             \
    void BASALT_LAPACK(p##getri, BASALT_INT n, T *A, BASALT_INT lda, BASALT_INT ipiv, T *work,               \
                       BASALT_INT lwork, magma_int_t *info);

#define BASALT_BAND(p, T)                                                                                    \
    void BASALT_LAPACK(p##gbtrf, BASALT_INT m, BASALT_INT n, BASALT_INT kl, BASALT_INT ku, T *AB,            \
                       BASALT_INT ldab, magma_int_t *ipiv, magma_int_t *info);                               \
    void BASALT_LAPACK(p##gbtrs, const char *trans, BASALT_INT n, BASALT_INT kl, BASALT_INT ku,              \
                       BASALT_INT nrhs, const T *AB, BASALT_INT ldab, BASALT_INT ipiv, T *B, BASALT_INT ldb, \
                       magma_int_t *info);                                                                   \
    void BASALT_LAPACK(p##gbsv, BASALT_INT n, BASALT_INT kl, BASALT_INT ku, BASALT_INT nrhs, T *AB,          \
                       BASALT_INT ldab, magma_int_t *ipiv, T *B, BASALT_INT ldb, magma_int_t *info);

/* q starts the names of the routines on Q, as dor and zun do. shape is qr or lq. */
#define BASALT_HOUSEHOLDER(p, T, q, shape)                                                                   \
    void BASALT_LAPACK(p##ge##shape##f, BASALT_INT m, BASALT_INT n, T *A, BASALT_INT lda, T *tau, T *work,   \
                       BASALT_INT lwork, magma_int_t *info);                                                 \
    void BASALT_LAPACK(q##g##shape, BASALT_INT m, BASALT_INT n, BASALT_INT k, T *A, BASALT_INT lda,          \
                       const T *tau, T *work, BASALT_INT lwork, magma_int_t *info);                          \
    void BASALT_LAPACK(q##m##shape, const char *side, const char *trans, BASALT_INT m, BASALT_INT n,         \
                       BASALT_INT k, const T *A, BASALT_INT lda, const T *tau, T *C, BASALT_INT ldc,         \
                       T *work, BASALT_INT lwork, magma_int_t *info);

#define BASALT_PRECISION(p, T, R, q)                                                                         \
    BASALT_GENERAL_BLAS(p, T)                                                                                \
    BASALT_TRIANGULAR_BLAS(p, T, m)                                                                          \
    BASALT_TRIANGULAR_BLAS(p, T, s)                                                                          \
    BASALT_SYMMETRIC(p, T, R, sy, T)                                                                         \
    BASALT_AUXILIARY(p, T, R)                                                                                \
    BASALT_CHOLESKY(p, T)                                                                                    \
    BASALT_LU(p, T)                                                                                          \
    BASALT_BAND(p, T)                                                                                        \
    BASALT_HOUSEHOLDER(p, T, q, qr)                                                                          \
    BASALT_HOUSEHOLDER(p, T, q, lq)                                                                          \
    void BASALT_LAPACK(p##gels, const char *trans, BASALT_INT m, BASALT_INT n, BASALT_INT nrhs, T *A,        \
                       BASALT_INT lda, T *B, BASALT_INT ldb, T *work, BASALT_INT lwork, magma_int_t *info);

BASALT_PRECISION(s, float, float, sor)
BASALT_PRECISION(d, double, double, dor)
BASALT_PRECISION(c, magmaFloatComplex, float, cun)
BASALT_PRECISION(z, magmaDoubleComplex, double, zun)
BASALT_SYMMETRIC(c, magmaFloatComplex, float, he, float)
BASALT_SYMMETRIC(z, magmaDoubleComplex, double, he, double)

float BASALT_LAPACK(slamch, const char *what);
double BASALT_LAPACK(dlamch, const char *what);

BASALT_END_API

#endif
