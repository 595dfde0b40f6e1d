/* gemm, syrk, herk and the product with a triangle, as one kernel: a block for each tile of C. */
#include "magmablas/launch.cuh"
#include "magmablas/tiles.cuh"
#include <cstdlib> // KNOB

inline namespace KERNELS
{

/* C = alpha A B^T + beta C. */
struct product {
    operand A, B, C;
    magma_uplo_t part_A, part_B, part_C;
    scalar alpha, beta;
    bool hermitian;
    int stripe, mode;
};

/* Blocks that run together cover a stripe of columns, so that they share their operands in the L2 cache. */
template <class Tile>
struct tile_order {
    const product &p;

    __host__ __device__ int tiles_across() const
    {
        return (p.C.cols - 1) / Tile::COLS + 1;
    }

    __host__ __device__ int first_row(int stripe) const
    {
        return p.part_C == MagmaLower ? stripe * Tile::COLS / Tile::ROWS : 0;
    }

    __host__ __device__ int width(int stripe) const
    {
        return min(p.stripe, tiles_across() - stripe);
    }

    __host__ __device__ int64_t count(int stripe) const
    {
        int rows = p.C.rows;
        if (p.part_C == MagmaUpper)
            rows = min(rows, (stripe + width(stripe)) * Tile::COLS);
        return int64_t((rows - 1) / Tile::ROWS + 1 - first_row(stripe)) * width(stripe);
    }

    int64_t total() const
    {
        int64_t tiles = 0;
        for (int stripe = 0; stripe < tiles_across(); stripe += p.stripe)
            tiles += count(stripe);
        return tiles;
    }

    /* The top left entry of the n-th tile. */
    __device__ int2 corner(int n) const
    {
        int stripe = p.part_C == MagmaFull ? n / int(count(0)) * width(0) : 0;
        if (p.part_C == MagmaFull)
            n %= int(count(0));
        for (; n >= count(stripe); stripe += p.stripe)
            n -= int(count(stripe));
        return {(first_row(stripe) + n / width(stripe)) * Tile::ROWS,
                (stripe + n % width(stripe)) * Tile::COLS};
    }
};

/* A part of a matrix, as seen from its entry (i, j). */
__device__ diagonals part_from(magma_uplo_t part, int i, int j)
{
    return {part == MagmaUpper ? i - j : INT32_MIN, part == MagmaLower ? i - j : INT32_MAX};
}

/* The columns of the operands that a tile needs, and those among them that are whole slabs with no diagonal
 * running through. */
struct depths {
    int begin, whole_begin, whole_end, end;

    __device__ explicit depths(int k) : begin(0), whole_begin(0), whole_end(k - k % SLAB), end(k)
    {
    }

    __device__ void restrict_to(magma_uplo_t part, int first_row, int rows)
    {
        if (part == MagmaLower) {
            whole_end = min(whole_end, first_row);
            end = min(end, first_row + rows);
        } else if (part == MagmaUpper) {
            begin = first_row;
            whole_begin = min(first_row + rows, whole_end);
        }
    }
};

template <class Tile>
__device__ void add_product(Tile &sums, const product &p, int2 corner)
{
    auto &stages = shared_memory<typename Tile::pipeline>();
    depths k(p.A.cols);
    k.restrict_to(p.part_A, corner.x, Tile::ROWS);
    k.restrict_to(p.part_B, corner.y, Tile::COLS);
    sums.add_slabs(stages, p.A.from(corner.x, k.whole_begin), p.B.from(corner.y, k.whole_begin),
                   (k.whole_end - k.whole_begin) / SLAB);

    const auto skip_whole = [&](int j) { return j == k.whole_begin ? k.whole_end : j; };
    for (int j = skip_whole(k.begin); j < k.end;) {
        int loaded = 0;
        for (; loaded < Tile::STAGES && j < k.end; loaded++, j = skip_whole(j + SLAB)) {
            load_slab<Tile::THREADS>(stages[loaded].A, p.A.from(corner.x, j),
                                     part_from(p.part_A, corner.x, j));
            load_slab<Tile::THREADS>(stages[loaded].B, p.B.from(corner.y, j),
                                     part_from(p.part_B, corner.y, j));
        }
        commit_copies();
        wait_for_copies<0>();
        __syncthreads();
        for (int s = 0; s < loaded; s++)
            sums.add_slab(stages[s].A, p.A.conjugated, stages[s].B, p.B.conjugated);
        __syncthreads();
    }
}

/* Asks for the tile of C now, so that it waits in the L2 cache when the sums are ready. */
template <class Tile>
__device__ void prefetch(const operand &C)
{
    constexpr int PER_LINE = 128 / sizeof(scalar), LINES = Tile::ROWS / PER_LINE;
    for (int n = threadIdx.x; n < LINES * Tile::COLS; n += Tile::THREADS)
        if (n % LINES * PER_LINE < C.rows && n / LINES < C.cols)
            asm volatile("prefetch.global.L2 [%0];" ::"l"(C.at(n % LINES * PER_LINE, n / LINES)));
}

/* Each batch of loads comes before its stores, so that their latencies overlap. */
template <class Tile, bool WHOLE>
DEVICE_INLINE void store(const Tile &sums, const product &p, int2 corner)
{
    constexpr int BATCH = Tile::GROUPS > 4 ? 4 : Tile::GROUPS;
    const operand C = p.C.from(corner.x, corner.y);
    const diagonals part = part_from(p.part_C, corner.x, corner.y);
    const wide alpha = widen(p.alpha), beta = widen(p.beta);
    const auto is_ours = [&](int i, int j) { return WHOLE || (i < C.rows && j < C.cols && part.hold(i, j)); };
    const auto is_real = [&](int i, int j) { return !WHOLE && p.hermitian && corner.x + i == corner.y + j; };
#ifdef PRECISION_d // KNOB
    if (WHOLE && (p.mode & 2) && beta == 1) {
#pragma unroll
        for (int g = 0; g < Tile::GROUPS; g++)
            sums.for_each_in(g, [&](int i, int j, wide sum, int) {
                atomicAdd(&C.data[i + j * C.column_step], alpha * sum);
            });
        return;
    }
#endif

#pragma unroll
    for (int first = 0; first < Tile::GROUPS; first += BATCH) {
        scalar old[BATCH][Tile::SUMS_PER_GROUP];
#pragma unroll
        for (int g = 0; g < BATCH; g++)
            sums.for_each_in(first + g, [&](int i, int j, wide, int n) {
                old[g][n] = is_ours(i, j) && !equals(beta, 0) ? C.data[i + j * C.column_step] : scalar{};
            });
#pragma unroll
        for (int g = 0; g < BATCH; g++)
            sums.for_each_in(first + g, [&](int i, int j, wide sum, int n) {
                const wide result = scaled(alpha, sum) + scaled(beta, widen(old[g][n]));
                if (is_ours(i, j))
                    C.data[i + j * C.column_step] =
                        narrow(is_real(i, j) ? from_real(real_part(result)) : result);
            });
    }
}

template <class Tile, int BLOCKS>
__global__ void __launch_bounds__(Tile::THREADS, BLOCKS) product_kernel(const product p, const int *guard)
{
    const int2 corner = tile_order<Tile>{p}.corner(int(blockIdx.x));
    const bool reaches_lower = corner.x + Tile::ROWS > corner.y,
               reaches_upper = corner.y + Tile::COLS > corner.x;
    if ((p.part_C == MagmaLower && !reaches_lower) || (p.part_C == MagmaUpper && !reaches_upper) ||
        is_called_off(guard))
        return;
    const operand C = p.C.from(corner.x, corner.y);
    if (!equals(widen(p.beta), 0) && (p.mode & 1))
        prefetch<Tile>(C);

    Tile sums;
    add_product(sums, p, corner);
    if (C.rows >= Tile::ROWS && C.cols >= Tile::COLS &&
        (p.part_C == MagmaFull || reaches_lower != reaches_upper))
        store<Tile, true>(sums, p, corner);
    else
        store<Tile, false>(sums, p, corner);
}

template <class Tile, int BLOCKS>
int launch_product(const product &p, const launch_site *site)
{
    return launch(product_kernel<Tile, BLOCKS>, unsigned(tile_order<Tile>{p}.total()), Tile::THREADS,
                  sizeof(typename Tile::pipeline), site, p);
}

inline int knob(const char *name, int value) // KNOB
{
    const char *text = getenv(name);
    return text ? atoi(text) : value;
}

} // namespace KERNELS

