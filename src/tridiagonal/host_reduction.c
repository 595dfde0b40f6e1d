/* The host's counterpart of the cyclic reduction: the same rotations, with a whole system as one lane's
 * share. magmablas/tridiagonal/relations.cuh explains them. */
#include "tridiagonal/kernels.h"

typedef REAL_OR_COMPLEX(double, double _Complex) wide;

/* The coefficients of three unknowns in a row and of the left pair, and the right-hand side. */
enum { NEXT = 1, AFTER_NEXT, LEFT, FIRST, RIGHT_SIDE, TERMS };
typedef struct {
    wide term[TERMS];
} equation;

static double size(wide x)
{
    return REAL_OR_COMPLEX(fabs, cabs)(x);
}

/* Zeroes the leading coefficient of lower. The larger goes on top and the cosine is real, so an equation with
 * nothing left to eliminate passes unchanged, and does not gather a rounding error from every row. */
static void rotate(equation *upper, equation *lower)
{
    if (size(lower->term[0]) > size(upper->term[0])) {
        const equation smaller_one = *upper;
        *upper = *lower;
        *lower = smaller_one;
    }
    if (lower->term[0] == 0)
        return;
    const wide tangent = lower->term[0] / upper->term[0];
    const double c = 1 / hypot(1, size(tangent));
    const wide s = c * tangent;
    for (int t = 0; t < TERMS; t++) {
        const wide x = upper->term[t], y = lower->term[t];
        upper->term[t] = c * x + REAL_OR_COMPLEX(s, conj(s)) * y;
        lower->term[t] = c * y - s * x;
    }
}

static equation shifted(equation e)
{
    return (equation){{e.term[NEXT], e.term[AFTER_NEXT], 0, e.term[LEFT], e.term[FIRST], e.term[RIGHT_SIDE]}};
}

/* Row i, scaled by a power of two. */
static equation row(const systems *s, int system, int64_t i)
{
    const int64_t at = start_of(&s->d, system) + i * s->d.inc;
    const wide l = i > 0 || s->periodic ? s->dl[at] : 0, d = s->d.data[at];
    const wide u = i + 1 < s->d.n || s->periodic ? s->du[at] : 0;
    const wide b = s->B.data[start_of(&s->B, system) + i * s->B.inc];
    int exponent;
    frexp(fmax(fmax(size(l), size(d)), fmax(size(u), 0x1p-1022)), &exponent);
    const double scale = ldexp(2, -exponent);
    return (equation){{l * scale, d * scale, u * scale, 0, 0, b * scale}};
}

/* Looks at the pivots, and at the z of R^T z = e for an e of signs that make it grow. */
static bool is_doubtful(const equation *pivots, int64_t n, bool periodic)
{
    /* The loads on the next two unknowns, and on x[n-1] and x[0] as the left pair. */
    wide next = 0, after_next = 0, bottom = 0, top = 0;
    for (int64_t i = 1; i <= n; i++) {
        const wide *t = pivots[i % n].term, load = next + (i == n - 1 ? bottom : i == n ? top : 0);
        const wide z = (load + copysign(1, REAL_OR_COMPLEX(load, creal(load)))) / t[0];
        if (!isfinite(size(t[0])) || size(t[0]) <= doubtful_pivot(n) ||
            !(size(z) < doubtful_inverse(smaller(n, 1024), periodic)))
            return true;
        next = after_next - t[NEXT] * z;
        after_next = -t[AFTER_NEXT] * z;
        bottom -= t[LEFT] * z;
        top -= t[FIRST] * z;
    }
    return false;
}

/* Returns false for a doubtful system. */
static bool solve_system(const systems *s, int system, equation *pivots)
{
    const int64_t n = s->d.n;
    const equation first = row(s, system, 0), second = row(s, system, 1);
    equation upper = {{first.term[2], 0, 0, first.term[0], first.term[1], first.term[RIGHT_SIDE]}};
    equation lower = {{second.term[1], second.term[2], 0, 0, second.term[0], second.term[RIGHT_SIDE]}};
    for (int64_t i = 1; i + 1 < n; i++) {
        equation incoming = row(s, system, i + 1);
        rotate(&upper, &lower);
        rotate(&upper, &incoming);
        pivots[i] = upper;
        upper = shifted(lower);
        lower = shifted(incoming);
    }

    /* The left pair and the last two unknowns are both (x[n-1], x[0]). */
    upper = (equation){{upper.term[0] + upper.term[LEFT],
                        upper.term[NEXT] + upper.term[FIRST], [RIGHT_SIDE] = upper.term[RIGHT_SIDE]}};
    lower = (equation){{lower.term[0] + lower.term[LEFT],
                        lower.term[NEXT] + lower.term[FIRST], [RIGHT_SIDE] = lower.term[RIGHT_SIDE]}};
    rotate(&upper, &lower);
    pivots[n - 1] = upper;
    pivots[0] = shifted(lower);
    if (is_doubtful(pivots, n, s->periodic))
        return false;

    scalar *x = s->B.data + start_of(&s->B, system);
    const wide top = pivots[0].term[RIGHT_SIDE] / pivots[0].term[0];
    wide next = top, after_next = 0, bottom = 0;
    x[0] = (scalar)top;
    for (int64_t i = n - 1; i > 0; i--) {
        const wide *t = pivots[i].term;
        const wide found = (t[RIGHT_SIDE] - t[LEFT] * bottom - t[FIRST] * top - t[AFTER_NEXT] * after_next -
                            t[NEXT] * next) /
                           t[0];
        x[i * s->B.inc] = (scalar)found;
        bottom = i == n - 1 ? found : bottom;
        after_next = next;
        next = found;
    }
    return true;
}

void host_reduce_cyclically(const void *arguments)
{
    const reduction_args *p = arguments;
    for (int system = p->first; system < p->first + p->s.B.count; system++)
        if (!solve_system(&p->s, system, p->scratch))
            p->doubts[(int64_t)system * p->doubt_stride] = (magma_int_t)p->s.d.n;
}
