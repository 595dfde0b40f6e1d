#include "core/crossover.h"

static bool is_complex(job j)
{
    return j.precision == 'c' || j.precision == 'z';
}

double job_flops(job j)
{
    if (is_tridiagonal(j))
        return (is_complex(j) ? 4 : 1) * (double)j.n * (4 + 7 * (double)(j.nrhs > 0 ? j.nrhs : 0));

    /* The multiples of n^3 and of n^2 nrhs. */
    static const struct {
        double cubic, per_column;
    } counts[] = {
        [JOB_POTRF] = {1.0 / 3, 0}, [JOB_POTRS] = {0, 2},       [JOB_POSV] = {1.0 / 3, 2},
        [JOB_POTRI] = {2.0 / 3, 0}, [JOB_TRTRI] = {1.0 / 3, 0}, [JOB_LAUUM] = {1.0 / 3, 0},
        [JOB_TRTRS] = {0, 1},
    };
    const double n = (double)j.n;
    return (is_complex(j) ? 4 : 1) * n * n *
           (counts[j.kind].cubic * n + counts[j.kind].per_column * (double)j.nrhs);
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

/* The GPU wins when there is enough arithmetic to pay for a call, and enough of it for each entry moved. It
 * also wins any solve with a large triangle: staging reads that faster than the host's one-threaded solve
 * does. */
bool job_suits_gpu(job j)
{
    if (is_tridiagonal(j))
        return is_long_and_thin(j);
    if (j.nrhs > 0 && j.n >= (j.kind == JOB_TRTRS ? 4096 : 2048))
        return true;
    const double least_flops = 3e8, least_flops_per_entry = 300;
    const double n = (double)j.n, entries = n * n / 2 + (j.nrhs > 0 ? n * (double)j.nrhs : 0);
    const double flops = job_flops(j);
    return j.n >= SMALLEST_GPU_ORDER && flops >= least_flops &&
           flops >= least_flops_per_entry * entries * (is_complex(j) ? 2 : 1);
}
