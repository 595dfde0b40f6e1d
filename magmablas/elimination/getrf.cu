/* A leaf of LU, with true partial pivoting.
 *
 * For each column every block nominates a row. One warp, the messenger, then finds the winner among all
 * blocks and fetches its row, while the other warps apply the previous column's update. */
#include "lu/kernels.h"
#include "magmablas/elimination/mailbox.cuh"
#include "magmablas/elimination/strip.cuh"
#include "magmablas/substitution.cuh"

inline namespace KERNELS
{

constexpr int LU_WIDTH = MOST_LU_LEAF >> IS_COMPLEX, LU_WORKERS = 16, LU_THREADS = (LU_WORKERS + 1) * WARP;

/* Keys are ordered as magnitudes are, with NaN on top and 0 for no row at all. */
struct candidate {
    uint64_t key = 0;
    int index = INT32_MAX;

    static DEVICE_INLINE uint64_t key_of(wide x)
    {
        return (uint64_t(__double_as_longlong(size_of(x))) & INT64_MAX) + 1;
    }

    /* Indices must come in increasing order. */
    DEVICE_INLINE void consider(uint64_t its_key, int its_index)
    {
        if (its_key > key)
            *this = {its_key, its_index};
    }

    /* The first of the warp's largest. */
    DEVICE_INLINE candidate best_of_warp() const
    {
        const unsigned high = __reduce_max_sync(WHOLE_WARP, unsigned(key >> 32));
        const unsigned low = __reduce_max_sync(WHOLE_WARP, key >> 32 == high ? unsigned(key) : 0);
        const uint64_t largest = uint64_t(high) << 32 | low;
        return {largest, __reduce_min_sync(WHOLE_WARP, key == largest ? index : INT32_MAX)};
    }
};

struct lu_outbox {
    struct {
        letter<uint64_t> key;
        letter<wide> nominee[LU_WIDTH], diagonal[LU_WIDTH];
    } rounds[2];
};
static_assert(MOST_LEAF_BLOCKS * sizeof(lu_outbox) <= MAILBOX_BYTES);

struct lu_memory {
    wide pivot_rows[2][LU_WIDTH];
    candidate of_warps[LU_WORKERS];
    lu_outbox outbox;
};
static_assert(sizeof(lu_memory) <= LEAF_HEADER_BYTES);

template <bool ON_CHIP>
class lu_leaf
{
    static constexpr int PER_LANE = LU_WIDTH / WARP, BATCH = 4;
    const leaf_job &job;
    const strip<ON_CHIP> A;
    lu_memory &shared = shared_memory<lu_memory>();
    const post<lu_outbox> mail = {static_cast<lu_outbox *>(job.mailbox), shared.outbox};
    const int warp = int(threadIdx.x / WARP), lane = int(threadIdx.x % WARP);

    /* In the update, the workers stand in a grid of so many down by so many across. */
    const int down = min((A.rows - 1) / WARP + 1, LU_WORKERS), across = LU_WORKERS / down;
    const int my_row = warp % down * WARP + lane, my_column = warp / down;
    int first_zero = 0;

    DEVICE_INLINE const wide *pivot_row(int j) const
    {
        return shared.pivot_rows[j & 1];
    }

    /* Turns column j - 1 into multipliers, and brings column j up to date. */
    DEVICE_INLINE candidate advance_to(int j)
    {
        const wide pivot = j > 0 ? pivot_row(j - 1)[j - 1] : from_real(1), inverse = reciprocal(pivot);
        const wide u = j > 0 && j < A.cols ? pivot_row(j - 1)[j] : wide{};
        if (equals(pivot, 0) && first_zero == 0)
            first_zero = j;

        candidate best;
        for (int i = max(j - A.top, 0) + int(threadIdx.x); i < A.rows; i += LU_WORKERS * WARP) {
            wide x = A.get(i, min(j, A.cols - 1));
            if (j > 0) {
                wide l = A.get(i, j - 1);
                if (has_safe_reciprocal(pivot))
                    l = quotient(l, pivot, inverse);
                else if (!equals(pivot, 0))
                    l = l / pivot;
                l = A.set(i, j - 1, l);
                if (j < A.cols)
                    x = A.set(i, j, multiply_add(-l, u, x));
            }
            best.consider(job.vector ? candidate::key_of(x) : A.top + i == j, i);
        }
        return best;
    }

    /* Applies column j - 1 to the columns after j, except in the two rows that are the messenger's. */
    DEVICE_INLINE void update(int j, int nominee) const
    {
        const wide *u = pivot_row(j - 1);
        for (int i = my_row; i < A.rows && my_column < across; i += down * WARP) {
            if (A.top + i <= j || i == nominee)
                continue;
            const wide l = -A.get(i, j - 1);
            for (int c = j + 1 + my_column * BATCH; c < A.cols; c += across * BATCH) {
                wide x[BATCH];
#pragma unroll
                for (int n = 0; n < BATCH; n++)
                    if (c + n < A.cols)
                        x[n] = multiply_add(l, u[c + n], A.get(i, c + n));
#pragma unroll
                for (int n = 0; n < BATCH; n++)
                    if (c + n < A.cols)
                        A.set(i, c + n, x[n]);
            }
        }
    }

    /* The lane's entries of a row, with column j - 1 applied. */
    DEVICE_INLINE void read_row(wide (&x)[PER_LANE], int i, int j) const
    {
        const wide l = j > 0 ? -A.get(i, j - 1) : wide{};
#pragma unroll
        for (int n = 0, c = lane; n < PER_LANE; n++, c += WARP) {
            x[n] = c < A.cols ? A.get(i, c) : wide{};
            if (j > 0 && c > j && c < A.cols)
                x[n] = widen(narrow(multiply_add(l, pivot_row(j - 1)[c], x[n])));
        }
    }

    template <class Visit>
    DEVICE_INLINE void for_each_of_lane(Visit visit) const
    {
#pragma unroll
        for (int n = 0; n < PER_LANE; n++)
            if (lane + n * WARP < A.cols)
                visit(n, lane + n * WARP);
    }

    DEVICE_INLINE int elect(int j, unsigned tag) const
    {
        uint64_t keys[MOST_LEAF_BLOCKS / WARP];
        receive(keys, tag, [&](int n) {
            return lane + n * WARP < int(gridDim.x) ? &mail.of(lane + n * WARP).rounds[j & 1].key : nullptr;
        });
        candidate best;
#pragma unroll
        for (int n = 0; n < MOST_LEAF_BLOCKS / WARP; n++)
            best.consider(keys[n], lane + n * WARP);
        return best.best_of_warp().index;
    }

    /* The winner has the pivot row already, and fetches the row that it changes places with. */
    DEVICE_INLINE void exchange(int j, candidate nominee) const
    {
        const unsigned tag = unsigned(job.offset + j + 1);
        auto &round = mail.mine().rounds[j & 1];
        const int diagonal = j - A.top;
        if (lane == 0)
            round.key.send(nominee.key, tag);

        wide mine[PER_LANE] = {}, other[PER_LANE];
        if (nominee.key != 0) {
            read_row(mine, nominee.index, j);
            for_each_of_lane([&](int n, int c) { round.nominee[c].send(mine[n], tag); });
        }
        if (A.has(diagonal)) {
            read_row(other, diagonal, j);
            for_each_of_lane([&](int n, int c) { round.diagonal[c].send(other[n], tag); });
        }

        const letter<wide> *swapped = mail.of(j / job.strip_rows).rounds[j & 1].diagonal;
        const int winner = elect(j, tag);
        const bool won = winner == int(blockIdx.x);
        const letter<wide> *row = won ? swapped : mail.of(winner).rounds[j & 1].nominee;
        receive(other, tag,
                [&](int n) { return lane + n * WARP < A.cols ? &row[lane + n * WARP] : nullptr; });
        __syncwarp();
        for_each_of_lane([&](int n, int c) {
            const wide pivot = shared.pivot_rows[j & 1][c] = won ? mine[n] : other[n];
            if (nominee.key != 0)
                A.set(nominee.index, c, won ? other[n] : mine[n]);
            if (A.has(diagonal))
                A.set(diagonal, c, pivot);
        });
        if (won && lane == 0 && job.vector)
            static_cast<int *>(job.vector)[j] = job.offset + A.top + nominee.index + 1;
    }

  public:
    DEVICE_INLINE explicit lu_leaf(const leaf_job &its_job) : job(its_job), A(its_job)
    {
    }

    DEVICE_INLINE void factor()
    {
        mail.open();
        A.load();
        for (int j = 0;; j++) {
            if (warp < LU_WORKERS) {
                const candidate best = advance_to(j).best_of_warp();
                if (lane == 0)
                    shared.of_warps[warp] = best;
            }
            if (j == A.cols)
                break;
            __syncthreads();
            const candidate nominee = shared.of_warps[lane % LU_WORKERS].best_of_warp();
            if (warp == LU_WORKERS)
                exchange(j, nominee);
            else if (j > 0)
                update(j, nominee.index);
            __syncthreads();
        }
        A.store();
        mail.close();
        if (first_zero != 0 && blockIdx.x == 0 && threadIdx.x == 0 && *job.info == 0)
            *job.info = job.offset + first_zero;
    }
};

/* No guard stops a leaf: blocks that read it differently would wait for each other for ever. */
template <bool ON_CHIP>
__global__ void __launch_bounds__(LU_THREADS, 1)
    getrf_leaf_kernel(const __grid_constant__ leaf_job job, const int *)
{
    lu_leaf<ON_CHIP>(job).factor();
}

} // namespace KERNELS

int gpu_getrf_leaf(const void *arguments, const launch_site *site)
{
    const auto &a = *static_cast<const getrf_args *>(arguments);
    return launch_leaf(getrf_leaf_kernel<true>, getrf_leaf_kernel<false>, LU_THREADS, 1, a.leaf, a.info,
                       site);
}
