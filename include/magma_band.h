/* Band matrices in LAPACK's band storage. Arguments mean what they mean in LAPACK, the three forms what they
 * mean in magma_cholesky.h, and pivots lie where they do in magma_lu.h. The factors are LAPACK's own.
 *
 * Counting from 0, A(i, j) is AB[i - j + j ldab] in a lower triangle and AB[kd + i - j + j ldab] in an upper
 * one. In a general band it is AB[kl + ku + i - j + j ldab], and the first kl rows need not be set. */
#ifndef MAGMA_BAND_H
#define MAGMA_BAND_H

#include "magma_types.h"

BASALT_BEGIN_API

/* pbtrf: overwrites a positive definite band with L, where A = L L^H, or with U, where A = U^H U. info = i >
 * 0: the leading minor of order i is not positive definite, and only the factor of order i - 1 is complete.
 */
magma_int_t magma_spbtrf(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, float *AB, magma_int_t ldab,
                         magma_int_t *info);
magma_int_t magma_dpbtrf(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, double *AB, magma_int_t ldab,
                         magma_int_t *info);
magma_int_t magma_cpbtrf(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magmaFloatComplex *AB,
                         magma_int_t ldab, magma_int_t *info);
magma_int_t magma_zpbtrf(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magmaDoubleComplex *AB,
                         magma_int_t ldab, magma_int_t *info);

magma_int_t magma_spbtrf_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magmaFloat_ptr dAB,
                             magma_int_t lddab, magma_int_t *info);
magma_int_t magma_dpbtrf_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magmaDouble_ptr dAB,
                             magma_int_t lddab, magma_int_t *info);
magma_int_t magma_cpbtrf_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magmaFloatComplex_ptr dAB,
                             magma_int_t lddab, magma_int_t *info);
magma_int_t magma_zpbtrf_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magmaDoubleComplex_ptr dAB,
                             magma_int_t lddab, magma_int_t *info);

