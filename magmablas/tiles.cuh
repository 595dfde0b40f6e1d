/* A block's tile of sums in registers, and the tensor-core loops that add A B^T to it. */
#ifndef BASALT_TILES_CUH
#define BASALT_TILES_CUH

#include "magmablas/slabs.cuh"

inline namespace KERNELS
{

/* C += A B for a 16 by 8 C and a depth of 8. Lane 4g + t holds rows g and g + 8 of A and C, column g of B,
 * and columns 2t and 2t + 1 of C. */
DEVICE_INLINE void mma(double &c0, double &c1, double &c2, double &c3, double a0, double a1, double a2,
                       double a3, double b0, double b1)
{
#if __CUDA_ARCH__ >= 900
    asm("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
        "{%0,%1,%2,%3};"
        : "+d"(c0), "+d"(c1), "+d"(c2), "+d"(c3)
        : "d"(a0), "d"(a1), "d"(a2), "d"(a3), "d"(b0), "d"(b1));
#else
    const auto quarter = [](double &left, double &right, double a, double b) {
        asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
            : "+d"(left), "+d"(right)
            : "d"(a), "d"(b));
    };
    quarter(c0, c1, a0, b0);
    quarter(c2, c3, a1, b0);
    quarter(c0, c1, a2, b1);
    quarter(c2, c3, a3, b1);
#endif
}

DEVICE_INLINE void mma(wide (&c)[4], const wide (&a)[4], const wide (&b)[2])
{
#if IS_COMPLEX
    const auto minus = [](double x) { return flip_sign(x, true); };
    mma(c[0].re, c[1].re, c[2].re, c[3].re, a[0].re, a[1].re, a[2].re, a[3].re, b[0].re, b[1].re);
    mma(c[0].im, c[1].im, c[2].im, c[3].im, a[0].re, a[1].re, a[2].re, a[3].re, b[0].im, b[1].im);
    mma(c[0].re, c[1].re, c[2].re, c[3].re, a[0].im, a[1].im, a[2].im, a[3].im, minus(b[0].im),
        minus(b[1].im));
    mma(c[0].im, c[1].im, c[2].im, c[3].im, a[0].im, a[1].im, a[2].im, a[3].im, b[0].re, b[1].re);
#else
    mma(c[0], c[1], c[2], c[3], a[0], a[1], a[2], a[3], b[0], b[1]);
#endif
}

/* A warp has a band of rows, and every WARPS_ACROSS-th group of 8 columns. */
template <int ROWS_, int COLS_, int WARPS_DOWN, int WARPS_ACROSS, int STAGES_>
class tile
{
  public:
    static constexpr int ROWS = ROWS_, COLS = COLS_, STAGES = STAGES_,
                         THREADS = WARPS_DOWN * WARPS_ACROSS * WARP;

    /* A group is the columns for which every warp does one matrix instruction's width. */
    static constexpr int GROUP_COLS = 8 * WARPS_ACROSS, GROUPS = COLS / GROUP_COLS;

    struct stage {
        slab<ROWS> A;
        slab<COLS> B;
    };
    using pipeline = stage[STAGES];

    /* Calls visit(row, column, sum, n) for the n-th of this thread's SUMS_PER_GROUP sums in a group. */
    static constexpr int SUMS_PER_GROUP = ROWS / WARPS_DOWN / 4;
    template <class Visit>
    DEVICE_INLINE void for_each_in(int group, Visit visit) const
    {
#pragma unroll
        for (int n = 0; n < SUMS_PER_GROUP; n++)
            visit(top_row() + n / 2 * 8, group * GROUP_COLS + left_column() + lane_t() * 2 + n % 2,
                  sums[group][n / 4][n % 4], n);
    }

    /* Adds one slab's product to the groups from first_group on. */
    DEVICE_INLINE void add_slab(const slab<ROWS> &A, bool conjugate_A, const slab<COLS> &B, bool conjugate_B,
                                int first_group = 0)
    {
        const left_fragment a[] = {load_left(A, 0, conjugate_A), load_left(A, 1, conjugate_A)};
#pragma unroll
        for (int group = 0; group < GROUPS; group++)
            if (group >= first_group)
                for (int half = 0; half < 2; half++)
                    multiply(group, a[half], load_right(B, half, group, conjugate_B));
    }

    /* Adds the product of the first so many slabs, which must be whole. */
    DEVICE_INLINE void add_slabs(pipeline &stages, const operand &A, const operand &B, int slabs)
    {
        if (slabs > 0 && is_packed<ROWS>(A) && is_packed<COLS>(B))
            stream<true>(stages, A, B, slabs);
        else if (slabs > 0)
            stream<false>(stages, A, B, slabs);
    }

  private:
    static constexpr int BANDS = ROWS / WARPS_DOWN / 16;
    wide sums[GROUPS][BANDS][4] = {};

