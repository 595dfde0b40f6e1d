#include "core/estimate.h"

#include "core/band_costs.h"
#include "core/machine.h"
#include "core/range.h"

static const double h100_flops_per_second = 2e13;

static bool gpu_is_slow_at(job j)
{
    return !is_single(j.precision) && this_machine()->slow_fp64_rate > 0;
}

/* How many times longer than an H100 this GPU takes over a job's arithmetic. */
static double gpu_slowness(job j)
{
    return gpu_is_slow_at(j) ? h100_flops_per_second / this_machine()->slow_fp64_rate : 1;
}

static double columns(job j)
{
    return j.nrhs > 0 ? (double)j.nrhs : 0;
}

/* Every operand is read once and written once. */
static double bytes_moved(job j)
{
    return 2 * element_bytes(j) * (is_tridiagonal(j) ? (double)j.n * (3 + columns(j)) : job_entries(j));
}

/* One thread's pass down a tridiagonal matrix, to factor it or to solve for one column. Each row waits for
 * the last, so the time is latency and not flops, and only the general routines have a division in that
 * chain. */
static double recurrence_seconds(job j)
{
    const bool definite = j.kind == JOB_PTTRF || j.kind == JOB_PTTRS || j.kind == JOB_PTSV;
    return (double)j.n * (definite ? 4e-9 : 8e-9) * (is_complex(j) ? 2 : 1);
}

static double factor_seconds(job j)
{
    return j.kind == JOB_GTTRS || j.kind == JOB_PTTRS ? 0 : recurrence_seconds(j);
}

/* LAPACK makes reflectors, and Q from them, in panels of 32 columns. Each column sweeps the rest of its panel
 * at the speed of memory, however many cores there are, and that is most of the time for a tall matrix. */
static double host_panel_seconds(job j)
{
    if (!is_householder(j.kind) || j.kind == JOB_ORMQR)
        return 0;
    const double bytes_per_second = 3e10;
    const double k = (double)smaller(j.m, j.n), mean_height = (double)larger(j.m, j.n) - k / 2;
    return k * (k < 32 ? k : 32) * mean_height * 1.5 * element_bytes(j) / bytes_per_second;
}

/* Each column of a panel waits for a reduction across the whole GPU. */
static double gpu_panel_seconds(job j)
{
    const bool lu = j.kind == JOB_GETRF || j.kind == JOB_GESV;
    const bool qr = j.kind == JOB_GEQRF || j.kind == JOB_GELQF || j.kind == JOB_GELS;
    return (double)smaller(job_rows(j), j.n) * (lu ? 2e-6 : qr ? 3e-6 : 0);
}

/* The parallel method is taken to fail one time in four, and the faster of the other two runs then. */
static double gpu_band_seconds(job j)
{
    const band_costs c = costs_of_band(j);
    const double parallel = gpu_slowness(j) * c.parallel, serial = gpu_slowness(j) * c.serial;
    return c.copies + 0.75 * parallel + 0.25 * (serial < c.host ? serial : c.host);
}

double expected_host_seconds(job j)
{
    if (is_band(j))
        return costs_of_band(j).host;
    if (is_tridiagonal(j))
        return factor_seconds(j) + columns(j) * recurrence_seconds(j);
    const double flops_per_core_second = is_single(j.precision) ? 6e10 : 3e10;
    /* Products only 32 deep keep no more than a few cores busy. */
    const int available = this_machine()->lapack_threads;
    const int useful = is_householder(j.kind) && available > 4 ? 4 : available;
    return host_panel_seconds(j) + job_flops(j) / (useful * flops_per_core_second);
}

double expected_gpu_seconds(job j)
{
    if (is_band(j))
        return gpu_band_seconds(j);
    const double latency = 1e-3, bytes_per_second = 2e10;
    return latency + gpu_panel_seconds(j) + bytes_moved(j) / bytes_per_second +
           gpu_slowness(j) * job_flops(j) / h100_flops_per_second;
}

double expected_threads_seconds(job j)
{
    const double latency = 2e-5, bytes_per_core_second = 8e9;
    const int available = this_machine()->cores, enough_to_saturate_memory = 8;
    const int useful = available < enough_to_saturate_memory ? available : enough_to_saturate_memory;
    return latency + factor_seconds(j) + bytes_moved(j) / (useful * bytes_per_core_second);
}

bool gpu_keeps_up_with(job j)
{
    return !gpu_is_slow_at(j) || expected_gpu_seconds(j) < expected_host_seconds(j);
}
