/* The host counterparts of the band kernels. */
#include "band/kernels.h"

#include "band/cpu.h"
#include "core/arithmetic.h"

#include <string.h>

static bool has_entry(band B, int64_t i, int64_t j)
{
    return i - j <= B.below && j - i <= B.above;
}

void host_copy_band(const void *arguments)
{
    const copy_band_args *p = arguments;
    for (int64_t j = p->cols.begin; j < p->cols.end; j++) {
        const range rows = within(rows_of_column(p->B, j), p->rows);
        for (int64_t i = rows.begin; i < rows.end; i++)
            *entry(p->B.A, i, j) = has_entry(p->A, i, j) ? *entry(p->A.A, i, j) : 0;
    }
}

void host_store_band_panel(const void *arguments)
{
    const store_panel_args *p = arguments;
    for (int64_t row = p->k.begin; row < p->panel.rows; row++)
        for (int64_t j = p->k.end - 1, i = row; j >= p->k.begin; j--) {
            if (has_entry(p->F, i, j))
                *entry(p->F.A, i, j) = *entry(p->panel, row, j);
            i = interchanged(i, j, p->pivots[j] - 1);
        }
}

void host_check_band_pivots(const void *arguments)
{
    const check_pivots_args *p = arguments;
    for (int i = 0; i < p->n; i++)
        if (!is_band_pivot(p->pivots[i], i, p->kl, p->n))
            *p->info = p->complaint;
}

static void leave_from(const runs *r, int64_t column)
{
    r->seams->left = (int)larger(r->seams->left, r->end - column);
}

/* The runs go last to first, so that one which wrongly depends on another gets it wrong. */
static void factor_runs(const factor_runs_args *p)
{
    for (int s = p->runs.count - 1; s >= 0 && is_needed(&p->runs); s--) {
        const run r = run_at(&p->runs, s);
        const range k = {r.begin, r.end};
        const magma_int_t minor = p->pivots ? 0 : cholesky_columns(p->A, p->F, k, r.floor);
        if (p->pivots)
            lu_columns(p->A, p->F, p->pivots, k, r.floor);
        if (minor > 0 && is_speculative(&p->runs))
            leave_from(&p->runs, r.begin);
        else if (minor > 0)
            *p->info = minor;
    }
}

void host_pbtrf_runs(const void *arguments)
{
    factor_runs(arguments);
}

void host_gbtrf_runs(const void *arguments)
{
    factor_runs(arguments);
}

/* It stays in the working precision, so more of its seams fail. */
void host_narrow_gbtrf_runs(const void *arguments)
{
    factor_runs(arguments);
}

/* Follows row i through the eliminations that reach column k. */
static bool comes_back(const factor_runs_args *p, int64_t i, int64_t k)
{
    const band F = p->F;
    const bool lu = p->pivots;
    scalar a = has_entry(p->A, i, k) ? *entry(p->A.A, i, k) : 0, sum = 0;
    a = !lu && i == k ? real_part(a) : a;
    double size = pivot_size(a), largest_l = 0, largest_u = 0, in_column = 0;
    for (int64_t j = larger((lu ? k : i) - reach_of(F, lu), 0); j <= k && j <= i; j++) {
        i = lu ? interchanged(i, j, p->pivots[j] - 1) : i;
        const scalar u = lu ? *entry(F.A, j, k) : conjugate(*entry(F.A, k, j));
        const scalar l = lu && i == j ? 1 : has_entry(F, i, j) ? *entry(F.A, i, j) : 0;
        if (i == k && j == k) {
            const scalar pivot = lu ? a - sum : (real)sqrt(real_part(a - sum));
            if (misses_exact_pivot(pivot_size(pivot - u), pivot_size(pivot), size))
                return false;
        }
        sum += times(l, u);
        size += (double)pivot_size(l) * pivot_size(u);
        largest_l = i > j ? fmax(largest_l, pivot_size(l)) : largest_l;
        largest_u = i > j ? fmax(largest_u, pivot_size(u)) : largest_u;
    }
    for (int64_t j = larger(k - F.above, 0); lu && j <= k; j++)
        in_column = fmax(in_column, pivot_size(*entry(F.A, j, k)));
    size += largest_l * largest_u;
    return lu ? is_negligible_in_lu(pivot_size(a - sum), size, in_column, F.below)
              : is_negligible_in_cholesky(pivot_size(a - sum), size, F.below);
}

void host_check_seams(const void *arguments)
{
    const check_seams_args *p = arguments;
    const runs *r = &p->factors.runs;
    const band F = p->factors.F;
    for (int s = 0; s < r->count && is_needed(r); s++) {
        const int64_t seam = run_at(r, s).end;
        const range spoiled = head(between(seam, r->end), reach_of(F, p->factors.pivots));
        bool holds = true;
        for (int64_t k = spoiled.begin; k < spoiled.end && seam > 0 && seam < r->end - r->seams->left; k++)
            for (range rows = rows_of_column(F, k); length(rows) > 0 && holds; rows.begin++)
                holds = comes_back(&p->factors, rows.begin, k);
        if (!holds)
            r->seams->stamps[s] = r->seams->latest = r->pass;
        if (!holds && p->is_last)
            leave_from(r, seam);
    }
}

