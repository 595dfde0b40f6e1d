/* Whether a valid call goes to the library. */
#ifndef BASALT_LAPACK_POLICY_H
#define BASALT_LAPACK_POLICY_H

#include "core/crossover.h"

/* The host finishes such a job before a copy to the GPU would, so it need not pay for the cost model. */
static inline bool is_tiny_band(job j)
{
    return (double)j.n * (double)(j.kl + j.ku + 2) * (double)(j.nrhs > 0 ? j.nrhs + 1 : 1) < 2048;
}

/* Whether a library that has already started beats the host LAPACK. It is cheap enough for every call. */
static inline bool job_suits_library(job j)
{
    if (is_tridiagonal(j))
        return job_suits_gpu(j) || job_suits_threads(j);
    if (is_band(j))
        return !is_tiny_band(j) && job_suits_gpu(j);
    return (j.n >= SMALLEST_GPU_ORDER || j.m >= SMALLEST_GPU_ORDER) && job_suits_gpu(j);
}

/* For a job that suits the library, or is forced onto it. Returns NULL once the library is ready to take it,
 * and otherwise why the host LAPACK keeps it. */
const char *reason_to_stay(job j);

/* Counts what the library would have saved on a job that took the host this long. */
void count_missed_saving(job j, double host_seconds);

#endif
