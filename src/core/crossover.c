#include "core/crossover.h"

#include "core/band_costs.h"
#include "core/machine.h"
#include "core/range.h"

double job_flops(job j)
{
    if (is_tridiagonal(j))
        return (is_complex(j) ? 4 : 1) * (double)j.n * (4 + 7 * (double)(j.nrhs > 0 ? j.nrhs : 0));

    /* With k the shorter side and l the longer, the multiples of k^3, l k^2, k^2 nrhs and l k nrhs. */
    static const double counts[][4] = {
        [JOB_POTRF] = {1.0 / 3},      [JOB_POTRS] = {0, 0, 2},           [JOB_POSV] = {1.0 / 3, 0, 2},
        [JOB_POTRI] = {2.0 / 3},      [JOB_TRTRI] = {1.0 / 3},           [JOB_LAUUM] = {1.0 / 3},
        [JOB_TRTRS] = {0, 0, 1},      [JOB_GETRF] = {-1.0 / 3, 1},       [JOB_GETRS] = {0, 0, 2},
        [JOB_GESV] = {2.0 / 3, 0, 2}, [JOB_GETRI] = {4.0 / 3},           [JOB_GEQRF] = {-2.0 / 3, 2},
        [JOB_GELQF] = {-2.0 / 3, 2},  [JOB_ORMQR] = {0, 0, -2, 4},       [JOB_ORGQR] = {-2.0 / 3, 2},
        [JOB_GEQRS] = {0, 0, -1, 4},  [JOB_GELS] = {-2.0 / 3, 2, -1, 4},
    };
    const double k = (double)smaller(job_rows(j), j.n), l = (double)larger(job_rows(j), j.n);
    const double *c = counts[j.kind], nrhs = (double)j.nrhs;
    return (is_complex(j) ? 4 : 1) * k * ((c[0] * k + c[1] * l) * k + (c[2] * k + c[3] * l) * nrhs);
}

double job_entries(job j)
{
    const double m = (double)job_rows(j), n = (double)j.n;
    return m * n / (j.kind < JOB_GETRF ? 2 : 1) + (m > n ? m : n) * (double)larger(j.nrhs, 0);
}

/* The CPU has no use for its threads on one long recurrence, and the GPU has. */
static bool is_long_and_thin(job j)
{
    return j.n >= 1 << 18 && j.nrhs < 8;
}

bool job_suits_threads(job j)
{
    return is_tridiagonal(j) && j.n >= 16 && j.nrhs >= 8 && j.n * j.nrhs >= 1 << 16;
}

/* The host LAPACK's speed near the crossover, as a multiple of that with 16 threads. Matrices that small are
 * only four times as fast on 16 as on one. */
static double host_strength(void)
{
    return (this_machine()->lapack_threads + 4) / 20.0;
}

/* The GPU wins when there is enough arithmetic to pay for a call, and enough of it for each entry moved. It
 * also wins any solve with a large triangle: with a few cores, staging reads that faster than the host's
 * one-threaded solve does. */
bool job_suits_gpu(job j)
{
    if (is_tridiagonal(j))
        return is_long_and_thin(j);
    if (is_band(j))
        return band_suits_gpu(j);
    if (j.kind < JOB_GETRF && j.nrhs > 0 && j.n >= (j.kind == JOB_TRTRS ? 4096 : 2048) &&
        copy_slowness() == 1)
        return true;
    /* The host is slow enough at Householder routines, and at LU of a thin matrix, for less arithmetic to
     * pay, and more cores do not help it. Fewer cores slow the copies as much as the LAPACK. */
    const bool is_in_panels = is_householder(j.kind) || j.kind == JOB_GETRF;
    const double strength = host_strength(), least_flops = 3e8 * strength;
    const double least_flops_per_entry = is_in_panels ? 60 : 300 * (strength > 1 ? strength : 1);
    const double flops = job_flops(j);
    return larger(job_rows(j), j.n) >= SMALLEST_GPU_ORDER && flops >= least_flops &&
           flops >= least_flops_per_entry * job_entries(j) * (is_complex(j) ? 2 : 1);
}
