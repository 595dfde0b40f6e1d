#include "lu_qr_cases.h"

#include <math.h>
#include <stdlib.h>

problem shaped(const row *r, shape s)
{
    problem p = any_problem(r, s.n);
    p.m = row_argument(r, "m") ? s.m : s.n;
    p.k = p.m < p.n ? p.m : p.n;
    /* The usual layout pads each column to 32 entries. */
    if (p.m < 32 && p.n > 10000)
        p.layout = LAYOUT_ODD;
    return p;
}

void use_blocks_by_turns(int round, int nb)
{
    use_settings(true, round % 2 ? nb : 0, pick(4) ? BASALT_PANEL_GPU : BASALT_PANEL_CPU);
}

int pivot_result(const trial *t, int j)
{
    return (int)creal(operand_result(trial_operand(t, PIVOTS), j, 0));
}

double _Complex quarter_turn(const row *r, uint64_t key)
{
    const double _Complex turns[] = {1, -1, MAGMA_Z_MAKE(0, 1), MAGMA_Z_MAKE(0, -1)};
    return turns[key % (in_complex(r) ? 4 : 2)];
}

void fill_constant(operand *a, double _Complex value)
{
    for (int j = 0; j < a->cols; j++)
        for (int i = 0; i < a->rows; i++)
            operand_set_input(a, i, j, value);
}

static double coarse(uint64_t key)
{
    return trunc(64 * uniform(key)) / 64;
}

void fill_coarse(operand *a)
{
    uint64_t key = (uint64_t)pick(1000) << 40;
    for (int j = 0; j < a->cols; j++)
        for (int i = 0; i < a->rows; i++, key += 2)
            operand_set_input(a, i, j, MAGMA_Z_MAKE(coarse(key), coarse(key + 1)));
}

/* The diagonal's real parts are far from zero, so rounding cannot change the sign that a reflector takes. */
void fill_well_conditioned(operand *a)
{
    const double size = ceil(1.5 * (sqrt(a->rows) + sqrt(a->cols)));
    fill_coarse(a);
    for (int i = 0; i < a->rows && i < a->cols; i++)
        operand_set_input(a, i, i, operand_input(a, i, i) + (pick(2) ? size : -size));
}

void scale_input(operand *a, int only_row, int only_column, int exponent)
{
    const double factor = ldexp(1, exponent);
    for (int j = 0; j < a->cols; j++)
        for (int i = 0; i < a->rows && (only_column == ALL || j == only_column); i++)
            if (only_row == ALL || i == only_row)
                operand_set_input(a, i, j, operand_input(a, i, j) * factor);
}

snapshot take_snapshot(trial *t, char name)
{
    const operand *a = trial_operand(t, name);
    const snapshot s = {name, a->rows, a->cols, allocate((int64_t)a->rows * a->cols, sizeof *s.entries)};
    trial_fetch(t);
    for (int64_t j = 0; j < a->cols; j++)
        for (int64_t i = 0; i < a->rows; i++)
            s.entries[i + j * s.rows] = operand_result(a, i, j);
    return s;
}

static double size_of(double _Complex x)
{
    return fabs(creal(x)) + fabs(cimag(x));
}

void expect_near(trial *t, snapshot s, int rows, double tolerance)
{
    const operand *a = trial_operand(t, s.name);
    double largest = 0;
    trial_fetch(t);
    for (int64_t j = 0; j < s.cols; j++)
        for (int64_t i = 0; i < rows; i++)
            largest = fmax(largest, size_of(s.entries[i + j * s.rows]));
    const double bound = tolerance * row_eps(t->row) * largest;
    for (int64_t j = 0; j < s.cols; j++)
        for (int64_t i = 0; i < rows; i++) {
            const double _Complex x = operand_result(a, i, j), wanted = s.entries[i + j * s.rows];
            if (!(size_of(x - wanted) <= bound)) {
                expect_of(t, false, "%c(%d, %d) is %.17g%+.17gi, not %.17g%+.17gi", s.name, (int)i, (int)j,
                          creal(x), cimag(x), creal(wanted), cimag(wanted));
                return;
            }
        }
    expect(true, "holds");
}

bool expect_info(trial *t, int expected)
{
    const int info = trial_run(t).info;
    /* On host arrays, a singular inverse or band triangle and a gels that needs scaling go to the host
     * LAPACK. */
    if (!is_one_of(t->row, "getri gels") && !(is_one_of(t->row, "tbtrs") && expected > 0))
        expect_device_path(t);
    return expect_of(t, info == expected, "info is %d, not %d", info, expected) &&
           expect_of(t, trial_respected(t), "it wrote outside its output");
}

void expect_like_lapack(trial *t)
{
    snapshot outputs[MOST_OPERANDS];
    int count = 0;
    expect_of(t, trial_run_lapack(t).info == 0, "the host LAPACK failed");
    for (const operand *a = t->operands; a < t->operands + t->operand_count; a++)
        if (a->output)
            outputs[count++] = take_snapshot(t, a->name);
    const bool ran = expect_info(t, 0);
    expect_device_path(t);
    for (const snapshot *s = outputs; s < outputs + count; s++) {
        if (ran)
            expect_near(t, *s, s->rows, s->name == PIVOTS ? 0 : AGREEMENT);
        free(s->entries);
    }
}
