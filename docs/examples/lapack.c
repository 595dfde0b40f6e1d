/* An ordinary LAPACK program, which knows nothing of Basalt. It solves A x = b for x = (1, ..., 1).
 * usage: lapack [ORDER] */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void dposv_(const char *uplo, const int *n, const int *nrhs, double *A, const int *lda, double *B,
            const int *ldb, int *info, size_t uplo_length);

int main(int argc, char **argv)
{
    const int n = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 500, nrhs = 1;
    double *A = calloc((size_t)n * (size_t)n, sizeof *A), *b = calloc((size_t)n, sizeof *b);
    if (!A || !b)
        abort();
    for (long j = 0; j < n; j++)
        for (long i = 0; i < n; i++) {
            A[i + j * n] = i == j ? n : 1.0 / (double)(i + j);
            b[i] += A[i + j * n];
        }

    int info;
    dposv_("L", &n, &nrhs, A, &n, b, &n, &info, 1);

    double error = 0;
    for (int i = 0; i < n; i++)
        error += fabs(b[i] - 1) / n;
    printf("n = %d, info = %d, mean error = %.1e\n", n, info, error);
    free(A);
    free(b);
    return info == 0 && error < 1e-12 ? EXIT_SUCCESS : EXIT_FAILURE;
}
