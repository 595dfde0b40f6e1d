/* Solving with the factors, by iterative refinement against the matrix as it was given. */
#include "direct/numeric.h"

#include "core/range.h"
#include "core/sparse_tuning.h"

#include <string.h>

typedef struct {
    direct *d;
    const member *m;
    const scalar *b;
    long double *row_scales, *column_scales;
    wide *residual;
} refinement;

/* The parts by which A and b must change for x to be right. */
typedef struct {
    double by_rows; /* beside each row's size, both as it was given and with the columns scaled */
    double
        by_entries; /* beside each entry's, which no scaling changes, but which cannot always be made small */
} errors;

static errors measure(const refinement *r, const scalar *x)
{
    const sorted_pattern *A = &r->d->A;
    const scalar *values = values_of(r->d, r->m);
    long double largest = 0, largest_scaled = 0, by_rows = 0, by_entries = 0;
    for (int j = 0; j < A->n; j++) {
        largest = worse(largest, size_of(x[j]));
        largest_scaled = worse(largest_scaled, size_of(x[j]) / r->column_scales[j]);
    }
    for (int i = 0; i < A->m; i++) {
        long double size = 0, scaled_size = 0, terms = 0;
        wide left = r->b[i];
        for (int k = A->starts[i]; k < A->starts[i + 1]; k++) {
            left -= wide_product(values[k], x[A->columns[k]]);
            size += size_of(values[k]);
            scaled_size += size_of(values[k]) * r->column_scales[A->columns[k]];
            terms += size_of(values[k]) * size_of(x[A->columns[k]]);
        }
        r->residual[i] = left;
        size = fminl(size * largest, scaled_size * largest_scaled);
        by_rows = worse(by_rows, ratio(size_of(left), size + size_of(r->b[i])));
        by_entries = worse(by_entries, ratio(size_of(left), terms + size_of(r->b[i])));
    }
    return isfinite(largest) ? (errors){(double)by_rows, (double)by_entries} : (errors){NAN, NAN};
}

/* For least squares: the largest part of the residual along a column of A, beside the terms that made it. */
static long double error_in_columns(const refinement *r, const scalar *x)
{
    const sorted_pattern *A = &r->d->A;
    const scalar *values = values_of(r->d, r->m);
    wide *products = TAKE(&r->d->scratch, A->n, wide);
    long double *squares = TAKE(&r->d->scratch, A->n, long double), all_terms = 0, error = 0;
    for (int i = 0; i < A->m; i++) {
        long double terms = size_of(r->b[i]);
        for (int k = A->starts[i]; k < A->starts[i + 1]; k++) {
            const int j = A->columns[k];
            products[j] += wide_product(conjugate(values[k]), r->residual[i]);
            squares[j] += size_of(values[k]) * size_of(values[k]);
            terms += size_of(values[k]) * size_of(x[j]);
        }
        all_terms += terms * terms;
    }
    for (int j = 0; j < A->n; j++)
        error = worse(error, ratio(size_of(products[j]), sqrtl(squares[j]) * sqrtl(all_terms)));
    return error;
}

/* Returns the errors of next = x + A^+ residual, and leaves its residual. The factors see a vector whose
 * largest entry is 1, so that only next itself can overflow. */
static errors correct(const refinement *r, const scalar *x, scalar *next)
{
    direct *d = r->d;
    const struct pool_block *mark = d->scratch.latest;
    scalar *scaled = TAKE(&d->scratch, d->A.m, scalar);
    long double largest = 0;
    for (int i = 0; i < d->A.m; i++)
        largest = worse(largest, size_of(r->residual[i]) * r->row_scales[i]);
    const long double unit = largest > 0 && isfinite(largest) ? scalbnl(1, ilogbl(largest)) : 1;
    for (int i = 0; i < d->A.m; i++)
        scaled[i] = (scalar)(r->residual[i] * (r->row_scales[i] / unit));
    apply_inverse(d, r->m, false, scaled, next);
    for (int j = 0; j < d->A.n; j++)
        next[j] = (scalar)(x[j] + next[j] * (r->column_scales[j] * unit));

    errors e = measure(r, next);
    if (d->A.m > d->A.n && e.by_rows > EPSILON)
        e.by_rows = e.by_entries = (double)error_in_columns(r, next);
    release(&d->scratch, mark);
    return e;
}

static long double *powers_of_two(direct *d, int count, const int *exponents)
{
    long double *powers = TAKE(&d->scratch, count, long double);
    for (int i = 0; i < count; i++)
        powers[i] = scalbnl(1, exponents[i]);
    return powers;
}

