/* The family's public names, each in s, d, c and z and each also with _gpu and _async:
 * magma_dpotrf, magma_dpotrs, magma_dposv, magma_dpotri, magma_dtrtri, magma_dlauum and magma_dtrtrs. */
#include "magma_cholesky.h"

#include "cholesky/problem.h"
#include "core/tuning.h"

static problem in_place(const char *routine, job_kind kind, magma_uplo_t uplo, magma_diag_t diag,
                        magma_int_t n, scalar *A, magma_int_t lda)
{
    return (problem){.routine = routine,
                     .kind = kind,
                     .uplo = uplo,
                     .trans = MagmaNoTrans,
                     .diag = diag,
                     .n = n,
                     .A = A,
                     .lda = lda};
}

static problem linear_system(const char *routine, job_kind kind, magma_uplo_t uplo, magma_trans_t trans,
                             magma_diag_t diag, magma_int_t n, magma_int_t nrhs, const scalar *A,
                             magma_int_t lda, scalar *B, magma_int_t ldb)
{
    problem p = in_place(routine, kind, uplo, diag, n, (scalar *)A, lda);
    p.trans = trans;
    p.nrhs = nrhs;
    p.B = B;
    p.ldb = ldb;
    return p;
}

magma_int_t MAGMA(potrf)(magma_uplo_t uplo, magma_int_t n, scalar *A, magma_int_t lda, magma_int_t *info)
{
    return run_on_host_arrays(in_place(__func__, JOB_POTRF, uplo, MagmaNonUnit, n, A, lda), info);
}

magma_int_t MAGMA(potrf_gpu)(magma_uplo_t uplo, magma_int_t n, scalar *dA, magma_int_t ldda,
                             magma_int_t *info)
{
    return run_on_device_arrays(in_place(__func__, JOB_POTRF, uplo, MagmaNonUnit, n, dA, ldda), info);
}

magma_int_t MAGMA(potrf_async)(magma_uplo_t uplo, magma_int_t n, scalar *dA, magma_int_t ldda,
                               magma_int_t *dinfo, magma_queue_t queue)
{
    return run_in_queue(in_place(__func__, JOB_POTRF, uplo, MagmaNonUnit, n, dA, ldda), dinfo, queue);
}

magma_int_t MAGMA(potrf_native)(magma_uplo_t uplo, magma_int_t n, scalar *dA, magma_int_t ldda,
                                magma_int_t *info)
{
    problem p = in_place(__func__, JOB_POTRF, uplo, MagmaNonUnit, n, dA, ldda);
    p.gpu_panels = true;
    return run_on_device_arrays(p, info);
}

magma_int_t WITH_LETTER(magma_get_, potrf_nb)(magma_int_t n)
{
    return (magma_int_t)plan_potrf((potrf_case){.precision = *PRECISION_LETTER, .n = n, .fast_fp64 = true})
        .nb;
}

magma_int_t MAGMA(potrs)(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, const scalar *A, magma_int_t lda,
                         scalar *B, magma_int_t ldb, magma_int_t *info)
{
    return run_on_host_arrays(
        linear_system(__func__, JOB_POTRS, uplo, MagmaNoTrans, MagmaNonUnit, n, nrhs, A, lda, B, ldb), info);
}

magma_int_t MAGMA(potrs_gpu)(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, const scalar *dA,
                             magma_int_t ldda, scalar *dB, magma_int_t lddb, magma_int_t *info)
{
    return run_on_device_arrays(
        linear_system(__func__, JOB_POTRS, uplo, MagmaNoTrans, MagmaNonUnit, n, nrhs, dA, ldda, dB, lddb),
        info);
}

magma_int_t MAGMA(potrs_async)(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, const scalar *dA,
                               magma_int_t ldda, scalar *dB, magma_int_t lddb, magma_int_t *dinfo,
                               magma_queue_t queue)
{
    return run_in_queue(
        linear_system(__func__, JOB_POTRS, uplo, MagmaNoTrans, MagmaNonUnit, n, nrhs, dA, ldda, dB, lddb),
        dinfo, queue);
}

magma_int_t MAGMA(posv)(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, scalar *A, magma_int_t lda,
                        scalar *B, magma_int_t ldb, magma_int_t *info)
{
    return run_on_host_arrays(
        linear_system(__func__, JOB_POSV, uplo, MagmaNoTrans, MagmaNonUnit, n, nrhs, A, lda, B, ldb), info);
}

magma_int_t MAGMA(posv_gpu)(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, scalar *dA, magma_int_t ldda,
                            scalar *dB, magma_int_t lddb, magma_int_t *info)
{
    return run_on_device_arrays(
        linear_system(__func__, JOB_POSV, uplo, MagmaNoTrans, MagmaNonUnit, n, nrhs, dA, ldda, dB, lddb),
        info);
}

