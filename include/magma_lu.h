/* General matrices. Arguments mean what they mean in LAPACK, and the three forms what they mean in
 * magma_cholesky.h. Pivots count from 1. They are in host memory for the plain and _gpu forms, and in device
 * memory for _async. A pivot outside 1 to n is a bad argument, which an _async form reports in dinfo. */
#ifndef MAGMA_LU_H
#define MAGMA_LU_H

#include "magma_types.h"

BASALT_BEGIN_API

/* getrf: overwrites the m by n A with its factors, A = P L U, by partial pivoting. Row i was interchanged
 * with row ipiv[i], for i up to min(m, n). info = i > 0: U(i, i) is zero, and the factors are complete. */
magma_int_t magma_sgetrf(magma_int_t m, magma_int_t n, float *A, magma_int_t lda, magma_int_t *ipiv,
                         magma_int_t *info);
magma_int_t magma_dgetrf(magma_int_t m, magma_int_t n, double *A, magma_int_t lda, magma_int_t *ipiv,
                         magma_int_t *info);
magma_int_t magma_cgetrf(magma_int_t m, magma_int_t n, magmaFloatComplex *A, magma_int_t lda,
                         magma_int_t *ipiv, magma_int_t *info);
magma_int_t magma_zgetrf(magma_int_t m, magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                         magma_int_t *ipiv, magma_int_t *info);

magma_int_t magma_sgetrf_gpu(magma_int_t m, magma_int_t n, magmaFloat_ptr dA, magma_int_t ldda,
                             magma_int_t *ipiv, magma_int_t *info);
magma_int_t magma_dgetrf_gpu(magma_int_t m, magma_int_t n, magmaDouble_ptr dA, magma_int_t ldda,
                             magma_int_t *ipiv, magma_int_t *info);
magma_int_t magma_cgetrf_gpu(magma_int_t m, magma_int_t n, magmaFloatComplex_ptr dA, magma_int_t ldda,
                             magma_int_t *ipiv, magma_int_t *info);
magma_int_t magma_zgetrf_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                             magma_int_t *ipiv, magma_int_t *info);

magma_int_t magma_sgetrf_async(magma_int_t m, magma_int_t n, magmaFloat_ptr dA, magma_int_t ldda,
                               magmaInt_ptr dipiv, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_dgetrf_async(magma_int_t m, magma_int_t n, magmaDouble_ptr dA, magma_int_t ldda,
                               magmaInt_ptr dipiv, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_cgetrf_async(magma_int_t m, magma_int_t n, magmaFloatComplex_ptr dA, magma_int_t ldda,
                               magmaInt_ptr dipiv, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_zgetrf_async(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                               magmaInt_ptr dipiv, magmaInt_ptr dinfo, magma_queue_t queue);

/* getrf_gpu with every panel on the GPU, whatever BASALT_PANEL says. */
magma_int_t magma_sgetrf_native(magma_int_t m, magma_int_t n, magmaFloat_ptr dA, magma_int_t ldda,
                                magma_int_t *ipiv, magma_int_t *info);
magma_int_t magma_dgetrf_native(magma_int_t m, magma_int_t n, magmaDouble_ptr dA, magma_int_t ldda,
                                magma_int_t *ipiv, magma_int_t *info);
magma_int_t magma_cgetrf_native(magma_int_t m, magma_int_t n, magmaFloatComplex_ptr dA, magma_int_t ldda,
                                magma_int_t *ipiv, magma_int_t *info);
magma_int_t magma_zgetrf_native(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                magma_int_t *ipiv, magma_int_t *info);

/* A = L U without interchanges, which is stable only for such matrices as the diagonally dominant. info = i >
 * 0: U(i, i) is zero, and only the factors of order i - 1 are complete. */
magma_int_t magma_sgetrf_nopiv_gpu(magma_int_t m, magma_int_t n, magmaFloat_ptr dA, magma_int_t ldda,
                                   magma_int_t *info);
magma_int_t magma_dgetrf_nopiv_gpu(magma_int_t m, magma_int_t n, magmaDouble_ptr dA, magma_int_t ldda,
                                   magma_int_t *info);
magma_int_t magma_cgetrf_nopiv_gpu(magma_int_t m, magma_int_t n, magmaFloatComplex_ptr dA, magma_int_t ldda,
                                   magma_int_t *info);
magma_int_t magma_zgetrf_nopiv_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                   magma_int_t *info);

/* The width of the first panel in which getrf_gpu factors an m by n matrix. */
magma_int_t magma_get_sgetrf_nb(magma_int_t m, magma_int_t n);
magma_int_t magma_get_dgetrf_nb(magma_int_t m, magma_int_t n);
magma_int_t magma_get_cgetrf_nb(magma_int_t m, magma_int_t n);
magma_int_t magma_get_zgetrf_nb(magma_int_t m, magma_int_t n);

/* getrs: overwrites B with the solution of op(A) X = B, given the factors from getrf. */
magma_int_t magma_sgetrs(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, const float *A,
                         magma_int_t lda, const magma_int_t *ipiv, float *B, magma_int_t ldb,
                         magma_int_t *info);
magma_int_t magma_dgetrs(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, const double *A,
                         magma_int_t lda, const magma_int_t *ipiv, double *B, magma_int_t ldb,
                         magma_int_t *info);
magma_int_t magma_cgetrs(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, const magmaFloatComplex *A,
                         magma_int_t lda, const magma_int_t *ipiv, magmaFloatComplex *B, magma_int_t ldb,
                         magma_int_t *info);
magma_int_t magma_zgetrs(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, const magmaDoubleComplex *A,
                         magma_int_t lda, const magma_int_t *ipiv, magmaDoubleComplex *B, magma_int_t ldb,
                         magma_int_t *info);

magma_int_t magma_sgetrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, magmaFloat_const_ptr dA,
                             magma_int_t ldda, const magma_int_t *ipiv, magmaFloat_ptr dB, magma_int_t lddb,
                             magma_int_t *info);
magma_int_t magma_dgetrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, magmaDouble_const_ptr dA,
                             magma_int_t ldda, const magma_int_t *ipiv, magmaDouble_ptr dB, magma_int_t lddb,
                             magma_int_t *info);
