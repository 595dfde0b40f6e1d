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
            const auto from_above = descending;
            const auto from_below = ascending;
            w.solve([&](int) { return w.whole_chunk(min(visit, 2 * last - visit)); },
                    [&] {
                        if (visit <= last) {
                            w.template load_beyond<down>();
                            descending = visit == 0 ? w.template cold_start<down>() : from_above;
                            w.template sweep<down>(descending, 0, w.mine.rows);
                        }
                        if (visit >= last) {
                            w.template load_beyond<up>();
                            ascending = visit == last ? w.template cold_start<up>() : from_below;
                            w.template sweep<up>(ascending, 0, w.mine.rows);
                        }
                    });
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

/* The matrix that carries a sweep's state from some row to a seam, by columns. */
template <class Kind, class Sweep>
struct carrier {
    static constexpr int ORDER = Sweep::ORDER;
    scalar column[ORDER][ORDER] = {};

    DEVICE_INLINE carrier()
    {
        for (int j = 0; j < ORDER; j++)
            column[j][j] = as<scalar>(1.0);
    }

    /* Moves the start one row further from the seam. Returns the new norm. */
    DEVICE_INLINE double extend(const typename Kind::row &row)
    {
        scalar further[ORDER][ORDER] = {};
        double norm = 0;
        for (int j = 0; j < ORDER; j++) {
            sweep_state<scalar, ORDER> unit = {};
            unit.x[j] = as<scalar>(1.0);
            Sweep::template step<false>(unit, row, scalar{});
            for (int i = 0; i < ORDER; i++) {
                for (int m = 0; m < ORDER; m++)
                    further[j][i] = less(further[j][i], -unit.x[m], column[m][i]);
                norm += size(further[j][i]);
            }
        }
        memcpy(column, further, sizeof column);
        return norm;
    }
};

/* Goes away from a seam, against a sweep. Returns the rows beyond which the sweep's state no longer matters
 * to the seam, or -1 if that is more than `most`.
 *
 * A small carrier may be no more than a change of scale, with a state that is larger by as much. So decay
 * counts only as far as it is gradual, and only beyond the ratio of the pivots at the two ends. */
template <class Kind, class Sweep>
DEVICE_INLINE int reach_of(const substitution_args &p, int seam_row, int most)
{
    constexpr int BATCH = 8;
    constexpr double NEGLIGIBLE = EPSILON / 4096, FASTEST_DECAY = 1.0 / 64;

    /* Rounding errors may grow this much on their way to the seam. A carrier that has not halved in PATIENCE
     * rows will not become negligible in time. */
    constexpr double MOST_GROWTH = 4 * Sweep::ORDER;
    constexpr int PATIENCE = 32;

    const int available = Sweep::DIRECTION > 0 ? seam_row : int(p.F.n) - seam_row,
              limit = min(available, most);
    const auto row_at = [&](int distance) {
        return Sweep::DIRECTION > 0 ? seam_row - 1 - distance : seam_row + distance;
    };
    const int across = row_at(-1);
    const double seam_pivot = p.F.definite ? size(p.F.real_d[across]) : size(p.F.d[across]);

    carrier<Kind, Sweep> carry;
    double gradual = 1;
    for (int start = 0; start < limit; start += BATCH) {
        typename Kind::row rows[BATCH];
#pragma unroll
        for (int k = 0; k < BATCH; k++)
            Kind::fetch(rows[k], p.F, row_at(min(start + k, limit - 1)),
                        [](auto &to, const auto *from, bool exists) {
                            to = exists ? *from : std::remove_reference_t<decltype(to)>{};
                        });
#pragma unroll
        for (int k = 0; k < BATCH && start + k < limit; k++) {
            const int distance = start + k;
            const double pivot = size(rows[k].pivot);
            Kind::prepare(rows[k], row_at(distance), p.op);
            if (!Kind::quicken(rows[k]))
                return -1;
            const double norm = carry.extend(rows[k]);
            if (!(norm <= (distance < PATIENCE ? MOST_GROWTH : 0.5)))
                return -1;
            gradual = fmax(norm, gradual * FASTEST_DECAY);

            /* One row more, because a sweep with a LEAD takes the value after the last that counts. */
            const bool forgotten =
                norm == 0 || gradual * fmax(pivot, seam_pivot) <= NEGLIGIBLE * fmin(pivot, seam_pivot);
            if (forgotten && distance + 2 <= limit)
                return distance + 2;
        }
    }
    return limit == available ? limit : -1; /* the matrix may simply end */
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
        const auto around = [&](int seam) {
            const int2 reach = job.reach[seam];
            return stretch{(seam + 1) * job.chunks.rows - reach.x, reach.x + reach.y};
        };
        w.solve(around, [&] {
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
        const seam_states<Kind> given = job.of(min(w.chunk, job.chunks.chunks - 1), w.column);
        w.solve([&](int chunk) { return w.whole_chunk(chunk); },
                [&] {
                    seam_states<Kind> s = given;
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
                });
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
