/* The numeric work on a tree of fronts, on the CPU. */
#ifndef BASALT_DIRECT_FRONTS_H
#define BASALT_DIRECT_FRONTS_H

#include "core/arithmetic.h"
#include "direct/plan.h"

typedef struct {
    const plan *plan;
    scalar *entries;
    int *pivots;   /* for LU, each front's interchanges. For QR, the row of each front's column's reflector */
    real *weights; /* for LU: NULL, or what each row was multiplied by to steer the pivots */
    scalar *tau;
    int *ranks; /* of each front's pivots, for QR */
} front_factors;

/* These take A's values in the order of the plan's shape, and factors that are all zeros. */

/* Returns whether A is positive definite. */
bool factor_by_cholesky(const front_factors *F, pool *scratch, const scalar *values)
    TYPED(factor_by_cholesky);

/* Pivots come from a front's own rows. One that is smaller than rounding is raised to that. */
void factor_by_lu(const front_factors *F, pool *scratch, const scalar *values) TYPED(factor_by_lu);

/* Marks the fronts that would have found a far better pivot among the rest of their rows. Returns how many.
 */
int find_poor_fronts(const front_factors *F, bool *poor) TYPED(find_poor_fronts);

/* A column is dropped if it would depend on those before it, were each changed by `tolerance` of its norm.
 * The norms are in the order of the positions. Returns the rank, or -1 if that needs a plan with spare rows.
 */
int factor_by_qr(const front_factors *F, pool *scratch, const scalar *values, const real *norms,
                 real tolerance) TYPED(factor_by_qr);

/* These overwrite x, which is in the order of the positions. `work` has room for the widest front. */
void solve_by_cholesky(const front_factors *F, scalar *x, scalar *work) TYPED(solve_by_cholesky);
void solve_by_lu(const front_factors *F, bool adjoint, scalar *x, scalar *work) TYPED(solve_by_lu);

/* x = R^-1 Q^H y, or with `adjoint`, y = Q R^-H x. y has the rows of all fronts, and must be zero wherever it
 * is not given. Both are overwritten. */
void solve_by_qr(const front_factors *F, bool adjoint, scalar *x, scalar *y, scalar *work) TYPED(solve_by_qr);

/* The entries of x in a front's columns. */
static inline void gather(const plan *p, const front *f, const scalar *x, scalar *t)
{
    for (int i = 0; i < f->pivots; i++)
        t[i] = x[f->first + i];
    for (int i = 0; i < f->rest; i++)
        t[f->pivots + i] = x[p->positions[f->lists + i]];
}

static inline void scatter(const plan *p, const front *f, const scalar *t, scalar *x)
{
    for (int i = 0; i < f->pivots; i++)
        x[f->first + i] = t[i];
    for (int i = 0; i < f->rest; i++)
        x[p->positions[f->lists + i]] = t[f->pivots + i];
}

/* A pseudo-random number from 1/2 to 1, with either sign. */
real noise(int64_t i) TYPED(noise);

/* y -= a x, and x^H y. */
void subtract_multiple(int count, scalar a, const scalar *x, scalar *y) TYPED(subtract_multiple);
scalar inner_product(int count, const scalar *x, const scalar *y) TYPED(inner_product);

#endif
