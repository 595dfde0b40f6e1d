/* The true residual, by which alone a solve is judged. */
#ifndef BASALT_SPARSE_RESIDUAL_H
#define BASALT_SPARSE_RESIDUAL_H

#include "sparse/team/long_sum.h"
#include "sparse/team/set_values.h"

/* Leaves scale (b - A x) in r, summed in twice double precision, and returns its squares. */
TEAM_STAGE double find_residual_carefully(const iterative_args *p, double scale, const scalar *x, scalar *r)
{
    const magma_csr_t *A = &p->A.pattern;
    double squares = 0;
    FOR_EACH (i, A->rows) {
        long_number sum = long_number_of(widen(p->b[i]));
        for (int k = A->row_starts[i] - A->base; k < A->row_starts[i + 1] - A->base; k++)
            add_long_product(&sum, -widen(p->A.values[k]), widen(x[A->columns[k] - A->base]));
        r[i] = narrow(rounded(sum) * scale);
        squares += squared(widen(r[i]));
    }
    return team_sum(squares);
}

/* Leaves scale (b - A x) in r, and returns its norm. Where x is huge, as it becomes on a singular matrix, the
 * rounding errors of A x can make a residual look small, or zero. */
TEAM_STAGE double find_residual(const iterative_args *p, double gain, double scale, const scalar *x,
                                scalar *r)
{
    const magma_csr_t *A = &p->A.pattern;
    blend how = blend_of(-scale, x, scale, p->b, r);
    how.against = p->b;
    const double norm = sqrt(multiply(&p->A, how).squares);
    const double largest_term = largest_of(x, A->rows) / gain * scale / gain;
    return norm < 0x1p-45 * sqrt((double)A->entries) * largest_term && norm < INFINITY
               ? sqrt(find_residual_carefully(p, scale, x, r))
               : norm;
}

#endif
