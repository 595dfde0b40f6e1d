/* Applying a preconditioner. */
#ifndef BASALT_SPARSE_PRECONDITION_H
#define BASALT_SPARSE_PRECONDITION_H

#include "sparse/team/elimination.h"

/* What multiply does after its product, with b in its place. */
TEAM_STAGE tally weigh(int n, blend how)
{
    tally t = empty_tally();
    FOR_EACH (i, n) {
        const wide y = widen(how.b[i]) * real_of(how.beta), against = how.against ? widen(how.against[i]) : y;
        const scalar rounded = narrow(how.weights ? multiply_add(widen(how.weights[i]), y, from_real(0)) : y);
        how.y[i] = rounded;
        count_entry(&t, against, widen(rounded));
    }
    return pool(t);
}

/* Solves (I + T) y = b, and finishes y as `last` says. A Jacobi step is y = b - T y, from y = b. */
TEAM_FUNCTION tally solve_triangle(const iterative_args *p, int which, int steps, blend last, scalar *spare)
{
    const sparse T = triangle_of(p, which);
    if (steps == MagmaExact) {
        substitute(&T, which, p->F.orders[which], last.b, spare);
        last.b = spare;
        return weigh(T.pattern.rows, last);
    }
    last.x = last.b;
    for (; steps > 1; steps--) {
        scalar *y = steps % 2 ? last.y : spare;
        multiply(&T, blend_of(-1, last.x, 1, last.b, y));
        last.x = y;
    }
    return multiply(&T, last);
}

/* z = factor M^-1 r, where M stands for A times the gain. The tally has z's product with `against`, if given.
 */
TEAM_STAGE tally precondition(const iterative_args *p, const solver_state *s, double factor, const scalar *r,
                              scalar *z, const scalar *against)
{
    const factors *F = &p->F;
    blend lower = blend_of(-factor, NULL, factor, r, F->starts ? F->work[0] : z);
    blend upper = blend_of(-1, NULL, 1, F->work[0], z);
    lower.weights = F->pivots;
    lower.against = F->starts ? NULL : against;
    upper.against = against;
    if (!F->starts)
        return weigh(p->A.pattern.rows, lower);
    solve_triangle(p, LOWER, s->built.lower_steps, lower, z);
    return solve_triangle(p, UPPER, s->built.upper_steps, upper, F->work[1]);
}

#endif
