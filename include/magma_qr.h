/* Householder QR and least squares. Arguments mean what they mean in LAPACK, and the three forms what they
 * mean in magma_cholesky.h. Every routine reads and writes LAPACK's layout. tau is in host memory for the
 * plain and _gpu forms, and in device memory for _async.
 *
 * Basalt uses its own workspace. Where there is an lwork it must be at least LAPACK's minimum, which a
 * successful call stores in work[0], and -1 does only that. work is in host memory. dT, nb, wA and ldwa are
 * there for MAGMA's signatures: they are never read or written. */
#ifndef MAGMA_QR_H
#define MAGMA_QR_H

#include "magma_types.h"

BASALT_BEGIN_API

/* geqrf: overwrites the m by n A with R and with the min(m, n) reflectors of Q, where A = Q R. */
magma_int_t magma_sgeqrf(magma_int_t m, magma_int_t n, float *A, magma_int_t lda, float *tau, float *work,
                         magma_int_t lwork, magma_int_t *info);
magma_int_t magma_dgeqrf(magma_int_t m, magma_int_t n, double *A, magma_int_t lda, double *tau, double *work,
                         magma_int_t lwork, magma_int_t *info);
magma_int_t magma_cgeqrf(magma_int_t m, magma_int_t n, magmaFloatComplex *A, magma_int_t lda,
                         magmaFloatComplex *tau, magmaFloatComplex *work, magma_int_t lwork,
                         magma_int_t *info);
magma_int_t magma_zgeqrf(magma_int_t m, magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                         magmaDoubleComplex *tau, magmaDoubleComplex *work, magma_int_t lwork,
                         magma_int_t *info);

magma_int_t magma_sgeqrf2_gpu(magma_int_t m, magma_int_t n, magmaFloat_ptr dA, magma_int_t ldda, float *tau,
                              magma_int_t *info);
magma_int_t magma_dgeqrf2_gpu(magma_int_t m, magma_int_t n, magmaDouble_ptr dA, magma_int_t ldda, double *tau,
                              magma_int_t *info);
magma_int_t magma_cgeqrf2_gpu(magma_int_t m, magma_int_t n, magmaFloatComplex_ptr dA, magma_int_t ldda,
                              magmaFloatComplex *tau, magma_int_t *info);
magma_int_t magma_zgeqrf2_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                              magmaDoubleComplex *tau, magma_int_t *info);

magma_int_t magma_sgeqrf_gpu(magma_int_t m, magma_int_t n, magmaFloat_ptr dA, magma_int_t ldda, float *tau,
                             magmaFloat_ptr dT, magma_int_t *info);
magma_int_t magma_dgeqrf_gpu(magma_int_t m, magma_int_t n, magmaDouble_ptr dA, magma_int_t ldda, double *tau,
                             magmaDouble_ptr dT, magma_int_t *info);
magma_int_t magma_cgeqrf_gpu(magma_int_t m, magma_int_t n, magmaFloatComplex_ptr dA, magma_int_t ldda,
                             magmaFloatComplex *tau, magmaFloatComplex_ptr dT, magma_int_t *info);
magma_int_t magma_zgeqrf_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                             magmaDoubleComplex *tau, magmaDoubleComplex_ptr dT, magma_int_t *info);

