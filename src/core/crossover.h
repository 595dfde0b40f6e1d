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
    JOB_GETRF,
    JOB_GETRS,
    JOB_GESV,
    JOB_GETRI,
    JOB_GEQRF,
    JOB_GELQF,
    JOB_ORMQR,
    JOB_ORGQR,
    JOB_GEQRS,
    JOB_GELS,
    JOB_PBTRF,
    JOB_PBTRS,
    JOB_PBSV,
    JOB_TBTRS,
    JOB_GBTRF,
    JOB_GBTRS,
    JOB_GBSV,
    JOB_GTTRF,
    JOB_GTTRS,
    JOB_GTSV,
    JOB_GTSOLVE,
    JOB_PTTRF,
    JOB_PTTRS,
    JOB_PTSV
} job_kind;

/* For ormqr the matrix is the reflectors', and the right-hand sides are the vectors that Q multiplies. */
typedef struct {
    job_kind kind;
    char precision;  /* 's', 'd', 'c' or 'z' */
    int64_t n, nrhs; /* nrhs is -1 where the routine has none */
    int64_t m;       /* the matrix's rows, where the routine takes a rectangle */
    int64_t kl, ku;  /* a band's. A triangle has kd as its kl, whichever half is stored */
    int64_t batch;   /* the members of a batch, or 0. If their sizes vary, n is -1 */
} job;

static inline bool is_householder(job_kind kind)
{
    return kind >= JOB_GEQRF && kind <= JOB_GELS;
}

static inline int64_t job_rows(job j)
{
    return j.kind == JOB_GETRF || j.kind == JOB_GBTRF || is_householder(j.kind) ? j.m : j.n;
}

static inline bool is_complex(job j)
{
    return j.precision == 'c' || j.precision == 'z';
}

static inline bool is_single(char precision)
{
    return precision == 's' || precision == 'c';
}

static inline double element_bytes(job j)
{
    return j.precision == 's' ? 4 : j.precision == 'z' ? 16 : 8;
}

static inline bool is_band(job j)
{
    return j.kind >= JOB_PBTRF && j.kind <= JOB_GBSV;
}

static inline bool is_band_lu(job_kind kind)
{
    return kind >= JOB_GBTRF && kind <= JOB_GBSV;
}

static inline bool factors_band(job_kind kind)
{
    return kind == JOB_PBTRF || kind == JOB_PBSV || kind == JOB_GBTRF || kind == JOB_GBSV;
}

static inline bool is_tridiagonal(job j)
{
    return j.kind >= JOB_GTTRF;
}

/* No dense job with fewer rows and fewer columns is worth it: a test cheap enough for every call. */
enum { SMALLEST_GPU_ORDER = 256 };

/* Real floating-point operations, to leading order. */
double job_flops(job j);

/* The entries of a dense job's operands. */
double job_entries(job j);

/* Whether a GPU like the H100 that has already started beats this machine's LAPACK, copies included. */
bool job_suits_gpu(job j);

/* Whether Basalt's own threads and vectors on the CPU beat the host LAPACK. No such job suits the GPU. */
bool job_suits_threads(job j);

#endif
