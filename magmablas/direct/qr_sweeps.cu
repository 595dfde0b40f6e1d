/* Solves with the factors of QR, with a block for each front: x = R^-1 Q^H y, or y = Q R^-H x. A front and
 * its vectors come into shared memory if they fit. Its progress is 1 after the first sweep, and 2 after the
 * second.
 */
#include "magmablas/direct/fronts.cuh"
#include "magmablas/direct/sweeps.cuh"
#include "magmablas/lane_sums.cuh"

inline namespace KERNELS
{

constexpr int MOST_QR_SWEEP_THREADS = 512;

class qr_sweep : sweep_task
{
    const int me = int(threadIdx.x), threads = int(blockDim.x), pivots = f.pivots;
    operand A = operand_of(qr_front_of(&F, &f));
    const int steps = min(A.rows, A.cols);
    const bool reflects = backward == p.adjoint;

    /* In global memory: the rows of all fronts, and this one's. */
    scalar *const all_rows = rest + tree.total_width, *const own_rows = all_rows + f.slice;

    /* Where they are worked on, and the same for the columns. Reflectors use the second for tau. */
    scalar *y = own_rows, *columns = nullptr;

    /* A thread has the same rows in every step, so only the sum needs a barrier. */
    DEVICE_INLINE void reflect(int j, wide tau) const
    {
        __shared__ wide sums[2][MOST_QR_SWEEP_THREADS / WARP];
        const scalar *v = A.at(0, j);
        const int first = j + ((me - j) & (threads - 1));
        const auto entry = [&](int i) { return i == j ? from_real(1) : widen(v[i]); };
        wide dot = {};
#pragma unroll 2
        for (int i = first; i < A.rows; i += threads)
            dot = multiply_add(conjugate(entry(i)), widen(y[i]), dot);
        dot = sum_over(WARP, dot);
        if (threads > WARP) {
            if (this_lane() == 0)
                sums[j % 2][me / WARP] = dot;
            __syncthreads();
            dot = sum_over(WARP, this_lane() < warp_count() ? sums[j % 2][this_lane()] : wide{});
        }
#pragma unroll 2
        for (int i = first; i < A.rows; i += threads)
            y[i] = narrow(multiply_add(-(tau * dot), entry(i), widen(y[i])));
    }

    DEVICE_INLINE void apply_reflectors() const
    {
        const scalar *tau = columns ? columns : F.tau + columns_at(&f);
#pragma unroll 1
        for (int step = 0; step < steps; step++) {
            const int j = backward ? steps - 1 - step : step;
            reflect(j, conjugate(widen(tau[j]), !backward));
        }
        __syncthreads();
    }

    /* Solves with the triangle of the pivots in y: R, or its adjoint. */
    DEVICE_INLINE void substitute() const
    {
        const operand T = backward ? A : adjoint_of(A);
#pragma unroll 1
        for (int step = 0; step < pivots; step++) {
            const int j = backward ? pivots - 1 - step : step;
            const wide inverse = quick_reciprocal(widen(entry_of(T, j, j)));
            __syncthreads();
            const wide found = widen(y[j]) * inverse;
            for (int i = (backward ? 0 : j + 1) + me; i < (backward ? j : pivots); i += threads)
                y[i] = narrow(multiply_add(-found, widen(entry_of(T, i, j)), widen(y[i])));
        }
        __syncthreads();
        for (int i = me; i < pivots; i += threads)
            y[i] = narrow(widen(y[i]) * quick_reciprocal(widen(entry_of(T, i, i))));
        __syncthreads();
    }

    DEVICE_INLINE scalar &row_in_parent(int i) const
    {
        return all_rows[tree.fronts[f.parent].slice + tree.passed_places[f.lists + i - pivots]];
    }

    DEVICE_INLINE void multiply_by_adjoint_of_q() const
    {
        for (int i = me; i < A.rows; i += threads) {
            const int row = tree.row_in[f.slice + i];
            y[i] = row >= 0 ? in[row] : own_rows[i];
        }
        apply_reflectors();
        for (int i = me; i < pivots + f.passed; i += threads)
            (i < pivots ? own_rows[i] : row_in_parent(i)) = y[i];
    }

    DEVICE_INLINE void solve_with_r() const
    {
        const int *positions = tree.positions + f.lists;
        scalar *known = columns ? columns : rest + f.lists;
        for (int j = me; j < f.rest; j += threads)
            known[j] = x[positions[j]];
        __syncthreads();
        for (int i = me; i < pivots; i += threads) {
            wide sum = widen(own_rows[i]);
#pragma unroll 4
            for (int j = 0; j < f.rest; j++)
                sum = multiply_add(-widen(*A.at(i, pivots + j)), widen(known[j]), sum);
            y[i] = narrow(sum);
        }
        substitute();
        for (int i = me; i < pivots; i += threads)
            out[tree.column_at[f.first + i]] = x[f.first + i] = y[i];
    }

    DEVICE_INLINE void solve_with_adjoint_of_r() const
    {
        for (int i = me; i < pivots; i += threads)
            y[i] = narrow(with_terms(widen(in[tree.column_at[f.first + i]]), f.first + i));
        substitute();
        for (int j = me; j < f.rest; j += threads) {
            wide sum = {};
#pragma unroll 4
            for (int i = 0; i < pivots; i++)
                sum = multiply_add(-conjugate(widen(*A.at(i, pivots + j))), widen(y[i]), sum);
            rest[f.lists + j] = narrow(sum);
        }
        for (int i = me; i < pivots; i += threads)
            own_rows[i] = y[i];
    }

    DEVICE_INLINE void multiply_by_q() const
    {
        for (int i = me; i < A.rows; i += threads)
            y[i] = i < pivots ? own_rows[i] : i < pivots + f.passed ? row_in_parent(i) : scalar{};
        apply_reflectors();
        for (int i = me; i < A.rows; i += threads) {
            const int row = tree.row_in[f.slice + i];
            (row >= 0 ? out[row] : own_rows[i]) = y[i];
        }
    }

    /* Starts to copy what this sweep reads of the front. */
    DEVICE_INLINE void move_on_chip(int room)
    {
        const int rows = reflects ? A.rows : pivots, cols = reflects ? steps : A.cols;
        if (int64_t(A.rows) + A.cols > room)
            return;
        y = &shared_memory<scalar>();
        columns = y + A.rows;
        for (int j = me; j < steps && reflects; j += threads)
            copy_or_zero_async(columns[j], F.tau + columns_at(&f) + j, true);
        if (int64_t(rows | 1) * cols > room - A.rows - A.cols)
            return;
        const operand copy = by_columns(columns + A.cols, A.rows, A.cols, rows | 1);
        const int down = threads % rows, across = threads / rows;
        for (int i = me % rows, j = me / rows; j < cols;
             i += down, j += across + (i >= rows), i -= i >= rows ? rows : 0)
            if (reflects == (i > j))
                copy_or_zero_async(*copy.at(i, j), A.at(i, j), true);
        A = copy;
    }

  public:
    DEVICE_INLINE explicit qr_sweep(const sweep_task &task) : sweep_task(task)
    {
    }

    DEVICE_INLINE void run()
    {
        move_on_chip(p.largest);
        if (me < WARP)
            await(!backward ? arrivals(t.front) : progress(f.parent < 0 ? t.front : f.parent),
                  !backward      ? f.awaited
                  : f.parent < 0 ? 1
                                 : 2);
        finish_copies();
        if (backward)
            p.adjoint ? multiply_by_q() : solve_with_r();
        else
            p.adjoint ? solve_with_adjoint_of_r() : multiply_by_adjoint_of_q();
        const bool passes_on = !backward && f.parent >= 0;
        announce(passes_on ? arrivals(f.parent) : progress(t.front), backward && f.parent >= 0 ? 2 : 1);
    }
};

__global__ void __launch_bounds__(MOST_QR_SWEEP_THREADS)
    qr_sweep_kernel(const __grid_constant__ sweeps_args p, const int *)
{
    for_tickets(p, [](const sweep_task &task) { qr_sweep(task).run(); });
}

} // namespace KERNELS

/* The kernel's `largest` is its room. */
int gpu_sweep_qr_fronts(const void *arguments, const launch_site *site)
{
    sweeps_args p = *static_cast<const sweeps_args *>(arguments);
    int threads = WARP;
    while (threads < MOST_QR_SWEEP_THREADS && 4 * threads < p.tallest)
        threads *= 2;
    const int64_t wanted = int64_t(p.largest) + p.tallest + p.set.tree.widest;
    p.largest = int(smaller(wanted, (threads > WARP ? 64 << 10 : 24 << 10) / sizeof(scalar)));
    return launch_sweeps(qr_sweep_kernel, threads, p.largest * sizeof(scalar), p, site);
}
