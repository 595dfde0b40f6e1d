/* Factors a matrix in device memory, and solves with the factor while it is still there. */
#include "example.h"

int main(void)
{
    enum { n = 500 };
    static double A[n * n], b[n];
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++) {
            A[i + j * n] = i == j ? n : 1.0 / (i + j);
            b[i] += A[i + j * n]; /* so that x = (1, ..., 1) */
        }

    const magma_int_t ldda = magma_roundup(n, 32);
    magma_queue_t queue;
    magmaDouble_ptr dA, db;
    magma_int_t info;
    check(magma_init());
    check(magma_queue_create(0, &queue));
    check(magma_dmalloc(&dA, (size_t)ldda * n));
    check(magma_dmalloc(&db, n));

    check(magma_dsetmatrix(n, n, A, n, dA, ldda, queue));
    check(magma_dsetvector(n, b, 1, db, 1, queue));
    check(magma_dpotrf_gpu(MagmaLower, n, dA, ldda, &info));
    check(magma_dpotrs_gpu(MagmaLower, n, 1, dA, ldda, db, n, &info));
    check(magma_dgetvector(n, db, 1, b, 1, queue));

    magma_free(dA);
    magma_free(db);
    magma_queue_destroy(queue);
    magma_finalize();

    double error = 0;
    for (int i = 0; i < n; i++)
        error += fabs(b[i] - 1) / n;
    printf("mean error %.1e\n", error);
    return error < 1e-12 ? 0 : 1;
}
