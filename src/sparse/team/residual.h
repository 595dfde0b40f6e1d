/* The true residual, by which alone a solve is judged. */
#ifndef BASALT_SPARSE_RESIDUAL_H
#define BASALT_SPARSE_RESIDUAL_H

#include "sparse/team/set_values.h"

/* A sum, and what rounding has taken from it. */
typedef struct {
    double high, low;
} long_sum;

TEAM_FUNCTION void add_product(long_sum *s, double a, double x)
{
    const double term = fma(a, x, 0.0), sum = s->high + term, taken = sum - s->high;
    s->low += (s->high - (sum - taken)) + (term - taken) + fma(a, x, -term);
    s->high = sum;
}

/* Leaves scale (b - A x) in r, summed in twice double precision, and returns its squares. */
TEAM_STAGE double find_residual_carefully(const iterative_args *p, double scale, const scalar *x, scalar *r)
{
    const magma_csr_t *A = &p->A.pattern;
    double squares = 0;
    FOR_EACH (i, A->rows) {
        const real *b = (const real *)(p->b + i);
        long_sum parts[] = {{b[0], 0}, {b[IS_COMPLEX], 0}};
        for (int k = A->row_starts[i] - A->base; k < A->row_starts[i + 1] - A->base; k++) {
            const real *a = (const real *)(p->A.values + k),
                       *y = (const real *)(x + (A->columns[k] - A->base));
            add_product(&parts[0], -a[0], y[0]);
#if IS_COMPLEX
            add_product(&parts[0], a[1], y[1]);
            add_product(&parts[1], -a[0], y[1]);
            add_product(&parts[1], -a[1], y[0]);
#endif
        }
        for (int part = 0; part <= IS_COMPLEX; part++)
            ((real *)(r + i))[part] = (real)(scale * (parts[part].high + parts[part].low));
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
