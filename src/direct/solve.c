/* Solving with the factors, by iterative refinement. */
#include "direct/numeric.h"

#include "device/pairs.h"

typedef struct {
    direct *d;
    int nrhs;
    matrix B, X; /* at the solver's site */
    magma_sparse_report_t *reports;
} solving;

static const magma_sparse_report_t no_solution = {MagmaNotFinite, .residual = INFINITY};

static void refine(const solving *c, const factorization *f, inquiry *list, int count)
{
    inquest q = open_inquest(c->d, f, list, count);
    q.args.B = c->B.data;
    q.args.ldb = c->B.ld;
    q.args.X = c->X.data;
    q.args.ldx = c->X.ld;
    take_step(&q, START_REFINEMENT);
    do {
        apply_inverse(&q, false);
        take_step(&q, CORRECT);
    } while (hear_answers(&q));
    for (int k = 0; k < count; k++)
        c->reports[list[k].column] = list[k].report;
}

/* For those of some members that have sound factors in f. */
static void solve_with(const solving *c, const factorization *f, roll r)
{
    direct *d = c->d;
    const struct pool_block *mark = d->scratch.latest;
    const int most = (int)smaller(inquiries_at_once(d, f), (int64_t)f->users * c->nrhs);
    inquiry *list = TAKE(&d->scratch, most, inquiry);
    int count = 0;
    for (int k = 0; k < r.count; k++) {
        const member *m = &d->members[r.members[k]];
        for (int j = 0; j < c->nrhs && m->factors == f && m->facts.outcome == MagmaConverged; j++) {
            list[count++] = (inquiry){r.members[k],
                                      m->slot,
                                      (int64_t)r.members[k] * c->nrhs + j,
                                      .active = true,
                                      .error_by_rows = INFINITY,
                                      .error_by_entries = INFINITY,
                                      .report = no_solution};
            if (count == most) {
                refine(c, f, list, count);
                count = 0;
            }
        }
    }
    if (count > 0)
        refine(c, f, list, count);
    release(&d->scratch, mark);
}

/* Returns the members whose LU has not been good enough. The first of a factorization's users speaks for all.
 */
static roll solve_members(const solving *c, roll r)
{
    direct *d = c->d;
    roll stagnant = {0, TAKE(&d->scratch, r.count, int)};
    for (factorization *f = d->factorizations; f; f = f->next)
        f->is_done = false;
    for (int k = 0; k < r.count; k++) {
        const member *m = &d->members[r.members[k]];
        magma_sparse_report_t *reports = c->reports + (int64_t)r.members[k] * c->nrhs;
        if (m->factors && !m->factors->is_done) {
            solve_with(c, m->factors, (roll){m->factors->users == 1 ? 1 : r.count - k, r.members + k});
            m->factors->is_done = true;
        }
        bool has_stalled = false;
        for (int j = 0; j < c->nrhs; j++) {
            if (m->facts.outcome != MagmaConverged)
                reports[j] = (magma_sparse_report_t){m->facts.outcome, .residual = INFINITY};
            has_stalled |= reports[j].outcome == MagmaStagnation;
        }
        if (has_stalled && m->facts.method == MagmaLU)
            stagnant.members[stagnant.count++] = r.members[k];
    }
    return stagnant;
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

static void move_columns(context *ctx, matrix host, matrix device, direction way)
{
    if (!is_empty(host))
        copy_array(&ctx->compute, pair_of_columns(host, device), way);
}

/* X travels both ways, since a column without a solution must stay as it is. */
static int solve_all(solver *s, int nrhs, matrix B, matrix X, magma_sparse_report_t *reports)
{
    direct *d = s->direct;
    solving c = {d, nrhs, B, X, reports ? reports : TAKE(&d->scratch, X.cols, magma_sparse_report_t)};
    if (is_remote(s)) {
        scalar *room =
            room_in(d, d->ctx, &d->blocks[OPERANDS], (size_t)((B.rows + X.rows) * X.cols) * sizeof(scalar));
        move_columns(d->ctx, B, c.B = view(room, B.rows, B.cols, B.rows), TO_DEVICE);
        move_columns(d->ctx, X, c.X = view(room + B.rows * B.cols, X.rows, X.cols, X.rows), TO_DEVICE);
    }
    roll r = {0, TAKE(&d->scratch, d->options.batch, int)};
    for (; r.count < d->options.batch; r.count++)
        r.members[r.count] = r.count;
    while ((r = solve_members(&c, r)).count > 0)
        try_qr(d, r);
    if (is_remote(s))
        move_columns(d->ctx, X, c.X, TO_HOST);

    for (int64_t j = 0; j < X.cols; j++)
        if (c.reports[j].outcome != MagmaConverged)
            return explain_column(s, &d->members[j / nrhs], j, c.reports[j]);
    return 0;
}

int solve_directly(solver *s, int nrhs, const scalar *B, int64_t ldb, scalar *X, int64_t ldx,
                   magma_sparse_report_t *reports)
{
    const int64_t columns = (int64_t)nrhs * s->options.batch;
    if (setjmp(s->direct->escape.point))
        return leave_after_escape(s);
    return leave_direct(
        s, solve_all(s, nrhs, view(B, s->A.rows, columns, ldb), view(X, s->A.cols, columns, ldx), reports));
}
