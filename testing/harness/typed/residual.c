#include "residual.h"

#include "testing/harness/parallel.h"

#include <stdlib.h>

enum { PROBES = 2 };

static view view_of(const operand *a, array x)
{
    const view A = {(const scalar *)x.data,
                    a->rows,
                    a->cols,
                    1,
                    x.ld,
                    a->part,
                    MIRROR_NONE,
                    a->unit ? DIAGONAL_UNIT : DIAGONAL_STORED,
                    false};
    if (a->increment == 0)
        return A;
    view column = op(MagmaTrans, A);
    if (a->increment < 0 && a->cols > 0) {
        column.data += (a->cols - 1) * x.ld;
        column.down = -x.ld;
    }
    return column;
}

view before(const trial *t, char name)
{
    const operand *a = trial_operand(t, name);
    return view_of(a, a->input);
}

view after(const trial *t, char name)
{
    const operand *a = trial_operand(t, name);
    return view_of(a, a->host);
}

view op(magma_trans_t trans, view A)
{
    if (trans == MagmaNoTrans)
        return A;
    const magma_uplo_t part = A.part == MagmaFull    ? MagmaFull
                              : A.part == MagmaLower ? MagmaUpper
                                                     : MagmaLower;
    return (view){A.data,   A.cols,     A.rows,
                  A.across, A.down,     part,
                  A.mirror, A.diagonal, A.conjugated != (trans == MagmaConjTrans)};
}

/* The stored columns of row i, leaving out a triangle's diagonal. */
static row_range off_diagonal(const view *A, int64_t i)
{
    return (row_range){A->part == MagmaUpper ? i + 1 : 0,
                       A->part == MagmaLower ? smaller(i, A->cols) : A->cols};
}

static int64_t diagonal_length(const view *A)
{
    return A->part == MagmaFull ? 0 : smaller(A->rows, A->cols);
}

static scalar diagonal_entry(const view *A, int64_t i)
{
    if (A->diagonal == DIAGONAL_UNIT)
        return 1;
    return A->diagonal == DIAGONAL_REAL ? real_part(entry(A, i, i)) : entry(A, i, i);
}

static wide_real square(wide x)
{
    return BY_PRECISION(x * x, x * x, creal(x) * creal(x) + cimag(x) * cimag(x),
                        creall(x) * creall(x) + cimagl(x) * cimagl(x));
}

typedef struct {
    view A;
    const wide *x;
    wide *y;
} product;

/* y += (A off its diagonal) x. Where rows are strided it takes a few columns at a time, to stay in cache. */
static void multiply_rows(void *context, int64_t begin, int64_t end)
{
    const product p = *(const product *)context;
    const int64_t width = p.A.across == 1 ? p.A.cols : 8;
    const int64_t last = off_diagonal(&p.A, end - 1).end;
    for (int64_t left = off_diagonal(&p.A, begin).begin; left < last; left += width)
        for (int64_t i = begin; i < end; i++) {
            const row_range stored = off_diagonal(&p.A, i);
            const int64_t right = smaller(left + width, stored.end);
            wide sum = 0;
            for (int64_t j = larger(left, stored.begin); j < right; j++)
                sum += entry(&p.A, i, j) * p.x[j];
            p.y[i] += sum;
        }
}

static wide *times(view A, const wide *x)
{
    product p = {A, x, allocate(A.rows, sizeof(wide))};
    parallel_for(A.rows, A.cols, multiply_rows, &p);
    if (A.mirror != MIRROR_NONE) {
        p.A = op(A.mirror == MIRROR_HERMITIAN ? MagmaConjTrans : MagmaTrans, A);
        parallel_for(A.rows, A.cols, multiply_rows, &p);
    }
    for (int64_t i = 0; i < diagonal_length(&A); i++)
        p.y[i] += diagonal_entry(&A, i) * x[i];
    return p.y;
}

static void square_rows(void *context, int64_t begin, int64_t end)
{
    const product p = *(const product *)context;
    for (int64_t i = begin; i < end; i++) {
        const row_range stored = off_diagonal(&p.A, i);
        wide_real sum = 0;
        for (int64_t j = stored.begin; j < stored.end; j++)
            sum += square(entry(&p.A, i, j));
        p.y[i] = sum;
    }
}

