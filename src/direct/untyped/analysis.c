/* A direct solver's analysis, and what it can tell the caller. */
#include "direct/direct.h"

#include "core/arguments.h"
#include "core/range.h"
#include "core/sparse_tuning.h"

#include <stdlib.h>

const void *on_this_side(solver *s, const void *array, int64_t count, size_t element)
{
    if (s->on_host || count == 0)
        return array;
    void *copy = take(&s->direct->scratch, count, element);
    return receive_bytes(s->ctx, copy, array, (size_t)count * element) ? copy : NULL;
}

/* Entries in one place share a slot. Nothing may escape while the sort holds its block. */
static void sort_pattern(direct *d, const magma_csr_t *given)
{
    const int count = given->entries;
    sorted_pattern *A = &d->A;
    *A = (sorted_pattern){given->rows, given->cols, .starts = TAKE(&d->memory, given->rows + 1, int),
                          TAKE(&d->memory, count, int), TAKE(&d->memory, count, int)};
    d->slots = TAKE(&d->memory, count, int);

    cached_block block = {0};
    sorting sorted;
    if (sort_entries(NULL, given, NULL, &block, &sorted) != 0)
        run_out(&d->scratch, 2.0 * count * (sizeof(uint64_t) + sizeof(int)));
    const uint64_t *keys = sorted.keys[0];
    for (int k = 0; k < count; k++) {
        if (k == 0 || keys[k] != keys[k - 1]) {
            A->rows[A->count] = (int)(keys[k] >> sorted.column_bits);
            A->columns[A->count] = (int)(keys[k] & ((UINT64_C(1) << sorted.column_bits) - 1));
            A->starts[A->rows[A->count++] + 1]++;
        }
        d->slots[sorted.entries[0][k]] = A->count - 1;
    }
    give_up(NULL, &block);
    for (int i = 0; i < A->m; i++)
        A->starts[i + 1] += A->starts[i];
}

static void replan(direct *d, plan *p, shape s, plan_request request)
{
    release(&p->memory, NULL);
    *p = (plan){.memory = {.escape = &d->escape}};
    make_plan(p, &d->scratch, s, request);
}

/* QR factors the adjoint of a wide matrix. */
const plan *plan_of(direct *d, plan_kind kind)
{
    const sorted_pattern *A = &d->A;
    plan *p = &d->plans[kind];
    if (!p->is_complete)
        replan(d, p,
               A->m < A->n ? (shape){A->n, A->m, A->count, A->columns, A->rows, true}
                           : (shape){A->m, A->n, A->count, A->rows, A->columns, kind != ON_DIAGONAL},
               (plan_request){d->options.ordering, .spare_rows = kind == ORTHOGONAL_WITH_SPARES});
    p->is_complete = true;
    return p;
}

/* Each row moves to the place of its column. */
static void plan_moved_rows(direct *d, plan *p, const int *column_of, plan_request request)
{
    const sorted_pattern *A = &d->A;
    int *rows = TAKE(&d->scratch, A->count, int);
    for (int k = 0; k < A->count; k++)
        rows[k] = column_of[A->rows[k]];
    replan(d, p, (shape){A->n, A->n, A->count, rows, A->columns, false}, request);
    const int *row_of = inverse_of(&d->scratch, A->n, column_of);
    p->row_at = TAKE(&p->memory, A->n, int);
    for (int k = 0; k < A->n; k++)
        p->row_at[k] = row_of[p->column_at[k]];
    p->is_complete = true;
}

void plan_matching(direct *d, plan *p, const int *column_of)
{
    plan_moved_rows(d, p, column_of, (plan_request){.ordering = d->options.ordering});
}

void plan_delays(direct *d, plan *p, const plan *earlier, const bool *delayed)
{
    int *order = TAKE(&d->scratch, d->A.n, int), *column_of = TAKE(&d->scratch, d->A.n, int);
    bool *joins_parent = TAKE(&d->scratch, d->A.n, bool);
    for (int s = 0; s < earlier->front_count; s++)
        for (int k = earlier->fronts[s].first, last = k + earlier->fronts[s].pivots - 1; k <= last; k++) {
            column_of[earlier->row_at[k]] = order[k] = earlier->column_at[k];
            joins_parent[k] = k < last || delayed[s];
        }
    plan_moved_rows(d, p, column_of, (plan_request){earlier->ordering, false, order, joins_parent});
}

