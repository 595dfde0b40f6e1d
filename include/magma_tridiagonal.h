/* LAPACK's tridiagonal solvers, with its arguments and its outputs. d is the diagonal; dl, du and e have n -
 * 1 entries, du2 has n - 2, and an array without entries may be NULL.
 *
 * The plain, _gpu and _async forms are as in magma_cholesky.h. In the last two every array is on the device,
 * ipiv too. A _rowmajor form takes B by rows: entry (i, j) is B[i * ldb + j], and ldb is at least nrhs. */
#ifndef MAGMA_TRIDIAGONAL_H
#define MAGMA_TRIDIAGONAL_H

#include "magma_types.h"

BASALT_BEGIN_API

/* gttrf: A = P L U with partial pivoting. dl gets the multipliers, and d, du and du2 the diagonals of U. info
 * = i > 0: U(i,i) is the first zero, though the factorization is complete. */
magma_int_t magma_sgttrf(magma_int_t n, float *dl, float *d, float *du, float *du2, magma_int_t *ipiv,
                         magma_int_t *info);
magma_int_t magma_dgttrf(magma_int_t n, double *dl, double *d, double *du, double *du2, magma_int_t *ipiv,
                         magma_int_t *info);
magma_int_t magma_cgttrf(magma_int_t n, magmaFloatComplex *dl, magmaFloatComplex *d, magmaFloatComplex *du,
                         magmaFloatComplex *du2, magma_int_t *ipiv, magma_int_t *info);
magma_int_t magma_zgttrf(magma_int_t n, magmaDoubleComplex *dl, magmaDoubleComplex *d, magmaDoubleComplex *du,
                         magmaDoubleComplex *du2, magma_int_t *ipiv, magma_int_t *info);

magma_int_t magma_sgttrf_gpu(magma_int_t n, magmaFloat_ptr dl, magmaFloat_ptr d, magmaFloat_ptr du,
                             magmaFloat_ptr du2, magmaInt_ptr ipiv, magma_int_t *info);
magma_int_t magma_dgttrf_gpu(magma_int_t n, magmaDouble_ptr dl, magmaDouble_ptr d, magmaDouble_ptr du,
                             magmaDouble_ptr du2, magmaInt_ptr ipiv, magma_int_t *info);
magma_int_t magma_cgttrf_gpu(magma_int_t n, magmaFloatComplex_ptr dl, magmaFloatComplex_ptr d,
                             magmaFloatComplex_ptr du, magmaFloatComplex_ptr du2, magmaInt_ptr ipiv,
                             magma_int_t *info);
magma_int_t magma_zgttrf_gpu(magma_int_t n, magmaDoubleComplex_ptr dl, magmaDoubleComplex_ptr d,
                             magmaDoubleComplex_ptr du, magmaDoubleComplex_ptr du2, magmaInt_ptr ipiv,
                             magma_int_t *info);

magma_int_t magma_sgttrf_async(magma_int_t n, magmaFloat_ptr dl, magmaFloat_ptr d, magmaFloat_ptr du,
                               magmaFloat_ptr du2, magmaInt_ptr ipiv, magmaInt_ptr dinfo,
                               magma_queue_t queue);
magma_int_t magma_dgttrf_async(magma_int_t n, magmaDouble_ptr dl, magmaDouble_ptr d, magmaDouble_ptr du,
                               magmaDouble_ptr du2, magmaInt_ptr ipiv, magmaInt_ptr dinfo,
                               magma_queue_t queue);
