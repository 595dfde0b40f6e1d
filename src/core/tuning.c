#include "core/tuning.h"

#include "core/range.h"
#include "core/settings.h"

#include <stdlib.h>
int64_t knob(const char *name, int64_t value) // KNOB
{
    const char *text = getenv(name);
    return text ? atol(text) : value;
}

int64_t block_size(int64_t tuned)
{
    const int64_t chosen = settings()->nb;
    return chosen > 0 ? chosen : tuned;
}

size_t device_pitch(size_t column_bytes)
{
    return (size_t)round_up(larger((int64_t)column_bytes, 1), column_bytes < 1024 ? 16 : 128);
}

int64_t staging_lines(size_t line_bytes, size_t element, bool by_rows)
{
    /* Small strips stay in the cache. But a strip of rows is a short run in each column, and runs of under a
     * kilobyte copy slowly. */
    const int64_t strip = smaller(knob("K_STRIP", 8) << 20, larger(256 * (int64_t)line_bytes, 1 << 20)), largest_strip = 32 << 20, run = knob("K_RUN", 1024);
    const int64_t line = (int64_t)line_bytes;
    const int64_t lines =
        larger(strip / line, by_rows ? smaller(run / (int64_t)element, largest_strip / line) : 0);
    return larger(smaller(lines, block_size(lines)), 1);
}

static bool is_single(char precision)
{
    return precision == 's' || precision == 'c';
}

potrf_plan plan_potrf(potrf_case c)
{
    const bool is_complex = c.precision == 'c' || c.precision == 'z';
    potrf_plan plan = {1024, is_complex ? 4096 : 8192, 0};
    if (c.from_host)
        plan.nb = plan.last = c.n <= 4096 ? 512 : plan.nb;
    if (!c.fast_fp64)
        plan.nb = plan.last = 256;
    if (!c.gpu_panels && settings()->panel == BASALT_PANEL_CPU)
        plan = (potrf_plan){plan.nb, plan.nb, knob("K_CPU", 128)};
    plan.nb = knob("K_NB", plan.nb);
    plan.last = knob("K_LAST", plan.last);

    plan.nb = block_size(plan.nb);
    plan.last = block_size(plan.last);

    /* BASALT_NB's panels have two CPU blocks each, so that small tests cross both kinds of seam. */
    plan.cpu_nb = smaller(plan.cpu_nb, ceil_div(plan.nb, 2));
    return plan;
}

bool cublas_wins_updates(char precision, bool fast_fp64)
{
    return knob("K_CUBLAS", is_single(precision) && !fast_fp64);
}

bool cublas_wins_gemm(char precision, bool fast_fp64, int64_t m, int64_t n, int64_t k)
{
    return precision != 'd' || !fast_fp64 || k > 512 || m < 2048 || n < 2048;
}
