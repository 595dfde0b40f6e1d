/* The rare systems of a batch that the reduction doubts: a thread eliminates each as LAPACK would. */
#include "magmablas/tridiagonal/elimination.cuh"

inline namespace KERNELS
{

constexpr int SETTLING_THREADS = 64;

/* A row of U with its right-hand side. B stays as it is until the last pivot is known not to be zero. */
struct reduced_row {
    scalar pivot, u, u2, y;
};

DEVICE_INLINE int settle(const systems &s, int system, reduced_row *U)
{
    const int64_t n = s.B.n, at = start_of(&s.d, system), inc = s.d.inc;
    const scalar *dl = s.dl + at, *d = s.d.data + at, *du = s.du + at;
    scalar *b = s.B.data + start_of(&s.B, system);

    pivoted::state state = {n == 1 && s.periodic ? d[0] + dl[0] + du[0] : d[0], n > 1 ? du[0] : scalar{}};
    scalar waiting = b[0];
    for (int64_t i = 0, next = 1; i < n; i++, next++) {
        incoming_row<scalar> in = {};
        if (next < n)
            in = {dl[next * inc], d[next * inc], next + 1 < n ? du[next * inc] : scalar{}};
        const scalar coming = next < n ? b[next * s.B.inc] : scalar{};
        const factor_row<scalar> out = pivoted::step(state, in, next == n);
        if (out.stops)
            return int(next);
        U[i] = {out.pivot, out.u, out.u2, out.swapped ? coming : waiting};
        waiting = less(out.swapped ? waiting : coming, out.multiplier, U[i].y);
    }
    scalar x = {}, x2 = {};
    for (int64_t i = n - 1; i >= 0; i--) {
        const scalar found = less(less(U[i].y, U[i].u2, x2), U[i].u, x) / U[i].pivot;
        x2 = x;
        x = b[i * s.B.inc] = found;
    }
    return 0;
}

/* A block looks at as many systems as it has threads, and has room to settle them one at a time. */
__global__ void __launch_bounds__(SETTLING_THREADS)
    settle_kernel(const __grid_constant__ reduction_args p, const int *)
{
    static_assert(SETTLING_THREADS == SYSTEMS_PER_SETTLER);
    const int64_t system = int64_t(blockIdx.x) * SETTLING_THREADS + threadIdx.x, n = p.s.B.n;
    const bool doubted = system < p.s.B.count && (n == 1 || p.doubts[system] != 0);
    if (!__syncthreads_or(doubted))
        return;
    for (unsigned turn = 0; turn < SETTLING_THREADS; turn++) {
        if (doubted && turn == threadIdx.x)
            p.doubts[system] =
                settle(p.s, int(system), static_cast<reduced_row *>(p.scratch) + blockIdx.x * n);
        __syncthreads();
    }
}

} // namespace KERNELS

int gpu_settle_doubts(const void *arguments, const launch_site *site)
{
    const auto &p = *static_cast<const reduction_args *>(arguments);
    return launch(settle_kernel, unsigned(ceil_div(p.s.B.count, SETTLING_THREADS)), SETTLING_THREADS, 0, site,
                  p);
}