magma_int_t magma_sgeqrf_async(magma_int_t m, magma_int_t n, magmaFloat_ptr dA, magma_int_t ldda,
                               magmaFloat_ptr dtau, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_dgeqrf_async(magma_int_t m, magma_int_t n, magmaDouble_ptr dA, magma_int_t ldda,
                               magmaDouble_ptr dtau, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_cgeqrf_async(magma_int_t m, magma_int_t n, magmaFloatComplex_ptr dA, magma_int_t ldda,
                               magmaFloatComplex_ptr dtau, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_zgeqrf_async(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                               magmaDoubleComplex_ptr dtau, magmaInt_ptr dinfo, magma_queue_t queue);

/* gelqf: the same for A = L Q, with the reflectors in the rows. */
magma_int_t magma_sgelqf(magma_int_t m, magma_int_t n, float *A, magma_int_t lda, float *tau, float *work,
                         magma_int_t lwork, magma_int_t *info);
magma_int_t magma_dgelqf(magma_int_t m, magma_int_t n, double *A, magma_int_t lda, double *tau, double *work,
                         magma_int_t lwork, magma_int_t *info);
magma_int_t magma_cgelqf(magma_int_t m, magma_int_t n, magmaFloatComplex *A, magma_int_t lda,
                         magmaFloatComplex *tau, magmaFloatComplex *work, magma_int_t lwork,
                         magma_int_t *info);
magma_int_t magma_zgelqf(magma_int_t m, magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                         magmaDoubleComplex *tau, magmaDoubleComplex *work, magma_int_t lwork,
                         magma_int_t *info);

magma_int_t magma_sgelqf_gpu(magma_int_t m, magma_int_t n, magmaFloat_ptr dA, magma_int_t ldda, float *tau,
                             float *work, magma_int_t lwork, magma_int_t *info);
magma_int_t magma_dgelqf_gpu(magma_int_t m, magma_int_t n, magmaDouble_ptr dA, magma_int_t ldda, double *tau,
                             double *work, magma_int_t lwork, magma_int_t *info);
magma_int_t magma_cgelqf_gpu(magma_int_t m, magma_int_t n, magmaFloatComplex_ptr dA, magma_int_t ldda,
                             magmaFloatComplex *tau, magmaFloatComplex *work, magma_int_t lwork,
                             magma_int_t *info);
magma_int_t magma_zgelqf_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                             magmaDoubleComplex *tau, magmaDoubleComplex *work, magma_int_t lwork,
                             magma_int_t *info);

magma_int_t magma_sgelqf_async(magma_int_t m, magma_int_t n, magmaFloat_ptr dA, magma_int_t ldda,
                               magmaFloat_ptr dtau, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_dgelqf_async(magma_int_t m, magma_int_t n, magmaDouble_ptr dA, magma_int_t ldda,
                               magmaDouble_ptr dtau, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_cgelqf_async(magma_int_t m, magma_int_t n, magmaFloatComplex_ptr dA, magma_int_t ldda,
                               magmaFloatComplex_ptr dtau, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_zgelqf_async(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                               magmaDoubleComplex_ptr dtau, magmaInt_ptr dinfo, magma_queue_t queue);

/* An nb by which to size work and dT as MAGMA documents them. */
magma_int_t magma_get_sgeqrf_nb(magma_int_t m, magma_int_t n);
magma_int_t magma_get_dgeqrf_nb(magma_int_t m, magma_int_t n);
magma_int_t magma_get_cgeqrf_nb(magma_int_t m, magma_int_t n);
magma_int_t magma_get_zgeqrf_nb(magma_int_t m, magma_int_t n);

magma_int_t magma_get_sgelqf_nb(magma_int_t m, magma_int_t n);
magma_int_t magma_get_dgelqf_nb(magma_int_t m, magma_int_t n);
magma_int_t magma_get_cgelqf_nb(magma_int_t m, magma_int_t n);
magma_int_t magma_get_zgelqf_nb(magma_int_t m, magma_int_t n);

/* ormqr and unmqr: overwrite the m by n C with op(Q) C or C op(Q), where Q is the product of k reflectors
 * from geqrf. op is nothing or the adjoint: MagmaTrans is a bad argument for a complex Q. The host LAPACK may
 * change A for the length of a call. */
magma_int_t magma_sormqr(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t k,
                         float *A, magma_int_t lda, const float *tau, float *C, magma_int_t ldc, float *work,
                         magma_int_t lwork, magma_int_t *info);
magma_int_t magma_dormqr(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t k,
                         double *A, magma_int_t lda, const double *tau, double *C, magma_int_t ldc,
                         double *work, magma_int_t lwork, magma_int_t *info);
magma_int_t magma_cunmqr(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t k,
                         magmaFloatComplex *A, magma_int_t lda, const magmaFloatComplex *tau,
                         magmaFloatComplex *C, magma_int_t ldc, magmaFloatComplex *work, magma_int_t lwork,
                         magma_int_t *info);
magma_int_t magma_zunmqr(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t k,
                         magmaDoubleComplex *A, magma_int_t lda, const magmaDoubleComplex *tau,
                         magmaDoubleComplex *C, magma_int_t ldc, magmaDoubleComplex *work, magma_int_t lwork,
                         magma_int_t *info);

magma_int_t magma_sormqr2_gpu(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,
                              magma_int_t k, magmaFloat_const_ptr dA, magma_int_t ldda, const float *tau,
                              magmaFloat_ptr dC, magma_int_t lddc, const float *wA, magma_int_t ldwa,
                              magma_int_t *info);
magma_int_t magma_dormqr2_gpu(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,
                              magma_int_t k, magmaDouble_const_ptr dA, magma_int_t ldda, const double *tau,
                              magmaDouble_ptr dC, magma_int_t lddc, const double *wA, magma_int_t ldwa,
                              magma_int_t *info);
magma_int_t magma_cunmqr2_gpu(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,
                              magma_int_t k, magmaFloatComplex_const_ptr dA, magma_int_t ldda,
                              const magmaFloatComplex *tau, magmaFloatComplex_ptr dC, magma_int_t lddc,
                              const magmaFloatComplex *wA, magma_int_t ldwa, magma_int_t *info);
magma_int_t magma_zunmqr2_gpu(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,
                              magma_int_t k, magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                              const magmaDoubleComplex *tau, magmaDoubleComplex_ptr dC, magma_int_t lddc,
                              const magmaDoubleComplex *wA, magma_int_t ldwa, magma_int_t *info);

magma_int_t magma_sormqr_gpu(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,
                             magma_int_t k, magmaFloat_const_ptr dA, magma_int_t ldda, const float *tau,
                             magmaFloat_ptr dC, magma_int_t lddc, float *work, magma_int_t lwork,
                             magmaFloat_ptr dT, magma_int_t nb, magma_int_t *info);
magma_int_t magma_dormqr_gpu(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,
                             magma_int_t k, magmaDouble_const_ptr dA, magma_int_t ldda, const double *tau,
                             magmaDouble_ptr dC, magma_int_t lddc, double *work, magma_int_t lwork,
                             magmaDouble_ptr dT, magma_int_t nb, magma_int_t *info);
magma_int_t magma_cunmqr_gpu(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,
                             magma_int_t k, magmaFloatComplex_const_ptr dA, magma_int_t ldda,
                             const magmaFloatComplex *tau, magmaFloatComplex_ptr dC, magma_int_t lddc,
                             magmaFloatComplex *work, magma_int_t lwork, magmaFloatComplex_ptr dT,
                             magma_int_t nb, magma_int_t *info);
magma_int_t magma_zunmqr_gpu(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,
                             magma_int_t k, magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                             const magmaDoubleComplex *tau, magmaDoubleComplex_ptr dC, magma_int_t lddc,
                             magmaDoubleComplex *work, magma_int_t lwork, magmaDoubleComplex_ptr dT,
                             magma_int_t nb, magma_int_t *info);

magma_int_t magma_sormqr_async(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,
                               magma_int_t k, magmaFloat_const_ptr dA, magma_int_t ldda,
                               magmaFloat_const_ptr dtau, magmaFloat_ptr dC, magma_int_t lddc,
                               magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_dormqr_async(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,
                               magma_int_t k, magmaDouble_const_ptr dA, magma_int_t ldda,
                               magmaDouble_const_ptr dtau, magmaDouble_ptr dC, magma_int_t lddc,
                               magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_cunmqr_async(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,
                               magma_int_t k, magmaFloatComplex_const_ptr dA, magma_int_t ldda,
                               magmaFloatComplex_const_ptr dtau, magmaFloatComplex_ptr dC, magma_int_t lddc,
                               magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_zunmqr_async(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,
                               magma_int_t k, magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                               magmaDoubleComplex_const_ptr dtau, magmaDoubleComplex_ptr dC, magma_int_t lddc,
                               magmaInt_ptr dinfo, magma_queue_t queue);

/* orgqr and ungqr: overwrite k reflectors from geqrf with the first n columns of their product, where m >= n
 * >= k. The first two forms take a host array. */
magma_int_t magma_sorgqr2(magma_int_t m, magma_int_t n, magma_int_t k, float *A, magma_int_t lda,
                          const float *tau, magma_int_t *info);
magma_int_t magma_dorgqr2(magma_int_t m, magma_int_t n, magma_int_t k, double *A, magma_int_t lda,
                          const double *tau, magma_int_t *info);
magma_int_t magma_cungqr2(magma_int_t m, magma_int_t n, magma_int_t k, magmaFloatComplex *A, magma_int_t lda,
                          const magmaFloatComplex *tau, magma_int_t *info);
magma_int_t magma_zungqr2(magma_int_t m, magma_int_t n, magma_int_t k, magmaDoubleComplex *A, magma_int_t lda,
                          const magmaDoubleComplex *tau, magma_int_t *info);

magma_int_t magma_sorgqr(magma_int_t m, magma_int_t n, magma_int_t k, float *A, magma_int_t lda,
                         const float *tau, magmaFloat_ptr dT, magma_int_t nb, magma_int_t *info);
magma_int_t magma_dorgqr(magma_int_t m, magma_int_t n, magma_int_t k, double *A, magma_int_t lda,
                         const double *tau, magmaDouble_ptr dT, magma_int_t nb, magma_int_t *info);
magma_int_t magma_cungqr(magma_int_t m, magma_int_t n, magma_int_t k, magmaFloatComplex *A, magma_int_t lda,
                         const magmaFloatComplex *tau, magmaFloatComplex_ptr dT, magma_int_t nb,
                         magma_int_t *info);
magma_int_t magma_zungqr(magma_int_t m, magma_int_t n, magma_int_t k, magmaDoubleComplex *A, magma_int_t lda,
                         const magmaDoubleComplex *tau, magmaDoubleComplex_ptr dT, magma_int_t nb,
                         magma_int_t *info);

magma_int_t magma_sorgqr_gpu(magma_int_t m, magma_int_t n, magma_int_t k, magmaFloat_ptr dA, magma_int_t ldda,
                             const float *tau, magmaFloat_ptr dT, magma_int_t nb, magma_int_t *info);
magma_int_t magma_dorgqr_gpu(magma_int_t m, magma_int_t n, magma_int_t k, magmaDouble_ptr dA,
                             magma_int_t ldda, const double *tau, magmaDouble_ptr dT, magma_int_t nb,
                             magma_int_t *info);
magma_int_t magma_cungqr_gpu(magma_int_t m, magma_int_t n, magma_int_t k, magmaFloatComplex_ptr dA,
                             magma_int_t ldda, const magmaFloatComplex *tau, magmaFloatComplex_ptr dT,
                             magma_int_t nb, magma_int_t *info);
magma_int_t magma_zungqr_gpu(magma_int_t m, magma_int_t n, magma_int_t k, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, const magmaDoubleComplex *tau, magmaDoubleComplex_ptr dT,
                             magma_int_t nb, magma_int_t *info);

magma_int_t magma_sorgqr_async(magma_int_t m, magma_int_t n, magma_int_t k, magmaFloat_ptr dA,
                               magma_int_t ldda, magmaFloat_const_ptr dtau, magmaInt_ptr dinfo,
                               magma_queue_t queue);
magma_int_t magma_dorgqr_async(magma_int_t m, magma_int_t n, magma_int_t k, magmaDouble_ptr dA,
                               magma_int_t ldda, magmaDouble_const_ptr dtau, magmaInt_ptr dinfo,
                               magma_queue_t queue);
magma_int_t magma_cungqr_async(magma_int_t m, magma_int_t n, magma_int_t k, magmaFloatComplex_ptr dA,
                               magma_int_t ldda, magmaFloatComplex_const_ptr dtau, magmaInt_ptr dinfo,
                               magma_queue_t queue);
magma_int_t magma_zungqr_async(magma_int_t m, magma_int_t n, magma_int_t k, magmaDoubleComplex_ptr dA,
                               magma_int_t ldda, magmaDoubleComplex_const_ptr dtau, magmaInt_ptr dinfo,
                               magma_queue_t queue);

/* geqrs: overwrites the top n rows of B with the X that minimises |A X - B|, given the factors from geqrf and
 * m >= n. info = i > 0: R(i, i) is zero. Its least lwork is 1. */
magma_int_t magma_sgeqrs_gpu(magma_int_t m, magma_int_t n, magma_int_t nrhs, magmaFloat_const_ptr dA,
                             magma_int_t ldda, const float *tau, magmaFloat_ptr dT, magmaFloat_ptr dB,
                             magma_int_t lddb, float *work, magma_int_t lwork, magma_int_t *info);
magma_int_t magma_dgeqrs_gpu(magma_int_t m, magma_int_t n, magma_int_t nrhs, magmaDouble_const_ptr dA,
                             magma_int_t ldda, const double *tau, magmaDouble_ptr dT, magmaDouble_ptr dB,
                             magma_int_t lddb, double *work, magma_int_t lwork, magma_int_t *info);
magma_int_t magma_cgeqrs_gpu(magma_int_t m, magma_int_t n, magma_int_t nrhs, magmaFloatComplex_const_ptr dA,
                             magma_int_t ldda, const magmaFloatComplex *tau, magmaFloatComplex_ptr dT,
                             magmaFloatComplex_ptr dB, magma_int_t lddb, magmaFloatComplex *work,
                             magma_int_t lwork, magma_int_t *info);
magma_int_t magma_zgeqrs_gpu(magma_int_t m, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex_const_ptr dA,
                             magma_int_t ldda, const magmaDoubleComplex *tau, magmaDoubleComplex_ptr dT,
                             magmaDoubleComplex_ptr dB, magma_int_t lddb, magmaDoubleComplex *work,
                             magma_int_t lwork, magma_int_t *info);

/* gels: solves op(A) X = B for an m by n A of full rank, in the least-squares sense if op(A) is tall and with
 * the least norm if it is wide. op is nothing or the adjoint. B has max(m, n) rows, and A becomes what geqrf
 * makes of it, or gelqf if m < n. A zero A gives a zero X. Otherwise info = i > 0: the triangular factor has
 * a zero at (i, i), and there is no solution. The least lwork of gels_gpu is 1. */
magma_int_t magma_sgels(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs, float *A,
                        magma_int_t lda, float *B, magma_int_t ldb, float *work, magma_int_t lwork,
                        magma_int_t *info);
magma_int_t magma_dgels(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs, double *A,
                        magma_int_t lda, double *B, magma_int_t ldb, double *work, magma_int_t lwork,
                        magma_int_t *info);
magma_int_t magma_cgels(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs,
                        magmaFloatComplex *A, magma_int_t lda, magmaFloatComplex *B, magma_int_t ldb,
                        magmaFloatComplex *work, magma_int_t lwork, magma_int_t *info);
magma_int_t magma_zgels(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs,
                        magmaDoubleComplex *A, magma_int_t lda, magmaDoubleComplex *B, magma_int_t ldb,
                        magmaDoubleComplex *work, magma_int_t lwork, magma_int_t *info);

magma_int_t magma_sgels_gpu(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs,
                            magmaFloat_ptr dA, magma_int_t ldda, magmaFloat_ptr dB, magma_int_t lddb,
                            float *work, magma_int_t lwork, magma_int_t *info);
magma_int_t magma_dgels_gpu(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs,
                            magmaDouble_ptr dA, magma_int_t ldda, magmaDouble_ptr dB, magma_int_t lddb,
                            double *work, magma_int_t lwork, magma_int_t *info);
magma_int_t magma_cgels_gpu(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs,
                            magmaFloatComplex_ptr dA, magma_int_t ldda, magmaFloatComplex_ptr dB,
                            magma_int_t lddb, magmaFloatComplex *work, magma_int_t lwork, magma_int_t *info);
magma_int_t magma_zgels_gpu(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs,
                            magmaDoubleComplex_ptr dA, magma_int_t ldda, magmaDoubleComplex_ptr dB,
                            magma_int_t lddb, magmaDoubleComplex *work, magma_int_t lwork, magma_int_t *info);

magma_int_t magma_sgels_async(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs,
                              magmaFloat_ptr dA, magma_int_t ldda, magmaFloat_ptr dB, magma_int_t lddb,
                              magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_dgels_async(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs,
                              magmaDouble_ptr dA, magma_int_t ldda, magmaDouble_ptr dB, magma_int_t lddb,
                              magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_cgels_async(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs,
                              magmaFloatComplex_ptr dA, magma_int_t ldda, magmaFloatComplex_ptr dB,
                              magma_int_t lddb, magmaInt_ptr dinfo, magma_queue_t queue);
magma_int_t magma_zgels_async(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs,
                              magmaDoubleComplex_ptr dA, magma_int_t ldda, magmaDoubleComplex_ptr dB,
                              magma_int_t lddb, magmaInt_ptr dinfo, magma_queue_t queue);

BASALT_END_API

#endif
