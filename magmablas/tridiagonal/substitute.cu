/* Solves with tridiagonal factors in the working precision: serially along the rows, or in chunks at once.
 *
 * The sweeps of most matrices decay, so that the state at a seam depends only on the rows near it. One kernel
 * measures that reach from the factors, a second sweeps those few rows for the states at the seams, and the
 * third then reads and writes B once. */
#include "magmablas/tridiagonal/window.cuh"

inline namespace KERNELS
{

struct serial_job {
    substitution_args p;
    window_layout layout; /* of one chunk: each task takes all of them in turn */
};

/* A matrix of one chunk is read and written once, and any other twice. */
template <class Kind>
__global__ void __launch_bounds__(WINDOW_THREADS, WINDOW_BLOCKS)
    serial_kernel(const __grid_constant__ serial_job job, const int *guard)
{
    using down = typename Kind::down;
    using up = typename Kind::up;
    if (!is_wanted(job.p.how) || is_called_off(guard))
        return;
    const int last = int((job.p.F.n - 1) / job.layout.rows);
    for (int64_t task = blockIdx.x; task < job.layout.tasks; task += gridDim.x) {
        window<Kind> w(job.p, job.layout, int(task));
        sweep_state<scalar, down::ORDER> descending = {};
        sweep_state<scalar, up::ORDER> ascending = {};
#pragma unroll 1
        for (int visit = 0; visit <= 2 * last; visit++) {
            w.load([&](int) { return w.whole_chunk(min(visit, 2 * last - visit)); });
            if (w.has_work && visit <= last) {
                w.template load_beyond<down>();
                if (visit == 0)
                    descending = w.template cold_start<down>();
                w.template sweep<down>(descending, 0, w.mine.rows);
            }
            if (w.has_work && visit >= last) {
                w.template load_beyond<up>();
                if (visit == last)
                    ascending = w.template cold_start<up>();
                w.template sweep<up>(ascending, 0, w.mine.rows);
            }
            w.store();
            __syncthreads();
        }
    }
}

/* What one column of a chunk needs from its neighbours. */
template <class Kind>
struct seam_states {
    sweep_state<scalar, Kind::down::ORDER> from_above;
    sweep_state<scalar, Kind::up::ORDER> from_below;
    scalar next_value; /* the one after the chunk, as B had it */
};

/* Seam s lies between the chunks s and s + 1. */
template <class Kind>
struct local_job {
    substitution_args p;
    window_layout chunks, seams;
    int2 *reach; /* the rows above and below each seam that count */
    seam_states<Kind> *states;

    DEVICE_INLINE seam_states<Kind> &of(int chunk, int column) const
    {
        return states[chunk * p.B.count + column];
    }
};

/* Goes away from a seam, against a sweep, with the matrix that carries the sweep's state from there to the
 * seam. Returns the rows after which that is negligible, or -1 if it grows on the way or shrinks too slowly.
 */
template <class Kind, class Sweep>
DEVICE_INLINE int reach_of(const substitution_args &p, int seam_row, int most)
{
    constexpr int ORDER = Sweep::ORDER, BATCH = 8, PATIENCE = 32;
    constexpr double NEGLIGIBLE = EPSILON / 4096, MOST_GROWTH = 4;
    const int available = Sweep::DIRECTION > 0 ? seam_row : int(p.F.n) - seam_row,
              limit = min(available, most);
    const auto row_at = [&](int distance) {
        return Sweep::DIRECTION > 0 ? seam_row - 1 - distance : seam_row + distance;
    };

    scalar carry[ORDER][ORDER] = {}; /* by columns */
    for (int j = 0; j < ORDER; j++)
        carry[j][j] = as<scalar>(1.0);
    for (int start = 0; start < limit; start += BATCH) {
        typename Kind::row rows[BATCH];
#pragma unroll
        for (int k = 0; k < BATCH; k++)
            Kind::fetch(rows[k], p.F, row_at(min(start + k, limit - 1)),
                        [](auto &to, const auto *from, bool exists) {
                            to = exists ? *from : std::remove_reference_t<decltype(to)>{};
                        });
#pragma unroll
        for (int k = 0; k < BATCH; k++) {
            if (start + k == limit)
                break;
            Kind::prepare(rows[k], row_at(start + k), p.op);
            const bool usable = Kind::quicken(rows[k]);
            scalar further[ORDER][ORDER] = {};
            double norm = 0;
            for (int j = 0; j < ORDER; j++) {
                sweep_state<scalar, ORDER> unit = {};
                unit.x[j] = as<scalar>(1.0);
                Sweep::template step<false>(unit, rows[k], scalar{});
                for (int i = 0; i < ORDER; i++) {
                    for (int m = 0; m < ORDER; m++)
                        further[j][i] = less(further[j][i], -unit.x[m], carry[m][i]);
                    norm += size(further[j][i]);
                }
            }
            memcpy(carry, further, sizeof carry);
            if (!usable || !(norm <= (start + k < PATIENCE ? MOST_GROWTH * ORDER : 0.5)))
                return -1;

            /* The other sweep may take the value one row further. */
            if (norm <= NEGLIGIBLE && (start + k + 1 < most || limit == available))
                return min(start + k + 2, limit);
        }
    }
    return limit == available ? limit : -1;
}

template <class Kind>
__global__ void reach_kernel(const __grid_constant__ local_job<Kind> job, const int *guard)
{
    const int seam = int(blockIdx.x * blockDim.x + threadIdx.x), rows = job.chunks.rows;
    if (!goes_on(job.p.how, guard) || seam >= job.seams.chunks)
        return;
    const int reach = blockIdx.y == 0
                          ? reach_of<Kind, typename Kind::down>(job.p, (seam + 1) * rows, rows / 2)
                          : reach_of<Kind, typename Kind::up>(job.p, (seam + 1) * rows, rows / 2);
    (blockIdx.y == 0 ? job.reach[seam].x : job.reach[seam].y) = reach;
    if (reach < 1)
        *job.p.how.failed = 1;
}

template <class Kind>
__global__ void __launch_bounds__(WINDOW_THREADS, WINDOW_BLOCKS)
    seam_kernel(const __grid_constant__ local_job<Kind> job, const int *guard)
{
    using down = typename Kind::down;
    using up = typename Kind::up;
    for_each_task(job.seams.tasks, job.p.how, guard, [&](int task) {
        window<Kind> w(job.p, job.seams, task);
        w.load([&](int seam) {
            const int2 reach = job.reach[seam];
            return stretch{(seam + 1) * job.chunks.rows - reach.x, reach.x + reach.y};
        });
        if (!w.has_work)
            return;
        const int middle = (w.chunk + 1) * job.chunks.rows - w.mine.begin;
        seam_states<Kind> &above = job.of(w.chunk, w.column), &below = job.of(w.chunk + 1, w.column);
        above.next_value = w.x[middle];
        auto descending = w.template cold_start<down>();
#pragma unroll 1
        for (int half = 0; half < 2; half++) {
            w.template sweep<down>(descending, half ? middle : 0, half ? w.mine.rows : middle);
            if (half == 0)
                below.from_above = descending;
        }
        auto ascending = w.template cold_start<up>();
        w.template sweep<up>(ascending, middle, w.mine.rows);
        above.from_below = ascending;
    });
}

template <class Kind>
__global__ void __launch_bounds__(WINDOW_THREADS, WINDOW_BLOCKS)
    chunk_kernel(const __grid_constant__ local_job<Kind> job, const int *guard)
{
    using down = typename Kind::down;
    using up = typename Kind::up;
    for_each_task(job.chunks.tasks, job.p.how, guard, [&](int task) {
        window<Kind> w(job.p, job.chunks, task);
        seam_states<Kind> s = job.of(min(w.chunk, job.chunks.chunks - 1), w.column);
        w.load_chunks();
        if (w.has_work) {
            const bool first = w.chunk == 0, last = w.chunk == job.chunks.chunks - 1;
            if (first)
                s.from_above = w.template cold_start<down>();
            if (down::LEAD && !last)
                w.x[w.mine.rows] = s.next_value;
            if (up::LEAD) /* the result of the row above is the state that comes from there */
                w.x[-1] = s.from_above.x[0];
            w.template sweep<down>(s.from_above, 0, w.mine.rows);
            if (last)
                s.from_below = w.template cold_start<up>();
            w.template sweep<up>(s.from_below, 0, w.mine.rows);
        }
        w.store();
    });
}

} // namespace KERNELS