int tile_product(const void *arguments, const launch_site *site)
{
    const auto &a = *static_cast<const product_args *>(arguments);
    const product p = {as_operand(a.A),   as_operand(transpose(a.B)),
                       as_operand(a.C),   a.part_A,
                       flipped(a.part_B), a.part_C,
                       a.alpha,           a.beta,
                       a.hermitian,       knob("K_STRIPE", 12),
                       knob("K_MODE", 1)};
    const bool large = sizeof(large_tile::pipeline) <= site->facts->shared_bytes &&
                       tile_order<large_tile>{p}.total() >= knob("K_LARGE", 200);
#ifdef PRECISION_d
    switch (large ? knob("K_TILE", 0) : 0) {
    case 1:
        return launch_product<tile<128, 64, 4, 1, 4>, 2>(p, site);
    case 2:
        return launch_product<tile<128, 64, 2, 2, 4>, 2>(p, site);
    case 3:
        return launch_product<tile<64, 64, 2, 2, 4>, 3>(p, site);
    case 4:
        return launch_product<tile<128, 128, 4, 2, 6>, 1>(p, site);
    case 5:
        return launch_product<tile<128, 64, 4, 2, 4>, 2>(p, site);
    }
#endif
    return large ? launch_product<large_tile, 1>(p, site) : launch_product<small_tile, 2>(p, site);
}
