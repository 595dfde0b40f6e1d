/* Choosing a factorization for each member, and moving to the next until one is sound. */
#include "direct/numeric.h"

#include "core/range.h"
#include "core/sparse_tuning.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef enum { SOUND, SINGULAR, UNSUITED } verdict;

/* An UNSUITED method has left the question open. */
static verdict conclude(member *m, verdict v, const char *fault)
{
    m->facts.outcome = v == SOUND ? MagmaConverged : v == SINGULAR ? MagmaSingular : MagmaBreakdown;
    m->fault = fault;
    return v;
}

static scalar scaled_by(scalar x, int exponent)
{
    real (*scale)(real, int) = SINGLE_OR_DOUBLE(scalbnf, scalbn);
    return REAL_OR_COMPLEX(scale(x, exponent),
                           COMPLEX(scale(real_part(x), exponent), scale(imaginary_part(x), exponent)));
}

static bool is_finite(const direct *d, const member *m)
{
    const scalar *values = values_of(d, m);
    for (int k = 0; k < d->A.count; k++)
        if (!isfinite(real_part(values[k])) || !isfinite(imaginary_part(values[k])))
            return false;
    return true;
}

static const int *exponents_of(direct *d, const member *m)
{
    const scalar *values = values_of(d, m);
    int *exponents = TAKE(&d->scratch, d->A.count, int);
    for (int k = 0; k < d->A.count; k++) {
        const double re = fabs((double)real_part(values[k])), im = fabs((double)imaginary_part(values[k]));
        exponents[k] = values[k] == 0 ? EXPONENT_OF_ZERO : ilogb(re > im ? re : im);
    }
    return exponents;
}

static scalar *scaled_values(direct *d, const member *m, scaling s)
{
    const scalar *values = values_of(d, m);
    scalar *scaled = TAKE(&d->scratch, d->A.count, scalar);
    for (int k = 0; k < d->A.count; k++)
        scaled[k] = scaled_by(values[k], s.rows[d->A.rows[k]] + s.columns[d->A.columns[k]]);
    return scaled;
}

/* Replaces the member's factors with zeros. The system may promise more memory than it has, so that is
 * checked here, for the whole batch. */
static front_factors *make_room(direct *d, member *m, magma_method_t method, const plan *p, scaling s)
{
    release(&m->memory, NULL);
    m->facts = facts_of(d, p, method);
    const double needed = m->facts.bytes / (m == d->members ? 1 : d->options.batch);
    if (needed > (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE))
        run_out(&m->memory, needed);

    const bool qr = method == MagmaQR;
    m->scales = no_scaling(&m->memory, &d->A);
    memcpy(m->scales.rows, s.rows, (size_t)d->A.m * sizeof(int));
    memcpy(m->scales.columns, s.columns, (size_t)d->A.n * sizeof(int));
    front_factors *F = m->factors = TAKE(&m->memory, 1, front_factors);
    *F = (front_factors){p,
                         TAKE(&m->memory, (int64_t)m->facts.factor_entries, scalar),
                         TAKE(&m->memory, qr ? p->total_width : d->A.n, int),
                         NULL,
                         TAKE(&m->memory, qr ? p->total_width : 0, scalar),
                         TAKE(&m->memory, qr ? p->front_count : 0, int)};
    return F;
}

/* Only stable factors can show that A is singular. Cholesky's and QR's always are. */
static verdict judge(direct *d, member *m, const scalar *scaled)
{
    const probe p = probe_factors(d, m, scaled);
    const bool stable = m->facts.method != MagmaLU || p.backward <= 32 * EPSILON;
    m->facts.condition = isnan(p.condition) ? INFINITY : p.condition;
    if (p.condition <= 1 / EPSILON && p.contraction <= (!stable ? 0.01 : d->A.m == d->A.n ? 0.5 : 0.25)) {
        m->facts.rank = m->facts.method == MagmaQR ? m->facts.rank : d->A.n;
        return conclude(m, SOUND, NULL);
    }
    return conclude(m, stable ? SINGULAR : UNSUITED, "the matrix is singular to working precision");
}

static scalar entry_at(const sorted_pattern *A, const scalar *values, int i, int j)
{
    const int *found = bsearch(&j, A->columns + A->starts[i], (size_t)(A->starts[i + 1] - A->starts[i]),
                               sizeof j, compare_ints);
    return found ? values[found - A->columns] : 0;
}

