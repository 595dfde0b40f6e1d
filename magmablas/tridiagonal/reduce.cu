/* The kernels of the cyclic reduction in relations.cuh.
 *
 * A warp takes up to 32 lanes' worth of a system. If that is all of it, one kernel reads the system and writes its
 * solution. If not, each warp leaves its relation for the next level, the top level is solved, and the levels run
 * again on the way down with the pairs at their ends known. */
#include "magmablas/copies.cuh"
#include "magmablas/tridiagonal/attempts.cuh"
#include "magmablas/tridiagonal/relations.cuh"

inline namespace KERNELS
{

constexpr int REDUCTION_THREADS = 256;

enum journey { UP, TOP, DOWN };

/* The items of a system that one level merges: lanes of rows in the lowest level, and relations above it. */
struct level {
    int items, width, warps; /* `width` lanes take so many items, and a system needs so many of those */
    relation *relations;     /* one for each item */
    pair_of_values *pairs;   /* each item's left pair, and the last one's right pair */
};

struct reduction {
    reduction_args p;
    level here, above;
    double threshold;
    bool systems_first; /* neighbours in memory are in different systems */
};

/* A thread's place in a level. */
struct place {
    int system, warp, item, used;

    DEVICE_INLINE explicit place(const reduction &job)
    {
        const level &l = job.here;
        const int64_t count = job.p.s.B.count;
        const unsigned unit = blockIdx.x * (REDUCTION_THREADS / l.width) + threadIdx.x / l.width;
        const bool exists = unit < count * l.warps;
        system = !exists ? 0 : job.systems_first ? unit % unsigned(count) : unit / l.warps;
        warp = !exists ? 0 : job.systems_first ? unit / unsigned(count) : unit % l.warps;
        item = warp * l.width + int(threadIdx.x & (l.width - 1));
        used = exists ? min(l.width, l.items - warp * l.width) : 0;
    }

    DEVICE_INLINE bool has_item(const level &l) const { return item - warp * l.width < used; }
};

/* Does a level's share of the journey. Returns whether this lane's item now has its two pairs. */
template <journey JOURNEY>
DEVICE_INLINE bool travel(const reduction &job, const place &at, relation mine, doubt &doubts, pair_of_values &left, pair_of_values &right)
{
    tree t(job.here.width, at.used);
    const relation whole = t.reduce(mine, doubts);
    const bool is_root = t.is_root() && at.used > 0;
    magma_int_t &verdict = job.p.doubts[int64_t(at.system) * job.p.doubt_stride];

    if (JOURNEY == UP && is_root)
        job.above.relations[int64_t(at.system) * job.above.items + at.warp] = whole;
    if (JOURNEY == TOP && is_root)
        left = right = close_up(whole, doubts);
    if (JOURNEY == DOWN && is_root) {
        const pair_of_values *ends = job.above.pairs + int64_t(at.system) * (job.above.items + 1) + at.warp;
        left = ends[0];
        right = ends[1];
    }
    if (doubts.raised)
        verdict = int(job.p.s.B.n);
    if (JOURNEY == UP)
        return false;
    t.expand(left, right);
    return !t.any(doubts.raised || __ldcg(&verdict) != 0) && at.has_item(job.here);
}

template <journey JOURNEY>
__global__ void __launch_bounds__(REDUCTION_THREADS) relation_kernel(const __grid_constant__ reduction job, const int *)
{
    const place at(job);
    const level &l = job.here;
    const relation mine = l.relations[int64_t(at.system) * l.items + min(at.item, l.items - 1)];
    doubt doubts = {job.threshold};
    pair_of_values left = {}, right = {};
    if (!travel<JOURNEY>(job, at, mine, doubts, left, right))
        return;
    pair_of_values *pairs = l.pairs + int64_t(at.system) * (l.items + 1) + at.item;
    pairs[0] = left;
    if (at.item == l.items - 1)
        pairs[1] = right;
}

/* A block's rows, with a slot for each lane. */
class staged_rows
{
    static constexpr int M = LANE_EQUATIONS, PLACES = REDUCTION_THREADS * (M + 1) + 2 * REDUCTION_THREADS / WARP;

    struct {
        int64_t in_A, in_B;
        int first, rows;
    } slots[REDUCTION_THREADS];

    /* Calls visit(slot, row) for this thread's share, so that neighbours in memory go together. */
    template <class Visit>
    DEVICE_INLINE void for_each(const reduction &job, int64_t inc, Visit visit) const
    {
        const int t = int(threadIdx.x), width = job.here.width, units = REDUCTION_THREADS / width;
        const bool across = inc != 1 && job.systems_first;
        const int first = across ? t % units * width * M + t / units : t, step = across ? width : REDUCTION_THREADS;
#pragma unroll
        for (int k = 0; k < M; k++) {
            const unsigned n = first + k * step;
            if (int(n % M) < slots[n / M].rows)
                visit(int(n / M), int(n % M));
        }
    }

  public:
    scalar l[PLACES], d[PLACES], u[PLACES], b[PLACES];

    static DEVICE_INLINE int index(int slot, int row) { return slot * (M + 1) + int(unsigned(slot) / WARP) * 2 + row; }

    /* Returns this lane's count of rows. The last lane takes one from its neighbour rather than have only one. */
    DEVICE_INLINE int load(const reduction &job, const place &at)
    {
        const systems &s = job.p.s;
        const int n = int(s.B.n), first = int(min(int64_t(at.item) * M, int64_t(n - 2)));
        const int rows = !at.has_item(job.here) ? 0 : at.item + 1 == job.here.items ? n - first : min(M, n - 2 - first);
        slots[threadIdx.x] = {start_of(&s.d, at.system) + first * s.d.inc, start_of(&s.B, at.system) + first * s.B.inc, first, rows};
        __syncthreads();
        for_each(job, s.d.inc, [&](int slot, int row) {
            const int64_t from = slots[slot].in_A + row * s.d.inc;
            const int i = slots[slot].first + row;
            copy_or_zero_async(l[index(slot, row)], s.dl + from, s.periodic || i > 0);
            copy_entry_async(&d[index(slot, row)], s.d.data + from);
            copy_or_zero_async(u[index(slot, row)], s.du + from, s.periodic || i < n - 1);
        });
        for_each(job, s.B.inc, [&](int slot, int row) { copy_entry_async(&b[index(slot, row)], s.B.data + slots[slot].in_B + row * s.B.inc); });
        finish_copies();
        return rows;
    }

    DEVICE_INLINE void store(const reduction &job, bool solved)
    {
        const vectors &B = job.p.s.B;
        if (!solved)
            slots[threadIdx.x].rows = 0;
        __syncthreads();
        for_each(job, B.inc, [&](int slot, int row) { B.data[slots[slot].in_B + row * B.inc] = b[index(slot, row)]; });
    }
};

template <journey JOURNEY>
__global__ void __launch_bounds__(REDUCTION_THREADS, REAL_OR_COMPLEX(2, 1)) row_kernel(const __grid_constant__ reduction job, const int *)
{
    auto &staged = shared_memory<staged_rows>();
    const place at(job);
    const int rows = staged.load(job, at), mine = staged.index(int(threadIdx.x), 0);

    leaf own;
    doubt doubts = {job.threshold};
    const relation r = own.reduce(rows, [&](int i) {
        return matrix_row{as<value>(staged.l[mine + i]), as<value>(staged.d[mine + i]), as<value>(staged.u[mine + i]), as<value>(staged.b[mine + i])};
    }, doubts);
    pair_of_values left = {}, right = {};
    const bool solved = travel<JOURNEY>(job, at, r, doubts, left, right);
    if (JOURNEY == UP)
        return;
    if (solved)
        own.expand(rows, left, right, [&](int i, value x) { staged.b[mine + i] = as<scalar>(x); });
    staged.store(job, solved);
}

level level_of(int64_t items)
{
    int width = 1;
    while (width < smaller(items, WARP))
        width *= 2;
    return {int(items), width, int(ceil_div(items, width)), nullptr, nullptr};
}

template <journey JOURNEY>
void launch_level(launcher &go, const reduction &job)
{
    const unsigned blocks = unsigned(ceil_div(job.p.s.B.count * job.here.warps, REDUCTION_THREADS / job.here.width));
    if (job.here.relations)
        go(relation_kernel<JOURNEY>, blocks, REDUCTION_THREADS, 0, job);
    else
        go(row_kernel<JOURNEY>, blocks, REDUCTION_THREADS, sizeof(staged_rows), job);
}

/* Solves a level, with the scratch from `free` on for those above it. */
void solve_level(launcher &go, reduction job, void *free) // NOLINT(misc-no-recursion): at most six deep
{
    if (job.here.warps == 1) {
        launch_level<TOP>(go, job);
        return;
    }
    const int64_t count = job.p.s.B.count;
    job.above = level_of(job.here.warps);
    job.above.relations = static_cast<relation *>(free);
    job.above.pairs = reinterpret_cast<pair_of_values *>(job.above.relations + count * job.above.items);
    launch_level<UP>(go, job);
    solve_level(go, {job.p, job.above, {}, job.threshold, false}, job.above.pairs + count * (job.above.items + 1));
    launch_level<DOWN>(go, job);
}

} // namespace KERNELS

int gpu_reduce_cyclically(const void *arguments, const launch_site *site)
{
    const auto &p = *static_cast<const reduction_args *>(arguments);
    const vectors &B = p.s.B;
    const bool systems_first = B.count > 1 && (B.stride < B.inc || p.s.d.stride == 0);
    launcher go(site);
    solve_level(go, {p, level_of(ceil_div(B.n, LANE_EQUATIONS)), {}, doubtful_pivot(B.n), systems_first}, p.scratch);
    return go.status;
}
