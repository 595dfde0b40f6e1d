#include "band/cpu.h"

#include "core/arithmetic.h"

/* Subtracts from column k, from row `top` down, what the columns `earlier` contribute. */
static void subtract_columns(band L, int64_t k, int64_t top, range earlier)
{
    for (int64_t j = larger(earlier.begin, top - L.below); j < earlier.end; j++) {
        const scalar factor = conjugate(*entry(L.A, k, j));
        for (int64_t i = top, end = rows_of_column(L, j).end; i < end; i++)
            *entry(L.A, i, k) -= times(*entry(L.A, i, j), factor);
    }
}

static void divide_column(band L, int64_t k, int64_t top)
{
    const real root = real_part(*entry(L.A, k, k));
    for (int64_t i = top, end = rows_of_column(L, k).end; i < end; i++)
        *entry(L.A, i, k) /= root;
}

magma_int_t cholesky_columns(band A, band L, range k, int64_t floor)
{
    for (int64_t j = k.begin; j < k.end; j++) {
        for (int64_t i = j, end = rows_of_column(L, j).end; i < end; i++)
            *entry(L.A, i, j) = *entry(A.A, i, j);
        subtract_columns(L, j, j, between(floor, j));
        const real pivot = real_part(*entry(L.A, j, j));
        *entry(L.A, j, j) = pivot > 0 ? SINGLE_OR_DOUBLE(sqrtf, sqrt)(pivot) : pivot;
        if (!(pivot > 0))
            return (magma_int_t)(j + 1);
        divide_column(L, j, j + 1);
    }
    return 0;
}

void complete_columns(band L, int64_t done)
{
    for (int64_t k = larger(done - L.below, 0); k < done; k++) {
        subtract_columns(L, k, done, between(0, k));
        divide_column(L, k, done);
    }
}

void form_schur_complement(band L, int64_t done)
{
    for (int64_t k = done; k < smaller(done + L.below, L.A.cols); k++)
        subtract_columns(L, k, k, between(0, done));
}

/* As in LAPACK, a NaN neither displaces a row nor is displaced. */
static int64_t pivot_row(const scalar *column, range rows)
{
    int64_t best = rows.begin;
    for (int64_t i = rows.begin + 1; i < rows.end; i++)
        best = pivot_size(column[i]) > pivot_size(column[best]) ? i : best;
    return best;
}

void lu_columns(band A, band F, magma_int_t *pivots, range k, int64_t floor)
{
    for (int64_t c = k.begin; c < k.end; c++) {
        const range rows = within(rows_of_column(F, c), between(floor, F.A.rows));
        scalar *x = entry(F.A, 0, c);
        for (int64_t i = rows.begin; i < rows.end; i++)
            x[i] = c - i <= A.above ? *entry(A.A, i, c) : 0;
        for (int64_t j = rows.begin; j < smaller(c, rows.end); j++) {
            exchange(&x[j], &x[pivots[j] - 1]);
            const scalar *l = entry(F.A, 0, j), u = x[j];
            const int64_t end = u != 0 ? rows_of_column(F, j).end : 0;
#pragma omp simd
            for (int64_t i = j + 1; i < end; i++)
                x[i] -= times(l[i], u);
        }
        if (c >= F.A.rows)
            continue;
        const int64_t best = pivot_row(x, between(c, rows.end));
        pivots[c] = (magma_int_t)(best + 1);
        exchange(&x[c], &x[best]);
        for (int64_t i = c + 1; i < rows.end && x[c] != 0; i++)
            x[i] = over(x[i], x[c]);
    }
}

void undo_eliminations(sweep s, scalar *x)
{
    for (int64_t j = s.T.rows - 1; j >= 0; j--) {
        for (int64_t i = smaller(j + s.reach, s.T.rows - 1); i > j; i--)
            x[j] -= times(value_at(s.T, j, i), x[i]);
        exchange(&x[j], &x[s.pivots[j] - 1]);
    }
}
