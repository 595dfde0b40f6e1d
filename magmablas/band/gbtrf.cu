/* Band LU with the window on chip. A block holds a strip of columns in registers, a thread for each row or
 * two. It follows the eliminations of the strips before it as they are published, sliding down the band, and
 * then makes its own.
 *
 * Row i always lives in slot i mod the number of slots, so an interchange moves its two rows through shared
 * memory. */
#include "magmablas/band/runs.cuh"
#include "magmablas/pivoting.cuh"

inline namespace KERNELS
{

constexpr int STRIP = STRIP_BYTES / sizeof(wide), MOST_WARPS = MOST_STRIP_THREADS / WARP;

struct alignas(16) strip_row {
    wide at[STRIP];
};

/* What one step writes, the next but one may overwrite. */
struct strip_memory {
    struct {
        strip_row nominees[MOST_WARPS], diagonal;
        candidate best[MOST_WARPS];
    } steps[2];
    scalar incoming[2][STRIP][STRIP];
    int pivots[STRIP], count;
    scalar multipliers[1]; /* STRIP for each slot */
};

template <int ROWS>
class strip_task
{
    const factor_job &job;
    strip_memory &shared = shared_memory<strip_memory>();
    unsigned *const progress;
    const run r;
    const int left, right; /* the strip's columns */
    const int t = int(threadIdx.x), slots = ROWS * int(blockDim.x);
    strip_row x[ROWS];
    int row[ROWS];

    DEVICE_INLINE bool is_given(int i, int j) const
    {
        return (i >= r.floor) & (j < right) & job.A.has(i, j);
    }

    DEVICE_INLINE bool has_multiplier(int i, int j) const
    {
        return (i > j) & job.F.has(i, j);
    }

    DEVICE_INLINE scalar &multiplier_of(int n, int s) const
    {
        return (&shared.multipliers[0])[s * slots + n * int(blockDim.x) + t];
    }

    DEVICE_INLINE void load(int top)
    {
#pragma unroll
        for (int n = 0; n < ROWS; n++) {
            row[n] = top + n * int(blockDim.x) + t;
#pragma unroll
            for (int c = 0; c < STRIP; c++)
                x[n].at[c] = is_given(row[n], left + c) ? widen(*job.A.at(row[n], left + c)) : wide{};
        }
    }

    /* The pivot row is final. Its first entry is in column `first`. */
    DEVICE_INLINE void store_pivot_row(const strip_row &u, int j, int first) const
    {
        if (t < STRIP && first + t < right && first + t - j <= job.F.above)
            *job.F.at(j, first + t) = narrow(u.at[t]);
    }

    /* Starts to fetch the multipliers and pivots of an earlier strip, once they exist. */
    DEVICE_INLINE void request_strip(int top, int first, int end, int &known) const
    {
        const int number = (top - r.begin) / STRIP;
        if (number >= known)
            known = await_progress(progress, progress, number, shared.count);
        if (t < STRIP)
            copy_or_zero_async(shared.pivots[t], job.pivots + top + t, top + t >= first && top + t < end);
#pragma unroll
        for (int n = 0; n < ROWS; n++) {
            const scalar *source = job.F.at(row[n], first);
#pragma unroll 4
            for (int j = first; j < end; j++, source += job.F.column_step)
                copy_or_zero_async(multiplier_of(n, j - top), source, has_multiplier(row[n], j));
        }
    }

    DEVICE_INLINE void follow_step(int j, int s)
    {
        auto &step = shared.steps[j & 1];
        const strip_row &u = step.nominees[0];
        const int pivot = shared.pivots[s] - 1;
#pragma unroll
        for (int n = 0; n < ROWS; n++)
            if (row[n] == pivot || row[n] == j)
                *(row[n] == pivot ? step.nominees : &step.diagonal) = x[n];
        __syncthreads();
#pragma unroll
        for (int n = 0; n < ROWS; n++)
            if (row[n] == pivot && pivot != j)
                x[n] = step.diagonal;
        wide l[ROWS];
#pragma unroll
        for (int n = 0; n < ROWS; n++)
            l[n] = -widen(multiplier_of(n, s));
#pragma unroll
        for (int c = 0; c < STRIP; c++)
#pragma unroll
            for (int n = 0; n < ROWS; n++)
                x[n].at[c] = multiply_add(l[n], u.at[c], x[n].at[c]);
        store_pivot_row(u, j, left);
    }

    /* Follows the strip that starts at column top, from `first` on. The slots of its pivot rows then take new
     * ones. */
    DEVICE_INLINE void follow(int top, int first, int &known)
    {
        const int end = min(top + STRIP, job.F.rows);
        auto &incoming = shared.incoming[(left - top) / STRIP % 2];
#pragma unroll 1
        for (int e = t; e < STRIP * STRIP; e += int(blockDim.x)) {
            const int i = top + slots + e % STRIP, j = left + e / STRIP;
            copy_or_zero_async(incoming[e / STRIP][e % STRIP], job.A.at(i, j), is_given(i, j));
        }
        request_strip(top, first, end, known);
        finish_copies();
#pragma unroll 1
        for (int j = first; j < end; j++)
            follow_step(j, j - top);
#pragma unroll
        for (int n = 0; n < ROWS; n++)
            if (row[n] < top + STRIP) {
#pragma unroll
                for (int c = 0; c < STRIP; c++)
                    x[n].at[c] = widen(incoming[c][row[n] - top]);
                row[n] += slots;
            }
    }

    /* Each warp offers its best row before it knows the others', so that a column takes one barrier. */
    DEVICE_INLINE candidate nominate(int j)
    {
        auto &step = shared.steps[j & 1];
        candidate best;
#pragma unroll
        for (int n = 0; n < ROWS; n++) {
            x[n].at[0] = widen(narrow(x[n].at[0]));
            const uint64_t key =
                row[n] >= j && job.F.has(row[n], j) ? candidate::key_of(x[n].at[0], row[n] == j) : 0;
            if (key > best.key || (key == best.key && key > 0 && row[n] < best.index))
                best = {key, row[n]};
        }
        best = best.best_of_warp();
#pragma unroll
        for (int n = 0; n < ROWS; n++) {
            if (row[n] == j)
                step.diagonal = x[n];
            if (row[n] == best.index)
                step.nominees[t / WARP] = x[n];
        }
        if (t % WARP == 0)
            step.best[t / WARP] = best;
        return best;
    }

    /* Column j is the first that the registers hold, and the others move up as it leaves. */
    DEVICE_INLINE void eliminate(int j)
    {
        const auto &step = shared.steps[j & 1];
        int pivot = nominate(j).index, winner = 0;
        __syncthreads();
        if (blockDim.x > WARP) {
            const candidate offer = t % WARP < int(blockDim.x / WARP) ? step.best[t % WARP] : candidate{};
            pivot = offer.best_of_warp().index;
            winner = __ffs(int(__ballot_sync(WHOLE_WARP, offer.index == pivot))) - 1;
        }
        const strip_row &u = step.nominees[winner];
        wide l[ROWS];
#pragma unroll
        for (int n = 0; n < ROWS; n++) {
            if (row[n] == pivot)
                x[n] = step.diagonal;
            const scalar rounded = narrow(multiplier(x[n].at[0], u.at[0]));
            l[n] = has_multiplier(row[n], j) ? -widen(rounded) : wide{};
            if (has_multiplier(row[n], j))
                *job.F.at(row[n], j) = rounded;
        }
#pragma unroll
        for (int c = 1; c < STRIP; c++)
#pragma unroll
            for (int n = 0; n < ROWS; n++)
                x[n].at[c - 1] = multiply_add(l[n], u.at[c], x[n].at[c]);
        store_pivot_row(u, j, j);
        if (t == 0)
            job.pivots[j] = pivot + 1;
    }

  public:
    DEVICE_INLINE strip_task(const factor_job &its_job, int s, run its_run, int number)
        : job(its_job), progress(job.counters_of(s)), r(its_run), left(r.begin + number * STRIP),
          right(left + min(r.end - left, STRIP))
    {
    }

    DEVICE_INLINE void factor()
    {
        const int first = max(left - job.F.above, r.floor), end = min(right, job.F.rows);
        int top = left - (left - first + STRIP - 1) / STRIP * STRIP, known = 0;
        load(top);
#pragma unroll 1
        for (; top < min(left, job.F.rows); top += STRIP)
            follow(top, max(top, first), known);
#pragma unroll 1
        for (int j = left; j < end; j++)
            eliminate(j);
        __syncthreads();
        if (left < end)
            publish_progress(progress, (left - r.begin) / STRIP + 1);
    }
};

constexpr int MOST_SINGLE_ROWS = 256;

template <int ROWS>
__global__ void __launch_bounds__(ROWS == 1 ? MOST_SINGLE_ROWS : MOST_STRIP_THREADS, ROWS == 1 ? 2 : 1)
    gbtrf_kernel(const __grid_constant__ factor_job job, const int *guard)
{
    for_each_task(
        job, guard, [](int columns) { return (columns + STRIP - 1) / STRIP; },
        [&](int s, run r, int number) { strip_task<ROWS>(job, s, r, number).factor(); });
}

} // namespace KERNELS

int gpu_gbtrf_runs(const void *arguments, const launch_site *site)
{
    const auto &a = *static_cast<const factor_runs_args *>(arguments);
    const int rows = a.F.below + STRIP <= MOST_SINGLE_ROWS ? 1 : 2;
    const int threads = int(round_up(ceil_div(a.F.below + STRIP, rows), WARP));
    const size_t bytes = sizeof(strip_memory) + size_t(STRIP) * rows * threads * sizeof(scalar);
    const int64_t in_reach = a.runs.count * (ceil_div(a.F.above, STRIP) + 2);
    const int64_t resident = site->width * larger(512 / (rows * threads), 1);
    return launch_runs(rows == 1 ? gbtrf_kernel<1> : gbtrf_kernel<2>, smaller(in_reach, resident), threads,
                       bytes, as_job(a, 1, site), site);
}
