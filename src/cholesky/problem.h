/* A call to one of the family's routines, and the ways to run it. */
#ifndef BASALT_CHOLESKY_PROBLEM_H
#define BASALT_CHOLESKY_PROBLEM_H

#include "core/crossover.h"
#include "core/matrix.h"
#include "device/mirror.h"

/* The arguments that a routine lacks keep their neutral values. A and B are on the host or the device. */
typedef struct {
    const char *routine; /* the public name */
    job_kind kind;
    magma_uplo_t uplo;
    magma_trans_t trans;
    magma_diag_t diag;
    magma_int_t n, nrhs;
    scalar *A;
    magma_int_t lda;
    scalar *B;
    magma_int_t ldb;
    bool gpu_panels;
} problem;

static inline bool solves(const problem *p)
{
    return p->kind == JOB_POTRS || p->kind == JOB_POSV || p->kind == JOB_TRTRS;
}

static inline bool writes_A(const problem *p)
{
    return p->kind != JOB_POTRS && p->kind != JOB_TRTRS;
}

/* Whether a zero on the diagonal stops the routine before it starts. */
static inline bool refuses_singular(const problem *p)
{
    return p->kind == JOB_POTRI ||
           ((p->kind == JOB_TRTRI || p->kind == JOB_TRTRS) && p->diag == MagmaNonUnit);
}

/* Queues a problem on device arrays, which may be the mirrors of host arrays. info is a device word. */
void queue_problem(context *ctx, const problem *p, mirror *A, mirror *B, magma_int_t *info)
    TYPED(queue_problem);

/* Does a problem on host arrays by the host LAPACK, given that the first done_A lines of A and done_B columns
 * of B hold their results and the rest is untouched. Returns info. */
magma_int_t finish_on_host(const problem *p, int64_t done_A, int64_t done_B) TYPED(finish_on_host);

/* The three forms of every routine. Each checks the arguments and returns what the public call does. */
magma_int_t run_on_host_arrays(problem p, magma_int_t *info) TYPED(run_on_host_arrays);
magma_int_t run_on_device_arrays(problem p, magma_int_t *info) TYPED(run_on_device_arrays);
magma_int_t run_in_queue(problem p, magma_int_t *dinfo, context *ctx) TYPED(run_in_queue);

#endif
