/* The voltages in a cube of unit resistors, with one face held at 1 and the opposite one at 0. The matrix is
 * gathered a resistor at a time, converted to CSR and solved by CG, all in ordinary memory. */
#include "example.h"

enum { SIDE = 12, N = SIDE * SIDE * SIDE, ROOM = 12 * N };

static magma_int_t count, coo_rows[ROOM], coo_columns[ROOM], row_starts[N + 1], columns[ROOM];
static double coo_values[ROOM], values[ROOM], currents[N], voltages[N];

/* Entries in the same place add up. */
static void add(int i, int j, double value)
{
    coo_rows[count] = i;
    coo_columns[count] = j;
    coo_values[count++] = value;
}

static void join(int i, int j)
{
    add(i, i, 1);
    add(j, j, 1);
    add(i, j, -1);
    add(j, i, -1);
}

static void join_to_source(int i, double voltage)
{
    add(i, i, 1);
    currents[i] += voltage;
}

int main(void)
{
    for (int i = 0; i < N; i++) {
        for (int stride = 1; stride < N; stride *= SIDE)
            if (i / stride % SIDE > 0)
                join(i, i - stride);
        if (i % SIDE == 0 || i % SIDE == SIDE - 1)
            join_to_source(i, i % SIDE == 0 ? 0 : 1);
    }
    magma_csr_t A;
    check(magma_dcoo_to_csr(N, N, count, 0, coo_rows, coo_columns, coo_values, row_starts, columns, values,
                            &A));

    const magma_sparse_options_t options = {.method = MagmaCG, .tolerance = 1e-12};
    magma_sparse_t solver;
    magma_sparse_report_t report;
    check(magma_dsparse_create(&options, NULL, &solver));
    check_step(solver, magma_sparse_analyse(solver, &A));
    check_step(solver, magma_dsparse_set_values(solver, values));
    check_step(solver, magma_dsparse_solve(solver, 1, currents, N, voltages, N, &report));
    check(magma_sparse_destroy(solver));

    /* The voltage rises evenly from one face to the other. */
    double error = 0;
    for (int i = 0; i < N; i++)
        error = worse(error, fabs(voltages[i] - (i % SIDE + 1.0) / (SIDE + 1)));
    printf("%d entries, %d iterations, largest error %.1e\n", A.entries, report.iterations, error);
    magma_finalize();
    return error < 1e-9 ? 0 : 1;
}
