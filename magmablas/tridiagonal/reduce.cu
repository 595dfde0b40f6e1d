/* The kernels of the cyclic reduction in relations.cuh.
 *
 * A warp takes up to 32 lanes' worth of a system. If that is all of it, one kernel reads the system and
 * writes its solution. If not, each warp leaves its relation for the next level, the top level is solved, and
 * the levels run again on the way down with the pairs at their ends known. */
#include "magmablas/copies.cuh"
#include "magmablas/tridiagonal/attempts.cuh"
#include "magmablas/tridiagonal/tree.cuh"

#include <algorithm>

inline namespace KERNELS
{

/* Small blocks overlap their loads and arithmetic better, but interleaved systems must be read several
 * abreast. */
constexpr int MOST_THREADS = 256, USUAL_THREADS = 64;

enum journey { UP, TOP, DOWN };

/* The items of a system that one level merges: lanes of rows in the lowest level, and relations above it. */
struct level {
    int items;
    int width, log_width,
        warps;             /* a unit of `width` lanes takes so many items; a system needs `warps` units */
    int log_merged;        /* of the number of items that become one in the level above */
    relation *relations;   /* one for each item */
    loads *on;             /* the same */
    pair_of_values *pairs; /* each item's left pair, and the last one's right pair */
};

struct reduction {
    reduction_args p;
    level here, above;
    double least_pivot, most_z; /* the second for one of this level's items */
    bool systems_first;         /* neighbours in memory are in different systems */
};

/* One of a block's units, which is `width` lanes on one stretch of one system. */
struct unit {
    int system = 0, warp = 0, used = 0;

    DEVICE_INLINE unit(const reduction &job, unsigned in_block)
    {
        const level &l = job.here;
        const unsigned count = unsigned(job.p.s.B.count),
                       number = blockIdx.x * (blockDim.x >> l.log_width) + in_block;
        if (number >= uint64_t(count) * l.warps)
            return;
        const unsigned fast_count = job.systems_first ? count : l.warps, slow = number / fast_count,
                       fast = number - slow * fast_count;
        system = int(job.systems_first ? fast : slow);
        warp = int(job.systems_first ? slow : fast);
        used = min(l.width, l.items - warp * l.width);
    }
};

/* A thread's place in a level. */
struct place : unit {
    int lane, item;

    DEVICE_INLINE explicit place(const reduction &job)
        : unit(job, threadIdx.x >> job.here.log_width), lane(int(threadIdx.x) & (job.here.width - 1)),
          item(warp * job.here.width + lane)
    {
    }
};

/* Does a level's share of the journey. Returns whether this lane's item now has its two pairs. */
template <journey JOURNEY, bool ESTIMATES>
DEVICE_INLINE bool travel(const reduction &job, const place &at, const relation &mine,
                          doubt<ESTIMATES> &doubts, ends &found)
{
    const int parent = at.item >> job.here.log_merged;
    const tree t(job.here.log_merged);
    const relation whole = t.reduce(mine, at.lane < at.used, doubts);
    magma_int_t &verdict = job.p.doubts[int64_t(job.p.first + at.system) * job.p.doubt_stride];

    if (t.is_root() && at.lane < at.used) {
        if (JOURNEY == UP)
            job.above.relations[int64_t(at.system) * job.above.items + parent] = whole;
        if (JOURNEY == UP && ESTIMATES)
            job.above.on[int64_t(at.system) * job.above.items + parent] = doubts.on;
        if (JOURNEY == TOP)
            found.left = found.right = close_up(whole, doubts);
        if (JOURNEY == DOWN) {
            const pair_of_values *pairs =
                job.above.pairs + int64_t(at.system) * (job.above.items + 1) + parent;
            found = {pairs[0], pairs[1]};
        }
        if (doubts.raised)
            verdict = int(job.p.s.B.n);
        doubts.raised |= JOURNEY != UP && __ldcg(&verdict) != 0;
    }
    return JOURNEY != UP && t.expand(found, doubts.raised);
}

template <journey JOURNEY, bool ESTIMATES>
__global__ void __launch_bounds__(MOST_THREADS)
    relation_kernel(const __grid_constant__ reduction job, const int *)
{
    const place at(job);
    const level &l = job.here;
    const int64_t item = int64_t(at.system) * l.items + min(at.item, l.items - 1);
    const relation mine = l.relations[item];
    doubt<ESTIMATES> doubts = {job.least_pivot, job.most_z, ESTIMATES ? l.on[item] : loads{}};
    ends found = {};
    if (!travel<JOURNEY>(job, at, mine, doubts, found))
        return;
    pair_of_values *pairs = l.pairs + int64_t(at.system) * (l.items + 1) + at.item;
    pairs[0] = found.left;
    if (at.item == l.items - 1)
        pairs[1] = found.right;
}

/* The first row of an item of the lowest level. The last takes a row from its neighbour rather than have only
 * one. */
DEVICE_INLINE int first_row(const reduction &job, int item)
{
    const int n = int(job.p.s.B.n);
    return item >= job.here.items ? n : min(item * LANE_EQUATIONS, n - 2);
}

/* The rows of a block's units in shared memory. */
class staged_rows
{
    static constexpr int M = LANE_EQUATIONS;
    static constexpr int64_t ENTRY = sizeof(scalar);
    const reduction &job;
    const int units = int(blockDim.x) >> job.here.log_width;

    /* This thread's share of the copies to or from an array: every width-th row of one unit. Neighbouring
     * threads take neighbours in memory. */
    struct share {
        int which, top, row, rows;
        int64_t offset, step;
    };

    DEVICE_INLINE share share_of(const vectors &array, const place &at) const
    {
        const int t = int(threadIdx.x), width = job.here.width;
        const bool across = array.inc != 1 && job.systems_first;
        const int which = across ? t & (units - 1) : t >> job.here.log_width,
                  row = across ? t / units : at.lane;
        const unit own = across ? unit(job, which) : static_cast<unit>(at);
        const int top = first_row(job, own.warp * width);
        return {which,
                top,
                row,
                first_row(job, own.warp * width + own.used) - top,
                ENTRY * (start_of(&array, job.p.first + own.system) + int64_t(top + row) * array.inc),
                ENTRY * width * array.inc};
    }

    /* Calls visit(place here, offset in the array, is the system's first row, is its last) for a share. In a
     * whole warp's share the places are constants, which halves the kernel's bookkeeping. */
    template <class Visit>
    DEVICE_INLINE void for_each(const share &s, Visit visit) const
    {
        const int width = job.here.width, last = int(job.p.s.B.n) - 1 - s.top;
        int64_t offset = s.offset;
        if (s.rows == WARP * M) {
            const int first = index(s.which, s.row);
#pragma unroll
            for (int k = 0; k < M; k++, offset += s.step)
                visit(first + k * (WARP + WARP / M), offset, k == 0 && s.top + s.row == 0,
                      k == M - 1 && s.row + k * WARP == last);
            return;
        }
#pragma unroll 1
        for (int row = s.row; row < s.rows; row += width, offset += s.step)
            visit(index(s.which, row), offset, s.top + row == 0, row == last);
    }

    /* Offsets are in bytes, so that each address is one addition. */
    static DEVICE_INLINE scalar *shifted(const scalar *array, int64_t offset)
    {
        return reinterpret_cast<scalar *>(reinterpret_cast<char *>(const_cast<scalar *>(array)) + offset);
    }

    /* Padding keeps lanes, and units, in different banks. */
    static __host__ __device__ int pitch(int width)
    {
        return width * (M + 1) + (width > 1 ? 2 : 0);
    }

  public:
    scalar *const l = &shared_memory<scalar>(), *const d = l + int(units * pitch(job.here.width));
    scalar *const u = d + (d - l), *const b = u + (d - l);

    static size_t bytes(int threads, int width)
    {
        return 4 * sizeof(scalar) * (threads / width) * pitch(width);
    }

    DEVICE_INLINE int index(int which, int row) const
    {
        return which * pitch(job.here.width) + row + int(unsigned(row) / M);
    }

    DEVICE_INLINE staged_rows(const reduction &whole, const place &at) : job(whole)
    {
        const systems &s = job.p.s;
        for_each(share_of(s.d, at), [&](int here, int64_t there, bool first, bool last) {
            copy_or_zero_async(l[here], shifted(s.dl, there), s.periodic || !first);
            copy_entry_async(&d[here], shifted(s.d.data, there));
            copy_or_zero_async(u[here], shifted(s.du, there), s.periodic || !last);
        });
        for_each(share_of(s.B, at), [&](int here, int64_t there, bool, bool) {
            copy_entry_async(&b[here], shifted(s.B.data, there));
        });
        finish_copies();
    }

    /* The first lane of each unit says whether it is solved. */
    DEVICE_INLINE void store(const place &at, bool solved) const
    {
        __shared__ bool is_solved[MOST_THREADS];
        if (at.lane == 0)
            is_solved[threadIdx.x >> job.here.log_width] = solved;
        __syncthreads();
        const share of_B = share_of(job.p.s.B, at);
        if (is_solved[of_B.which])
            for_each(of_B,
                     [&](int here, int64_t there, bool, bool) { *shifted(job.p.s.B.data, there) = b[here]; });
    }
};

template <journey JOURNEY, bool ESTIMATES>
__global__ void __launch_bounds__(MOST_THREADS, REAL_OR_COMPLEX(JOURNEY == UP && !ESTIMATES ? 3 : 2, 1))
    row_kernel(const __grid_constant__ reduction job, const int *)
{
    const place at(job);
    const staged_rows staged(job, at);
    const bool has_rows = at.lane < at.used;
    const int first = has_rows ? first_row(job, at.item) - first_row(job, at.item - at.lane) : 0;
    const int rows = has_rows ? first_row(job, at.item + 1) - first_row(job, at.item) : 0;
    const auto index = [&](int i) { return staged.index(int(threadIdx.x) >> job.here.log_width, first + i); };

    leaf own;
    doubt<ESTIMATES> doubts = {job.least_pivot, job.most_z};
    const auto row_at = [&](int i) {
        const int k = index(i);
        return matrix_row{as<value>(staged.l[k]), as<value>(staged.d[k]), as<value>(staged.u[k]),
                          as<value>(staged.b[k])};
    };
    const relation r = own.reduce(rows, row_at, doubts);
    ends found = {};
    const bool solved = travel<JOURNEY>(job, at, r, doubts, found);
    if (JOURNEY == UP)
        return;
    if (solved)
        own.expand(rows, found.left, found.right,
                   [&](int i, value x) { staged.b[index(i)] = as<scalar>(x); });
    staged.store(at, solved);
}

level level_of(int64_t items)
{
    int log_width = 0;
    while (1 << log_width < smaller(items, WARP))
        log_width++;
    return {int(items), 1 << log_width, log_width, int(ceil_div(items, 1 << log_width)),
            log_width,  nullptr,        nullptr,   nullptr};
}

template <journey JOURNEY, bool ESTIMATES>
void launch_level(launcher &go, const reduction &job)
{
    const bool interleaved = job.systems_first && (job.p.s.B.inc != 1 || job.p.s.d.inc != 1);
    const int width = job.here.width, threads = interleaved ? MOST_THREADS : USUAL_THREADS;
    const unsigned blocks = unsigned(ceil_div(job.p.s.B.count * job.here.warps, threads / width));
    if (job.here.relations)
        go(relation_kernel<JOURNEY, ESTIMATES>, blocks, threads, tree::bytes(threads), job);
    else
        go(row_kernel<JOURNEY, ESTIMATES>, blocks, threads,
           std::max(staged_rows::bytes(threads, width), tree::bytes(threads)), job);
}

/* Solves a level, with the scratch from `free` on for those above it. */
template <bool ESTIMATES>
void solve_level(launcher &go, reduction job, void *free) // NOLINT(misc-no-recursion): at most eight deep
{
    if (job.here.warps == 1) {
        launch_level<TOP, ESTIMATES>(go, job);
        return;
    }
    const int64_t count = job.p.s.B.count;
    job.here.log_merged = log_merged(job.here.items, count);
    const int merged = 1 << job.here.log_merged;
    level &above = job.above = level_of(ceil_div(job.here.items, merged));
    above.relations = static_cast<relation *>(free);
    above.on = reinterpret_cast<loads *>(above.relations + count * above.items);
    above.pairs = reinterpret_cast<pair_of_values *>(above.on + count * above.items);

    launch_level<UP, ESTIMATES>(go, job);
    solve_level<ESTIMATES>(go, {job.p, above, {}, job.least_pivot, job.most_z * merged, false},
                           above.pairs + count * (above.items + 1));
    launch_level<DOWN, false>(go, job);
}

} // namespace KERNELS

int gpu_reduce_cyclically(const void *arguments, const launch_site *site)
{
    const auto &p = *static_cast<const reduction_args *>(arguments);
    const vectors &B = p.s.B;
    const bool systems_first = B.count > 1 && (B.stride < B.inc || p.s.d.stride == 0);
    const reduction job = {p,
                           level_of(ceil_div(B.n, LANE_EQUATIONS)),
                           {},
                           doubtful_pivot(B.n),
                           doubtful_inverse(LANE_EQUATIONS, p.s.periodic),
                           systems_first};
    launcher go(site);
    (p.rank_is_known ? solve_level<false> : solve_level<true>)(go, job, p.scratch);
    return go.status;
}
