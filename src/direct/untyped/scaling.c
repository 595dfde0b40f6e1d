#include "direct/scaling.h"

#include "core/range.h"
#include "core/sparse_tuning.h"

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

scaling no_scaling(pool *memory, const sorted_pattern *A)
{
    return (scaling){TAKE(memory, A->m, int), TAKE(memory, A->n, int)};
}

/* Many scalings make the largest entries 1. Of three, this takes the one with the largest determinant:
 * Ruiz's, which treats both sides alike, or that which starts with the rows, or with the columns. */
scaling equilibrate(pool *memory, const sorted_pattern *A, const int *exponents)
{
    enum { BOTH_FIRST, ROWS_FIRST, COLUMNS_FIRST };
    const balance b = {A, exponents, take_filled(memory, A->m, EXPONENT_OF_ZERO),
                       take_filled(memory, A->n, EXPONENT_OF_ZERO)};
    scaling best = no_scaling(memory, A);
    if (A->m != A->n) {
        pass(&b, best, A->m<A->n, A->m> A->n);
        return best;
    }
    int64_t best_sum = INT64_MIN;
    for (int way = BOTH_FIRST; way <= COLUMNS_FIRST; way++) {
        const scaling s = no_scaling(memory, A);
        for (int passes = 0; way == BOTH_FIRST && passes < MOST_SCALING_PASSES && pass(&b, s, 2, 2);)
            passes++;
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
