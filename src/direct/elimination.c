/* Multifrontal Cholesky and LU. A front lies in three parts: its pivots' columns and, for LU, the transpose
 * of the rest of their rows, both in the factor; and its update, on the stack. */
#include "direct/fronts.h"

#include "blas/kernels.h"
#include "core/sparse_tuning.h"
#include "host/general.h"
#include "host/lapack.h"

typedef struct {
    matrix panel, upper, update;
} parts;

static parts parts_of(const front_factors *F, const front *f, bool lu, scalar *stack)
{
    const int64_t ld = larger(f->rest, 1);
    return (parts){view(F->entries + f->panel, width_of(f), f->pivots, width_of(f)),
                   view(lu ? F->entries + f->upper : NULL, f->rest, f->pivots, ld),
                   view(stack ? stack + f->update : NULL, f->rest, f->rest, ld)};
}

/* Adds the columns of a child's update that are the front's pivots, or else the others. The second come after
 * the front's own update is formed, so that nothing has to clear it first. */
static void extend_add(parts to, matrix from, const int *places, bool lu, bool at_pivots)
{
    const int pivots = (int)to.panel.cols, count = (int)from.rows;
    int split = 0;
    while (split < count && places[split] < pivots)
        split++;
    for (int j = at_pivots ? 0 : split; j < (at_pivots ? split : count); j++) {
        const scalar *source = entry(from, 0, j);
        scalar *target = at_pivots ? entry(to.panel, 0, places[j]) : entry(to.update, 0, places[j] - pivots);
        const int shift = at_pivots ? 0 : pivots;
        for (int i = !lu ? j : at_pivots ? 0 : split; i < count; i++)
            target[places[i] - shift] += source[i];
    }
    for (int i = 0; lu && at_pivots && i < split; i++)
        for (int j = split; j < count; j++)
            *entry(to.upper, places[j] - pivots, places[i]) += *entry(from, i, j);
}

static void add_children(const front_factors *F, int s, bool lu, bool at_pivots, scalar *stack)
{
    const plan *p = F->plan;
    const parts to = parts_of(F, &p->fronts[s], lu, stack);
    FOR_ITEMS (c, p->children, s)
        extend_add(to, parts_of(F, &p->fronts[c], lu, stack).update, p->places + p->fronts[c].lists, lu,
                   at_pivots);
}

static parts assemble(const front_factors *F, int s, bool lu, const scalar *values, scalar *stack)
{
    const plan *p = F->plan;
    const parts to = parts_of(F, &p->fronts[s], lu, stack);
    FOR_ITEMS (k, p->entries, s) {
        const int i = p->entry_rows[k], j = p->entry_columns[k];
        if (lu || i >= j)
            *(j < to.panel.cols ? entry(to.panel, i, j) : entry(to.upper, j - to.panel.cols, i)) = values[k];
    }
    add_children(F, s, lu, true, stack);
    return to;
}

/* B = B T^-1 */
static void divide(matrix B, matrix T, magma_uplo_t uplo, magma_diag_t diag)
{
    host_trsm(&(sided_args){MagmaRight, uplo, diag, .alpha = 1, .A = T, .B = B});
}

bool factor_by_cholesky(const front_factors *F, pool *scratch, const scalar *values)
{
    scalar *stack = TAKE(scratch, F->plan->stack_entries, scalar);
    for (int s = 0; s < F->plan->front_count; s++) {
        const parts f = assemble(F, s, false, values, stack);
        const range top = all_columns(f.panel);
        const matrix below = sub(f.panel, after(top, all_rows(f.panel)), top);
        if ((top.end <= 64 ? lapack_potf2 : lapack_potrf)(MagmaLower, top.end, f.panel.data, f.panel.ld) != 0)
            return false;
        if (is_empty(below))
            continue;
        divide(below, adjoint(sub(f.panel, top, top)), MagmaUpper, MagmaNonUnit);
        lapack_herk(MagmaLower, MagmaNoTrans, below.rows, top.end, -1, below.data, below.ld, 0, f.update.data,
                    f.update.ld);
        add_children(F, s, false, false, stack);
    }
    return true;
}

/* The multipliers under a pivot are at most 1, so raising it afterwards changes A by no more. */
void factor_by_lu(const front_factors *F, pool *scratch, const scalar *values)
{
    const real least = UNIT_ROUNDOFF;
    scalar *stack = TAKE(scratch, F->plan->stack_entries, scalar);
    for (int s = 0; s < F->plan->front_count; s++) {
        const parts f = assemble(F, s, true, values, stack);
        const range top = all_columns(f.panel);
        const matrix square = sub(f.panel, top, top),
                     below = sub(f.panel, after(top, all_rows(f.panel)), top);
        int *pivots = F->pivots + F->plan->fronts[s].first;
        if (lapack_getrf(top.end, top.end, square.data, square.ld, pivots) < 0)
            run_out(scratch, 8.0 * (double)top.end);
        for (int k = 0; k < top.end; k++) {
            if (pivot_size(*entry(square, k, k)) < least)
                *entry(square, k, k) = real_part(*entry(square, k, k)) < 0 ? -least : least;
            for (int j = 0; j < below.rows && pivots[k] - 1 != k; j++)
                exchange(entry(f.upper, j, k), entry(f.upper, j, pivots[k] - 1));
        }
        if (is_empty(below))
            continue;
        divide(below, square, MagmaUpper, MagmaNonUnit);
        divide(f.upper, transpose(square), MagmaUpper, MagmaUnit);
        host_product(&(product_args){-1, 0, below, transpose(f.upper), f.update, MagmaFull, MagmaFull,
                                     .part_C = MagmaFull});
        add_children(F, s, true, false, stack);
    }
}

