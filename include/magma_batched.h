/* Many small matrices at once. Each routine does to every member of a batch what its namesake does to one
 * matrix.
 *
 * All arrays are on the device, the arrays of pointers, sizes and infos too. A routine only queues its work,
 * takes no workspace, and returns 0, -i for a bad i-th argument, or the queue's failure. Each member has its
 * own info, and one that fails leaves the others right.
 *
 * A _strided form takes the first member of each operand, and the entries from one member to the next.
 * Members that are written must not overlap. For those that are only read, a stride of 0 shares one. */
#ifndef MAGMA_BATCHED_H
#define MAGMA_BATCHED_H

#include "magma_types.h"

BASALT_BEGIN_API

/* set_pointer: output_array[b] = input + b batch_offset + row + column lda. */
magma_int_t magma_sset_pointer(float **output_array, magmaFloat_ptr input, magma_int_t lda, magma_int_t row,
                               magma_int_t column, magma_int_t batch_offset, magma_int_t batchCount,
                               magma_queue_t queue);
magma_int_t magma_dset_pointer(double **output_array, magmaDouble_ptr input, magma_int_t lda, magma_int_t row,
                               magma_int_t column, magma_int_t batch_offset, magma_int_t batchCount,
                               magma_queue_t queue);
magma_int_t magma_cset_pointer(magmaFloatComplex **output_array, magmaFloatComplex_ptr input, magma_int_t lda,
                               magma_int_t row, magma_int_t column, magma_int_t batch_offset,
                               magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_zset_pointer(magmaDoubleComplex **output_array, magmaDoubleComplex_ptr input,
                               magma_int_t lda, magma_int_t row, magma_int_t column, magma_int_t batch_offset,
                               magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_iset_pointer(magma_int_t **output_array, magmaInt_ptr input, magma_int_t lda,
                               magma_int_t row, magma_int_t column, magma_int_t batch_offset,
                               magma_int_t batchCount, magma_queue_t queue);

/* potrf_batched: info = i > 0 if the minor of order i is not positive definite. */
magma_int_t magma_spotrf_batched(magma_uplo_t uplo, magma_int_t n, float **dA_array, magma_int_t ldda,
                                 magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_dpotrf_batched(magma_uplo_t uplo, magma_int_t n, double **dA_array, magma_int_t ldda,
                                 magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_cpotrf_batched(magma_uplo_t uplo, magma_int_t n, magmaFloatComplex **dA_array,
                                 magma_int_t ldda, magmaInt_ptr info_array, magma_int_t batchCount,
                                 magma_queue_t queue);
magma_int_t magma_zpotrf_batched(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex **dA_array,
                                 magma_int_t ldda, magmaInt_ptr info_array, magma_int_t batchCount,
                                 magma_queue_t queue);

magma_int_t magma_spotrf_batched_strided(magma_uplo_t uplo, magma_int_t n, magmaFloat_ptr dA,
                                         magma_int_t ldda, magma_int_t strideA, magmaInt_ptr info_array,
                                         magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_dpotrf_batched_strided(magma_uplo_t uplo, magma_int_t n, magmaDouble_ptr dA,
                                         magma_int_t ldda, magma_int_t strideA, magmaInt_ptr info_array,
                                         magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_cpotrf_batched_strided(magma_uplo_t uplo, magma_int_t n, magmaFloatComplex_ptr dA,
                                         magma_int_t ldda, magma_int_t strideA, magmaInt_ptr info_array,
                                         magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_zpotrf_batched_strided(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_ptr dA,
                                         magma_int_t ldda, magma_int_t strideA, magmaInt_ptr info_array,
                                         magma_int_t batchCount, magma_queue_t queue);

/* potrs_batched */
magma_int_t magma_spotrs_batched(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, float **dA_array,
                                 magma_int_t ldda, float **dB_array, magma_int_t lddb, magma_int_t batchCount,
                                 magma_queue_t queue);
magma_int_t magma_dpotrs_batched(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, double **dA_array,
                                 magma_int_t ldda, double **dB_array, magma_int_t lddb,
                                 magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_cpotrs_batched(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                 magmaFloatComplex **dA_array, magma_int_t ldda, magmaFloatComplex **dB_array,
                                 magma_int_t lddb, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_zpotrs_batched(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                 magmaDoubleComplex **dA_array, magma_int_t ldda,
                                 magmaDoubleComplex **dB_array, magma_int_t lddb, magma_int_t batchCount,
                                 magma_queue_t queue);

magma_int_t magma_spotrs_batched_strided(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                         magmaFloat_const_ptr dA, magma_int_t ldda, magma_int_t strideA,
                                         magmaFloat_ptr dB, magma_int_t lddb, magma_int_t strideB,
                                         magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_dpotrs_batched_strided(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                         magmaDouble_const_ptr dA, magma_int_t ldda, magma_int_t strideA,
                                         magmaDouble_ptr dB, magma_int_t lddb, magma_int_t strideB,
                                         magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_cpotrs_batched_strided(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                         magmaFloatComplex_const_ptr dA, magma_int_t ldda,
                                         magma_int_t strideA, magmaFloatComplex_ptr dB, magma_int_t lddb,
                                         magma_int_t strideB, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_zpotrs_batched_strided(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                         magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                         magma_int_t strideA, magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                         magma_int_t strideB, magma_int_t batchCount, magma_queue_t queue);

/* posv_batched: a member that fails keeps its B. */
magma_int_t magma_sposv_batched(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, float **dA_array,
                                magma_int_t ldda, float **dB_array, magma_int_t lddb, magmaInt_ptr info_array,
                                magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_dposv_batched(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, double **dA_array,
                                magma_int_t ldda, double **dB_array, magma_int_t lddb,
                                magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_cposv_batched(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                magmaFloatComplex **dA_array, magma_int_t ldda, magmaFloatComplex **dB_array,
                                magma_int_t lddb, magmaInt_ptr info_array, magma_int_t batchCount,
                                magma_queue_t queue);
magma_int_t magma_zposv_batched(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                magmaDoubleComplex **dA_array, magma_int_t ldda,
                                magmaDoubleComplex **dB_array, magma_int_t lddb, magmaInt_ptr info_array,
                                magma_int_t batchCount, magma_queue_t queue);

magma_int_t magma_sposv_batched_strided(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaFloat_ptr dA,
                                        magma_int_t ldda, magma_int_t strideA, magmaFloat_ptr dB,
                                        magma_int_t lddb, magma_int_t strideB, magmaInt_ptr info_array,
                                        magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_dposv_batched_strided(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                        magmaDouble_ptr dA, magma_int_t ldda, magma_int_t strideA,
                                        magmaDouble_ptr dB, magma_int_t lddb, magma_int_t strideB,
                                        magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_cposv_batched_strided(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                        magmaFloatComplex_ptr dA, magma_int_t ldda, magma_int_t strideA,
                                        magmaFloatComplex_ptr dB, magma_int_t lddb, magma_int_t strideB,
                                        magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_zposv_batched_strided(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                        magmaDoubleComplex_ptr dA, magma_int_t ldda, magma_int_t strideA,
                                        magmaDoubleComplex_ptr dB, magma_int_t lddb, magma_int_t strideB,
                                        magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);

/* getrf_batched: info = i > 0 if U(i, i) is the first zero. The factorization is complete even so. */
magma_int_t magma_sgetrf_batched(magma_int_t m, magma_int_t n, float **dA_array, magma_int_t ldda,
                                 magma_int_t **dipiv_array, magmaInt_ptr info_array, magma_int_t batchCount,
                                 magma_queue_t queue);
magma_int_t magma_dgetrf_batched(magma_int_t m, magma_int_t n, double **dA_array, magma_int_t ldda,
                                 magma_int_t **dipiv_array, magmaInt_ptr info_array, magma_int_t batchCount,
                                 magma_queue_t queue);
magma_int_t magma_cgetrf_batched(magma_int_t m, magma_int_t n, magmaFloatComplex **dA_array, magma_int_t ldda,
                                 magma_int_t **dipiv_array, magmaInt_ptr info_array, magma_int_t batchCount,
                                 magma_queue_t queue);
magma_int_t magma_zgetrf_batched(magma_int_t m, magma_int_t n, magmaDoubleComplex **dA_array,
                                 magma_int_t ldda, magma_int_t **dipiv_array, magmaInt_ptr info_array,
                                 magma_int_t batchCount, magma_queue_t queue);

magma_int_t magma_sgetrf_batched_strided(magma_int_t m, magma_int_t n, magmaFloat_ptr dA, magma_int_t ldda,
                                         magma_int_t strideA, magmaInt_ptr dipiv, magma_int_t stride_piv,
                                         magmaInt_ptr info_array, magma_int_t batchCount,
                                         magma_queue_t queue);
magma_int_t magma_dgetrf_batched_strided(magma_int_t m, magma_int_t n, magmaDouble_ptr dA, magma_int_t ldda,
                                         magma_int_t strideA, magmaInt_ptr dipiv, magma_int_t stride_piv,
                                         magmaInt_ptr info_array, magma_int_t batchCount,
                                         magma_queue_t queue);
magma_int_t magma_cgetrf_batched_strided(magma_int_t m, magma_int_t n, magmaFloatComplex_ptr dA,
                                         magma_int_t ldda, magma_int_t strideA, magmaInt_ptr dipiv,
                                         magma_int_t stride_piv, magmaInt_ptr info_array,
                                         magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_zgetrf_batched_strided(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                                         magma_int_t ldda, magma_int_t strideA, magmaInt_ptr dipiv,
                                         magma_int_t stride_piv, magmaInt_ptr info_array,
                                         magma_int_t batchCount, magma_queue_t queue);

/* getrs_batched: a member with a pivot outside 1 to n gets a B of NaN. */
magma_int_t magma_sgetrs_batched(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, float **dA_array,
                                 magma_int_t ldda, magma_int_t **dipiv_array, float **dB_array,
                                 magma_int_t lddb, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_dgetrs_batched(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, double **dA_array,
                                 magma_int_t ldda, magma_int_t **dipiv_array, double **dB_array,
                                 magma_int_t lddb, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_cgetrs_batched(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                 magmaFloatComplex **dA_array, magma_int_t ldda, magma_int_t **dipiv_array,
                                 magmaFloatComplex **dB_array, magma_int_t lddb, magma_int_t batchCount,
                                 magma_queue_t queue);
magma_int_t magma_zgetrs_batched(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                 magmaDoubleComplex **dA_array, magma_int_t ldda, magma_int_t **dipiv_array,
                                 magmaDoubleComplex **dB_array, magma_int_t lddb, magma_int_t batchCount,
                                 magma_queue_t queue);

magma_int_t magma_sgetrs_batched_strided(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                         magmaFloat_const_ptr dA, magma_int_t ldda, magma_int_t strideA,
                                         magmaInt_const_ptr dipiv, magma_int_t stride_piv, magmaFloat_ptr dB,
                                         magma_int_t lddb, magma_int_t strideB, magma_int_t batchCount,
                                         magma_queue_t queue);
magma_int_t magma_dgetrs_batched_strided(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                         magmaDouble_const_ptr dA, magma_int_t ldda, magma_int_t strideA,
                                         magmaInt_const_ptr dipiv, magma_int_t stride_piv, magmaDouble_ptr dB,
                                         magma_int_t lddb, magma_int_t strideB, magma_int_t batchCount,
                                         magma_queue_t queue);
magma_int_t magma_cgetrs_batched_strided(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                         magmaFloatComplex_const_ptr dA, magma_int_t ldda,
                                         magma_int_t strideA, magmaInt_const_ptr dipiv,
                                         magma_int_t stride_piv, magmaFloatComplex_ptr dB, magma_int_t lddb,
                                         magma_int_t strideB, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_zgetrs_batched_strided(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                         magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                         magma_int_t strideA, magmaInt_const_ptr dipiv,
                                         magma_int_t stride_piv, magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                         magma_int_t strideB, magma_int_t batchCount, magma_queue_t queue);

/* gesv_batched: a singular member keeps its B. */
magma_int_t magma_sgesv_batched(magma_int_t n, magma_int_t nrhs, float **dA_array, magma_int_t ldda,
                                magma_int_t **dipiv_array, float **dB_array, magma_int_t lddb,
                                magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_dgesv_batched(magma_int_t n, magma_int_t nrhs, double **dA_array, magma_int_t ldda,
                                magma_int_t **dipiv_array, double **dB_array, magma_int_t lddb,
                                magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_cgesv_batched(magma_int_t n, magma_int_t nrhs, magmaFloatComplex **dA_array,
                                magma_int_t ldda, magma_int_t **dipiv_array, magmaFloatComplex **dB_array,
                                magma_int_t lddb, magmaInt_ptr info_array, magma_int_t batchCount,
                                magma_queue_t queue);
magma_int_t magma_zgesv_batched(magma_int_t n, magma_int_t nrhs, magmaDoubleComplex **dA_array,
                                magma_int_t ldda, magma_int_t **dipiv_array, magmaDoubleComplex **dB_array,
                                magma_int_t lddb, magmaInt_ptr info_array, magma_int_t batchCount,
                                magma_queue_t queue);

magma_int_t magma_sgesv_batched_strided(magma_int_t n, magma_int_t nrhs, magmaFloat_ptr dA, magma_int_t ldda,
                                        magma_int_t strideA, magmaInt_ptr dipiv, magma_int_t stride_piv,
                                        magmaFloat_ptr dB, magma_int_t lddb, magma_int_t strideB,
                                        magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_dgesv_batched_strided(magma_int_t n, magma_int_t nrhs, magmaDouble_ptr dA, magma_int_t ldda,
                                        magma_int_t strideA, magmaInt_ptr dipiv, magma_int_t stride_piv,
                                        magmaDouble_ptr dB, magma_int_t lddb, magma_int_t strideB,
                                        magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_cgesv_batched_strided(magma_int_t n, magma_int_t nrhs, magmaFloatComplex_ptr dA,
                                        magma_int_t ldda, magma_int_t strideA, magmaInt_ptr dipiv,
                                        magma_int_t stride_piv, magmaFloatComplex_ptr dB, magma_int_t lddb,
                                        magma_int_t strideB, magmaInt_ptr info_array, magma_int_t batchCount,
                                        magma_queue_t queue);
magma_int_t magma_zgesv_batched_strided(magma_int_t n, magma_int_t nrhs, magmaDoubleComplex_ptr dA,
                                        magma_int_t ldda, magma_int_t strideA, magmaInt_ptr dipiv,
                                        magma_int_t stride_piv, magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                        magma_int_t strideB, magmaInt_ptr info_array, magma_int_t batchCount,
                                        magma_queue_t queue);

/* getri_outofplace_batched: the inverses from getrf's factors, in other arrays. A member whose U(i, i) is
 * zero gets info = i, and one with a pivot outside 1 to n gets minus the position of the pivots. Its inverse
 * is not written. */
magma_int_t magma_sgetri_outofplace_batched(magma_int_t n, float **dA_array, magma_int_t ldda,
                                            magma_int_t **dipiv_array, float **dinvA_array, magma_int_t lddia,
                                            magmaInt_ptr info_array, magma_int_t batchCount,
                                            magma_queue_t queue);
magma_int_t magma_dgetri_outofplace_batched(magma_int_t n, double **dA_array, magma_int_t ldda,
                                            magma_int_t **dipiv_array, double **dinvA_array,
                                            magma_int_t lddia, magmaInt_ptr info_array,
                                            magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_cgetri_outofplace_batched(magma_int_t n, magmaFloatComplex **dA_array, magma_int_t ldda,
                                            magma_int_t **dipiv_array, magmaFloatComplex **dinvA_array,
                                            magma_int_t lddia, magmaInt_ptr info_array,
                                            magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_zgetri_outofplace_batched(magma_int_t n, magmaDoubleComplex **dA_array, magma_int_t ldda,
                                            magma_int_t **dipiv_array, magmaDoubleComplex **dinvA_array,
                                            magma_int_t lddia, magmaInt_ptr info_array,
                                            magma_int_t batchCount, magma_queue_t queue);

magma_int_t magma_sgetri_outofplace_batched_strided(magma_int_t n, magmaFloat_const_ptr dA, magma_int_t ldda,
                                                    magma_int_t strideA, magmaInt_const_ptr dipiv,
                                                    magma_int_t stride_piv, magmaFloat_ptr dinvA,
                                                    magma_int_t lddia, magma_int_t strideinvA,
                                                    magmaInt_ptr info_array, magma_int_t batchCount,
                                                    magma_queue_t queue);
magma_int_t magma_dgetri_outofplace_batched_strided(magma_int_t n, magmaDouble_const_ptr dA, magma_int_t ldda,
                                                    magma_int_t strideA, magmaInt_const_ptr dipiv,
                                                    magma_int_t stride_piv, magmaDouble_ptr dinvA,
                                                    magma_int_t lddia, magma_int_t strideinvA,
                                                    magmaInt_ptr info_array, magma_int_t batchCount,
                                                    magma_queue_t queue);
magma_int_t magma_cgetri_outofplace_batched_strided(magma_int_t n, magmaFloatComplex_const_ptr dA,
                                                    magma_int_t ldda, magma_int_t strideA,
                                                    magmaInt_const_ptr dipiv, magma_int_t stride_piv,
                                                    magmaFloatComplex_ptr dinvA, magma_int_t lddia,
                                                    magma_int_t strideinvA, magmaInt_ptr info_array,
                                                    magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_zgetri_outofplace_batched_strided(magma_int_t n, magmaDoubleComplex_const_ptr dA,
                                                    magma_int_t ldda, magma_int_t strideA,
                                                    magmaInt_const_ptr dipiv, magma_int_t stride_piv,
                                                    magmaDoubleComplex_ptr dinvA, magma_int_t lddia,
                                                    magma_int_t strideinvA, magmaInt_ptr info_array,
                                                    magma_int_t batchCount, magma_queue_t queue);

/* geqrf_batched: R and the reflectors as LAPACK leaves them. */
magma_int_t magma_sgeqrf_batched(magma_int_t m, magma_int_t n, float **dA_array, magma_int_t ldda,
                                 float **dtau_array, magmaInt_ptr info_array, magma_int_t batchCount,
                                 magma_queue_t queue);
magma_int_t magma_dgeqrf_batched(magma_int_t m, magma_int_t n, double **dA_array, magma_int_t ldda,
                                 double **dtau_array, magmaInt_ptr info_array, magma_int_t batchCount,
                                 magma_queue_t queue);
magma_int_t magma_cgeqrf_batched(magma_int_t m, magma_int_t n, magmaFloatComplex **dA_array, magma_int_t ldda,
                                 magmaFloatComplex **dtau_array, magmaInt_ptr info_array,
                                 magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_zgeqrf_batched(magma_int_t m, magma_int_t n, magmaDoubleComplex **dA_array,
                                 magma_int_t ldda, magmaDoubleComplex **dtau_array, magmaInt_ptr info_array,
                                 magma_int_t batchCount, magma_queue_t queue);

magma_int_t magma_sgeqrf_batched_strided(magma_int_t m, magma_int_t n, magmaFloat_ptr dA, magma_int_t ldda,
                                         magma_int_t strideA, magmaFloat_ptr dtau, magma_int_t stride_tau,
                                         magmaInt_ptr info_array, magma_int_t batchCount,
                                         magma_queue_t queue);
magma_int_t magma_dgeqrf_batched_strided(magma_int_t m, magma_int_t n, magmaDouble_ptr dA, magma_int_t ldda,
                                         magma_int_t strideA, magmaDouble_ptr dtau, magma_int_t stride_tau,
                                         magmaInt_ptr info_array, magma_int_t batchCount,
                                         magma_queue_t queue);
magma_int_t magma_cgeqrf_batched_strided(magma_int_t m, magma_int_t n, magmaFloatComplex_ptr dA,
                                         magma_int_t ldda, magma_int_t strideA, magmaFloatComplex_ptr dtau,
                                         magma_int_t stride_tau, magmaInt_ptr info_array,
                                         magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_zgeqrf_batched_strided(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                                         magma_int_t ldda, magma_int_t strideA, magmaDoubleComplex_ptr dtau,
                                         magma_int_t stride_tau, magmaInt_ptr info_array,
                                         magma_int_t batchCount, magma_queue_t queue);

/* potrf_vbatched and getrf_vbatched: each member has its own sizes and leading dimension. One whose entry in
 * the i-th argument is bad gets info = -i, and is left alone. The pointers of an empty member are not used.
 */
magma_int_t magma_spotrf_vbatched(magma_uplo_t uplo, magmaInt_ptr n, float **dA_array, magmaInt_ptr ldda,
                                  magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_dpotrf_vbatched(magma_uplo_t uplo, magmaInt_ptr n, double **dA_array, magmaInt_ptr ldda,
                                  magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_cpotrf_vbatched(magma_uplo_t uplo, magmaInt_ptr n, magmaFloatComplex **dA_array,
                                  magmaInt_ptr ldda, magmaInt_ptr info_array, magma_int_t batchCount,
                                  magma_queue_t queue);
magma_int_t magma_zpotrf_vbatched(magma_uplo_t uplo, magmaInt_ptr n, magmaDoubleComplex **dA_array,
                                  magmaInt_ptr ldda, magmaInt_ptr info_array, magma_int_t batchCount,
                                  magma_queue_t queue);

magma_int_t magma_sgetrf_vbatched(magmaInt_ptr m, magmaInt_ptr n, float **dA_array, magmaInt_ptr ldda,
                                  magma_int_t **dipiv_array, magmaInt_ptr info_array, magma_int_t batchCount,
                                  magma_queue_t queue);
magma_int_t magma_dgetrf_vbatched(magmaInt_ptr m, magmaInt_ptr n, double **dA_array, magmaInt_ptr ldda,
                                  magma_int_t **dipiv_array, magmaInt_ptr info_array, magma_int_t batchCount,
                                  magma_queue_t queue);
magma_int_t magma_cgetrf_vbatched(magmaInt_ptr m, magmaInt_ptr n, magmaFloatComplex **dA_array,
                                  magmaInt_ptr ldda, magma_int_t **dipiv_array, magmaInt_ptr info_array,
                                  magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_zgetrf_vbatched(magmaInt_ptr m, magmaInt_ptr n, magmaDoubleComplex **dA_array,
                                  magmaInt_ptr ldda, magma_int_t **dipiv_array, magmaInt_ptr info_array,
                                  magma_int_t batchCount, magma_queue_t queue);

/* gbtrf_batched, on LAPACK's band storage: lddab >= 2 kl + ku + 1. */
magma_int_t magma_sgbtrf_batched(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                 float **dAB_array, magma_int_t lddab, magma_int_t **dipiv_array,
                                 magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_dgbtrf_batched(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                 double **dAB_array, magma_int_t lddab, magma_int_t **dipiv_array,
                                 magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_cgbtrf_batched(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                 magmaFloatComplex **dAB_array, magma_int_t lddab, magma_int_t **dipiv_array,
                                 magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_zgbtrf_batched(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                 magmaDoubleComplex **dAB_array, magma_int_t lddab, magma_int_t **dipiv_array,
                                 magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);

magma_int_t magma_sgbtrf_batched_strided(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                         magmaFloat_ptr dAB, magma_int_t lddab, magma_int_t strideAB,
                                         magmaInt_ptr dipiv, magma_int_t stride_piv, magmaInt_ptr info_array,
                                         magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_dgbtrf_batched_strided(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                         magmaDouble_ptr dAB, magma_int_t lddab, magma_int_t strideAB,
                                         magmaInt_ptr dipiv, magma_int_t stride_piv, magmaInt_ptr info_array,
                                         magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_cgbtrf_batched_strided(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                         magmaFloatComplex_ptr dAB, magma_int_t lddab, magma_int_t strideAB,
                                         magmaInt_ptr dipiv, magma_int_t stride_piv, magmaInt_ptr info_array,
                                         magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_zgbtrf_batched_strided(magma_int_t m, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                         magmaDoubleComplex_ptr dAB, magma_int_t lddab, magma_int_t strideAB,
                                         magmaInt_ptr dipiv, magma_int_t stride_piv, magmaInt_ptr info_array,
                                         magma_int_t batchCount, magma_queue_t queue);

/* gbtrs_batched: a member with an i-th pivot outside i to min(i + kl, n) keeps its B, and its info is minus
 * the position of the pivots. */
magma_int_t magma_sgbtrs_batched(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                 magma_int_t nrhs, float **dAB_array, magma_int_t lddab,
                                 magma_int_t **dipiv_array, float **dB_array, magma_int_t lddb,
                                 magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_dgbtrs_batched(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                 magma_int_t nrhs, double **dAB_array, magma_int_t lddab,
                                 magma_int_t **dipiv_array, double **dB_array, magma_int_t lddb,
                                 magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_cgbtrs_batched(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                 magma_int_t nrhs, magmaFloatComplex **dAB_array, magma_int_t lddab,
                                 magma_int_t **dipiv_array, magmaFloatComplex **dB_array, magma_int_t lddb,
                                 magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_zgbtrs_batched(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                 magma_int_t nrhs, magmaDoubleComplex **dAB_array, magma_int_t lddab,
                                 magma_int_t **dipiv_array, magmaDoubleComplex **dB_array, magma_int_t lddb,
                                 magmaInt_ptr info_array, magma_int_t batchCount, magma_queue_t queue);

magma_int_t magma_sgbtrs_batched_strided(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                         magma_int_t nrhs, magmaFloat_const_ptr dAB, magma_int_t lddab,
                                         magma_int_t strideAB, magmaInt_const_ptr dipiv,
                                         magma_int_t stride_piv, magmaFloat_ptr dB, magma_int_t lddb,
                                         magma_int_t strideB, magmaInt_ptr info_array, magma_int_t batchCount,
                                         magma_queue_t queue);
magma_int_t magma_dgbtrs_batched_strided(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                         magma_int_t nrhs, magmaDouble_const_ptr dAB, magma_int_t lddab,
                                         magma_int_t strideAB, magmaInt_const_ptr dipiv,
                                         magma_int_t stride_piv, magmaDouble_ptr dB, magma_int_t lddb,
                                         magma_int_t strideB, magmaInt_ptr info_array, magma_int_t batchCount,
                                         magma_queue_t queue);
magma_int_t magma_cgbtrs_batched_strided(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                         magma_int_t nrhs, magmaFloatComplex_const_ptr dAB, magma_int_t lddab,
                                         magma_int_t strideAB, magmaInt_const_ptr dipiv,
                                         magma_int_t stride_piv, magmaFloatComplex_ptr dB, magma_int_t lddb,
                                         magma_int_t strideB, magmaInt_ptr info_array, magma_int_t batchCount,
                                         magma_queue_t queue);
magma_int_t magma_zgbtrs_batched_strided(magma_trans_t trans, magma_int_t n, magma_int_t kl, magma_int_t ku,
                                         magma_int_t nrhs, magmaDoubleComplex_const_ptr dAB,
                                         magma_int_t lddab, magma_int_t strideAB, magmaInt_const_ptr dipiv,
                                         magma_int_t stride_piv, magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                         magma_int_t strideB, magmaInt_ptr info_array, magma_int_t batchCount,
                                         magma_queue_t queue);

/* gbsv_batched: a singular member keeps its B. */
magma_int_t magma_sgbsv_batched(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                                float **dAB_array, magma_int_t lddab, magma_int_t **dipiv_array,
                                float **dB_array, magma_int_t lddb, magmaInt_ptr info_array,
                                magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_dgbsv_batched(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                                double **dAB_array, magma_int_t lddab, magma_int_t **dipiv_array,
                                double **dB_array, magma_int_t lddb, magmaInt_ptr info_array,
                                magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_cgbsv_batched(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                                magmaFloatComplex **dAB_array, magma_int_t lddab, magma_int_t **dipiv_array,
                                magmaFloatComplex **dB_array, magma_int_t lddb, magmaInt_ptr info_array,
                                magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_zgbsv_batched(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                                magmaDoubleComplex **dAB_array, magma_int_t lddab, magma_int_t **dipiv_array,
                                magmaDoubleComplex **dB_array, magma_int_t lddb, magmaInt_ptr info_array,
                                magma_int_t batchCount, magma_queue_t queue);

magma_int_t magma_sgbsv_batched_strided(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                                        magmaFloat_ptr dAB, magma_int_t lddab, magma_int_t strideAB,
                                        magmaInt_ptr dipiv, magma_int_t stride_piv, magmaFloat_ptr dB,
                                        magma_int_t lddb, magma_int_t strideB, magmaInt_ptr info_array,
                                        magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_dgbsv_batched_strided(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                                        magmaDouble_ptr dAB, magma_int_t lddab, magma_int_t strideAB,
                                        magmaInt_ptr dipiv, magma_int_t stride_piv, magmaDouble_ptr dB,
                                        magma_int_t lddb, magma_int_t strideB, magmaInt_ptr info_array,
                                        magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_cgbsv_batched_strided(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                                        magmaFloatComplex_ptr dAB, magma_int_t lddab, magma_int_t strideAB,
                                        magmaInt_ptr dipiv, magma_int_t stride_piv, magmaFloatComplex_ptr dB,
                                        magma_int_t lddb, magma_int_t strideB, magmaInt_ptr info_array,
                                        magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_zgbsv_batched_strided(magma_int_t n, magma_int_t kl, magma_int_t ku, magma_int_t nrhs,
                                        magmaDoubleComplex_ptr dAB, magma_int_t lddab, magma_int_t strideAB,
                                        magmaInt_ptr dipiv, magma_int_t stride_piv, magmaDoubleComplex_ptr dB,
                                        magma_int_t lddb, magma_int_t strideB, magmaInt_ptr info_array,
                                        magma_int_t batchCount, magma_queue_t queue);

/* gemm_batched: C = alpha op(A) op(B) + beta C. magmablas_dgemm_batched is Basalt's kernel. The other two use
 * cuBLAS where they can. */
magma_int_t magmablas_sgemm_batched(magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n,
                                    magma_int_t k, float alpha, const float *const *dA_array,
                                    magma_int_t ldda, const float *const *dB_array, magma_int_t lddb,
                                    float beta, float **dC_array, magma_int_t lddc, magma_int_t batchCount,
                                    magma_queue_t queue);
magma_int_t magmablas_dgemm_batched(magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n,
                                    magma_int_t k, double alpha, const double *const *dA_array,
                                    magma_int_t ldda, const double *const *dB_array, magma_int_t lddb,
                                    double beta, double **dC_array, magma_int_t lddc, magma_int_t batchCount,
                                    magma_queue_t queue);
magma_int_t magmablas_cgemm_batched(magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n,
                                    magma_int_t k, magmaFloatComplex alpha,
                                    const magmaFloatComplex *const *dA_array, magma_int_t ldda,
                                    const magmaFloatComplex *const *dB_array, magma_int_t lddb,
                                    magmaFloatComplex beta, magmaFloatComplex **dC_array, magma_int_t lddc,
                                    magma_int_t batchCount, magma_queue_t queue);
magma_int_t magmablas_zgemm_batched(magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n,
                                    magma_int_t k, magmaDoubleComplex alpha,
                                    const magmaDoubleComplex *const *dA_array, magma_int_t ldda,
                                    const magmaDoubleComplex *const *dB_array, magma_int_t lddb,
                                    magmaDoubleComplex beta, magmaDoubleComplex **dC_array, magma_int_t lddc,
                                    magma_int_t batchCount, magma_queue_t queue);

magma_int_t magma_sgemm_batched(magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n,
                                magma_int_t k, float alpha, const float *const *dA_array, magma_int_t ldda,
                                const float *const *dB_array, magma_int_t lddb, float beta, float **dC_array,
                                magma_int_t lddc, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_dgemm_batched(magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n,
                                magma_int_t k, double alpha, const double *const *dA_array, magma_int_t ldda,
                                const double *const *dB_array, magma_int_t lddb, double beta,
                                double **dC_array, magma_int_t lddc, magma_int_t batchCount,
                                magma_queue_t queue);
magma_int_t magma_cgemm_batched(magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n,
                                magma_int_t k, magmaFloatComplex alpha,
                                const magmaFloatComplex *const *dA_array, magma_int_t ldda,
                                const magmaFloatComplex *const *dB_array, magma_int_t lddb,
                                magmaFloatComplex beta, magmaFloatComplex **dC_array, magma_int_t lddc,
                                magma_int_t batchCount, magma_queue_t queue);
magma_int_t magma_zgemm_batched(magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n,
                                magma_int_t k, magmaDoubleComplex alpha,
                                const magmaDoubleComplex *const *dA_array, magma_int_t ldda,
                                const magmaDoubleComplex *const *dB_array, magma_int_t lddb,
                                magmaDoubleComplex beta, magmaDoubleComplex **dC_array, magma_int_t lddc,
                                magma_int_t batchCount, magma_queue_t queue);

magma_int_t magmablas_sgemm_batched_strided(magma_trans_t transA, magma_trans_t transB, magma_int_t m,
                                            magma_int_t n, magma_int_t k, float alpha,
                                            magmaFloat_const_ptr dA, magma_int_t ldda, magma_int_t strideA,
                                            magmaFloat_const_ptr dB, magma_int_t lddb, magma_int_t strideB,
                                            float beta, magmaFloat_ptr dC, magma_int_t lddc,
                                            magma_int_t strideC, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magmablas_dgemm_batched_strided(magma_trans_t transA, magma_trans_t transB, magma_int_t m,
                                            magma_int_t n, magma_int_t k, double alpha,
                                            magmaDouble_const_ptr dA, magma_int_t ldda, magma_int_t strideA,
                                            magmaDouble_const_ptr dB, magma_int_t lddb, magma_int_t strideB,
                                            double beta, magmaDouble_ptr dC, magma_int_t lddc,
                                            magma_int_t strideC, magma_int_t batchCount, magma_queue_t queue);
magma_int_t magmablas_cgemm_batched_strided(magma_trans_t transA, magma_trans_t transB, magma_int_t m,
                                            magma_int_t n, magma_int_t k, magmaFloatComplex alpha,
                                            magmaFloatComplex_const_ptr dA, magma_int_t ldda,
                                            magma_int_t strideA, magmaFloatComplex_const_ptr dB,
                                            magma_int_t lddb, magma_int_t strideB, magmaFloatComplex beta,
                                            magmaFloatComplex_ptr dC, magma_int_t lddc, magma_int_t strideC,
                                            magma_int_t batchCount, magma_queue_t queue);
magma_int_t magmablas_zgemm_batched_strided(magma_trans_t transA, magma_trans_t transB, magma_int_t m,
                                            magma_int_t n, magma_int_t k, magmaDoubleComplex alpha,
                                            magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                            magma_int_t strideA, magmaDoubleComplex_const_ptr dB,
                                            magma_int_t lddb, magma_int_t strideB, magmaDoubleComplex beta,
                                            magmaDoubleComplex_ptr dC, magma_int_t lddc, magma_int_t strideC,
                                            magma_int_t batchCount, magma_queue_t queue);

/* trsm_batched: B = alpha op(A)^-1 B, or alpha B op(A)^-1. */
magma_int_t magmablas_strsm_batched(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                                    magma_diag_t diag, magma_int_t m, magma_int_t n, float alpha,
                                    float **dA_array, magma_int_t ldda, float **dB_array, magma_int_t lddb,
                                    magma_int_t batchCount, magma_queue_t queue);
magma_int_t magmablas_dtrsm_batched(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                                    magma_diag_t diag, magma_int_t m, magma_int_t n, double alpha,
                                    double **dA_array, magma_int_t ldda, double **dB_array, magma_int_t lddb,
                                    magma_int_t batchCount, magma_queue_t queue);
magma_int_t magmablas_ctrsm_batched(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                                    magma_diag_t diag, magma_int_t m, magma_int_t n, magmaFloatComplex alpha,
                                    magmaFloatComplex **dA_array, magma_int_t ldda,
                                    magmaFloatComplex **dB_array, magma_int_t lddb, magma_int_t batchCount,
                                    magma_queue_t queue);
magma_int_t magmablas_ztrsm_batched(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                                    magma_diag_t diag, magma_int_t m, magma_int_t n, magmaDoubleComplex alpha,
                                    magmaDoubleComplex **dA_array, magma_int_t ldda,
                                    magmaDoubleComplex **dB_array, magma_int_t lddb, magma_int_t batchCount,
                                    magma_queue_t queue);

magma_int_t magmablas_strsm_batched_strided(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                                            magma_diag_t diag, magma_int_t m, magma_int_t n, float alpha,
                                            magmaFloat_const_ptr dA, magma_int_t ldda, magma_int_t strideA,
                                            magmaFloat_ptr dB, magma_int_t lddb, magma_int_t strideB,
                                            magma_int_t batchCount, magma_queue_t queue);
magma_int_t magmablas_dtrsm_batched_strided(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                                            magma_diag_t diag, magma_int_t m, magma_int_t n, double alpha,
                                            magmaDouble_const_ptr dA, magma_int_t ldda, magma_int_t strideA,
                                            magmaDouble_ptr dB, magma_int_t lddb, magma_int_t strideB,
                                            magma_int_t batchCount, magma_queue_t queue);
magma_int_t magmablas_ctrsm_batched_strided(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                                            magma_diag_t diag, magma_int_t m, magma_int_t n,
                                            magmaFloatComplex alpha, magmaFloatComplex_const_ptr dA,
                                            magma_int_t ldda, magma_int_t strideA, magmaFloatComplex_ptr dB,
                                            magma_int_t lddb, magma_int_t strideB, magma_int_t batchCount,
                                            magma_queue_t queue);
magma_int_t magmablas_ztrsm_batched_strided(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                                            magma_diag_t diag, magma_int_t m, magma_int_t n,
                                            magmaDoubleComplex alpha, magmaDoubleComplex_const_ptr dA,
                                            magma_int_t ldda, magma_int_t strideA, magmaDoubleComplex_ptr dB,
                                            magma_int_t lddb, magma_int_t strideB, magma_int_t batchCount,
                                            magma_queue_t queue);

BASALT_END_API

#endif
