#include "core/band_costs.h"

#include "core/range.h"

static const double nanosecond = 1e-9, bytes_per_second = 3e10, copy_latency = 6e-5,
                    parallel_latency = 1.2e-4;

static double least(double a, double b)
{
    return a < b ? a : b;
}

static double greatest(double a, double b)
{
    return a > b ? a : b;
}

/* A job's sizes, with its bandwidths cut to the matrix. `weight` is the cost of its arithmetic beside real.
 */
typedef struct {
    double n, kl, reach, nrhs, weight;
    bool pivots;
} shape;

/* A recurrence forgets its start over about eight times its reach, and each chunk is run about twice. */
static double in_chunks(shape s, double per_column, double work)
{
    return parallel_latency + work + 16 * s.reach * per_column;
}

static band_costs costs_of_factoring(shape s)
{
    const double width = s.pivots ? (s.kl + s.reach) / 3 : s.kl;
    const double flops = s.weight * (s.pivots ? 2 : 1) * s.kl * s.reach;
    const double host = s.pivots ? 25 + 14 * width + flops / 800 : 15 + 7 * width + flops / 300;
    const double chain = nanosecond * (!s.pivots ? 260 : s.kl <= 1024 ? 480 + s.kl / 4 : 2200);
    const double work = s.n * (nanosecond * (0.5 + s.reach / 25) + flops / 2e13);
    return (band_costs){.host = s.n * nanosecond * host * (s.weight > 1 ? 2 : 1),
                        .serial = greatest(s.n * chain, work),
                        .parallel = in_chunks(s, chain, work)};
}

static band_costs costs_of_sweep(shape s)
{
    const double chain = nanosecond * (70 + (s.pivots ? s.reach / 8 : 0));
    const double work = s.n * nanosecond * (s.reach / 200 + s.nrhs * s.weight * (0.02 + s.reach / 8000));
    return (band_costs){.host = s.n * nanosecond * s.nrhs * (6 + s.reach / 3) * (s.weight > 1 ? 2 : 1),
                        .serial = greatest(s.n * chain, work),
                        .parallel = in_chunks(s, chain, 3 * work)};
}

static void add(band_costs *sum, band_costs part)
{
    sum->host += part.host;
    sum->serial += part.serial;
    sum->parallel += least(part.parallel, part.serial);
}

band_costs costs_of_band(job j)
{
    const int64_t kl = smaller(j.kl, job_rows(j)), n = smaller(job_rows(j), j.n);
    const shape s = {(double)n,
                     (double)kl,
                     (double)smaller(kl + j.ku, j.n),
                     (double)larger(j.nrhs, 0),
                     j.precision == 'c' || j.precision == 'z' ? 4 : 1,
                     j.kind >= JOB_GBTRF};
    const bool factors =
        j.kind == JOB_PBTRF || j.kind == JOB_PBSV || j.kind == JOB_GBTRF || j.kind == JOB_GBSV;
    const double element = j.precision == 's' ? 4 : j.precision == 'z' ? 16 : 8;
    const double band_rows = (double)((s.pivots ? 2 : 1) * j.kl + j.ku + 1);

    band_costs sum = {.copies = copy_latency + s.n * element * ((factors ? 2 : 1) * band_rows + 2 * s.nrhs) /
                                                   bytes_per_second};
    if (factors)
        add(&sum, costs_of_factoring(s));
    if (j.nrhs > 0)
        add(&sum, costs_of_sweep((shape){s.n, s.kl, s.kl, s.nrhs, s.weight, s.pivots}));
    if (j.nrhs > 0 && j.kind != JOB_TBTRS)
        add(&sum, costs_of_sweep((shape){s.n, s.kl, s.reach, s.nrhs, s.weight, false}));
    return sum;
}

bool band_suits_gpu(job j)
{
    const band_costs c = costs_of_band(j);
    return c.copies + c.serial < 0.7 * c.host || c.copies + c.parallel < 0.3 * c.host;
}