magma_int_t magma_cgttrf_async(magma_int_t n, magmaFloatComplex_ptr dl, magmaFloatComplex_ptr d,
                               magmaFloatComplex_ptr du, magmaFloatComplex_ptr du2, magmaInt_ptr ipiv,
                               magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_zgttrf_async(magma_int_t n, magmaDoubleComplex_ptr dl, magmaDoubleComplex_ptr d,
                               magmaDoubleComplex_ptr du, magmaDoubleComplex_ptr du2, magmaInt_ptr ipiv,
                               magmaInt_ptr dinfo, magma_queue_t queue);

/* gttrs: overwrites B with the solution of op(A) X = B, given the factors from gttrf. */
magma_int_t magma_sgttrs(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, const float *dl,
                         const float *d, const float *du, const float *du2, const magma_int_t *ipiv, float *B,
                         magma_int_t ldb, magma_int_t *info);
magma_int_t magma_dgttrs(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, const double *dl,
                         const double *d, const double *du, const double *du2, const magma_int_t *ipiv,
                         double *B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_cgttrs(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, const magmaFloatComplex *dl,
                         const magmaFloatComplex *d, const magmaFloatComplex *du,
                         const magmaFloatComplex *du2, const magma_int_t *ipiv, magmaFloatComplex *B,
                         magma_int_t ldb, magma_int_t *info);
magma_int_t magma_zgttrs(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, const magmaDoubleComplex *dl,
                         const magmaDoubleComplex *d, const magmaDoubleComplex *du,
                         const magmaDoubleComplex *du2, const magma_int_t *ipiv, magmaDoubleComplex *B,
                         magma_int_t ldb, magma_int_t *info);

magma_int_t magma_sgttrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, magmaFloat_const_ptr dl,
                             magmaFloat_const_ptr d, magmaFloat_const_ptr du, magmaFloat_const_ptr du2,
                             magmaInt_const_ptr ipiv, magmaFloat_ptr B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_dgttrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, magmaDouble_const_ptr dl,
                             magmaDouble_const_ptr d, magmaDouble_const_ptr du, magmaDouble_const_ptr du2,
                             magmaInt_const_ptr ipiv, magmaDouble_ptr B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_cgttrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                             magmaFloatComplex_const_ptr dl, magmaFloatComplex_const_ptr d,
                             magmaFloatComplex_const_ptr du, magmaFloatComplex_const_ptr du2,
                             magmaInt_const_ptr ipiv, magmaFloatComplex_ptr B, magma_int_t ldb,
                             magma_int_t *info);
magma_int_t magma_zgttrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                             magmaDoubleComplex_const_ptr dl, magmaDoubleComplex_const_ptr d,
                             magmaDoubleComplex_const_ptr du, magmaDoubleComplex_const_ptr du2,
                             magmaInt_const_ptr ipiv, magmaDoubleComplex_ptr B, magma_int_t ldb,
                             magma_int_t *info);

magma_int_t magma_sgttrs_async(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, magmaFloat_const_ptr dl,
                               magmaFloat_const_ptr d, magmaFloat_const_ptr du, magmaFloat_const_ptr du2,
                               magmaInt_const_ptr ipiv, magmaFloat_ptr B, magma_int_t ldb, magmaInt_ptr dinfo,
                               magma_queue_t queue);
magma_int_t magma_dgttrs_async(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, magmaDouble_const_ptr dl,
                               magmaDouble_const_ptr d, magmaDouble_const_ptr du, magmaDouble_const_ptr du2,
                               magmaInt_const_ptr ipiv, magmaDouble_ptr B, magma_int_t ldb,
                               magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_cgttrs_async(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                               magmaFloatComplex_const_ptr dl, magmaFloatComplex_const_ptr d,
                               magmaFloatComplex_const_ptr du, magmaFloatComplex_const_ptr du2,
                               magmaInt_const_ptr ipiv, magmaFloatComplex_ptr B, magma_int_t ldb,
                               magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_zgttrs_async(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                               magmaDoubleComplex_const_ptr dl, magmaDoubleComplex_const_ptr d,
                               magmaDoubleComplex_const_ptr du, magmaDoubleComplex_const_ptr du2,
                               magmaInt_const_ptr ipiv, magmaDoubleComplex_ptr B, magma_int_t ldb,
                               magmaInt_ptr dinfo, magma_queue_t queue);

magma_int_t magma_sgttrs_rowmajor_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                      magmaFloat_const_ptr dl, magmaFloat_const_ptr d,
                                      magmaFloat_const_ptr du, magmaFloat_const_ptr du2,
                                      magmaInt_const_ptr ipiv, magmaFloat_ptr B, magma_int_t ldb,
                                      magma_int_t *info);
magma_int_t magma_dgttrs_rowmajor_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                      magmaDouble_const_ptr dl, magmaDouble_const_ptr d,
                                      magmaDouble_const_ptr du, magmaDouble_const_ptr du2,
                                      magmaInt_const_ptr ipiv, magmaDouble_ptr B, magma_int_t ldb,
                                      magma_int_t *info);