int gpu_substitute_serially(const void *arguments, const launch_site *site)
{
    const auto &p = *static_cast<const substitution_args *>(arguments);
    const int rows = p.F.n <= p.how.plan.short_rows ? int(p.F.n) : p.how.plan.chunk_rows;
    return with_kind_of_solve(p.F, p.op, [&](auto kind) {
        using Kind = decltype(kind);
        const serial_job job = {p, window_layout::of<Kind>(p.B, rows, 1)};
        return launch(serial_kernel<Kind>, blocks_for(job.layout.tasks, p.how, site), WINDOW_THREADS,
                      job.layout.bytes, site, job);
    });
}

int gpu_substitute_locally(const void *arguments, const launch_site *site)
{
    const auto &p = *static_cast<const substitution_args *>(arguments);
    const int rows = p.how.plan.chunk_rows;
    const int64_t chunks = ceil_div(p.F.n, rows);
    return with_kind_of_solve(p.F, p.op, [&](auto kind) {
        using Kind = decltype(kind);
        auto *reach = static_cast<int2 *>(p.how.scratch);
        const local_job<Kind> job = {p, window_layout::of<Kind>(p.B, rows, chunks),
                                     window_layout::of<Kind>(p.B, rows, chunks - 1), reach,
                                     reinterpret_cast<seam_states<Kind> *>(reach + chunks)};
        launcher go(site);
        go(reach_kernel<Kind>, dim3(unsigned(ceil_div(chunks - 1, 64)), 2), 64, 0, job);
        go(seam_kernel<Kind>, blocks_for(job.seams.tasks, p.how, site), WINDOW_THREADS, job.seams.bytes, job);
        go(chunk_kernel<Kind>, blocks_for(job.chunks.tasks, p.how, site), WINDOW_THREADS, job.chunks.bytes,
           job);
        return go.status;
    });
}
