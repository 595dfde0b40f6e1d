/* Tridiagonal systems by orthogonal cyclic reduction, which is backward stable for every nonsingular matrix.
 *
 * The rows a to b - 1 hold the unknowns a - 1 to b. Those in between appear in no other row, so rotations
 * among these rows can eliminate them. That leaves a relation: two equations between the left pair (x[a-1],
 * x[a]) and the right pair (x[b-1], x[b]). Two neighbouring relations merge in the same way, by eliminating
 * the pair that they share. It is a QR factorization with the columns reordered, so no block needs to be
 * nonsingular. */
#ifndef BASALT_RELATIONS_CUH
#define BASALT_RELATIONS_CUH

#include "magmablas/numbers.cuh"
#include "tridiagonal/kernels.h"

inline namespace KERNELS
{

using value = number<double>;

struct pair_of_values {
    value first, second;
};

/* left . (left pair) + right . (right pair) = b. */
struct equation {
    pair_of_values left, right;
    value b;
};

struct relation {
    equation upper, lower;
};

DEVICE_INLINE value less_pair(value t, pair_of_values a, pair_of_values x)
{
    return less(less(t, a.second, x.second), a.first, x.first);
}

DEVICE_INLINE double plus_squared(double sum, value x)
{
    return REAL_OR_COMPLEX(fma(x, x, sum), fma(x.re, x.re, fma(x.im, x.im, sum)));
}

/* The rotation that takes (x, y) to (norm, 0). Rows are scaled to about 1, so nothing overflows. If both are
 * zero it does nothing; but one that makes a pivot is then doubted, and so need not care. */
struct rotation {
    value c, s;
    double norm, inverse;

    DEVICE_INLINE rotation(value x, value y, bool makes_pivot = false)
    {
        const double square = plus_squared(plus_squared(0, y), x);
        const bool negligible = !makes_pivot && square < 1e-280;
        inverse = negligible ? 0 : reciprocal_root(square);
        norm = square * inverse;
        c = negligible ? as<value>(1.0) : x * inverse;
        s = y * inverse;
    }

    DEVICE_INLINE void operator()(value &x, value &y) const
    {
        const value upper = less(x * conj_of(c), -conj_of(s), y);
        y = less(y * c, s, x);
        x = upper;
    }

    DEVICE_INLINE void operator()(pair_of_values &x, pair_of_values &y) const
    {
        (*this)(x.first, y.first);
        (*this)(x.second, y.second);
    }

    /* The same where one of the two is zero, and becomes the result. */
    DEVICE_INLINE value lower_of(value &x) const
    {
        const value y = -(x * s);
        x = x * conj_of(c);
        return y;
    }

    DEVICE_INLINE value upper_of(value &y) const
    {
        const value x = y * conj_of(s);
        y = y * c;
        return x;
    }

    DEVICE_INLINE pair_of_values lower_of(pair_of_values &x) const
    {
        return {lower_of(x.first), lower_of(x.second)};
    }
    DEVICE_INLINE pair_of_values upper_of(pair_of_values &y) const
    {
        return {upper_of(y.first), upper_of(y.second)};
    }
};

/* What the pivots so far contribute to the equations of R^T z = e for a relation's two pairs. */
struct loads {
    pair_of_values left, right;
};

/* Notes whether the matrix may be singular. A pivot that is tiny, or not a number, says so at once. But QR
 * need not show a small pivot, so if it ESTIMATES it also solves R^T z = e along the way, choosing each e
 * from 1 and -1 to make z grow. That is large whenever the inverse is. */
template <bool ESTIMATES>
struct doubt {
    double least_pivot, most_z; /* the second is for the rows merged so far */
    loads on = {};
    bool raised = false;

    /* Returns the pivot's z, given its load. */
    DEVICE_INLINE value consider(const rotation &pivot, value load)
    {
        raised |= !(pivot.norm > least_pivot);
        if (!ESTIMATES)
            return {};
        const value z = (load + as<value>(copysign(1.0, REAL_OR_COMPLEX(load, load.re)))) * pivot.inverse;
        raised |= !(size(z) < most_z);
        return z;
    }

    /* Adds a pivot's row to the loads. */
    DEVICE_INLINE void spread(const equation &row, value z)
    {
        if (ESTIMATES)
            on = {{less(on.left.first, row.left.first, z), less(on.left.second, row.left.second, z)},
                  {less(on.right.first, row.right.first, z), less(on.right.second, row.right.second, z)}};
    }
};

DEVICE_INLINE equation times(const equation &e, double t)
{
    return {{e.left.first * t, e.left.second * t}, {e.right.first * t, e.right.second * t}, e.b * t};
}

/* One row of the matrix with its right-hand side. */
struct matrix_row {
    value l, d, u, b;

    DEVICE_INLINE matrix_row scaled() const
    {
        const double s = normalizer(size(l) + size(d) + size(u));
        return {l * s, d * s, u * s, b * s};
    }
};

/* A lane's own rows, of which there are at least two. */
class leaf
{
    /* Each gives an unknown from the left pair and, as its right pair, the next two unknowns. */
    equation pivots[LANE_EQUATIONS - 2];

  public:
    template <class RowAt, class Doubt>
    DEVICE_INLINE relation reduce(int rows, RowAt row_at, Doubt &doubts)
    {
        const matrix_row top = row_at(0).scaled(), next = row_at(1).scaled();
        relation r = {{{top.l, top.d}, {top.u, {}}, top.b}, {{{}, next.l}, {next.d, next.u}, next.b}};
#pragma unroll
        for (int i = 2; i < LANE_EQUATIONS; i++)
            if (i < rows) {
                equation &e = r.upper, &f = r.lower;
                const rotation gather(e.right.first, f.right.first);
                gather(e.left, f.left);
                gather(e.right.second, f.right.second);
                gather(e.b, f.b);

                matrix_row in = row_at(i).scaled();
                const rotation pivot(as<value>(gather.norm), in.l, true);
                const pair_of_values left = pivot.lower_of(e.left);
                const value after_next = pivot.upper_of(in.u);
                pivot(e.right.second, in.d);
                pivot(e.b, in.b);

                const equation row = {e.left, {e.right.second, after_next}, e.b};
                const value z = doubts.consider(pivot, doubts.on.right.first);
                doubts.on.right = {doubts.on.right.second, {}};
                doubts.spread(row, z);
                pivots[i - 2] = times(row, pivot.inverse);
                r = {{f.left, {f.right.second, {}}, f.b}, {left, {in.d, in.u}, in.b}};
            }
        return r;
    }

    /* Calls found(i, x) for each of the lane's unknowns. */
    template <class Found>
    DEVICE_INLINE void expand(int rows, pair_of_values left, pair_of_values right, Found found) const
    {
        found(0, left.second);
        found(rows - 1, right.first);
#pragma unroll
        for (int i = LANE_EQUATIONS - 2; i > 0; i--)
            if (i + 1 < rows) {
                const equation &e = pivots[i - 1];
                right = {less_pair(less_pair(e.b, e.left, left), e.right, right), right.first};
                found(i, right.first);
            }
    }
};

/* What a merge leaves behind: the pair that it eliminated, from the pairs at its two ends. */
struct shared_pair {
    equation for_first, for_second;
    value coupling;

    DEVICE_INLINE pair_of_values between(pair_of_values left, pair_of_values right) const
    {
        const value second =
            less_pair(less_pair(for_second.b, for_second.left, left), for_second.right, right);
        return {less(less_pair(less_pair(for_first.b, for_first.left, left), for_first.right, right),
                     coupling, second),
                second};
    }
};

template <class Doubt>
DEVICE_INLINE relation merge(relation P, relation Q, const loads &on_P, const loads &on_Q, Doubt &doubts,
                             shared_pair &kept)
{
    /* The shared pair is the right one of P and the left one of Q. First its first unknown goes. */
    equation &p = P.upper, &p2 = P.lower, &q = Q.upper, &q2 = Q.lower;
    const rotation in_P(p.right.first, p2.right.first), in_Q(q.left.first, q2.left.first);
    in_P(p.left, p2.left);
    in_P(p.right.second, p2.right.second);
    in_P(p.b, p2.b);
    in_Q(q.right, q2.right);
    in_Q(q.left.second, q2.left.second);
    in_Q(q.b, q2.b);

    const rotation first(as<value>(in_P.norm), as<value>(in_Q.norm), true);
    first(p.right.second, q.left.second);
    first(p.b, q.b);
    const value shared = p.right.second;
    equation rest = {first.lower_of(p.left), {}, q.b};
    p.right = first.upper_of(q.right);
    rest.right = q.right;

    /* Then its second, from the other three equations. */
    const rotation across(p2.right.second, q2.left.second);
    across(p2.b, q2.b);
    q2.left = across.lower_of(p2.left);
    p2.right = across.upper_of(q2.right);

    const rotation second(as<value>(across.norm), q.left.second, true);
    second(p2.left, rest.left);
    second(p2.right, rest.right);
    second(p2.b, rest.b);

    const value z = doubts.consider(first, on_P.right.first + on_Q.left.first);
    const value z2 = doubts.consider(second, less(on_P.right.second + on_Q.left.second, shared, z));
    doubts.on = {on_P.left, on_Q.right};
    doubts.spread(p, z);
    doubts.spread(p2, z2);
    kept = {times(p, first.inverse), times(p2, second.inverse), shared * first.inverse};
    return {q2, rest};
}

/* In a whole system's relation both pairs are (x[n-1], x[0]): either it is periodic, or the two entries
 * outside it have no coefficients. */
template <class Doubt>
DEVICE_INLINE pair_of_values close_up(const relation &r, Doubt &doubts)
{
    const equation &e = r.upper, &f = r.lower;
    value coupling = e.left.second + e.right.second, last = f.left.second + f.right.second, b = e.b, c = f.b;
    const rotation first(e.left.first + e.right.first, f.left.first + f.right.first);
    first(coupling, last);
    first(b, c);
    const rotation second(last, {});
    const loads &on = doubts.on;
    const value z = doubts.consider(first, on.left.first + on.right.first);
    doubts.consider(second, less(on.left.second + on.right.second, coupling, z));
    const value top = c * conj_of(second.c) * second.inverse;
    return {less(b, coupling, top) * first.inverse, top};
}

} // namespace KERNELS

#endif