magma_int_t magma_cgttrs_rowmajor_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                      magmaFloatComplex_const_ptr dl, magmaFloatComplex_const_ptr d,
                                      magmaFloatComplex_const_ptr du, magmaFloatComplex_const_ptr du2,
                                      magmaInt_const_ptr ipiv, magmaFloatComplex_ptr B, magma_int_t ldb,
                                      magma_int_t *info);
magma_int_t magma_zgttrs_rowmajor_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                      magmaDoubleComplex_const_ptr dl, magmaDoubleComplex_const_ptr d,
                                      magmaDoubleComplex_const_ptr du, magmaDoubleComplex_const_ptr du2,
                                      magmaInt_const_ptr ipiv, magmaDoubleComplex_ptr B, magma_int_t ldb,
                                      magma_int_t *info);

magma_int_t magma_sgttrs_rowmajor_async(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                        magmaFloat_const_ptr dl, magmaFloat_const_ptr d,
                                        magmaFloat_const_ptr du, magmaFloat_const_ptr du2,
                                        magmaInt_const_ptr ipiv, magmaFloat_ptr B, magma_int_t ldb,
                                        magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_dgttrs_rowmajor_async(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                        magmaDouble_const_ptr dl, magmaDouble_const_ptr d,
                                        magmaDouble_const_ptr du, magmaDouble_const_ptr du2,
                                        magmaInt_const_ptr ipiv, magmaDouble_ptr B, magma_int_t ldb,
                                        magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_cgttrs_rowmajor_async(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                        magmaFloatComplex_const_ptr dl, magmaFloatComplex_const_ptr d,
                                        magmaFloatComplex_const_ptr du, magmaFloatComplex_const_ptr du2,
                                        magmaInt_const_ptr ipiv, magmaFloatComplex_ptr B, magma_int_t ldb,
                                        magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_zgttrs_rowmajor_async(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                        magmaDoubleComplex_const_ptr dl, magmaDoubleComplex_const_ptr d,
                                        magmaDoubleComplex_const_ptr du, magmaDoubleComplex_const_ptr du2,
                                        magmaInt_const_ptr ipiv, magmaDoubleComplex_ptr B, magma_int_t ldb,
                                        magmaInt_ptr dinfo, magma_queue_t queue);

/* gtsv: overwrites B with the solution of A X = B, and d, du and the first n - 2 entries of dl with the
 * diagonals of U. info = i > 0: U(i,i) is the first zero, and B holds no solution. */
magma_int_t magma_sgtsv(magma_int_t n, magma_int_t nrhs, float *dl, float *d, float *du, float *B,
                        magma_int_t ldb, magma_int_t *info);
magma_int_t magma_dgtsv(magma_int_t n, magma_int_t nrhs, double *dl, double *d, double *du, double *B,
                        magma_int_t ldb, magma_int_t *info);
magma_int_t magma_cgtsv(magma_int_t n, magma_int_t nrhs, magmaFloatComplex *dl, magmaFloatComplex *d,
                        magmaFloatComplex *du, magmaFloatComplex *B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_zgtsv(magma_int_t n, magma_int_t nrhs, magmaDoubleComplex *dl, magmaDoubleComplex *d,
                        magmaDoubleComplex *du, magmaDoubleComplex *B, magma_int_t ldb, magma_int_t *info);

magma_int_t magma_sgtsv_gpu(magma_int_t n, magma_int_t nrhs, magmaFloat_ptr dl, magmaFloat_ptr d,
                            magmaFloat_ptr du, magmaFloat_ptr B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_dgtsv_gpu(magma_int_t n, magma_int_t nrhs, magmaDouble_ptr dl, magmaDouble_ptr d,
                            magmaDouble_ptr du, magmaDouble_ptr B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_cgtsv_gpu(magma_int_t n, magma_int_t nrhs, magmaFloatComplex_ptr dl,
                            magmaFloatComplex_ptr d, magmaFloatComplex_ptr du, magmaFloatComplex_ptr B,
                            magma_int_t ldb, magma_int_t *info);
magma_int_t magma_zgtsv_gpu(magma_int_t n, magma_int_t nrhs, magmaDoubleComplex_ptr dl,
                            magmaDoubleComplex_ptr d, magmaDoubleComplex_ptr du, magmaDoubleComplex_ptr B,
                            magma_int_t ldb, magma_int_t *info);

magma_int_t magma_sgtsv_async(magma_int_t n, magma_int_t nrhs, magmaFloat_ptr dl, magmaFloat_ptr d,
                              magmaFloat_ptr du, magmaFloat_ptr B, magma_int_t ldb, magmaInt_ptr dinfo,
                              magma_queue_t queue);
magma_int_t magma_dgtsv_async(magma_int_t n, magma_int_t nrhs, magmaDouble_ptr dl, magmaDouble_ptr d,
                              magmaDouble_ptr du, magmaDouble_ptr B, magma_int_t ldb, magmaInt_ptr dinfo,
                              magma_queue_t queue);
magma_int_t magma_cgtsv_async(magma_int_t n, magma_int_t nrhs, magmaFloatComplex_ptr dl,
                              magmaFloatComplex_ptr d, magmaFloatComplex_ptr du, magmaFloatComplex_ptr B,
                              magma_int_t ldb, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_zgtsv_async(magma_int_t n, magma_int_t nrhs, magmaDoubleComplex_ptr dl,
                              magmaDoubleComplex_ptr d, magmaDoubleComplex_ptr du, magmaDoubleComplex_ptr B,
                              magma_int_t ldb, magmaInt_ptr dinfo, magma_queue_t queue);

magma_int_t magma_sgtsv_rowmajor_gpu(magma_int_t n, magma_int_t nrhs, magmaFloat_ptr dl, magmaFloat_ptr d,
                                     magmaFloat_ptr du, magmaFloat_ptr B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_dgtsv_rowmajor_gpu(magma_int_t n, magma_int_t nrhs, magmaDouble_ptr dl, magmaDouble_ptr d,
                                     magmaDouble_ptr du, magmaDouble_ptr B, magma_int_t ldb,
                                     magma_int_t *info);
magma_int_t magma_cgtsv_rowmajor_gpu(magma_int_t n, magma_int_t nrhs, magmaFloatComplex_ptr dl,
                                     magmaFloatComplex_ptr d, magmaFloatComplex_ptr du,
                                     magmaFloatComplex_ptr B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_zgtsv_rowmajor_gpu(magma_int_t n, magma_int_t nrhs, magmaDoubleComplex_ptr dl,
                                     magmaDoubleComplex_ptr d, magmaDoubleComplex_ptr du,
                                     magmaDoubleComplex_ptr B, magma_int_t ldb, magma_int_t *info);

magma_int_t magma_sgtsv_rowmajor_async(magma_int_t n, magma_int_t nrhs, magmaFloat_ptr dl, magmaFloat_ptr d,
                                       magmaFloat_ptr du, magmaFloat_ptr B, magma_int_t ldb,
                                       magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_dgtsv_rowmajor_async(magma_int_t n, magma_int_t nrhs, magmaDouble_ptr dl, magmaDouble_ptr d,
                                       magmaDouble_ptr du, magmaDouble_ptr B, magma_int_t ldb,
                                       magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_cgtsv_rowmajor_async(magma_int_t n, magma_int_t nrhs, magmaFloatComplex_ptr dl,
                                       magmaFloatComplex_ptr d, magmaFloatComplex_ptr du,
                                       magmaFloatComplex_ptr B, magma_int_t ldb, magmaInt_ptr dinfo,
                                       magma_queue_t queue);
magma_int_t magma_zgtsv_rowmajor_async(magma_int_t n, magma_int_t nrhs, magmaDoubleComplex_ptr dl,
                                       magmaDoubleComplex_ptr d, magmaDoubleComplex_ptr du,
                                       magmaDoubleComplex_ptr B, magma_int_t ldb, magmaInt_ptr dinfo,
                                       magma_queue_t queue);

/* pttrf: A = L D L^H for a positive definite A whose subdiagonal is e. d gets D, and e the subdiagonal of L.
 * info = i > 0: D(i) is not positive, and the factorization stopped there. */
magma_int_t magma_spttrf(magma_int_t n, float *d, float *e, magma_int_t *info);
magma_int_t magma_dpttrf(magma_int_t n, double *d, double *e, magma_int_t *info);
magma_int_t magma_cpttrf(magma_int_t n, float *d, magmaFloatComplex *e, magma_int_t *info);
magma_int_t magma_zpttrf(magma_int_t n, double *d, magmaDoubleComplex *e, magma_int_t *info);

magma_int_t magma_spttrf_gpu(magma_int_t n, magmaFloat_ptr d, magmaFloat_ptr e, magma_int_t *info);
magma_int_t magma_dpttrf_gpu(magma_int_t n, magmaDouble_ptr d, magmaDouble_ptr e, magma_int_t *info);
magma_int_t magma_cpttrf_gpu(magma_int_t n, magmaFloat_ptr d, magmaFloatComplex_ptr e, magma_int_t *info);
magma_int_t magma_zpttrf_gpu(magma_int_t n, magmaDouble_ptr d, magmaDoubleComplex_ptr e, magma_int_t *info);

magma_int_t magma_spttrf_async(magma_int_t n, magmaFloat_ptr d, magmaFloat_ptr e, magmaInt_ptr dinfo,
                               magma_queue_t queue);
magma_int_t magma_dpttrf_async(magma_int_t n, magmaDouble_ptr d, magmaDouble_ptr e, magmaInt_ptr dinfo,
                               magma_queue_t queue);
magma_int_t magma_cpttrf_async(magma_int_t n, magmaFloat_ptr d, magmaFloatComplex_ptr e, magmaInt_ptr dinfo,
                               magma_queue_t queue);
magma_int_t magma_zpttrf_async(magma_int_t n, magmaDouble_ptr d, magmaDoubleComplex_ptr e, magmaInt_ptr dinfo,
                               magma_queue_t queue);

/* pttrs: overwrites B with the solution of A X = B, given the factors from pttrf. For complex matrices uplo
 * says whether e is the subdiagonal of L, or the superdiagonal of U in A = U^H D U. */
magma_int_t magma_spttrs(magma_int_t n, magma_int_t nrhs, const float *d, const float *e, float *B,
                         magma_int_t ldb, magma_int_t *info);
magma_int_t magma_dpttrs(magma_int_t n, magma_int_t nrhs, const double *d, const double *e, double *B,
                         magma_int_t ldb, magma_int_t *info);
magma_int_t magma_cpttrs(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, const float *d,
                         const magmaFloatComplex *e, magmaFloatComplex *B, magma_int_t ldb,
                         magma_int_t *info);
magma_int_t magma_zpttrs(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, const double *d,
                         const magmaDoubleComplex *e, magmaDoubleComplex *B, magma_int_t ldb,
                         magma_int_t *info);

magma_int_t magma_spttrs_gpu(magma_int_t n, magma_int_t nrhs, magmaFloat_const_ptr d, magmaFloat_const_ptr e,
                             magmaFloat_ptr B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_dpttrs_gpu(magma_int_t n, magma_int_t nrhs, magmaDouble_const_ptr d,
                             magmaDouble_const_ptr e, magmaDouble_ptr B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_cpttrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaFloat_const_ptr d,
                             magmaFloatComplex_const_ptr e, magmaFloatComplex_ptr B, magma_int_t ldb,
                             magma_int_t *info);
magma_int_t magma_zpttrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaDouble_const_ptr d,
                             magmaDoubleComplex_const_ptr e, magmaDoubleComplex_ptr B, magma_int_t ldb,
                             magma_int_t *info);

magma_int_t magma_spttrs_async(magma_int_t n, magma_int_t nrhs, magmaFloat_const_ptr d,
                               magmaFloat_const_ptr e, magmaFloat_ptr B, magma_int_t ldb, magmaInt_ptr dinfo,
                               magma_queue_t queue);
magma_int_t magma_dpttrs_async(magma_int_t n, magma_int_t nrhs, magmaDouble_const_ptr d,
                               magmaDouble_const_ptr e, magmaDouble_ptr B, magma_int_t ldb,
                               magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_cpttrs_async(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaFloat_const_ptr d,
                               magmaFloatComplex_const_ptr e, magmaFloatComplex_ptr B, magma_int_t ldb,
                               magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_zpttrs_async(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaDouble_const_ptr d,
                               magmaDoubleComplex_const_ptr e, magmaDoubleComplex_ptr B, magma_int_t ldb,
                               magmaInt_ptr dinfo, magma_queue_t queue);

magma_int_t magma_spttrs_rowmajor_gpu(magma_int_t n, magma_int_t nrhs, magmaFloat_const_ptr d,
                                      magmaFloat_const_ptr e, magmaFloat_ptr B, magma_int_t ldb,
                                      magma_int_t *info);
magma_int_t magma_dpttrs_rowmajor_gpu(magma_int_t n, magma_int_t nrhs, magmaDouble_const_ptr d,
                                      magmaDouble_const_ptr e, magmaDouble_ptr B, magma_int_t ldb,
                                      magma_int_t *info);
magma_int_t magma_cpttrs_rowmajor_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                      magmaFloat_const_ptr d, magmaFloatComplex_const_ptr e,
                                      magmaFloatComplex_ptr B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_zpttrs_rowmajor_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                      magmaDouble_const_ptr d, magmaDoubleComplex_const_ptr e,
                                      magmaDoubleComplex_ptr B, magma_int_t ldb, magma_int_t *info);

magma_int_t magma_spttrs_rowmajor_async(magma_int_t n, magma_int_t nrhs, magmaFloat_const_ptr d,
                                        magmaFloat_const_ptr e, magmaFloat_ptr B, magma_int_t ldb,
                                        magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_dpttrs_rowmajor_async(magma_int_t n, magma_int_t nrhs, magmaDouble_const_ptr d,
                                        magmaDouble_const_ptr e, magmaDouble_ptr B, magma_int_t ldb,
                                        magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_cpttrs_rowmajor_async(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                        magmaFloat_const_ptr d, magmaFloatComplex_const_ptr e,
                                        magmaFloatComplex_ptr B, magma_int_t ldb, magmaInt_ptr dinfo,
                                        magma_queue_t queue);
magma_int_t magma_zpttrs_rowmajor_async(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                        magmaDouble_const_ptr d, magmaDoubleComplex_const_ptr e,
                                        magmaDoubleComplex_ptr B, magma_int_t ldb, magmaInt_ptr dinfo,
                                        magma_queue_t queue);

/* ptsv: pttrf, then pttrs. If info > 0, B is untouched. */
magma_int_t magma_sptsv(magma_int_t n, magma_int_t nrhs, float *d, float *e, float *B, magma_int_t ldb,
                        magma_int_t *info);
magma_int_t magma_dptsv(magma_int_t n, magma_int_t nrhs, double *d, double *e, double *B, magma_int_t ldb,
                        magma_int_t *info);
magma_int_t magma_cptsv(magma_int_t n, magma_int_t nrhs, float *d, magmaFloatComplex *e, magmaFloatComplex *B,
                        magma_int_t ldb, magma_int_t *info);
magma_int_t magma_zptsv(magma_int_t n, magma_int_t nrhs, double *d, magmaDoubleComplex *e,
                        magmaDoubleComplex *B, magma_int_t ldb, magma_int_t *info);

magma_int_t magma_sptsv_gpu(magma_int_t n, magma_int_t nrhs, magmaFloat_ptr d, magmaFloat_ptr e,
                            magmaFloat_ptr B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_dptsv_gpu(magma_int_t n, magma_int_t nrhs, magmaDouble_ptr d, magmaDouble_ptr e,
                            magmaDouble_ptr B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_cptsv_gpu(magma_int_t n, magma_int_t nrhs, magmaFloat_ptr d, magmaFloatComplex_ptr e,
                            magmaFloatComplex_ptr B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_zptsv_gpu(magma_int_t n, magma_int_t nrhs, magmaDouble_ptr d, magmaDoubleComplex_ptr e,
                            magmaDoubleComplex_ptr B, magma_int_t ldb, magma_int_t *info);

magma_int_t magma_sptsv_async(magma_int_t n, magma_int_t nrhs, magmaFloat_ptr d, magmaFloat_ptr e,
                              magmaFloat_ptr B, magma_int_t ldb, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_dptsv_async(magma_int_t n, magma_int_t nrhs, magmaDouble_ptr d, magmaDouble_ptr e,
                              magmaDouble_ptr B, magma_int_t ldb, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_cptsv_async(magma_int_t n, magma_int_t nrhs, magmaFloat_ptr d, magmaFloatComplex_ptr e,
                              magmaFloatComplex_ptr B, magma_int_t ldb, magmaInt_ptr dinfo,
                              magma_queue_t queue);
magma_int_t magma_zptsv_async(magma_int_t n, magma_int_t nrhs, magmaDouble_ptr d, magmaDoubleComplex_ptr e,
                              magmaDoubleComplex_ptr B, magma_int_t ldb, magmaInt_ptr dinfo,
                              magma_queue_t queue);

magma_int_t magma_sptsv_rowmajor_gpu(magma_int_t n, magma_int_t nrhs, magmaFloat_ptr d, magmaFloat_ptr e,
                                     magmaFloat_ptr B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_dptsv_rowmajor_gpu(magma_int_t n, magma_int_t nrhs, magmaDouble_ptr d, magmaDouble_ptr e,
                                     magmaDouble_ptr B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_cptsv_rowmajor_gpu(magma_int_t n, magma_int_t nrhs, magmaFloat_ptr d,
                                     magmaFloatComplex_ptr e, magmaFloatComplex_ptr B, magma_int_t ldb,
                                     magma_int_t *info);
magma_int_t magma_zptsv_rowmajor_gpu(magma_int_t n, magma_int_t nrhs, magmaDouble_ptr d,
                                     magmaDoubleComplex_ptr e, magmaDoubleComplex_ptr B, magma_int_t ldb,
                                     magma_int_t *info);

magma_int_t magma_sptsv_rowmajor_async(magma_int_t n, magma_int_t nrhs, magmaFloat_ptr d, magmaFloat_ptr e,
                                       magmaFloat_ptr B, magma_int_t ldb, magmaInt_ptr dinfo,
                                       magma_queue_t queue);
magma_int_t magma_dptsv_rowmajor_async(magma_int_t n, magma_int_t nrhs, magmaDouble_ptr d, magmaDouble_ptr e,
                                       magmaDouble_ptr B, magma_int_t ldb, magmaInt_ptr dinfo,
                                       magma_queue_t queue);
magma_int_t magma_cptsv_rowmajor_async(magma_int_t n, magma_int_t nrhs, magmaFloat_ptr d,
                                       magmaFloatComplex_ptr e, magmaFloatComplex_ptr B, magma_int_t ldb,
                                       magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_zptsv_rowmajor_async(magma_int_t n, magma_int_t nrhs, magmaDouble_ptr d,
                                       magmaDoubleComplex_ptr e, magmaDoubleComplex_ptr B, magma_int_t ldb,
                                       magmaInt_ptr dinfo, magma_queue_t queue);

BASALT_END_API

#endif
