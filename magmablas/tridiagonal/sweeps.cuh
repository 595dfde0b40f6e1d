/* A solve with tridiagonal factors is two sweeps, one down the rows and one up. Each is a linear recurrence
 * whose state is one or two numbers.
 *
 * A step takes one value and yields one for its own row. In a sweep that exchanges rows, the value taken is
 * the next row's, and the state is the value that waits for its place: such a sweep has a LEAD of 1. */
#ifndef BASALT_SWEEPS_CUH
#define BASALT_SWEEPS_CUH

#include "magmablas/copies.cuh"
#include "magmablas/numbers.cuh"
#include "tridiagonal/operands.h"

#include <type_traits>

inline namespace KERNELS
{

template <class Number, int ORDER>
struct sweep_state {
    Number x[ORDER];
};

/* The quick sweeps have each row of U divided by its pivot in advance, which leaves one operation in the
 * chain from row to row. The CAREFUL ones divide as they go, so they take any pivot and are exact where
 * LAPACK is. */
constexpr real MODERATE = SINGLE_OR_DOUBLE(1e30F, 1e140);

template <class Entry>
DEVICE_INLINE bool is_moderate(Entry pivot)
{
    return size(pivot) > 1 / MODERATE && size(pivot) < MODERATE;
}

DEVICE_INLINE real inverse_of(real x)
{
    return real(quick_reciprocal(x));
}

#if IS_COMPLEX
DEVICE_INLINE scalar inverse_of(scalar x)
{
    const auto z = as<number<double>>(x);
    return as<scalar>(conj_of(z) * quick_reciprocal(squared(z)));
}
#endif

/* A step of either triangular solve with U, whose row has the coefficients of the two values before. */
template <int DIRECTION_>
struct substitution_sweep {
    static constexpr int DIRECTION = DIRECTION_, ORDER = 2, LEAD = 0;

    template <bool CAREFUL, class Number, class Row>
    static DEVICE_INLINE Number step(sweep_state<Number, 2> &s, const Row &row, Number b)
    {
        Number x = less(less(CAREFUL ? b : b * row.pivot, row.u2, s.x[1]), row.u, s.x[0]);
        if constexpr (CAREFUL)
            x = x / row.pivot;
        s = {{x, s.x[0]}};
        return x;
    }
};

/* Each kind of solve has its row of coefficients. `fetch` hands their addresses to copy(to, from, exists),
 * and `prepare` finishes them. `quicken` then fits a row for the quick sweeps, or returns false if that is
 * not safe. A quick row is `contracting` if neither sweep can magnify its state. */

template <bool TRANSPOSED>
struct pivoted_solve {
    struct row {
        scalar pivot, u, u2, l; /* a quick row has the pivot's inverse */
        int swapped;            /* ipiv's entry, until the row is prepared */
    };

    template <class Copy>
    static DEVICE_INLINE void fetch(row &r, const tridiagonal &F, int64_t i, Copy copy)
    {
        const int64_t near = i - TRANSPOSED, far = near - TRANSPOSED;
        const bool has_near = near >= 0 && near + 1 < F.n;
        copy(r.pivot, F.d + i, true);
        copy(r.u, F.du + near, has_near);
        copy(r.u2, F.du2 + far, far >= 0 && far + 2 < F.n);
        copy(r.l, F.dl + near, has_near);
        copy(r.swapped, F.ipiv + near, has_near);
    }

    static DEVICE_INLINE void prepare(row &r, int64_t i, magma_trans_t op)
    {
        r.swapped = r.swapped != 0 && r.swapped != i - TRANSPOSED + 1;
        if (IS_COMPLEX && op == MagmaConjTrans)
            r = {conj_of(r.pivot), conj_of(r.u), conj_of(r.u2), conj_of(r.l), r.swapped};
    }

    static DEVICE_INLINE bool quicken(row &r)
    {
        const bool moderate = is_moderate(r.pivot);
        r.pivot = inverse_of(r.pivot);
        r.u = r.u * r.pivot;
        r.u2 = r.u2 * r.pivot;
        return moderate && size(r.u) + size(r.u2) < MODERATE;
    }

    static DEVICE_INLINE bool is_contracting(const row &r)
    {
        return size(r.l) <= 1 && size(r.u) + size(r.u2) <= 1;
    }

    struct exchange_sweep {
        static constexpr int DIRECTION = TRANSPOSED ? -1 : 1, ORDER = 1, LEAD = 1;

        template <bool, class Number>
        static DEVICE_INLINE Number step(sweep_state<Number, 1> &s, const row &r, Number b)
        {
            const Number waiting = s.x[0];
            if constexpr (TRANSPOSED) {
                const Number x = less(b, r.l, waiting);
                s.x[0] = r.swapped ? waiting : x;
                return r.swapped ? x : waiting;
            } else {
                const Number y = r.swapped ? b : waiting;
                s.x[0] = less(r.swapped ? waiting : b, r.l, y);
                return y;
            }
        }
    };

    using down = std::conditional_t<TRANSPOSED, substitution_sweep<1>, exchange_sweep>;
    using up = std::conditional_t<TRANSPOSED, exchange_sweep, substitution_sweep<-1>>;
};

struct definite_solve {
    struct row {
        real pivot;
        scalar l;
    };

    template <class Copy>
    static DEVICE_INLINE void fetch(row &r, const tridiagonal &F, int64_t i, Copy copy)
    {
        copy(r.pivot, F.real_d + i, true);
        copy(r.l, F.dl + i, i + 1 < F.n);
    }

    static DEVICE_INLINE void prepare(row &r, int64_t, magma_trans_t op)
    {
        if (IS_COMPLEX && op != MagmaNoTrans)
            r.l = conj_of(r.l);
    }

    static DEVICE_INLINE bool quicken(row &r)
    {
        const bool moderate = is_moderate(r.pivot);
        r.pivot = inverse_of(r.pivot);
        return moderate;
    }

    static DEVICE_INLINE bool is_contracting(const row &r)
    {
        return squared(r.l) <= 1;
    }

    struct down {
        static constexpr int DIRECTION = 1, ORDER = 1, LEAD = 1;

        template <bool, class Number>
        static DEVICE_INLINE Number step(sweep_state<Number, 1> &s, const row &r, Number b)
        {
            const Number y = s.x[0];
            s.x[0] = less(b, r.l, y);
            return y;
        }
    };

    struct up {
        static constexpr int DIRECTION = -1, ORDER = 1, LEAD = 0;

        template <bool CAREFUL, class Number>
        static DEVICE_INLINE Number step(sweep_state<Number, 1> &s, const row &r, Number y)
        {
            if constexpr (CAREFUL)
                y = y / r.pivot;
            return s.x[0] = less(CAREFUL ? y : y * r.pivot, conj_of(r.l), s.x[0]);
        }
    };
};

/* Calls visit with the kind of solve that a matrix and an op need. */
template <class Visit>
int with_kind_of_solve(const tridiagonal &F, magma_trans_t op, Visit visit)
{
    if (F.definite)
        return visit(definite_solve{});
    return op == MagmaNoTrans ? visit(pivoted_solve<false>{}) : visit(pivoted_solve<true>{});
}

} // namespace KERNELS

#endif