/* A sweep holds the values of reach + 1 slots, and each step takes in a slot at the far end and retires the
 * first. */
typedef struct {
    scalar value;
    real size;
} tracked;
_Static_assert(sizeof(tracked) <= sizeof(state_entry), "the workspace has room");

static tracked given(scalar x)
{
    return (tracked){x, pivot_size(x)};
}

static void subtract(tracked *t, scalar a, scalar x)
{
    t->value -= times(a, x);
    t->size += pivot_size(a) * pivot_size(x);
}

static void swap_slots(tracked *a, tracked *b)
{
    const tracked held = *a;
    *a = *b;
    *b = held;
}

static void take_step(const sweep *s, int64_t step, tracked *w)
{
    const int64_t n = s->T.rows, reach = s->reach, j = s->uplo == MagmaLower ? step : n - 1 - step;
    if (undoes(s)) {
        for (int64_t d = 1; d <= reach && j + d < n; d++)
            subtract(&w[reach], value_at(s->T, j, j + d), w[reach - d].value);
        swap_slots(&w[reach], &w[reach - (s->pivots[j] - 1 - j)]);
        return;
    }
    if (s->pivots)
        swap_slots(&w[0], &w[s->pivots[j] - 1 - j]);
    if (s->diag == MagmaNonUnit)
        w[0].value /= value_at(s->T, j, j);
    for (int64_t d = 1; d <= reach && step + d < n; d++)
        subtract(&w[d], value_at(s->T, row_of_slot(s, step + d), j), w[0].value);
}

static scalar *slot_in(const sweep_args *p, int64_t slot, int64_t column)
{
    const int64_t row = row_of_slot(&p->sweep, slot);
    return row >= 0 && row < p->B.rows ? entry(p->B, row, column) : NULL;
}

static tracked read_slot(const sweep_args *p, int64_t slot, int64_t column)
{
    return given(slot_in(p, slot, column) ? *slot_in(p, slot, column) : 0);
}

static void write_slot(const sweep_args *p, int64_t slot, int64_t column, tracked t)
{
    if (p->writes && slot_in(p, slot, column))
        *slot_in(p, slot, column) = t.value;
}

static tracked *state(const sweep_args *p, int which, int seam, int64_t column)
{
    return (tracked *)(p->states + state_offset(p, which, seam, column));
}

/* Returns whether the chunk must run. */
static bool assume(const sweep_args *p, int s, int64_t column)
{
    const size_t bytes = (size_t)p->sweep.reach * sizeof(tracked);
    const tracked *found = s > 0 ? state(p, FOUND_STATE + (p->pass - 1) % 2, s - 1, column) : NULL;
    tracked *assumed = s > 0 ? state(p, ASSUMED_STATE, s - 1, column) : NULL;
    bool holds = p->pass > 1 && s < p->chunks - 1;
    for (int64_t d = 0; d < p->sweep.reach && holds && s > 0; d++)
        holds = is_negligible(pivot_size(found[d].value - assumed[d].value), found[d].size, p->tolerance);
    if (holds)
        memcpy(state(p, FOUND_STATE + p->pass % 2, s, column),
               state(p, FOUND_STATE + (p->pass - 1) % 2, s, column), bytes);
    else if (s > 0)
        memcpy(assumed, found, bytes);
    return !holds && s < p->chunks - 1;
}

static void sweep_chunk(const sweep_args *p, int s, int64_t column)
{
    const int64_t reach = p->sweep.reach;
    const bool last = s == p->chunks - 1, guesses = !p->writes && p->pass == 0;
    range k = head(between(p->steps.begin + s * p->chunk, p->steps.end), p->chunk);
    if (guesses ? last : !p->writes && !assume(p, s, column))
        return;
    if (guesses)
        k.begin = larger(k.begin, k.end - p->warm_up);
    else if (!p->writes)
        p->verdicts->latest = p->pass;

    tracked *w = state(p, STATES, 0, 0);
    for (int64_t d = 0; d < reach; d++) {
        w[d] = guesses || s == 0 ? read_slot(p, k.begin + d, column)
                                 : given(state(p, ASSUMED_STATE, s - 1, column)[d].value);
        if (guesses)
            state(p, GIVEN_STATE, s, column)[d] = read_slot(p, k.end + d, column);
    }
    for (int64_t step = k.begin; step < k.end; step++) {
        const int64_t beyond = step + reach - k.end;
        w[reach] = beyond >= 0 && !last ? state(p, GIVEN_STATE, s, column)[beyond]
                                        : read_slot(p, step + reach, column);
        take_step(&p->sweep, step, w);
        write_slot(p, step, column, w[0]);
        memmove(w, w + 1, (size_t)reach * sizeof *w);
    }
    for (int64_t d = 0; d < reach; d++)
        if (last)
            write_slot(p, k.end + d, column, w[d]);
        else if (!p->writes)
            state(p, FOUND_STATE + p->pass % 2, s, column)[d] = w[d];
}

void host_sweep(const void *arguments)
{
    const sweep_args *p = arguments;
    if (!is_wanted(p))
        return;
    for (int s = p->chunks - 1; s >= 0; s--)
        for (int64_t column = 0; column < p->B.cols; column++)
            sweep_chunk(p, s, column);
    if (p->writes && p->verdicts)
        p->verdicts->solved = 1;
}