    struct left_fragment {
        wide band[BANDS][4];
    };
    struct right_fragment {
        wide entry[2];
    };

    static DEVICE_INLINE int lane_g()
    {
        return threadIdx.x % WARP / 4;
    }
    static DEVICE_INLINE int lane_t()
    {
        return threadIdx.x % 4;
    }
    static DEVICE_INLINE int top_row()
    {
        return threadIdx.x / WARP % WARPS_DOWN * BANDS * 16 + lane_g();
    }
    static DEVICE_INLINE int left_column()
    {
        return threadIdx.x / WARP / WARPS_DOWN * 8;
    }

    /* Which two of a half slab's 8 columns a lane takes is free, so long as both operands agree. */
    template <int N>
    static DEVICE_INLINE wide load(const slab<N> &from, int half, int which, int row, bool conjugated)
    {
        using aligned = struct alignas(sizeof(scalar)) {
            scalar value;
        };
        const scalar &entry = from.column[half * 8 + lane_t() * 2 + which][row];
        return conjugate(widen(aligned(reinterpret_cast<const aligned &>(entry)).value), conjugated);
    }

    static DEVICE_INLINE left_fragment load_left(const slab<ROWS> &A, int half, bool conjugated)
    {
        left_fragment a;
#pragma unroll
        for (int n = 0; n < 4 * BANDS; n++)
            a.band[n / 4][n % 4] = load(A, half, n / 2 % 2, top_row() + n / 4 * 16 + n % 2 * 8, conjugated);
        return a;
    }

    static DEVICE_INLINE right_fragment load_right(const slab<COLS> &B, int half, int group, bool conjugated)
    {
        const int row = group * GROUP_COLS + left_column() + lane_g();
        return {{load(B, half, 0, row, conjugated), load(B, half, 1, row, conjugated)}};
    }

    DEVICE_INLINE void multiply(int group, const left_fragment &a, const right_fragment &b)
    {
#pragma unroll
        for (int band = 0; band < BANDS; band++)
            mma(sums[group][band], a.band[band], b.entry);
    }

    /* The barrier stands in the middle of a slab, where every warp has its next operands in registers. After
     * it the slab before is free to be refilled, and the slab after has arrived. */
    template <bool PACKED>
    DEVICE_INLINE void stream(pipeline &stages, const operand &A, const operand &B, int slabs)
    {
        slab_feeder<ROWS, THREADS, PACKED> feed_A(A);
        slab_feeder<COLS, THREADS, PACKED> feed_B(B);
        int requested = 0;
        const auto request = [&](stage &into, int portion) {
            feed_A.copy_portion(into.A, portion, GROUPS);
            feed_B.copy_portion(into.B, portion, GROUPS);
            if (portion == GROUPS - 1) {
                commit_copies();
                feed_A.stop_if(++requested >= slabs);
                feed_B.stop_if(requested >= slabs);
            }
        };
#pragma unroll 1
        for (int s = 0; s < STAGES - 1; s++)
#pragma unroll
            for (int portion = 0; portion < GROUPS; portion++)
                request(stages[s], portion);
        wait_for_copies<STAGES - 2>();
        __syncthreads();

        left_fragment first = load_left(stages[0].A, 0, A.conjugated);
        right_fragment b = load_right(stages[0].B, 0, 0, B.conjugated);
#pragma unroll 1
        for (int s = 0, before = STAGES - 1, now = 0; s < slabs; s++) {
            const int next = now + 1 < STAGES ? now + 1 : 0;
            const left_fragment second = load_left(stages[now].A, 1, A.conjugated);
#pragma unroll
            for (int group = 0; group < GROUPS; group++) {
                const int ahead = group + 1;
                const right_fragment coming =
                    load_right(stages[now].B, ahead / GROUPS, ahead % GROUPS, B.conjugated);
                multiply(group, first, b);
                b = coming;
            }
            wait_for_copies<STAGES - 3>();
            __syncthreads();

            first = load_left(stages[next].A, 0, A.conjugated);
#pragma unroll
            for (int group = 0; group < GROUPS; group++) {
                const right_fragment coming = group + 1 < GROUPS
                                                  ? load_right(stages[now].B, 1, group + 1, B.conjugated)
                                                  : load_right(stages[next].B, 0, 0, B.conjugated);
                multiply(group, second, b);
                request(stages[before], group);
                b = coming;
            }
            before = now;
            now = next;
        }
        __syncthreads();
    }
};

/* A large tile has the higher rate. A small one has the shorter latency, and fits every GPU's shared memory.
 */
using large_tile = tile<REAL_OR_COMPLEX(128, 64), REAL_OR_COMPLEX(128, 64), 4, 2, 4>;
using small_tile = tile<REAL_OR_COMPLEX(64, 32), REAL_OR_COMPLEX(64, 32), REAL_OR_COMPLEX(4, 2), 2, 4>;

} // namespace KERNELS

#endif