wide_real norm(view A)
{
    A = A.across == 1 ? A : op(MagmaTrans, A);
    product p = {A, NULL, allocate(A.rows, sizeof(wide))};
    parallel_for(A.rows, A.cols, square_rows, &p);
    wide_real sum = 0;
    for (int64_t i = 0; i < A.rows; i++)
        sum += (A.mirror == MIRROR_NONE ? 1 : 2) * (wide_real)p.y[i];
    for (int64_t i = 0; i < diagonal_length(&A); i++)
        sum += square(diagonal_entry(&A, i));
    free(p.y);
    return (wide_real)sqrtl(sum);
}

static int factor_count(const term *t)
{
    int count = 0;
    while (count < COUNT(t->factors) && t->factors[count].data)
        count++;
    return count;
}

/* sum += term x. */
static void add_term(const term *t, const wide *x, wide *sum, int64_t rows)
{
    wide *partial = NULL;
    for (int f = factor_count(t) - 1; f >= 0; f--) {
        wide *next = times(t->factors[f], partial ? partial : x);
        free(partial);
        partial = next;
    }
    for (int64_t i = 0; i < rows; i++)
        sum[i] += t->coefficient * (partial ? partial : x)[i];
    free(partial);
}

/* No entry of a probe is small, so no wrong entry of the result can hide, and their sizes differ, so that
 * no two can cancel. */
static wide probe_entry(int probe, int64_t j)
{
    const double u = uniform((uint64_t)(j * PROBES + probe));
    return u / 2 + (u < 0 ? -0.75 : 0.75);
}

wide_real norm_of_sum(const term *terms, int count, const wide_real *weights)
{
    const int64_t rows = terms->factors[0].rows, cols = terms->factors[factor_count(terms) - 1].cols;
    wide *x = allocate(cols, sizeof *x);
    wide_real squares = 0;
    for (int probe = 0; probe < PROBES; probe++) {
        wide *sum = allocate(rows, sizeof *sum);
        for (int64_t j = 0; j < cols; j++)
            x[j] = probe_entry(probe, j) * (weights ? weights[j] : 1);
        for (const term *t = terms; t < terms + count; t++)
            if (t->coefficient != 0)
                add_term(t, x, sum, rows);
        for (int64_t i = 0; i < rows; i++)
            squares += square(sum[i] * (weights ? weights[i] : 1));
        free(sum);
    }
    free(x);
    return (wide_real)sqrtl(squares / PROBES);
}

double backward_error(const term *terms, int count)
{
    const wide_real residual = norm_of_sum(terms, count, NULL);
    wide_real size = 0;
    for (const term *t = terms; t < terms + count; t++) {
        wide_real bound = wide_magnitude(t->coefficient);
        for (int f = 0; f < factor_count(t) && bound != 0; f++)
            bound *= norm(t->factors[f]);
        size += bound;
    }
    return residual == 0 ? 0 : (double)(residual / size);
}

typedef struct {
    view A, B;
    _Atomic bool equal;
} pair;

static void compare_rows(void *context, int64_t begin, int64_t end)
{
    pair *p = context;
    const view A = p->A, B = p->B;
    bool equal = true;
    for (int64_t i = begin; i < end; i++) {
        const row_range stored = off_diagonal(&A, i);
        for (int64_t j = stored.begin; j < stored.end; j++)
            equal &= entry(&A, i, j) == entry(&B, i, j);
        equal &= i >= diagonal_length(&A) || entry(&A, i, i) == entry(&B, i, i);
    }
    if (!equal)
        p->equal = false;
}

double exact_error(view A, view B)
{
    pair p = {op(MagmaTrans, A), op(MagmaTrans, B), true};
    parallel_for(A.cols, A.rows, compare_rows, &p);
    return p.equal ? 0 : INFINITY;
}

bool has_real_diagonal(view A)
{
    for (int64_t i = 0; i < A.rows; i++)
        if (cimag(entry(&A, i, i)) != 0)
            return false;
    return true;
}
