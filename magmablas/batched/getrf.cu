/* LU factorizations of a batch. The smallest have a lane for each row. The rest have a block, which goes
 * left-looking through panels, so that each column is read once and written once. */
#include "magmablas/batched/small_getrf.cuh"

inline namespace KERNELS
{

DEVICE_INLINE int *pivots_of(const class_job &job, int64_t b)
{
    return static_cast<int *>(place_of(&job.args.vector, b));
}

constexpr int MOST_PANEL_ROWS = 512;

struct alignas(16) ballot : candidate {
};

/* The warps that have rows in a panel. What one election writes, the next but one may overwrite. */
struct voters {
    ballot (&boxes)[2][MOST_PANEL_ROWS / WARP];
    int mine, count;

    /* Returns the winner's index. Each warp publishes its best row before it knows the others', so that a
     * column takes one barrier. */
    template <class Publish>
    DEVICE_INLINE unsigned elect(int q, candidate c, Publish publish) const
    {
        ballot *box = boxes[q % 2];
        if (c.best_lanes() >> this_lane() & 1) {
            publish();
            box[mine] = {c};
        }
        asm volatile("bar.sync 1, %0;" ::"r"(count * WARP) : "memory");
        if (count == 1)
            return box->index;
        const candidate best = this_lane() < count ? candidate(box[this_lane()]) : candidate{};
        return __shfl_sync(WHOLE_WARP, best.index, 31 - __clz(int(best.best_lanes())));
    }
};

struct row_outcome {
    int position;  /* where this thread's row belongs */
    int pivot = 0; /* the k-th lane has the k-th */
    int zero = 0;  /* the first pivot that is zero, counting from 1 in the panel */
};

/* Eliminates in the panel whose diagonal starts at row `top`, with a thread for each of its aligned rows in
 * shared memory. A row stays where it is, and stands for election with its position above its thread. */
DEVICE_INLINE row_outcome eliminate_rows(const voters &warps, const operand &P, int top)
{
    const int row = int(threadIdx.x), steps = min(P.rows - top, P.cols);
    scalar *const mine = P.at(row, 0);
    register_row<PANEL> a;
    a.get(mine, row < P.rows ? P.cols : 0);
    row_outcome o = {row};
    a.march(steps, P.cols, [&](auto width, int j, int q) {
        const int diagonal = top + j + q;
        const bool stands = (o.position >= diagonal) & (row < P.rows);
        const wide x = widen(a.x[q]);
        const candidate c = {stands ? candidate::key_of(x, o.position == diagonal) : 0,
                             o.position * MOST_PANEL_ROWS + row};
        const unsigned winner = warps.elect(j + q, c, [&] {
            if (stands)
                a.template put<width.value>(mine + j, P.cols - j, width.value - a.GRAIN);
        });
        const int pivot = int(winner / MOST_PANEL_ROWS);
        const scalar *u = P.at(int(winner % MOST_PANEL_ROWS), j);
        o.position = interchanged(o.position, diagonal, pivot);
        o.pivot = this_lane() == j + q ? pivot : o.pivot;

        const wide d = widen(u[q]);
        a.x[q] = narrow(quotient(x, d, quick_reciprocal(d)));
        if (!is_moderate(__double2hiint(size_of(d)))) {
            a.x[q] = narrow(careful_multiplier(x, d));
            o.zero = o.zero == 0 && equals(d, 0) ? j + q + 1 : o.zero;
        }
        a.template subtract<width.value>(a.x[q], u, P.cols - j, q);
        if (stands && o.position != diagonal && (q == PACK - 1 || j + q == steps - 1))
            a.template put<PACK>(mine + j, PACK);
    });
    return o;
}

struct lu_memory {
    union {
        triangle_stage stage;
        struct {
            ballot boxes[2][MOST_PANEL_ROWS / WARP];
            int pivots[PANEL], zero;
            short positions[MOST_PANEL_ROWS], sources[MOST_PANEL_ROWS];
        } moves;
    };
    packet rows[1];
};

/* A thread for each row. If the factors are resident, shared memory holds all of them. Otherwise it holds one
 * panel, and finished ones are read back from A. Returns info. */
DEVICE_INLINE int factor_on_chip(const operand &A, bool is_resident, int *pivots)
{
    lu_memory &shared = shared_memory<lu_memory>();
    const int m = A.rows, row = int(threadIdx.x), pitch = pitch_for(is_resident ? A.cols : PANEL);
    const operand F = is_resident ? by_rows(shared.rows->at, m, A.cols, pitch) : A;
    int place = row; /* where the interchanges so far have taken this row of the input */
    int info = 0;
#pragma unroll 1
    for (int j = 0; j < A.cols; j += PANEL) {
        const operand P = by_rows(shared.rows->at + (is_resident ? j : 0), m, min(PANEL, A.cols - j), pitch);
        const int count = max(min(m - j, P.cols), 0), length = row < m ? P.cols : 0;
        register_row<PANEL> a;
        a.load(part_of(A, 0, j, m, PANEL), row);
        a.put(P.at(place, 0), length);
        solve_lower(part_of(F, 0, 0, m, min(j, m)), true, P, shared.stage);

        const voters warps = {shared.moves.boxes, this_warp() - j / WARP, (m - 1) / WARP + 1 - j / WARP};
        const bool votes = count > 0 && warps.mine >= 0 && warps.mine < warps.count;
        const row_outcome o = votes ? eliminate_rows(warps, P, j) : row_outcome{row};
        if (warps.mine == 0 && this_lane() < count) {
            shared.moves.pivots[this_lane()] = o.pivot;
            pivots[j + this_lane()] = o.pivot + 1;
        }
        if (row == j)
            shared.moves.zero = o.zero;
        shared.moves.positions[row] = short(o.position);
        shared.moves.sources[o.position] = short(row);
        __syncthreads();

        info = info == 0 && count > 0 && shared.moves.zero > 0 ? j + shared.moves.zero : info;
        place = shared.moves.positions[place];
        a.get(P.at(shared.moves.sources[row], 0), length);
        if (is_resident)
            __syncthreads();
        a.store(part_of(F, 0, j, m, PANEL), row);
        if (count > 0)
            interchange_rows(part_of(F, 0, 0, m, j), j, count,
                             this_lane() < count ? shared.moves.pivots[this_lane()] : 0);
        __syncthreads();
    }
    if (is_resident)
        copy_by_block(F, A, false);
    return info;
}

__global__ void __launch_bounds__(MOST_PANEL_ROWS)
    block_getrf_kernel(const __grid_constant__ class_job job, const int *)
{
    for_members_of_block(job, [&](int64_t b, const operand &A) {
        const int info = factor_on_chip(by_columns(A.data, A.rows, A.cols, A.column_step), job.is_resident,
                                        pivots_of(job, b));
        if (threadIdx.x == 0)
            job.args.info[b] = info;
    });
}

/* Column j of a panel that stays in global memory. Returns its pivot's row. */
DEVICE_INLINE int eliminate_in_place(const operand &P, int diagonal, int j, ballot *box)
{
    candidate best;
    for (int i = diagonal + int(threadIdx.x); i < P.rows; i += int(blockDim.x))
        best.consider(candidate::key_of(widen(*P.at(i, j)), i == diagonal), i);
    best = best.best_of_warp();
    if (this_lane() == 0)
        box[threadIdx.x / WARP] = {best};
    __syncthreads();
    const int pivot =
        (this_lane() < warp_count() ? candidate(box[this_lane()]) : candidate{}).best_of_warp().index;
    if (const int c = int(threadIdx.x); c < P.cols) {
        const scalar held = *P.at(pivot, c);
        *P.at(pivot, c) = *P.at(diagonal, c);
        *P.at(diagonal, c) = held;
    }
    __syncthreads();
    const wide d = widen(*P.at(diagonal, j)), inverse = quick_reciprocal(d);
    for (int i = diagonal + 1 + int(threadIdx.x); i < P.rows; i += int(blockDim.x)) {
        const operand rest = part_of(P, 0, j + 1, P.rows, PANEL);
        register_row<PANEL> a;
        a.load(rest, i);
        const scalar l = *P.at(i, j) = narrow(multiplier(widen(*P.at(i, j)), d, inverse));
#pragma unroll
        for (int c = 0; c < PANEL; c++)
            a.x[c] = less_product(a.x[c], l, c < rest.cols ? *rest.at(diagonal, c) : scalar{});
        a.store(rest, i);
    }
    __syncthreads();
    return pivot;
}

/* For members too tall to have a thread for each row. */
__global__ void __launch_bounds__(MOST_PANEL_ROWS)
    tall_getrf_kernel(const __grid_constant__ class_job job, const int *)
{
    __shared__ triangle_stage stage;
    __shared__ ballot box[MOST_PANEL_ROWS / WARP];
    for_members_of_block(job, [&](int64_t b, const operand &member) {
        const operand A = by_columns(member.data, member.rows, member.cols, member.column_step);
        const int m = A.rows;
        int info = 0;
#pragma unroll 1
        for (int j = 0; j < A.cols; j += PANEL) {
            const operand P = part_of(A, 0, j, m, PANEL);
            const int count = max(min(m - j, P.cols), 0);
            int pivot = 0;
            solve_lower(part_of(A, 0, 0, m, min(j, m)), true, P, stage);
#pragma unroll 1
            for (int k = 0; k < count; k++) {
                const int found = eliminate_in_place(P, j + k, k, box);
                pivot = this_lane() == k ? found : pivot;
                info = info == 0 && equals(widen(*P.at(j + k, k)), 0) ? j + k + 1 : info;
            }
            if (int(threadIdx.x) < count)
                pivots_of(job, b)[j + threadIdx.x] = pivot + 1;
#pragma unroll 1
            for (int side = 0; side < 2 && count > 0; side++)
                interchange_rows(part_of(A, 0, side * (j + P.cols), m, side ? A.cols : j), j, count, pivot);
            __syncthreads();
        }
        if (threadIdx.x == 0)
            job.args.info[b] = info;
    });
}

static int tallest_on_chip(const launch_site *site)
{
    const size_t room = site->facts->shared_bytes - MOST_STATIC_BYTES - sizeof(lu_memory);
    return int(smaller(MOST_PANEL_ROWS, int64_t(room / (pitch_for(PANEL) * sizeof(scalar)))));
}

static int launch_getrf_class(class_job job, const launch_site *site)
{
    const int m = job.most, n = job.args.own.ld ? INT32_MAX : int(job.args.A.shape.cols),
              order = std::max(m, n);
    if (order <= 8)
        return launch_on_lanes(small_getrf_kernel<8>, 8, job, site);
    if (order <= 16)
        return launch_on_lanes(small_getrf_kernel<16>, 16, job, site);
    if (order <= WARP)
        return launch_on_lanes(small_getrf_kernel<WARP>, WARP, job, site);
    if (m > tallest_on_chip(site))
        return launch_on_blocks(tall_getrf_kernel, MOST_PANEL_ROWS, 0, job, site);
    job.is_resident = int64_t(m) * n <= TUNE(RESIDENT, MOST_RESIDENT_BYTES) / int64_t(sizeof(scalar));
    const size_t bytes = sizeof(lu_memory) + sizeof(scalar) * m * pitch_for(job.is_resident ? n : PANEL);
    return launch_on_blocks(block_getrf_kernel, int(round_up(m, WARP)), bytes, job, site);
}

} // namespace KERNELS

int gpu_batch_getrf(const void *arguments, const launch_site *site)
{
    return for_classes(*static_cast<const batch_factor_args *>(arguments), tallest_on_chip(site),
                       [&](const class_job &job) { return launch_getrf_class(job, site); });
}