magma_int_t magma_cgetrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                             magmaFloatComplex_const_ptr dA, magma_int_t ldda, const magma_int_t *ipiv,
                             magmaFloatComplex_ptr dB, magma_int_t lddb, magma_int_t *info);
magma_int_t magma_zgetrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                             magmaDoubleComplex_const_ptr dA, magma_int_t ldda, const magma_int_t *ipiv,
                             magmaDoubleComplex_ptr dB, magma_int_t lddb, magma_int_t *info);

magma_int_t magma_sgetrs_async(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, magmaFloat_const_ptr dA,
                               magma_int_t ldda, magmaInt_const_ptr dipiv, magmaFloat_ptr dB,
                               magma_int_t lddb, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_dgetrs_async(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, magmaDouble_const_ptr dA,
                               magma_int_t ldda, magmaInt_const_ptr dipiv, magmaDouble_ptr dB,
                               magma_int_t lddb, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_cgetrs_async(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                               magmaFloatComplex_const_ptr dA, magma_int_t ldda, magmaInt_const_ptr dipiv,
                               magmaFloatComplex_ptr dB, magma_int_t lddb, magmaInt_ptr dinfo,
                               magma_queue_t queue);
magma_int_t magma_zgetrs_async(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                               magmaDoubleComplex_const_ptr dA, magma_int_t ldda, magmaInt_const_ptr dipiv,
                               magmaDoubleComplex_ptr dB, magma_int_t lddb, magmaInt_ptr dinfo,
                               magma_queue_t queue);

/* gesv: getrf, and then getrs unless info > 0. */
magma_int_t magma_sgesv(magma_int_t n, magma_int_t nrhs, float *A, magma_int_t lda, magma_int_t *ipiv,
                        float *B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_dgesv(magma_int_t n, magma_int_t nrhs, double *A, magma_int_t lda, magma_int_t *ipiv,
                        double *B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_cgesv(magma_int_t n, magma_int_t nrhs, magmaFloatComplex *A, magma_int_t lda,
                        magma_int_t *ipiv, magmaFloatComplex *B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_zgesv(magma_int_t n, magma_int_t nrhs, magmaDoubleComplex *A, magma_int_t lda,
                        magma_int_t *ipiv, magmaDoubleComplex *B, magma_int_t ldb, magma_int_t *info);

magma_int_t magma_sgesv_gpu(magma_int_t n, magma_int_t nrhs, magmaFloat_ptr dA, magma_int_t ldda,
                            magma_int_t *ipiv, magmaFloat_ptr dB, magma_int_t lddb, magma_int_t *info);
magma_int_t magma_dgesv_gpu(magma_int_t n, magma_int_t nrhs, magmaDouble_ptr dA, magma_int_t ldda,
                            magma_int_t *ipiv, magmaDouble_ptr dB, magma_int_t lddb, magma_int_t *info);
magma_int_t magma_cgesv_gpu(magma_int_t n, magma_int_t nrhs, magmaFloatComplex_ptr dA, magma_int_t ldda,
                            magma_int_t *ipiv, magmaFloatComplex_ptr dB, magma_int_t lddb, magma_int_t *info);
magma_int_t magma_zgesv_gpu(magma_int_t n, magma_int_t nrhs, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                            magma_int_t *ipiv, magmaDoubleComplex_ptr dB, magma_int_t lddb,
                            magma_int_t *info);

magma_int_t magma_sgesv_async(magma_int_t n, magma_int_t nrhs, magmaFloat_ptr dA, magma_int_t ldda,
                              magmaInt_ptr dipiv, magmaFloat_ptr dB, magma_int_t lddb, magmaInt_ptr dinfo,
                              magma_queue_t queue);
magma_int_t magma_dgesv_async(magma_int_t n, magma_int_t nrhs, magmaDouble_ptr dA, magma_int_t ldda,
                              magmaInt_ptr dipiv, magmaDouble_ptr dB, magma_int_t lddb, magmaInt_ptr dinfo,
                              magma_queue_t queue);
magma_int_t magma_cgesv_async(magma_int_t n, magma_int_t nrhs, magmaFloatComplex_ptr dA, magma_int_t ldda,
                              magmaInt_ptr dipiv, magmaFloatComplex_ptr dB, magma_int_t lddb,
                              magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_zgesv_async(magma_int_t n, magma_int_t nrhs, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                              magmaInt_ptr dipiv, magmaDoubleComplex_ptr dB, magma_int_t lddb,
                              magmaInt_ptr dinfo, magma_queue_t queue);

/* getri: overwrites the factors from getrf with the inverse. info = i > 0: U(i, i) is zero, and A is
 * unchanged. lwork must be at least n. In the plain form the least is max(1, n), and -1 stores that in
 * work[0] and does nothing else. Basalt uses its own workspace. */
magma_int_t magma_sgetri(magma_int_t n, float *A, magma_int_t lda, const magma_int_t *ipiv, float *work,
                         magma_int_t lwork, magma_int_t *info);
magma_int_t magma_dgetri(magma_int_t n, double *A, magma_int_t lda, const magma_int_t *ipiv, double *work,
                         magma_int_t lwork, magma_int_t *info);
magma_int_t magma_cgetri(magma_int_t n, magmaFloatComplex *A, magma_int_t lda, const magma_int_t *ipiv,
                         magmaFloatComplex *work, magma_int_t lwork, magma_int_t *info);
magma_int_t magma_zgetri(magma_int_t n, magmaDoubleComplex *A, magma_int_t lda, const magma_int_t *ipiv,
                         magmaDoubleComplex *work, magma_int_t lwork, magma_int_t *info);

magma_int_t magma_sgetri_gpu(magma_int_t n, magmaFloat_ptr dA, magma_int_t ldda, const magma_int_t *ipiv,
                             magmaFloat_ptr dwork, magma_int_t lwork, magma_int_t *info);
magma_int_t magma_dgetri_gpu(magma_int_t n, magmaDouble_ptr dA, magma_int_t ldda, const magma_int_t *ipiv,
                             magmaDouble_ptr dwork, magma_int_t lwork, magma_int_t *info);
magma_int_t magma_cgetri_gpu(magma_int_t n, magmaFloatComplex_ptr dA, magma_int_t ldda,
                             const magma_int_t *ipiv, magmaFloatComplex_ptr dwork, magma_int_t lwork,
                             magma_int_t *info);
magma_int_t magma_zgetri_gpu(magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                             const magma_int_t *ipiv, magmaDoubleComplex_ptr dwork, magma_int_t lwork,
                             magma_int_t *info);

magma_int_t magma_sgetri_async(magma_int_t n, magmaFloat_ptr dA, magma_int_t ldda, magmaInt_const_ptr dipiv,
                               magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_dgetri_async(magma_int_t n, magmaDouble_ptr dA, magma_int_t ldda, magmaInt_const_ptr dipiv,
                               magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_cgetri_async(magma_int_t n, magmaFloatComplex_ptr dA, magma_int_t ldda,
                               magmaInt_const_ptr dipiv, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_zgetri_async(magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                               magmaInt_const_ptr dipiv, magmaInt_ptr dinfo, magma_queue_t queue);

/* An nb for which lwork = n nb is enough for getri. */
magma_int_t magma_get_sgetri_nb(magma_int_t n);
magma_int_t magma_get_dgetri_nb(magma_int_t n);
magma_int_t magma_get_cgetri_nb(magma_int_t n);
magma_int_t magma_get_zgetri_nb(magma_int_t n);

BASALT_END_API

#endif