magma_int_t MAGMA(posv_async)(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, scalar *dA,
                              magma_int_t ldda, scalar *dB, magma_int_t lddb, magma_int_t *dinfo,
                              magma_queue_t queue)
{
    return run_in_queue(
        linear_system(__func__, JOB_POSV, uplo, MagmaNoTrans, MagmaNonUnit, n, nrhs, dA, ldda, dB, lddb),
        dinfo, queue);
}

magma_int_t MAGMA(potri)(magma_uplo_t uplo, magma_int_t n, scalar *A, magma_int_t lda, magma_int_t *info)
{
    return run_on_host_arrays(in_place(__func__, JOB_POTRI, uplo, MagmaNonUnit, n, A, lda), info);
}

magma_int_t MAGMA(potri_gpu)(magma_uplo_t uplo, magma_int_t n, scalar *dA, magma_int_t ldda,
                             magma_int_t *info)
{
    return run_on_device_arrays(in_place(__func__, JOB_POTRI, uplo, MagmaNonUnit, n, dA, ldda), info);
}

magma_int_t MAGMA(potri_async)(magma_uplo_t uplo, magma_int_t n, scalar *dA, magma_int_t ldda,
                               magma_int_t *dinfo, magma_queue_t queue)
{
    return run_in_queue(in_place(__func__, JOB_POTRI, uplo, MagmaNonUnit, n, dA, ldda), dinfo, queue);
}

magma_int_t MAGMA(trtri)(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, scalar *A, magma_int_t lda,
                         magma_int_t *info)
{
    return run_on_host_arrays(in_place(__func__, JOB_TRTRI, uplo, diag, n, A, lda), info);
}

magma_int_t MAGMA(trtri_gpu)(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, scalar *dA,
                             magma_int_t ldda, magma_int_t *info)
{
    return run_on_device_arrays(in_place(__func__, JOB_TRTRI, uplo, diag, n, dA, ldda), info);
}

magma_int_t MAGMA(trtri_async)(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, scalar *dA,
                               magma_int_t ldda, magma_int_t *dinfo, magma_queue_t queue)
{
    return run_in_queue(in_place(__func__, JOB_TRTRI, uplo, diag, n, dA, ldda), dinfo, queue);
}

magma_int_t MAGMA(lauum)(magma_uplo_t uplo, magma_int_t n, scalar *A, magma_int_t lda, magma_int_t *info)
{
    return run_on_host_arrays(in_place(__func__, JOB_LAUUM, uplo, MagmaNonUnit, n, A, lda), info);
}

magma_int_t MAGMA(lauum_gpu)(magma_uplo_t uplo, magma_int_t n, scalar *dA, magma_int_t ldda,
                             magma_int_t *info)
{
    return run_on_device_arrays(in_place(__func__, JOB_LAUUM, uplo, MagmaNonUnit, n, dA, ldda), info);
}

magma_int_t MAGMA(lauum_async)(magma_uplo_t uplo, magma_int_t n, scalar *dA, magma_int_t ldda,
                               magma_int_t *dinfo, magma_queue_t queue)
{
    return run_in_queue(in_place(__func__, JOB_LAUUM, uplo, MagmaNonUnit, n, dA, ldda), dinfo, queue);
}

magma_int_t MAGMA(trtrs)(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n,
                         magma_int_t nrhs, const scalar *A, magma_int_t lda, scalar *B, magma_int_t ldb,
                         magma_int_t *info)
{
    return run_on_host_arrays(linear_system(__func__, JOB_TRTRS, uplo, trans, diag, n, nrhs, A, lda, B, ldb),
                              info);
}

magma_int_t MAGMA(trtrs_gpu)(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n,
                             magma_int_t nrhs, const scalar *dA, magma_int_t ldda, scalar *dB,
                             magma_int_t lddb, magma_int_t *info)
{
    return run_on_device_arrays(
        linear_system(__func__, JOB_TRTRS, uplo, trans, diag, n, nrhs, dA, ldda, dB, lddb), info);
}

magma_int_t MAGMA(trtrs_async)(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n,
                               magma_int_t nrhs, const scalar *dA, magma_int_t ldda, scalar *dB,
                               magma_int_t lddb, magma_int_t *dinfo, magma_queue_t queue)
{
    return run_in_queue(linear_system(__func__, JOB_TRTRS, uplo, trans, diag, n, nrhs, dA, ldda, dB, lddb),
                        dinfo, queue);
}
