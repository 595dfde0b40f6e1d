#include "direct/scaling.h"

#include "core/range.h"
#include "core/sparse_tuning.h"

#include <math.h>

typedef struct {
    const sorted_pattern *A;
    const int *exponents;
    int *of_row, *of_column; /* the largest exponents */
} balance;

/* Takes a part of each line's largest exponent off its scale, or none if the divisor is 0. Returns whether
 * any changed. */
static bool shrink(int count, int *largest, int divisor, int *scales)
{
    bool changed = false;
    for (int i = 0; i < count; i++) {
        const int step = largest[i] == EXPONENT_OF_ZERO || divisor == 0 ? 0 : largest[i] / divisor;
        scales[i] -= step;
        changed |= step != 0;
        largest[i] = EXPONENT_OF_ZERO;
    }
    return changed;
}

static bool pass(const balance *b, scaling s, int row_divisor, int column_divisor)
{
    for (int k = 0; k < b->A->count; k++) {
        const int i = b->A->rows[k], j = b->A->columns[k];
        if (b->exponents[k] == EXPONENT_OF_ZERO)
            continue;
        b->of_row[i] = (int)larger(b->of_row[i], b->exponents[k] + s.rows[i] + s.columns[j]);
        b->of_column[j] = (int)larger(b->of_column[j], b->exponents[k] + s.rows[i] + s.columns[j]);
    }
    const bool rows_changed = shrink(b->A->m, b->of_row, row_divisor, s.rows);
    return shrink(b->A->n, b->of_column, column_divisor, s.columns) || rows_changed;
}

/* Brings the geometric mean of each line to 1. */
static void centre(pool *memory, const balance *b, scaling s, bool rows)
{
    const struct pool_block *mark = memory->latest;
    const sorted_pattern *A = b->A;
    const int *lines = rows ? A->rows : A->columns;
    int64_t *sums = TAKE(memory, A->n, int64_t);
    int *counts = TAKE(memory, A->n, int), *scales = rows ? s.rows : s.columns;
    for (int k = 0; k < A->count; k++)
        if (b->exponents[k] != EXPONENT_OF_ZERO) {
            sums[lines[k]] += b->exponents[k] + s.rows[A->rows[k]] + s.columns[A->columns[k]];
            counts[lines[k]]++;
        }
    for (int i = 0; i < A->n; i++)
        scales[i] -= (int)lround((double)sums[i] / (double)larger(counts[i], 1));
    release(memory, mark);
}

scaling no_scaling(pool *memory, const sorted_pattern *A)
{
    return (scaling){TAKE(memory, A->m, int), TAKE(memory, A->n, int)};
}

/* Many scalings make the largest entries 1, and this takes the one with the largest determinant of four. They
 * start with Ruiz's iteration, which treats both sides alike; with geometric means, which undo the units of
 * rows and columns at once; with the rows; or with the columns. */
scaling equilibrate(pool *memory, const sorted_pattern *A, const int *exponents)
{
    enum { BOTH_FIRST, MEANS_FIRST, ROWS_FIRST, COLUMNS_FIRST };
    const balance b = {A, exponents, take_filled(memory, A->m, EXPONENT_OF_ZERO),
                       take_filled(memory, A->n, EXPONENT_OF_ZERO)};
    scaling best = no_scaling(memory, A);
    if (A->m != A->n) {
        const bool wide = A->m < A->n;
        pass(&b, best, wide, !wide);
        return best;
    }
    int64_t best_sum = INT64_MIN;
    for (int way = BOTH_FIRST; way <= COLUMNS_FIRST; way++) {
        const scaling s = no_scaling(memory, A);
        for (int passes = 0; way == BOTH_FIRST && passes < MOST_SCALING_PASSES && pass(&b, s, 2, 2);)
            passes++;
        for (int half = 0; way == MEANS_FIRST && half < 2 * GEOMETRIC_PASSES; half++)
            centre(memory, &b, s, half % 2 == 0);
        pass(&b, s, way != COLUMNS_FIRST, way == COLUMNS_FIRST);
        pass(&b, s, way == COLUMNS_FIRST, way != COLUMNS_FIRST);
        int64_t sum = 0;
        for (int i = 0; i < A->n; i++)
            sum += s.rows[i] + s.columns[i];
        best = sum > best_sum ? s : best;
        best_sum = larger(sum, best_sum);
    }
    return best;
}

bool has_strong_diagonal(const sorted_pattern *A, const int *exponents, scaling s)
{
    int strong = 0;
    for (int k = 0; k < A->count; k++) {
        const int i = A->rows[k];
        strong += i == A->columns[k] && exponents[k] != EXPONENT_OF_ZERO &&
                  exponents[k] + s.rows[i] + s.columns[i] >= LEAST_STRONG_EXPONENT;
    }
    return strong == A->n;
}
