#include "lapack/estimate.h"

#include <sched.h>

static int cores(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : CPU_SETSIZE;
}

static double columns(job j)
{
    return j.nrhs > 0 ? (double)j.nrhs : 0;
}

/* Every operand is read once and written once. */
static double bytes_moved(job j)
{
    const double n = (double)j.n, entry = j.precision == 's' ? 4 : j.precision == 'z' ? 16 : 8;
    return 2 * entry * n * ((is_tridiagonal(j) ? 3 : n / 2) + columns(j));
}

/* One thread's pass down a tridiagonal matrix, to factor it or to solve for one column. Each row waits for
 * the last, so the time is latency and not flops, and only the general routines have a division in that
 * chain. */
static double recurrence_seconds(job j)
{
    const bool definite = j.kind == JOB_PTTRF || j.kind == JOB_PTTRS || j.kind == JOB_PTSV;
    return (double)j.n * (definite ? 4e-9 : 8e-9) * (j.precision == 'c' || j.precision == 'z' ? 2 : 1);
}

static double factor_seconds(job j)
{
    return j.kind == JOB_GTTRS || j.kind == JOB_PTTRS ? 0 : recurrence_seconds(j);
}

double expected_host_seconds(job j)
{
    if (is_tridiagonal(j))
        return factor_seconds(j) + columns(j) * recurrence_seconds(j);
    const double flops_per_core_second = j.precision == 's' || j.precision == 'c' ? 6e10 : 3e10;
    return job_flops(j) / (cores() * flops_per_core_second);
}

double expected_gpu_seconds(job j)
{
    const double latency = 1e-3, bytes_per_second = 2e10, flops_per_second = 2e13;
    return latency + bytes_moved(j) / bytes_per_second + job_flops(j) / flops_per_second;
}

double expected_threads_seconds(job j)
{
    const double latency = 2e-5, bytes_per_core_second = 8e9;
    const int available = cores(), enough_to_saturate_memory = 8;
    const int useful = available < enough_to_saturate_memory ? available : enough_to_saturate_memory;
    return latency + factor_seconds(j) + bytes_moved(j) / (useful * bytes_per_core_second);
}
