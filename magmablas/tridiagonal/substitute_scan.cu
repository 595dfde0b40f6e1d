/* Solves with tridiagonal factors whose sweeps do not decay.
 *
 * A chunk carries a sweep's state across it by an affine map, and a scan of those maps gives the state at
 * every seam. Where the maps grow, that state and the one in which the chunk before really ends differ by far
 * more than roundoff, and the difference is a residual. So all of it runs in twice the working precision, and
 * B is written only after every seam in doubt has been checked. */
#include "magmablas/tridiagonal/scan.cuh"
#include "magmablas/tridiagonal/window.cuh"

inline namespace KERNELS
{

template <int ORDER>
struct affine {
    using state = sweep_state<extended, ORDER>;
    state columns[ORDER], offset;

    DEVICE_INLINE state apply(const state &s, state sum) const
    {
        for (int j = 0; j < ORDER; j++)
            for (int i = 0; i < ORDER; i++)
                sum.x[i] = sum.x[i] + columns[j].x[i] * s.x[j];
        return sum;
    }

    DEVICE_INLINE state operator()(const state &s) const
    {
        return apply(s, offset);
    }

    DEVICE_INLINE affine then(const affine &later) const
    {
        affine both;
        for (int j = 0; j < ORDER; j++)
            both.columns[j] = later.apply(columns[j], {});
        both.offset = later(offset);
        return both;
    }
};

/* One sweep's maps, for each column, in the order in which the sweep meets the chunks. */
template <class Kind, class Sweep>
struct sweep_scan {
    using map = affine<Sweep::ORDER>;
    using state = typename map::state;
    using row = typename Kind::row;
    scans<map> maps;

    DEVICE_INLINE int turn(int chunk) const
    {
        return Sweep::DIRECTION > 0 ? chunk : maps.count - 1 - chunk;
    }

    DEVICE_INLINE void compose(const window<Kind> &w) const
    {
        map m = {};
        for (int j = 0; j < Sweep::ORDER; j++)
            m.columns[j].x[j] = as<extended>(1.0);
        if (turn(w.chunk) == 0)
            m.offset = w.template cold_start<Sweep, extended>();
        w.template walk<Sweep>(0, w.mine.rows, [&](const row &r, scalar b, scalar &) {
            for (state &column : m.columns)
                Sweep::template step<false>(column, r, extended{});
            Sweep::template step<false>(m.offset, r, as<extended>(b));
        });
        for (int i = 0; i < Sweep::ORDER; i++) {
            for (state &column : m.columns)
                column.x[i] = turn(w.chunk) == 0 ? extended{} : tidied(column.x[i]);
            m.offset.x[i] = tidied(m.offset.x[i]);
        }
        maps.at(w.column, turn(w.chunk)) = m;
    }

    /* Sweeps the chunk. Returns whether it ends in the state with which the next one starts, if asked to
     * CHECK. */
    template <bool CHECK>
    DEVICE_INLINE bool sweep(const window<Kind> &w) const
    {
        const int now = turn(w.chunk);
        state s =
            now == 0 ? w.template cold_start<Sweep, extended>() : maps.state_before(w.column, now, state{});
        if (Sweep::DIRECTION > 0 &&
            !Sweep::LEAD) /* the sweep back up has the LEAD, and takes the row above's result */
            w.x[-1] = as<scalar>(s.x[0]);
        double largest = 0, largest_part = 0;
        w.template walk<Sweep>(0, w.mine.rows, [&](const row &r, scalar b, scalar &out) {
            const extended result = Sweep::template step<false>(s, r, as<extended>(b));
            out = as<scalar>(result);
            if (CHECK) {
                largest = fmax(largest, size(result));
                largest_part = fmax(largest_part, high_size(result));
            }
        });

        /* Past a growth of 1 / eps, the two parts of a twofold number drift apart and cancel. */
        bool sound = !CHECK || (largest_part <= 4 * largest && isfinite(size(as<scalar>(s.x[0]))));
        if (CHECK && now + 1 < maps.count) {
            const state next = maps.state_before(w.column, now + 1, state{});
            for (int i = 0; i < Sweep::ORDER; i++)
                sound &= size(s.x[i] - next.x[i]) <= EPSILON * (largest + size(next.x[i]));
        }
        return sound;
    }
};

template <class Kind>
struct scan_job {
    substitution_args p;
    window_layout layout;
    sweep_scan<Kind, typename Kind::down> down;
    sweep_scan<Kind, typename Kind::up> up;
    scalar *next_values; /* the one after each chunk, as B had it */
};

/* Each pass starts again from B, and gets one stage further. */
enum pass { COMPOSE_DOWN, COMPOSE_UP, CHECK, WRITE };

template <class Kind, pass PASS>
__global__ void __launch_bounds__(WINDOW_THREADS, 4)
    scan_pass_kernel(const __grid_constant__ scan_job<Kind> job, const int *guard)
{
    /* The method's word says whether any row can magnify an error. If none can, the seams are sure to hold.
     */
    if (PASS == CHECK && *job.p.how.word == 0)
        return;
    for_each_task(job.layout.tasks, job.p.how, guard, [&](int task) {
        window<Kind> w(job.p, job.layout, task);
        w.load_chunks();
        if (PASS == COMPOSE_DOWN && w.saw_growth)
            *job.p.how.word = 1;
        const bool risky = PASS == COMPOSE_UP && *job.p.how.word != 0;
        bool sound = !w.careful;
        if (w.has_work) {
            scalar &next_value = job.next_values[int64_t(w.column) * job.layout.chunks + w.chunk];
            if constexpr (PASS == COMPOSE_DOWN) {
                w.template load_beyond<typename Kind::down>();
                next_value = w.x[w.mine.rows];
                job.down.compose(w);
            } else {
                w.x[w.mine.rows] = next_value;
                sound &= risky ? job.down.template sweep<true>(w) : job.down.template sweep<false>(w);
            }
            if constexpr (PASS == COMPOSE_UP)
                job.up.compose(w);
            else if constexpr (PASS > COMPOSE_UP)
                sound &= job.up.template sweep<PASS == CHECK>(w);
        }
        if (PASS == WRITE) {
            __syncthreads();
            w.store();
        } else if (!sound) {
            *job.p.how.failed = 1;
        }
    });
}

template <class Kind>
int substitute_by_scan(const substitution_args &p, const launch_site *site)
{
    const int rows = scan_rows(p.how.plan, p.B.count);
    const int chunks = int(ceil_div(p.F.n, rows)), columns = int(p.B.count);
    const int64_t pitch = scan_entries(chunks);
    scan_job<Kind> job = {p, window_layout::of<Kind>(p.B, rows, chunks), {}, {}, nullptr};
    job.down.maps = {static_cast<affine<Kind::down::ORDER> *>(p.how.scratch), chunks, pitch};
    job.up.maps = {reinterpret_cast<affine<Kind::up::ORDER> *>(job.down.maps.maps + pitch * columns), chunks,
                   pitch};
    job.next_values = reinterpret_cast<scalar *>(job.up.maps.maps + pitch * columns);

    launcher go(site);
    const auto go_over_B = [&](auto kernel) {
        go(kernel, blocks_for(job.layout.tasks, p.how, site), WINDOW_THREADS, job.layout.bytes, job);
    };
    go_over_B(scan_pass_kernel<Kind, COMPOSE_DOWN>);
    launch_scans(go, job.down.maps, columns, p.how, site);
    go_over_B(scan_pass_kernel<Kind, COMPOSE_UP>);
    launch_scans(go, job.up.maps, columns, p.how, site);
    go_over_B(scan_pass_kernel<Kind, CHECK>);
    go_over_B(scan_pass_kernel<Kind, WRITE>);
    return go.status;
}

} // namespace KERNELS

int gpu_substitute_by_scan(const void *arguments, const launch_site *site)
{
    const auto &p = *static_cast<const substitution_args *>(arguments);
    return with_kind_of_solve(p.F, p.op,
                              [&](auto kind) { return substitute_by_scan<decltype(kind)>(p, site); });
}