/* An assembly may round the two triangles differently, by an amount that goes with the diagonal. */
static verdict try_cholesky(direct *d, member *m)
{
    static const char indefinite[] = "the matrix is not positive definite";
    const sorted_pattern *A = &d->A;
    const scaling s = no_scaling(&d->scratch, A);
    for (int i = 0; i < A->n; i++) {
        const double diagonal = real_part(entry_at(A, values_of(d, m), i, i));
        if (!(diagonal > 0))
            return conclude(m, UNSUITED, indefinite);
        s.rows[i] = s.columns[i] = -ilogb(diagonal) / 2;
    }
    const scalar *scaled = scaled_values(d, m, s);
    for (int k = 0; k < A->count; k++)
        if (pivot_size(scaled[k] - conjugate(entry_at(A, scaled, A->columns[k], A->rows[k]))) > 100 * EPSILON)
            return conclude(
                m, UNSUITED,
                "the matrix is not " REAL_OR_COMPLEX("symmetric", "Hermitian") ", or lacks a triangle");
    if (!factor_by_cholesky(make_room(d, m, MagmaCholesky, plan_of(d, ON_DIAGONAL), s), &d->scratch, scaled))
        return conclude(m, UNSUITED, indefinite);
    return judge(d, m, scaled);
}

static verdict factor_lu(direct *d, member *m, const plan *p, scaling s, const int *weights)
{
    const struct pool_block *mark = d->scratch.latest;
    front_factors *F = make_room(d, m, MagmaLU, p, s);
    scalar *scaled = scaled_values(d, m, s), *weighted = scaled;
    if (weights) {
        F->weights = TAKE(&m->memory, d->A.n, real);
        weighted = TAKE(&d->scratch, d->A.count, scalar);
        for (int i = 0; i < d->A.n; i++)
            F->weights[i] = (real)scalbn(1, weights[i]);
        for (int k = 0; k < d->A.count; k++)
            weighted[k] = scaled[k] * F->weights[d->A.rows[k]];
    }
    factor_by_lu(F, &d->scratch, weighted);
    const verdict v = judge(d, m, scaled);
    release(&d->scratch, mark);
    return v;
}

/* A front may have no good pivot, even in a well-conditioned matrix. Its pivots then wait for its parent's.
 */
static verdict try_lu_in(direct *d, member *m, const plan *p, scaling s, const int *weights)
{
    verdict v = factor_lu(d, m, p, s, weights);
    for (int round = 0; v == UNSUITED && round < MOST_DELAYS; round++) {
        const struct pool_block *mark = d->scratch.latest;
        bool *poor = TAKE(&d->scratch, p->front_count, bool);
        if (find_poor_fronts(m->factors, poor) == 0)
            break;
        plan_delays(d, &m->own_plan, p, poor);
        release(&d->scratch, mark);
        v = factor_lu(d, m, p = &m->own_plan, s, weights);
    }
    return v;
}

static bool follows(const direct *d, const plan *p, const int *column_of)
{
    for (int k = 0; p->is_complete && k < d->A.n; k++)
        if (column_of[p->row_at[k]] != p->column_at[k])
            return false;
    return p->is_complete;
}

/* The plan for an earlier matching is kept while it serves. The first member may replace it, but the others
 * come after members that use it, and so make their own. */
static verdict try_lu(direct *d, member *m)
{
    const int *exponents = exponents_of(d, m);
    const scaling s = equilibrate(&d->scratch, &d->A, exponents);
    if (has_strong_diagonal(&d->A, exponents, s))
        return try_lu_in(d, m, plan_of(d, ON_DIAGONAL), s, NULL);
    const matching best = match_rows(&d->scratch, &d->A, exponents, s);
    if (!best.column_of) {
        m->facts.method = MagmaLU;
        return conclude(m, SINGULAR, "the matrix is singular, whatever values its nonzeros have");
    }

    plan *shared = &d->plans[ON_MATCHING];
    plan *known[] = {&d->plans[ON_DIAGONAL], shared, &m->own_plan};
    for (size_t k = 0; k < sizeof known / sizeof(plan *); k++)
        if (follows(d, known[k], best.column_of))
            return try_lu_in(d, m, known[k], s, best.weights);
    if (shared->is_complete && factor_lu(d, m, shared, s, best.weights) == SOUND)
        return SOUND;
    plan *fresh = shared->is_complete && m != d->members ? &m->own_plan : shared;
    plan_matching(d, fresh, best.column_of);
    return try_lu_in(d, m, fresh, s, best.weights);
}

/* Of the tall matrix's columns, in their order. */
static const real *column_norms(direct *d, const plan *p, const scalar *scaled)
{
    const int n = (int)smaller(d->A.m, d->A.n), *lines = d->A.m < d->A.n ? d->A.rows : d->A.columns;
    double *squares = TAKE(&d->scratch, n, double);
    real *norms = TAKE(&d->scratch, n, real);
    for (int k = 0; k < d->A.count; k++)
        squares[lines[k]] += real_part(times(scaled[k], conjugate(scaled[k])));
    for (int k = 0; k < n; k++)
        norms[k] = (real)sqrt(squares[p->column_at[k]]);
    return norms;
}

