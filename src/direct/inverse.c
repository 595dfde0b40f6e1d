/* The factors as an operator, and whether it can be trusted. */
#include "direct/numeric.h"

#include "core/range.h"

static void invert_by_elimination(direct *d, const member *m, bool adjoint, const scalar *in, scalar *out)
{
    const front_factors *F = m->factors;
    const int *from = adjoint ? F->plan->column_at : F->plan->row_at,
              *to = adjoint ? F->plan->row_at : F->plan->column_at;
    scalar *x = TAKE(&d->scratch, d->A.n, scalar), *work = TAKE(&d->scratch, F->plan->widest, scalar);
    for (int k = 0; k < d->A.n; k++)
        x[k] = in[from[k]] * (F->weights && !adjoint ? F->weights[from[k]] : 1);
    if (m->facts.method == MagmaCholesky)
        solve_by_cholesky(F, x, work);
    else
        solve_by_lu(F, adjoint, x, work);
    for (int k = 0; k < d->A.n; k++)
        out[to[k]] = x[k] * (F->weights && adjoint ? F->weights[to[k]] : 1);
}

/* `adjoint` is of the tall matrix that was factored. */
static void invert_by_qr(direct *d, const front_factors *F, bool adjoint, const scalar *in, scalar *out)
{
    const plan *p = F->plan;
    const int64_t rows = larger(d->A.m, d->A.n), columns = smaller(d->A.m, d->A.n);
    scalar *x = TAKE(&d->scratch, columns, scalar), *y = TAKE(&d->scratch, p->total_height, scalar);
    for (int k = 0; adjoint && k < columns; k++)
        x[k] = in[p->column_at[k]];
    for (int i = 0; !adjoint && i < rows; i++)
        if (p->row_slots[i] >= 0)
            y[p->row_slots[i]] = in[i];
    solve_by_qr(F, adjoint, x, y, TAKE(&d->scratch, p->widest, scalar));
    for (int k = 0; !adjoint && k < columns; k++)
        out[p->column_at[k]] = x[k];
    for (int i = 0; adjoint && i < rows; i++)
        out[i] = p->row_slots[i] >= 0 ? y[p->row_slots[i]] : 0;
}

void apply_inverse(direct *d, const member *m, bool adjoint, const scalar *in, scalar *out)
{
    const struct pool_block *mark = d->scratch.latest;
    if (m->facts.method == MagmaQR)
        invert_by_qr(d, m->factors, adjoint != (d->A.m < d->A.n), in, out);
    else
        invert_by_elimination(d, m, adjoint, in, out);
    release(&d->scratch, mark);
}

static double largest_of(int count, const scalar *x)
{
    long double largest = 0;
    for (int i = 0; i < count; i++)
        largest = worse(largest, magnitude(x[i]));
    return (double)largest;
}

/* The largest sum along a row, or a column. */
static double norm_of(direct *d, int line_count, const int *lines, const scalar *values)
{
    scalar *sums = TAKE(&d->scratch, line_count, scalar);
    for (int k = 0; k < d->A.count; k++)
        sums[lines[k]] += magnitude(values[k]);
    return largest_of(line_count, sums);
}

/* The estimate is one step of Hager's. It is sharp where that matters, which is when A is nearly singular. */
probe probe_factors(direct *d, const member *m, const scalar *scaled)
{
    const sorted_pattern *A = &d->A;
    scalar *b = TAKE(&d->scratch, A->m, scalar), *x = TAKE(&d->scratch, A->n, scalar),
           *y = TAKE(&d->scratch, A->m, scalar), *z = TAKE(&d->scratch, A->n, scalar);
    for (int i = 0; i < A->m; i++)
        b[i] = noise(i);
    apply_inverse(d, m, false, b, x);
    for (int j = 0; j < A->n; j++)
        z[j] = x[j] == 0 ? 1 : x[j] / magnitude(x[j]);
    apply_inverse(d, m, true, z, y);
    probe p = {norm_of(d, A->n, A->columns, scaled) * largest_of(A->m, y), 0, 0};
    if (largest_of(A->n, x) == 0 || (m->facts.method != MagmaLU && p.condition < 1e-4 / EPSILON))
        return p;

    for (int i = 0; i < A->m; i++) {
        wide r = b[i];
        for (int k = A->starts[i]; k < A->starts[i + 1]; k++)
            r -= wide_product(scaled[k], x[A->columns[k]]);
        y[i] = (scalar)r;
    }
    apply_inverse(d, m, false, y, z);
    p.backward = largest_of(A->m, y) / (norm_of(d, A->m, A->rows, scaled) * largest_of(A->n, x) + 1);
    p.contraction = largest_of(A->n, z) / largest_of(A->n, x);
    return p;
}