int find_poor_fronts(const front_factors *F, bool *poor)
{
    int count = 0;
    for (int s = 0; s < F->plan->front_count; s++) {
        const matrix L = parts_of(F, &F->plan->fronts[s], true, NULL).panel;
        for (int64_t j = 0; j < L.cols && !poor[s]; j++)
            for (int64_t i = L.cols; i < L.rows; i++)
                poor[s] |= pivot_size(*entry(L, i, j)) > MOST_MULTIPLIER;
        count += poor[s];
    }
    return count;
}

/* t = L^-1 t and t = L^-H t, for a panel that is a lower trapezoid with the identity beside it. */
static void apply_lower(matrix L, bool unit, scalar *t)
{
    for (int k = 0; k < L.cols; k++) {
        t[k] = unit ? t[k] : t[k] / real_part(*entry(L, k, k));
        subtract_multiple((int)L.rows - k - 1, t[k], entry(L, k + 1, k), t + k + 1);
    }
}

static void apply_lower_adjoint(matrix L, bool unit, scalar *t)
{
    for (int k = (int)L.cols - 1; k >= 0; k--) {
        t[k] -= inner_product((int)L.rows - k - 1, entry(L, k + 1, k), t + k + 1);
        t[k] = unit ? t[k] : t[k] / real_part(*entry(L, k, k));
    }
}

static void conjugate_all(int64_t count, scalar *t)
{
    for (int64_t i = 0; IS_COMPLEX && i < count; i++)
        t[i] = conjugate(t[i]);
}

/* The same for U. The rest of its rows are stored transposed, so their products are those of conjugates. */
static void apply_upper(parts f, scalar *t)
{
    const int pivots = (int)f.panel.cols, rest = (int)f.upper.rows;
    conjugate_all(rest, t + pivots);
    for (int k = 0; k < pivots; k++)
        t[k] -= conjugate(inner_product(rest, entry(f.upper, 0, k), t + pivots));
    conjugate_all(rest, t + pivots);
    for (int k = pivots - 1; k >= 0; k--) {
        t[k] = over(t[k], *entry(f.panel, k, k));
        subtract_multiple(k, t[k], entry(f.panel, 0, k), t);
    }
}

static void apply_upper_adjoint(parts f, scalar *t)
{
    const int pivots = (int)f.panel.cols, rest = (int)f.upper.rows;
    conjugate_all(rest, t + pivots);
    for (int k = 0; k < pivots; k++) {
        t[k] = over(t[k] - inner_product(k, entry(f.panel, 0, k), t), conjugate(*entry(f.panel, k, k)));
        subtract_multiple(rest, conjugate(t[k]), entry(f.upper, 0, k), t + pivots);
    }
    conjugate_all(rest, t + pivots);
}

/* One front's part of a sweep from the leaves to the roots, or back. */
typedef void front_step(const front_factors *F, const front *f, bool outward, scalar *t);

static void sweep_both_ways(const front_factors *F, front_step *step, scalar *x, scalar *work)
{
    const plan *p = F->plan;
    for (int64_t turn = 0; turn < 2L * p->front_count; turn++) {
        const bool outward = turn >= p->front_count;
        const front *f = &p->fronts[outward ? 2L * p->front_count - 1 - turn : turn];
        gather(p, f, x, work);
        step(F, f, outward, work);
        scatter(p, f, work, x);
    }
}

static void cholesky_step(const front_factors *F, const front *f, bool outward, scalar *t)
{
    (outward ? apply_lower_adjoint : apply_lower)(parts_of(F, f, false, NULL).panel, false, t);
}

static void lu_step(const front_factors *F, const front *f, bool outward, scalar *t)
{
    if (outward) {
        apply_upper(parts_of(F, f, true, NULL), t);
        return;
    }
    for (int k = 0; k < f->pivots; k++)
        exchange(&t[k], &t[F->pivots[f->first + k] - 1]);
    apply_lower(parts_of(F, f, true, NULL).panel, true, t);
}

static void lu_adjoint_step(const front_factors *F, const front *f, bool outward, scalar *t)
{
    if (!outward) {
        apply_upper_adjoint(parts_of(F, f, true, NULL), t);
        return;
    }
    apply_lower_adjoint(parts_of(F, f, true, NULL).panel, true, t);
    for (int k = f->pivots - 1; k >= 0; k--)
        exchange(&t[k], &t[F->pivots[f->first + k] - 1]);
}

void solve_by_cholesky(const front_factors *F, scalar *x, scalar *work)
{
    sweep_both_ways(F, cholesky_step, x, work);
}

void solve_by_lu(const front_factors *F, bool adjoint, scalar *x, scalar *work)
{
    sweep_both_ways(F, adjoint ? lu_adjoint_step : lu_step, x, work);
}
