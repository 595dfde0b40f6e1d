/* A leaf of QR, by true Householder reflections.
 *
 * One sum over all blocks for each column gives its norm and its products with the later columns together.
 * The sweep that forms those products also applies the previous reflector. */
#include "magmablas/elimination/mailbox.cuh"
#include "magmablas/elimination/strip.cuh"
#include "qr/kernels.h"

inline namespace KERNELS
{

constexpr int QR_THREADS = 8 * MOST_QR_LEAF;

struct qr_outbox {
    struct {
        letter<wide> dots[MOST_QR_LEAF], heads[MOST_QR_LEAF];
    } rounds[2];
};
static_assert(MOST_LEAF_BLOCKS * sizeof(qr_outbox) <= MAILBOX_BYTES);

/* A column's entry in the diagonal row, and the product of what lies below with the current column. */
struct column_sums {
    wide head, dot;
};

struct reflector {
    wide tau, scale; /* v is scale times the column */
    double beta;
};

struct qr_memory {
    column_sums sums[MOST_QR_LEAF];
    wide y[MOST_QR_LEAF]; /* the multiple of v that each column is yet to lose */
    double diagonal[MOST_QR_LEAF];
    reflector H;
    int exponent;
    qr_outbox outbox;
};
static_assert(sizeof(qr_memory) <= LEAF_HEADER_BYTES);

DEVICE_INLINE double squared(wide x)
{
    return real_part(conjugate(x) * x);
}

DEVICE_INLINE bool needs_no_reflector(column_sums own)
{
    return equals(own.dot, 0) && equals(own.head, real_part(own.head));
}

DEVICE_INLINE reflector reflector_for(column_sums own)
{
    if (needs_no_reflector(own))
        return {wide{}, wide{}, real_part(own.head)};
    const double square = squared(own.head) + real_part(own.dot);
    const double inverse = reciprocal_root(square), rough = square * inverse;
    const double norm = fma(fma(-rough, rough, square), 0.5 * inverse, rough);
    const double beta = -copysign(norm, real_part(own.head));
    const wide gap = own.head + from_real(-beta);
    return {-gap / beta, reciprocal(gap), beta};
}

/* Whether a square or a product may have overflowed, or lost digits to underflow. */
DEVICE_INLINE bool is_doubtful(column_sums s, bool own)
{
    const double square = squared(s.head) + real_part(s.dot), size = size_of(s.dot);
    if (own)
        return !needs_no_reflector(s) && !(square > 0x1p-100 && square < 0x1p100);
    return size != 0 && !(size > 0x1p-960 && size < 0x1p960);
}

/* A team of lanes has a column. Teams grow as columns are finished. */
struct team {
    int size, member, column;

    DEVICE_INLINE team(int j, int cols)
    {
        const int shift = cols - j > QR_THREADS / 16 ? 3 : cols - j > QR_THREADS / 32 ? 4 : 5;
        size = 1 << shift;
        member = int(threadIdx.x) & (size - 1);
        column = j + int(threadIdx.x >> shift);
    }

    /* Every member gets the same result. */
    template <class Combine>
    DEVICE_INLINE wide reduce(wide x, Combine combine) const
    {
        for (int step = size / 2; step > 0; step /= 2)
            x = combine(x, from_lane(x, int(threadIdx.x % WARP) ^ step));
        return x;
    }
};

template <bool ON_CHIP>
class qr_leaf
{
    static constexpr int BATCH = IS_COMPLEX || ON_CHIP ? 4 : 8, LETTERS = 4, MOST_ROUNDS_A_COLUMN = 3;
    const leaf_job &job;
    const strip<ON_CHIP> A;
    qr_memory &shared = shared_memory<qr_memory>();
    const post<qr_outbox> mail = {static_cast<qr_outbox *>(job.mailbox), shared.outbox};
    unsigned tag = MOST_ROUNDS_A_COLUMN * unsigned(job.offset);

    /* Combines the members' values over all blocks, in the same order in each. */
    template <class Combine>
    DEVICE_INLINE column_sums exchange(team t, int j, bool takes_part, wide x, Combine combine)
    {
        auto &round = mail.mine().rounds[++tag & 1];
        x = t.reduce(x, combine);
        __syncwarp();
        if (takes_part && t.member == 0)
            round.dots[t.column].send(x, tag);
        if (takes_part && t.member == 1 && A.has(j - A.top))
            round.heads[t.column].send(A.get(j - A.top, t.column), tag);

        const letter<wide> *head = &mail.of(j / job.strip_rows).rounds[tag & 1].heads[t.column];
        column_sums all = {};
        for (int first = t.member; takes_part && (first == t.member || first < int(gridDim.x));
             first += LETTERS * t.size) {
            wide values[LETTERS + 1];
            receive(values, tag, [&](int n) -> const letter<wide> * {
                if (n == LETTERS)
                    return head;
                return first + n * t.size < int(gridDim.x)
                           ? &mail.of(first + n * t.size).rounds[tag & 1].dots[t.column]
                           : nullptr;
            });
            all = {values[LETTERS],
                   combine(all.dot, combine(combine(values[0], values[1]), combine(values[2], values[3])))};
        }
        return {all.head, t.reduce(all.dot, combine)};
    }

    /* The member's part of the product of column j with the team's, which first loses its multiple of v. */
    DEVICE_INLINE wide sweep(team t, int j, bool reflects) const
    {
        const int c = t.column, below = j + 1 - A.top;
        reflects &= c > j;
        const wide y = reflects ? -shared.y[c] : wide{};
        wide dot = {};
        bool all_zero = true;
        for (int first = max(below - 2, 0) + t.member; first < A.rows; first += BATCH * t.size) {
            wide a[BATCH], x[BATCH];
#pragma unroll
            for (int n = 0, i = first; n < BATCH; n++, i += t.size) {
                a[n] = i < A.rows ? A.get(i, c) : wide{};
                x[n] = i < A.rows ? A.get(i, j) : wide{};
                if (reflects && i < A.rows)
                    a[n] = multiply_add(A.get(i, j - 1), y, a[n]);
            }
#pragma unroll
            for (int n = 0, i = first; n < BATCH; n++, i += t.size) {
                if (reflects && i < A.rows)
                    a[n] = A.set(i, c, a[n]);
                if (i >= below) {
                    dot = multiply_add(conjugate(x[n]), a[n], dot);
                    all_zero &= equals(x[n], 0);
                }
            }
        }
        /* A tail whose squares underflow must still be reflected away. */
        return c > j ? dot : from_real(real_part(dot) + (all_zero ? 0 : 0x1p-1000));
    }

    /* Leaves the sums and the reflector in shared memory. Returns whether they are in doubt. */
    DEVICE_INLINE bool sum_columns(int j, bool reflects)
    {
        const team t(j, A.cols);
        const bool takes_part = t.column < A.cols;
        const column_sums s = exchange(t, j, takes_part, takes_part ? sweep(t, j, reflects) : wide{},
                                       [](wide x, wide y) { return x + y; });
        if (takes_part && t.member == 0)
            shared.sums[t.column] = s;
        if (threadIdx.x == 0)
            shared.H = reflector_for(s);
        return __syncthreads_or(takes_part && is_doubtful(s, t.column == j));
    }

    /* Divides column j by the power of two that brings its largest entry near 1. Returns the exponent. */
    DEVICE_INLINE int normalize(int j)
    {
        const team t(j, A.cols);
        const int first = max(j - A.top, 0);
        const auto larger_of = [](wide x, wide y) { return from_real(fmax(real_part(x), real_part(y))); };
        wide largest = {};
        for (int i = first + t.member; i < A.rows && t.column == j; i += t.size)
            largest = larger_of(largest, from_real(largest_part(A.get(i, j))));
        const double all = real_part(exchange(t, j, t.column == j, largest, larger_of).dot);
        if (threadIdx.x == 0)
            shared.exponent = all > 0 && all <= DBL_MAX ? ilogb(all) : 0;
        __syncthreads();

        const int exponent = shared.exponent;
        const double half = ldexp(1.0, -exponent / 2), other_half = ldexp(1.0, exponent / 2 - exponent);
        for (int i = first + int(threadIdx.x); i < A.rows; i += QR_THREADS)
            A.set(i, j, A.get(i, j) * half * other_half);
        __syncthreads();
        return exponent;
    }

    DEVICE_INLINE wide multiple_for(int c, const reflector &H) const
    {
        return conjugate(H.tau) * multiply_add(conjugate(H.scale), shared.sums[c].dot, shared.sums[c].head);
    }

    /* Turns column j into v, and applies it to the next column. Returns whether the others need it too. */
    DEVICE_INLINE bool form_reflector(int j, int exponent) const
    {
        const reflector H = shared.H;
        const int c = QR_THREADS - 1 - int(threadIdx.x);
        const bool reflects = !equals(H.tau, 0) && j + 1 < A.cols;
        const wide y = reflects ? -multiple_for(j + 1, H) : wide{};
        for (int i = max(j - A.top, 0) + int(threadIdx.x); i < A.rows; i += QR_THREADS) {
            const wide next = reflects ? A.get(i, j + 1) : wide{};
            const wide v = A.set(i, j, A.top + i == j ? from_real(1) : A.get(i, j) * H.scale);
            if (reflects)
                A.set(i, j + 1, multiply_add(v, y, next));
        }
        if (c > j && c < A.cols)
            shared.y[c] = multiple_for(c, H);
        if (c == j) {
            shared.diagonal[j] = exponent == 0 ? H.beta : ldexp(H.beta, exponent);
            if (blockIdx.x == 0)
                static_cast<scalar *>(job.vector)[j] = narrow(conjugate(H.tau, job.transposed));
        }
        __syncthreads();
        return reflects;
    }

  public:
    DEVICE_INLINE explicit qr_leaf(const leaf_job &its_job) : job(its_job), A(its_job)
    {
    }

    DEVICE_INLINE void factor()
    {
        mail.open();
        A.load();
        bool reflects = false;
        for (int j = 0; j < A.cols; j++) {
            int exponent = 0;
#pragma unroll 1
            for (bool careful = false; sum_columns(j, reflects && !careful) && !careful; careful = true)
                exponent = normalize(j);
            reflects = form_reflector(j, exponent);
        }
        const int j = int(threadIdx.x);
        if (j < A.cols && A.has(j - A.top))
            A.set(j - A.top, j, from_real(shared.diagonal[j]));
        A.store();
        mail.close();
    }
};

/* No guard stops a leaf: blocks that read it differently would wait for each other for ever. */
template <bool ON_CHIP>
__global__ void __launch_bounds__(QR_THREADS, 1)
    geqrf_leaf_kernel(const __grid_constant__ leaf_job job, const int *)
{
    qr_leaf<ON_CHIP>(job).factor();
}

} // namespace KERNELS

int gpu_geqrf_leaf(const void *arguments, const launch_site *site)
{
    const auto &a = *static_cast<const leaf_args *>(arguments);
    return launch_leaf(geqrf_leaf_kernel<true>, geqrf_leaf_kernel<false>, QR_THREADS, 8, a, nullptr, site);
}