magma_int_t magma_spbtrf_async(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magmaFloat_ptr dAB,
                               magma_int_t lddab, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_dpbtrf_async(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magmaDouble_ptr dAB,
                               magma_int_t lddab, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_cpbtrf_async(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magmaFloatComplex_ptr dAB,
                               magma_int_t lddab, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_zpbtrf_async(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magmaDoubleComplex_ptr dAB,
                               magma_int_t lddab, magmaInt_ptr dinfo, magma_queue_t queue);

/* pbtrs: overwrites B with the solution of A X = B, given the factor from pbtrf. */
magma_int_t magma_spbtrs(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs, const float *AB,
                         magma_int_t ldab, float *B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_dpbtrs(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs, const double *AB,
                         magma_int_t ldab, double *B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_cpbtrs(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                         const magmaFloatComplex *AB, magma_int_t ldab, magmaFloatComplex *B, magma_int_t ldb,
                         magma_int_t *info);
magma_int_t magma_zpbtrs(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                         const magmaDoubleComplex *AB, magma_int_t ldab, magmaDoubleComplex *B,
                         magma_int_t ldb, magma_int_t *info);

magma_int_t magma_spbtrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                             magmaFloat_const_ptr dAB, magma_int_t lddab, magmaFloat_ptr dB, magma_int_t lddb,
                             magma_int_t *info);
magma_int_t magma_dpbtrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                             magmaDouble_const_ptr dAB, magma_int_t lddab, magmaDouble_ptr dB,
                             magma_int_t lddb, magma_int_t *info);
magma_int_t magma_cpbtrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                             magmaFloatComplex_const_ptr dAB, magma_int_t lddab, magmaFloatComplex_ptr dB,
                             magma_int_t lddb, magma_int_t *info);
magma_int_t magma_zpbtrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                             magmaDoubleComplex_const_ptr dAB, magma_int_t lddab, magmaDoubleComplex_ptr dB,
                             magma_int_t lddb, magma_int_t *info);

magma_int_t magma_spbtrs_async(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                               magmaFloat_const_ptr dAB, magma_int_t lddab, magmaFloat_ptr dB,
                               magma_int_t lddb, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_dpbtrs_async(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                               magmaDouble_const_ptr dAB, magma_int_t lddab, magmaDouble_ptr dB,
                               magma_int_t lddb, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_cpbtrs_async(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                               magmaFloatComplex_const_ptr dAB, magma_int_t lddab, magmaFloatComplex_ptr dB,
                               magma_int_t lddb, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_zpbtrs_async(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                               magmaDoubleComplex_const_ptr dAB, magma_int_t lddab, magmaDoubleComplex_ptr dB,
                               magma_int_t lddb, magmaInt_ptr dinfo, magma_queue_t queue);

/* pbsv: pbtrf and then, if info is 0, pbtrs. */
magma_int_t magma_spbsv(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs, float *AB,
                        magma_int_t ldab, float *B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_dpbsv(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs, double *AB,
                        magma_int_t ldab, double *B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_cpbsv(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                        magmaFloatComplex *AB, magma_int_t ldab, magmaFloatComplex *B, magma_int_t ldb,
                        magma_int_t *info);
magma_int_t magma_zpbsv(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                        magmaDoubleComplex *AB, magma_int_t ldab, magmaDoubleComplex *B, magma_int_t ldb,
                        magma_int_t *info);

magma_int_t magma_spbsv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                            magmaFloat_ptr dAB, magma_int_t lddab, magmaFloat_ptr dB, magma_int_t lddb,
                            magma_int_t *info);
magma_int_t magma_dpbsv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                            magmaDouble_ptr dAB, magma_int_t lddab, magmaDouble_ptr dB, magma_int_t lddb,
                            magma_int_t *info);
magma_int_t magma_cpbsv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                            magmaFloatComplex_ptr dAB, magma_int_t lddab, magmaFloatComplex_ptr dB,
                            magma_int_t lddb, magma_int_t *info);
magma_int_t magma_zpbsv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                            magmaDoubleComplex_ptr dAB, magma_int_t lddab, magmaDoubleComplex_ptr dB,
                            magma_int_t lddb, magma_int_t *info);

magma_int_t magma_spbsv_async(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                              magmaFloat_ptr dAB, magma_int_t lddab, magmaFloat_ptr dB, magma_int_t lddb,
                              magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_dpbsv_async(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                              magmaDouble_ptr dAB, magma_int_t lddab, magmaDouble_ptr dB, magma_int_t lddb,
                              magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_cpbsv_async(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                              magmaFloatComplex_ptr dAB, magma_int_t lddab, magmaFloatComplex_ptr dB,
                              magma_int_t lddb, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_zpbsv_async(magma_uplo_t uplo, magma_int_t n, magma_int_t kd, magma_int_t nrhs,
                              magmaDoubleComplex_ptr dAB, magma_int_t lddab, magmaDoubleComplex_ptr dB,
                              magma_int_t lddb, magmaInt_ptr dinfo, magma_queue_t queue);

/* gbtrf: overwrites the m by n band with its LU factors, by partial pivoting. U has kl + ku superdiagonals.
 * info = i > 0: U(i, i) is zero, and the factors are complete. */
magma_int_t magma_sgbtrf(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku, float *AB,
                         magma_int_t ldab, magma_int_t *ipiv, magma_int_t *info);
magma_int_t magma_dgbtrf(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku, double *AB,
                         magma_int_t ldab, magma_int_t *ipiv, magma_int_t *info);
magma_int_t magma_cgbtrf(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku, magmaFloatComplex *AB,
                         magma_int_t ldab, magma_int_t *ipiv, magma_int_t *info);
magma_int_t magma_zgbtrf(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku, magmaDoubleComplex *AB,
                         magma_int_t ldab, magma_int_t *ipiv, magma_int_t *info);

magma_int_t magma_sgbtrf_gpu(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku, magmaFloat_ptr dAB,
                             magma_int_t lddab, magma_int_t *ipiv, magma_int_t *info);
magma_int_t magma_dgbtrf_gpu(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku,
                             magmaDouble_ptr dAB, magma_int_t lddab, magma_int_t *ipiv, magma_int_t *info);
magma_int_t magma_cgbtrf_gpu(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku,
                             magmaFloatComplex_ptr dAB, magma_int_t lddab, magma_int_t *ipiv,
                             magma_int_t *info);
magma_int_t magma_zgbtrf_gpu(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku,
                             magmaDoubleComplex_ptr dAB, magma_int_t lddab, magma_int_t *ipiv,
                             magma_int_t *info);

magma_int_t magma_sgbtrf_async(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku,
                               magmaFloat_ptr dAB, magma_int_t lddab, magmaInt_ptr dipiv, magmaInt_ptr dinfo,
                               magma_queue_t queue);
magma_int_t magma_dgbtrf_async(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku,
                               magmaDouble_ptr dAB, magma_int_t lddab, magmaInt_ptr dipiv, magmaInt_ptr dinfo,
                               magma_queue_t queue);
magma_int_t magma_cgbtrf_async(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku,
                               magmaFloatComplex_ptr dAB, magma_int_t lddab, magmaInt_ptr dipiv,
                               magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_zgbtrf_async(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku,
                               magmaDoubleComplex_ptr dAB, magma_int_t lddab, magmaInt_ptr dipiv,
                               magmaInt_ptr dinfo, magma_queue_t queue);

/* gbtrs: overwrites B with the solution of op(A) X = B, given the factors from gbtrf. The i-th pivot is a bad
 * argument unless it is from i to min(i + kl, n). */
magma_int_t magma_sgbtrs(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                         const float *AB, magma_int_t ldab, const magma_int_t *ipiv, float *B,
                         magma_int_t ldb, magma_int_t *info);
magma_int_t magma_dgbtrs(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                         const double *AB, magma_int_t ldab, const magma_int_t *ipiv, double *B,
                         magma_int_t ldb, magma_int_t *info);
magma_int_t magma_cgbtrs(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                         const magmaFloatComplex *AB, magma_int_t ldab, const magma_int_t *ipiv,
                         magmaFloatComplex *B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_zgbtrs(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                         const magmaDoubleComplex *AB, magma_int_t ldab, const magma_int_t *ipiv,
                         magmaDoubleComplex *B, magma_int_t ldb, magma_int_t *info);

magma_int_t magma_sgbtrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku,
                             magma_int_t nrhs, magmaFloat_const_ptr dAB, magma_int_t lddab,
                             const magma_int_t *ipiv, magmaFloat_ptr dB, magma_int_t lddb, magma_int_t *info);
magma_int_t magma_dgbtrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku,
                             magma_int_t nrhs, magmaDouble_const_ptr dAB, magma_int_t lddab,
                             const magma_int_t *ipiv, magmaDouble_ptr dB, magma_int_t lddb,
                             magma_int_t *info);
magma_int_t magma_cgbtrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku,
                             magma_int_t nrhs, magmaFloatComplex_const_ptr dAB, magma_int_t lddab,
                             const magma_int_t *ipiv, magmaFloatComplex_ptr dB, magma_int_t lddb,
                             magma_int_t *info);
magma_int_t magma_zgbtrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku,
                             magma_int_t nrhs, magmaDoubleComplex_const_ptr dAB, magma_int_t lddab,
                             const magma_int_t *ipiv, magmaDoubleComplex_ptr dB, magma_int_t lddb,
                             magma_int_t *info);

magma_int_t magma_sgbtrs_async(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku,
                               magma_int_t nrhs, magmaFloat_const_ptr dAB, magma_int_t lddab,
                               magmaInt_const_ptr dipiv, magmaFloat_ptr dB, magma_int_t lddb,
                               magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_dgbtrs_async(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku,
                               magma_int_t nrhs, magmaDouble_const_ptr dAB, magma_int_t lddab,
                               magmaInt_const_ptr dipiv, magmaDouble_ptr dB, magma_int_t lddb,
                               magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_cgbtrs_async(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku,
                               magma_int_t nrhs, magmaFloatComplex_const_ptr dAB, magma_int_t lddab,
                               magmaInt_const_ptr dipiv, magmaFloatComplex_ptr dB, magma_int_t lddb,
                               magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_zgbtrs_async(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku,
                               magma_int_t nrhs, magmaDoubleComplex_const_ptr dAB, magma_int_t lddab,
                               magmaInt_const_ptr dipiv, magmaDoubleComplex_ptr dB, magma_int_t lddb,
                               magmaInt_ptr dinfo, magma_queue_t queue);

/* gbsv: gbtrf and then, if info is 0, gbtrs. */
magma_int_t magma_sgbsv(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs, float *AB,
                        magma_int_t ldab, magma_int_t *ipiv, float *B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_dgbsv(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs, double *AB,
                        magma_int_t ldab, magma_int_t *ipiv, double *B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_cgbsv(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                        magmaFloatComplex *AB, magma_int_t ldab, magma_int_t *ipiv, magmaFloatComplex *B,
                        magma_int_t ldb, magma_int_t *info);
magma_int_t magma_zgbsv(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                        magmaDoubleComplex *AB, magma_int_t ldab, magma_int_t *ipiv, magmaDoubleComplex *B,
                        magma_int_t ldb, magma_int_t *info);

magma_int_t magma_sgbsv_gpu(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                            magmaFloat_ptr dAB, magma_int_t lddab, magma_int_t *ipiv, magmaFloat_ptr dB,
                            magma_int_t lddb, magma_int_t *info);
magma_int_t magma_dgbsv_gpu(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                            magmaDouble_ptr dAB, magma_int_t lddab, magma_int_t *ipiv, magmaDouble_ptr dB,
                            magma_int_t lddb, magma_int_t *info);
magma_int_t magma_cgbsv_gpu(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                            magmaFloatComplex_ptr dAB, magma_int_t lddab, magma_int_t *ipiv,
                            magmaFloatComplex_ptr dB, magma_int_t lddb, magma_int_t *info);
magma_int_t magma_zgbsv_gpu(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                            magmaDoubleComplex_ptr dAB, magma_int_t lddab, magma_int_t *ipiv,
                            magmaDoubleComplex_ptr dB, magma_int_t lddb, magma_int_t *info);

magma_int_t magma_sgbsv_async(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                              magmaFloat_ptr dAB, magma_int_t lddab, magmaInt_ptr dipiv, magmaFloat_ptr dB,
                              magma_int_t lddb, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_dgbsv_async(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                              magmaDouble_ptr dAB, magma_int_t lddab, magmaInt_ptr dipiv, magmaDouble_ptr dB,
                              magma_int_t lddb, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_cgbsv_async(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                              magmaFloatComplex_ptr dAB, magma_int_t lddab, magmaInt_ptr dipiv,
                              magmaFloatComplex_ptr dB, magma_int_t lddb, magmaInt_ptr dinfo,
                              magma_queue_t queue);
magma_int_t magma_zgbsv_async(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                              magmaDoubleComplex_ptr dAB, magma_int_t lddab, magmaInt_ptr dipiv,
                              magmaDoubleComplex_ptr dB, magma_int_t lddb, magmaInt_ptr dinfo,
                              magma_queue_t queue);

/* gbtrf_gpu and gbsv_gpu as MAGMA has them: the pivots are on the device, and the GPU does all the work. */
magma_int_t magma_sgbtrf_native(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                magmaFloat_ptr dAB, magma_int_t lddab, magmaInt_ptr dipiv, magma_int_t *info);
magma_int_t magma_dgbtrf_native(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                magmaDouble_ptr dAB, magma_int_t lddab, magmaInt_ptr dipiv,
                                magma_int_t *info);
magma_int_t magma_cgbtrf_native(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                magmaFloatComplex_ptr dAB, magma_int_t lddab, magmaInt_ptr dipiv,
                                magma_int_t *info);
magma_int_t magma_zgbtrf_native(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                magmaDoubleComplex_ptr dAB, magma_int_t lddab, magmaInt_ptr dipiv,
                                magma_int_t *info);

magma_int_t magma_sgbsv_native(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                               magmaFloat_ptr dAB, magma_int_t lddab, magmaInt_ptr dipiv, magmaFloat_ptr dB,
                               magma_int_t lddb, magma_int_t *info);
magma_int_t magma_dgbsv_native(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                               magmaDouble_ptr dAB, magma_int_t lddab, magmaInt_ptr dipiv, magmaDouble_ptr dB,
                               magma_int_t lddb, magma_int_t *info);
magma_int_t magma_cgbsv_native(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                               magmaFloatComplex_ptr dAB, magma_int_t lddab, magmaInt_ptr dipiv,
                               magmaFloatComplex_ptr dB, magma_int_t lddb, magma_int_t *info);
magma_int_t magma_zgbsv_native(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                               magmaDoubleComplex_ptr dAB, magma_int_t lddab, magmaInt_ptr dipiv,
                               magmaDoubleComplex_ptr dB, magma_int_t lddb, magma_int_t *info);

/* tbtrs: overwrites B with the solution of op(A) X = B for a triangular band. info = i > 0: A(i, i) is zero,
 * and B is untouched. */
magma_int_t magma_stbtrs(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n,
                         magma_int_t kd, magma_int_t nrhs, const float *AB, magma_int_t ldab, float *B,
                         magma_int_t ldb, magma_int_t *info);
magma_int_t magma_dtbtrs(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n,
                         magma_int_t kd, magma_int_t nrhs, const double *AB, magma_int_t ldab, double *B,
                         magma_int_t ldb, magma_int_t *info);
magma_int_t magma_ctbtrs(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n,
                         magma_int_t kd, magma_int_t nrhs, const magmaFloatComplex *AB, magma_int_t ldab,
                         magmaFloatComplex *B, magma_int_t ldb, magma_int_t *info);
magma_int_t magma_ztbtrs(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n,
                         magma_int_t kd, magma_int_t nrhs, const magmaDoubleComplex *AB, magma_int_t ldab,
                         magmaDoubleComplex *B, magma_int_t ldb, magma_int_t *info);

magma_int_t magma_stbtrs_gpu(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n,
                             magma_int_t kd, magma_int_t nrhs, magmaFloat_const_ptr dAB, magma_int_t lddab,
                             magmaFloat_ptr dB, magma_int_t lddb, magma_int_t *info);
magma_int_t magma_dtbtrs_gpu(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n,
                             magma_int_t kd, magma_int_t nrhs, magmaDouble_const_ptr dAB, magma_int_t lddab,
                             magmaDouble_ptr dB, magma_int_t lddb, magma_int_t *info);
magma_int_t magma_ctbtrs_gpu(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n,
                             magma_int_t kd, magma_int_t nrhs, magmaFloatComplex_const_ptr dAB,
                             magma_int_t lddab, magmaFloatComplex_ptr dB, magma_int_t lddb,
                             magma_int_t *info);
magma_int_t magma_ztbtrs_gpu(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n,
                             magma_int_t kd, magma_int_t nrhs, magmaDoubleComplex_const_ptr dAB,
                             magma_int_t lddab, magmaDoubleComplex_ptr dB, magma_int_t lddb,
                             magma_int_t *info);

magma_int_t magma_stbtrs_async(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n,
                               magma_int_t kd, magma_int_t nrhs, magmaFloat_const_ptr dAB, magma_int_t lddab,
                               magmaFloat_ptr dB, magma_int_t lddb, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_dtbtrs_async(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n,
                               magma_int_t kd, magma_int_t nrhs, magmaDouble_const_ptr dAB, magma_int_t lddab,
                               magmaDouble_ptr dB, magma_int_t lddb, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_ctbtrs_async(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n,
                               magma_int_t kd, magma_int_t nrhs, magmaFloatComplex_const_ptr dAB,
                               magma_int_t lddab, magmaFloatComplex_ptr dB, magma_int_t lddb,
                               magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_ztbtrs_async(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n,
                               magma_int_t kd, magma_int_t nrhs, magmaDoubleComplex_const_ptr dAB,
                               magma_int_t lddab, magmaDoubleComplex_ptr dB, magma_int_t lddb,
                               magmaInt_ptr dinfo, magma_queue_t queue);

BASALT_END_API

#endif
