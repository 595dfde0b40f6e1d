/* Implicit steps of linear kinetics in many cells at once: one small factorization for each cell, and then a
 * solve for each step. A chain of species decays at rates that differ from cell to cell. */
#include "example.h"

enum { SPECIES = 20, CELLS = 1000, STEPS = 10, ENTRIES = SPECIES * SPECIES };

static double rate_in(int cell)
{
    return 0.1 + 0.001 * cell;
}

int main(void)
{
    static double A[CELLS][SPECIES][SPECIES], amounts[CELLS][SPECIES];
    static magma_int_t infos[CELLS];
    for (int cell = 0; cell < CELLS; cell++) {
        amounts[cell][0] = 1;
        for (int s = 0; s + 1 < SPECIES; s++) {
            A[cell][s][s] = 1 + rate_in(cell);
            A[cell][s][s + 1] = -rate_in(cell); /* column s: what it loses, the next gains */
        }
        A[cell][SPECIES - 1][SPECIES - 1] = 1;
    }

    magma_queue_t queue;
    magmaDouble_ptr dA, dB;
    magmaInt_ptr dipiv, dinfo;
    check(magma_queue_create(0, &queue));
    check(magma_dmalloc(&dA, (size_t)CELLS * ENTRIES));
    check(magma_dmalloc(&dB, (size_t)CELLS * SPECIES));
    check(magma_imalloc(&dipiv, (size_t)CELLS * SPECIES));
    check(magma_imalloc(&dinfo, CELLS));
    check(magma_dsetvector(CELLS * ENTRIES, A[0][0], 1, dA, 1, queue));
    check(magma_dsetvector(CELLS * SPECIES, amounts[0], 1, dB, 1, queue));

    check(magma_dgetrf_batched_strided(SPECIES, SPECIES, dA, SPECIES, ENTRIES, dipiv, SPECIES, dinfo, CELLS,
                                       queue));
    for (int step = 0; step < STEPS; step++)
        check(magma_dgetrs_batched_strided(MagmaNoTrans, SPECIES, 1, dA, SPECIES, ENTRIES, dipiv, SPECIES, dB,
                                           SPECIES, SPECIES, CELLS, queue));
    check(magma_igetvector(CELLS, dinfo, 1, infos, 1, queue));
    check(magma_dgetvector(CELLS * SPECIES, dB, 1, amounts[0], 1, queue));

    magma_free(dA);
    magma_free(dB);
    magma_free(dipiv);
    magma_free(dinfo);
    magma_queue_destroy(queue);

    /* The first species only decays, and nothing is lost. */
    double error = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        double total = 0;
        check(infos[cell]);
        for (int s = 0; s < SPECIES; s++)
            total += amounts[cell][s];
        error += (fabs(total - 1) + fabs(amounts[cell][0] - pow(1 + rate_in(cell), -STEPS))) / CELLS;
    }
    printf("mean error %.1e\n", error);
    return error < 1e-13 ? 0 : 1;
}