/* Judges the columns that are kept. */
static verdict factor_with_tolerance(direct *d, member *m, scaling s, const scalar *scaled,
                                     const scalar *tall, double tolerance)
{
    const struct pool_block *mark = d->scratch.latest;
    int rank = -1;
    for (plan_kind kind = ORTHOGONAL; rank < 0; kind = ORTHOGONAL_WITH_SPARES) {
        const plan *p = plan_of(d, kind);
        rank = factor_by_qr(make_room(d, m, MagmaQR, p, s), &d->scratch, tall, column_norms(d, p, tall),
                            (real)tolerance);
    }
    m->facts.rank = rank;
    const verdict v = judge(d, m, scaled);
    release(&d->scratch, mark);
    return v;
}

/* No more is dropped than must be: the tolerance starts at one rounding, and grows until what is kept is
 * sound. */
static verdict try_qr(direct *d, member *m)
{
    const scaling s = equilibrate(&d->scratch, &d->A, exponents_of(d, m));
    scalar *scaled = scaled_values(d, m, s),
           *tall = d->A.m < d->A.n ? TAKE(&d->scratch, d->A.count, scalar) : scaled;
    for (int k = 0; tall != scaled && k < d->A.count; k++)
        tall[k] = conjugate(scaled[k]);
    verdict v = UNSUITED;
    for (int step = 0; v != SOUND && step <= MOST_RANK_RETRIES; step++)
        v = factor_with_tolerance(d, m, s, scaled, tall, scalbn(EPSILON / 2, 2 * step));
    if (v == SOUND && (d->A.m != d->A.n || m->facts.rank == d->A.n))
        return SOUND;
    m->facts.rank = v == SOUND ? m->facts.rank : -1;
    m->facts.condition = INFINITY;
    return conclude(m, SINGULAR,
                    d->A.m == d->A.n ? "the matrix is singular to working precision"
                                     : "the matrix is too near to one of lower rank to tell its own");
}

void turn_to_qr(direct *d, member *m)
{
    const struct pool_block *mark = d->scratch.latest;
    try_qr(d, m);
    release(&d->scratch, mark);
}

static void factor_member(direct *d, member *m)
{
    const magma_method_t method = d->A.m == d->A.n ? d->options.method : MagmaQR;
    m->facts.rank = -1;
    m->facts.condition = 0;
    if (!is_finite(d, m)) {
        m->facts.outcome = MagmaNotFinite;
        m->fault = "the matrix holds a NaN or Inf";
        return;
    }
    const struct pool_block *mark = d->scratch.latest;
    verdict v = method == MagmaDirect || method == MagmaCholesky ? try_cholesky(d, m) : UNSUITED;
    release(&d->scratch, mark);
    if (v == UNSUITED && (method == MagmaDirect || method == MagmaLU))
        v = try_lu(d, m);
    release(&d->scratch, mark);
    if (v == UNSUITED && method != MagmaCholesky)
        turn_to_qr(d, m);
}

int explain_member(solver *s, const member *m)
{
    char system[32] = "", rank[48] = "";
    if (s->options.batch > 1)
        snprintf(system, sizeof system, "system %d: ", (int)(m - s->direct->members));
    if (m->facts.outcome == MagmaSingular && m->facts.rank >= 0 && s->A.rows == s->A.cols)
        snprintf(rank, sizeof rank, ", with a rank of about %d", m->facts.rank);
    return explain(s, (int)m->facts.outcome, "%s%s%s", system, m->fault, rank);
}

static bool add_up_values(solver *s, const member *m, const scalar *given)
{
    direct *d = s->direct;
    scalar *values = values_of(d, m);
    if (!(given = on_this_side(s, given, s->A.entries, sizeof *given)))
        return false;
    memset(values, 0, (size_t)d->A.count * sizeof *values);
    for (int k = 0; k < s->A.entries; k++)
        values[d->slots[k]] += given[k];
    return true;
}

static int factor_all(solver *s, direct *d, const scalar *values)
{
    int status = 0;
    if (!d->values)
        d->values = TAKE(&d->memory, (int64_t)d->options.batch * d->A.count, scalar);
    for (int64_t k = 0; k < d->options.batch; k++) {
        member *m = &d->members[k];
        if (s->A.entries > 0 && !add_up_values(s, m, values + k * s->A.entries))
            break;
        release(&d->scratch, NULL);
        factor_member(d, m);
        if (status == 0 && m->facts.outcome != MagmaConverged)
            status = explain_member(s, m);
    }
    return status;
}

int set_direct_values(solver *s, const scalar *values)
{
    if (setjmp(s->direct->escape.point))
        return lack_memory(s);
    return leave_direct(s, factor_all(s, s->direct, values));
}