/* x starts as zeros. */
static magma_sparse_report_t refine(direct *d, const member *m, const scalar *b, scalar *x)
{
    const refinement r = {d,
                          m,
                          b,
                          powers_of_two(d, d->A.m, m->scales.rows),
                          powers_of_two(d, d->A.n, m->scales.columns),
                          TAKE(&d->scratch, d->A.m, wide)};
    scalar *next = TAKE(&d->scratch, d->A.n, scalar);
    for (int i = 0; i < d->A.m; i++)
        r.residual[i] = b[i];

    const double tolerance = d->options.tolerance;
    magma_sparse_report_t report = {.outcome = MagmaNotFinite, .residual = INFINITY};
    errors before = {INFINITY, INFINITY};
    for (int step = 0; step <= MOST_REFINEMENTS; step++) {
        const errors now = correct(&r, x, next);
        if (!(now.by_rows < before.by_rows || now.by_rows <= fmin(EPSILON, tolerance)))
            break;
        memcpy(x, next, (size_t)d->A.n * sizeof *x);
        report = (magma_sparse_report_t){now.by_rows <= tolerance ? MagmaConverged : MagmaStagnation, step,
                                         .residual = now.by_rows};
        if (now.by_entries <= fmin(2 * EPSILON, tolerance) ||
            (now.by_rows > before.by_rows / 2 && now.by_entries > before.by_entries / 2))
            break;
        before = now;
    }
    return report;
}

/* Leaves x alone unless there is a finite solution. */
static magma_sparse_report_t solve_column(solver *s, member *m, const scalar *given_b, scalar *given_x)
{
    direct *d = s->direct;
    const size_t b_bytes = (size_t)d->A.m * sizeof(scalar), x_bytes = (size_t)d->A.n * sizeof(scalar);
    scalar *b = TAKE(&d->scratch, d->A.m, scalar), *x = TAKE(&d->scratch, d->A.n, scalar);
    magma_sparse_report_t report = {.outcome = m->facts.outcome, .residual = INFINITY};
    if (report.outcome != MagmaConverged || (b_bytes > 0 && !receive_bytes(s->ctx, b, given_b, b_bytes)))
        return report;
    report = refine(d, m, b, x);
    if (report.outcome == MagmaStagnation && m->facts.method == MagmaLU) {
        turn_to_qr(d, m);
        return solve_column(s, m, given_b, given_x);
    }
    if (report.outcome != MagmaNotFinite && x_bytes > 0 && s->ctx)
        send_bytes(s->ctx, given_x, x, x_bytes);
    else if (report.outcome != MagmaNotFinite && x_bytes > 0)
        memcpy(given_x, x, x_bytes);
    return report;
}

static int explain_column(solver *s, const member *m, int64_t column, magma_sparse_report_t r)
{
    if (m->facts.outcome != MagmaConverged)
        return explain_member(s, m);
    if (r.outcome == MagmaNotFinite)
        return explain(s, r.outcome, "column %ld: b holds a NaN or Inf, or x overflows", column);
    return explain(s, (int)r.outcome, "column %ld: the backward error stays at %.3g%s", column, r.residual,
                   s->A.rows < s->A.cols && m->facts.rank < s->A.rows
                       ? "; the rows are dependent, and b contradicts them by that much"
                       : "");
}

static int solve_all(solver *s, int nrhs, const scalar *B, int64_t ldb, scalar *X, int64_t ldx,
                     magma_sparse_report_t *reports)
{
    int status = 0;
    for (int64_t j = 0; j < (int64_t)nrhs * s->options.batch; j++) {
        member *m = &s->direct->members[j / nrhs];
        const magma_sparse_report_t report =
            solve_column(s, m, s->A.rows > 0 ? B + j * ldb : B, s->A.cols > 0 ? X + j * ldx : X);
        release(&s->direct->scratch, NULL);
        if (reports)
            reports[j] = report;
        if (status == 0 && report.outcome != MagmaConverged)
            status = explain_column(s, m, j, report);
    }
    return status;
}

int solve_directly(solver *s, int nrhs, const scalar *B, int64_t ldb, scalar *X, int64_t ldx,
                   magma_sparse_report_t *reports)
{
    if (setjmp(s->direct->escape.point))
        return lack_memory(s);
    return leave_direct(s, solve_all(s, nrhs, B, ldb, X, ldx, reports));
}
