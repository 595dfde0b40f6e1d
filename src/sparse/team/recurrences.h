/* What the Krylov methods share, and the two with short recurrences.
 *
 * A cycle of any method starts from a residual r, and leaves a correction y with gain A y near r. It returns
 * why it ended, by its own estimate of the residual. */
#ifndef BASALT_SPARSE_RECURRENCES_H
#define BASALT_SPARSE_RECURRENCES_H

#include "sparse/team/precondition.h"

#include <string.h>

enum { CORRECTION, RESIDUAL, FIRST_OWN_VECTOR, BOOKMARK = FIRST_OWN_VECTOR };

/* Residuals are scaled as b is. */
typedef struct {
    solver_state *state;
    double norm_of_b, norm, aim; /* the second is that of the cycle's first residual */
    double marked, latest;       /* the estimates for the bookmark and for the correction */
    int iterations, limit;
} course;

TEAM_FUNCTION scalar *vector_of(const iterative_args *p, int which)
{
    return p->K.vectors + which * p->K.pitch;
}

TEAM_FUNCTION void record(const iterative_args *p, const course *c, double norm)
{
    const float rounded = (float)(norm / c->norm_of_b);
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    if (is_leader() && c->iterations < LONGEST_HISTORY)
        p->K.history[c->iterations] = norm / c->norm_of_b;
    if (is_leader() && p->K.progress)
        tell_host(p->K.progress, (uint64_t)c->iterations << 32 | bits);
}

/* A short recurrence can wander far from a good iterate, so it keeps a copy of one that is near its best. */
TEAM_STAGE void record_and_mark(const iterative_args *p, course *c, double norm)
{
    record(p, c, norm);
    c->latest = norm;
    if (norm > c->aim && BOOKMARK_GAIN * norm < c->marked) {
        FOR_EACH (i, p->A.pattern.rows)
            vector_of(p, BOOKMARK)[i] = vector_of(p, CORRECTION)[i];
        meet();
        c->marked = norm;
    }
}

/* y = gain A x, with its tally. */
TEAM_FUNCTION tally apply_matrix(const iterative_args *p, const course *c, const scalar *x, scalar *y,
                                 const scalar *against)
{
    blend how = blend_of(c->state->gain, x, 0, NULL, y);
    how.against = against;
    return multiply(&p->A, how);
}

/* Moves the correction along a direction, and the residual along its image. Returns the residual's tally. */
TEAM_STAGE tally advance(const iterative_args *p, wide length, const scalar *direction, const scalar *image,
                         const scalar *against)
{
    scalar *y = vector_of(p, CORRECTION), *r = vector_of(p, RESIDUAL);
    const int n = p->A.pattern.rows;
    tally t = empty_tally();
    FOR_EACH (i, n) {
        const scalar along = direction[i], across = image[i], old_y = y[i], old_r = r[i],
                     other = against ? against[i] : old_r;
        issue_loads();
        const scalar moved = narrow(multiply_add(length, widen(along), widen(old_y)));
        const scalar left = narrow(multiply_add(-length, widen(across), widen(old_r)));
        count_entry(&t, widen(other), widen(left));
        y[i] = moved;
        r[i] = left;
    }
    return pool(t);
}

/* direction = fresh + beta (direction - omega image), where the image may be NULL. */
TEAM_STAGE void turn(int n, scalar *direction, const scalar *fresh, wide beta, wide omega,
                     const scalar *image)
{
    FOR_EACH (i, n) {
        const scalar old = direction[i], added = fresh[i], taken = image ? image[i] : narrow(from_real(0));
        issue_loads();
        direction[i] =
            narrow(multiply_add(beta, multiply_add(-omega, widen(taken), widen(old)), widen(added)));
    }
    meet();
}

/* Clears the correction and a direction, and copies the residual to `copy`. */
TEAM_FUNCTION void begin_recurrence(const iterative_args *p, scalar *direction, scalar *copy)
{
    FOR_EACH (i, p->A.pattern.rows) {
        vector_of(p, CORRECTION)[i] = direction[i] = narrow(from_real(0));
        copy[i] = vector_of(p, RESIDUAL)[i];
    }
    meet();
}

TEAM_FUNCTION magma_outcome_t failure_of(double size)
{
    return fabs(size) < INFINITY ? MagmaBreakdown : MagmaNotFinite;
}

TEAM_FUNCTION bool is_positive(double x)
{
    return x > 0 && x < INFINITY;
}

TEAM_STAGE magma_outcome_t cg_cycle(const iterative_args *p, course *c)
{
    scalar *r = vector_of(p, RESIDUAL), *direction = vector_of(p, BOOKMARK + 1), *z = direction + p->K.pitch;
    double previous = INFINITY;
    begin_recurrence(p, direction, z);
    while (c->iterations < c->limit) {
        const double rho = real_of(precondition(p, c->state, 1, r, z, r));
        if (!is_positive(rho))
            return failure_of(rho);
        turn(p->A.pattern.rows, direction, z, from_real(rho / previous), from_real(0), NULL);
        const double curvature = real_of(apply_matrix(p, c, direction, z, direction).dot);
        if (!is_positive(curvature))
            return failure_of(curvature);
        const double norm = sqrt(advance(p, from_real(rho / curvature), direction, z, NULL).squares);
        c->iterations++;
        record_and_mark(p, c, norm);
        if (norm <= c->aim)
            return MagmaConverged;
        previous = rho;
    }
    return MagmaIterationLimit;
}

TEAM_STAGE magma_outcome_t bicgstab_cycle(const iterative_args *p, course *c)
{
    scalar *r = vector_of(p, RESIDUAL), *direction = vector_of(p, BOOKMARK + 1);
    scalar *shadow = direction + p->K.pitch, *v = shadow + p->K.pitch, *z = v + p->K.pitch,
           *t = z + p->K.pitch;
    wide rho = from_real(c->norm * c->norm);
    begin_recurrence(p, direction, shadow);
    turn(p->A.pattern.rows, direction, r, from_real(0), from_real(0), NULL);
    while (c->iterations < c->limit) {
        precondition(p, c->state, 1, direction, z, NULL);
        const wide slope = apply_matrix(p, c, z, v, shadow).dot;
        if (!is_positive(size_of(slope)))
            return failure_of(size_of(slope));
        const wide alpha = rho / slope;
        const double halfway = sqrt(advance(p, alpha, z, v, NULL).squares);
        c->iterations++;
        record_and_mark(p, c, halfway);
        if (halfway <= c->aim)
            return MagmaConverged;

        precondition(p, c->state, 1, r, z, NULL);
        const tally image = apply_matrix(p, c, z, t, r);
        if (!is_positive(size_of(image.dot)) || !is_positive(image.squares))
            return failure_of(image.squares);
        const wide omega = conjugate_of(image.dot) / image.squares;
        const tally left = advance(p, omega, z, t, shadow);
        record_and_mark(p, c, sqrt(left.squares));
        if (sqrt(left.squares) <= c->aim)
            return MagmaConverged;
        if (!is_positive(size_of(left.dot)) || sqrt(left.squares) * UNIT_ROUNDOFF > c->norm)
            return failure_of(left.squares);
        turn(p->A.pattern.rows, direction, r, left.dot / rho * (alpha / omega), omega, v);
        rho = left.dot;
    }
    return MagmaIterationLimit;
}

#endif