magma_sparse_facts_t facts_of(const direct *d, const plan *p, magma_method_t method)
{
    const double entries = (double)(p->panel_entries + (method == MagmaLU ? p->upper_entries : 0));
    const double each = entries + (double)(d->A.count + (method == MagmaQR ? 2 * p->total_width : d->A.n));
    return (magma_sparse_facts_t){
        .method = method,
        .ordering = p->ordering,
        .rank = -1,
        .factor_entries = entries,
        .flops = p->flops * (method == MagmaLU ? 2 : 1) * (is_complex(d->job) ? 4 : 1),
        .bytes = (each * d->options.batch + (double)(p->stack_entries + d->A.count)) * element_bytes(d->job)};
}

/* The guess at the method for MagmaDirect is the cheapest that the shape allows. */
static magma_sparse_facts_t forecast(direct *d)
{
    const magma_method_t asked = d->options.method;
    const magma_method_t method = d->A.m != d->A.n ? MagmaQR : asked == MagmaDirect ? MagmaCholesky : asked;
    return facts_of(d, plan_of(d, method == MagmaQR ? ORTHOGONAL : ON_DIAGONAL), method);
}

int leave_direct(solver *s, int status)
{
    release(&s->direct->scratch, NULL);
    if (!s->ctx)
        return status;
    s->ctx->path = "hybrid";
    return queue_sync(&s->ctx->compute) ? status : s->ctx->status;
}

int lack_memory(solver *s)
{
    const double bytes = s->direct->escape.wanted;
    s->stage = s->stage == CREATED ? CREATED : ANALYSED;
    return leave_direct(s,
                        explain(s, MAGMA_ERR_HOST_ALLOC,
                                "there is no host memory for %.0f more bytes (%.3g GB)", bytes, bytes / 1e9));
}

static int analyse(solver *s, direct *d)
{
    magma_csr_t given = s->A;
    given.row_starts = on_this_side(s, given.row_starts, given.rows + (given.rows > 0), sizeof(int));
    given.columns = on_this_side(s, given.columns, given.entries, sizeof(int));
    if (s->ctx && s->ctx->status != 0)
        return s->ctx->status;
    sort_pattern(d, &given);
    release(&d->scratch, NULL);
    const magma_sparse_facts_t facts = forecast(d);
    d->members = TAKE(&d->memory, d->options.batch, member);
    for (int k = 0; k < d->options.batch; k++)
        d->members[k] = (member){.memory = {.escape = &d->escape}, .facts = facts};
    return 0;
}

int analyse_directly(solver *s)
{
    if (larger(larger(s->A.rows, s->A.cols), s->A.entries) > MOST_DIRECT_SIZE)
        return explain(s, MAGMA_ERR_NOT_SUPPORTED,
                       "a direct method takes at most %d rows, columns and entries", MOST_DIRECT_SIZE);
    forget_direct(s);
    direct *d = s->direct = malloc(sizeof *d);
    if (!d)
        return MAGMA_ERR_HOST_ALLOC;
    *d = (direct){.memory = {.escape = &d->escape},
                  .scratch = {.escape = &d->escape},
                  .options = s->options,
                  .job = {.precision = s->precision->letter}};
    if (setjmp(d->escape.point))
        return lack_memory(s);
    return leave_direct(s, analyse(s, d));
}

void forget_direct(solver *s)
{
    direct *d = s->direct;
    if (!d)
        return;
    for (int k = 0; d->members && k < d->options.batch; k++) {
        release(&d->members[k].memory, NULL);
        release(&d->members[k].own_plan.memory, NULL);
    }
    for (int kind = 0; kind < PLAN_KINDS; kind++)
        release(&d->plans[kind].memory, NULL);
    release(&d->memory, NULL);
    free(d);
    s->direct = NULL;
}

magma_int_t magma_sparse_facts(magma_sparse_t s, magma_int_t system, magma_sparse_facts_t *facts)
{
    const magma_int_t bad =
        CHECK_ARGUMENTS(s && is_direct(s), s && system >= 0 && system < s->options.batch, facts);
    if (bad || !s || !facts)
        return bad;
    if (s->stage < ANALYSED)
        return explain(s, MAGMA_ERR_NOT_INITIALIZED, "no pattern has been analysed");
    *facts = s->direct->members[system].facts;
    return 0;
}
