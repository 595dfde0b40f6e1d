/* Triangular solves for a batch, which make up potrs, getrs, getri and trsm. A block takes a panel of one
 * member's right-hand sides through all the steps, in shared memory if it fits. */
#include "magmablas/batched/triangles.cuh"

inline namespace KERNELS
{

struct solve_job {
    batch_solve_args args;
    int pitch; /* of the panel's rows in shared memory, or 0 */
};

struct solve_memory {
    triangle_stage stage;
    int first_zero;
    scalar rows[1];
};

template <class Value>
DEVICE_INLINE void set_entries(const operand &X, Value value)
{
    const bool across = X.is_row_major();
    const operand T = across ? transpose_of(X) : X;
    for (int j = this_warp(); j < T.cols; j += warp_count())
        for (int i = this_lane(); i < T.rows; i += WARP)
            *T.at(i, j) = narrow(across ? value(j, i) : value(i, j));
}

DEVICE_INLINE bool has_bad_pivot(const int *pivots, int n)
{
    bool bad = false;
    for (int i = int(threadIdx.x); i < n; i += int(blockDim.x))
        bad |= pivots[i] < 1 || pivots[i] > n;
    return __syncthreads_or(bad);
}

/* Its position from 1, or 0. */
DEVICE_INLINE int find_first_zero(const operand &T, int &first)
{
    if (threadIdx.x == 0)
        first = INT32_MAX;
    __syncthreads();
    for (int i = int(threadIdx.x); i < T.rows; i += int(blockDim.x))
        if (equals(widen(*T.at(i, i)), 0))
            atomicMin(&first, i + 1);
    __syncthreads();
    return first < INT32_MAX ? first : 0;
}

DEVICE_INLINE void interchange_all(const operand &X, const int *pivots, bool undoes)
{
    const int chunks = (X.rows - 1) / WARP + 1;
    __syncthreads();
#pragma unroll 1
    for (int c = 0; c < chunks; c++) {
        const int first = (undoes ? chunks - 1 - c : c) * WARP, count = min(WARP, X.rows - first);
        interchange_rows(X, first, count, this_lane() < count ? pivots[first + this_lane()] - 1 : 0, undoes);
    }
    __syncthreads();
}

/* The columns of B from `left` on. */
DEVICE_INLINE void solve_panel(const solve_job &job, int64_t b, const operand &B, int left, const int *pivots)
{
    const batch_solve_args &p = job.args;
    solve_memory &shared = shared_memory<solve_memory>();
    const operand X = job.pitch > 0 ? by_rows(shared.rows, B.rows, B.cols, job.pitch) : B;
    const wide alpha = widen(p.alpha);
    if (p.inverts || equals(alpha, 0))
        set_entries(X, [&](int i, int j) { return from_real(p.inverts && i == left + j); });
    else if (job.pitch > 0)
        copy_by_block(B, X, B.is_row_major());
    if (!equals(alpha, 0) && !equals(alpha, 1)) {
        __syncthreads();
        set_entries(X, [&](int i, int j) { return scaled(alpha, widen(*X.at(i, j))); });
    }
#pragma unroll 1
    for (int step = 0; step <= p.sweep_count; step++) {
        if (pivots && step == (p.undoes ? p.sweep_count : 0))
            interchange_all(X, pivots, p.undoes);
        if (step == p.sweep_count)
            break;
        const triangles &t = p.sweeps[step];
        const bool upper = t.uplo == MagmaUpper;
        solve_lower(turned_round(operand_of(member_of(&t.T, b)), upper), t.diag == MagmaUnit,
                    upside_down(X, upper), shared.stage, X.cols <= FEW_RIGHT_HAND_SIDES);
    }
    __syncthreads();
    if (job.pitch > 0)
        copy_by_block(X, B, B.is_row_major());
    __syncthreads();
}

__global__ void __launch_bounds__(MOST_SOLVING_WARPS *WARP, 2)
    batch_solve_kernel(const __grid_constant__ solve_job job, const int *)
{
    const batch_solve_args &p = job.args;
    const int panels = int((p.B.shape.cols - 1) / PANEL + 1);
    const int64_t tasks = int64_t(p.count) * panels;
#pragma unroll 1
    for (int64_t task = blockIdx.x; task < tasks; task += gridDim.x) {
        const int64_t b = panels > 1 ? task / panels : task;
        const int left = int(task - b * panels) * PANEL, n = int(p.B.shape.rows);
        const operand B = part_of(operand_of(member_of(&p.B, b)), 0, left, n, PANEL);
        const int *pivots = exists(&p.pivots) ? static_cast<const int *>(place_of(&p.pivots, b)) : nullptr;
        const bool is_bad = pivots && has_bad_pivot(pivots, n);
        int info = p.info && !p.inverts ? p.info[b] : 0;
        if (p.inverts) {
            const operand U = operand_of(member_of(&p.sweeps[0].T, b));
            info = is_bad ? p.complaint : find_first_zero(U, shared_memory<solve_memory>().first_zero);
            if (left == 0 && threadIdx.x == 0)
                p.info[b] = info;
        }
        if (info == 0 && is_bad)
            set_entries(B, [](int, int) { return from_real(NAN); });
        else if (info == 0)
            solve_panel(job, b, B, left, pivots);
    }
}

} // namespace KERNELS

int gpu_batch_solve(const void *arguments, const launch_site *site)
{
    const auto &p = *static_cast<const batch_solve_args *>(arguments);
    const int64_t n = p.B.shape.rows, nrhs = p.B.shape.cols, pitch = smaller(nrhs, PANEL) | 1;
    const size_t bytes = sizeof(solve_memory) + size_t(n * pitch) * sizeof(scalar);
    const bool fits = bytes <= site->facts->shared_bytes - MOST_STATIC_BYTES;
    const int64_t warps =
        smaller(ceil_div(n, nrhs <= FEW_RIGHT_HAND_SIDES ? TUNE(SFEW, 4 * WARP) : TUNE(SMANY, WARP)),
                MOST_SOLVING_WARPS);
    return launch(batch_solve_kernel, unsigned(smaller(p.count * ceil_div(nrhs, PANEL), INT32_MAX)),
                  unsigned(warps * WARP), fits ? bytes : sizeof(solve_memory), site,
                  solve_job{p, fits ? int(pitch) : 0});
}
