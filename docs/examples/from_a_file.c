/* Solves A x = b for the matrix in a Matrix Market file, where b is A times a vector of ones. */
#include <magma_v2.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    magma_market_t file;
    magma_csr_t A;
    double *values;
    if (argc != 2) {
        fputs("usage: from_a_file A.mtx\n", stderr);
        return EXIT_FAILURE;
    }
    if (magma_market_open(argv[1], &file) != 0 || magma_dmarket_read_csr(&file, &A, &values) != 0) {
        fprintf(stderr, "%s: %s\n", argv[1], file.message);
        return EXIT_FAILURE;
    }

    double *b = calloc((size_t)A.rows + 1, sizeof *b), *x = calloc((size_t)A.cols + 1, sizeof *x), error = 0;
    for (int i = 0; b && i < A.rows; i++)
        for (int k = A.row_starts[i]; k < A.row_starts[i + 1]; k++)
            b[i] += values[k];

    const magma_int_t info =
        b && x ? magma_dcsrsv(&A, values, 1, b, A.rows + 1, x, A.cols + 1) : MAGMA_ERR_HOST_ALLOC;
    for (int j = 0; info == 0 && j < A.cols; j++)
        error = fmax(error, fabs(x[j] - 1));
    if (info == 0)
        printf("x is within %.1e of all ones\n", error);
    else
        fprintf(stderr, "no solution: %s\n",
                info == MagmaSingular ? "the matrix is singular" : "see magma_sparse.h");
    magma_market_free(&A, values);
    free(b);
    free(x);
    return info == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
