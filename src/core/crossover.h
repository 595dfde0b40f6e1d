/* When a call on host arrays is worth the trip to the GPU. The library and the drop-in both ask here. */
#ifndef BASALT_CROSSOVER_H
#define BASALT_CROSSOVER_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    JOB_POTRF,
    JOB_POTRS,
    JOB_POSV,
    JOB_POTRI,
    JOB_TRTRI,
    JOB_LAUUM,
    JOB_TRTRS,
    JOB_GTTRF,
    JOB_GTTRS,
    JOB_GTSV,
    JOB_GTSOLVE,
    JOB_PTTRF,
    JOB_PTTRS,
    JOB_PTSV
} job_kind;

typedef struct {
    job_kind kind;
    char precision;  /* 's', 'd', 'c' or 'z' */
    int64_t n, nrhs; /* nrhs is -1 where the routine has none */
} job;

static inline bool is_tridiagonal(job j)
{
    return j.kind >= JOB_GTTRF;
}

/* No dense job of a smaller order is worth it: a test cheap enough for every call. */
enum { SMALLEST_GPU_ORDER = 256 };

/* Real floating-point operations, to leading order. */
double job_flops(job j);

/* Whether a GPU that has already started beats the host LAPACK, copies included. */
bool job_suits_gpu(job j);

/* Whether Basalt's own threads and vectors on the CPU beat the host LAPACK. The GPU comes first if both do.
 */
bool job_suits_threads(job j);

#endif
