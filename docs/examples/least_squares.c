/* Fits a cubic to noisy samples by least squares, on arrays in device memory. */
#include "example.h"

int main(void)
{
    enum { m = 10000, n = 4 };
    static const double cubic[n] = {1, -2, 0.5, 3}, noise = 0.01;
    static double A[m * n], b[m];
    for (int i = 0; i < m; i++) {
        const double t = 2.0 * i / (m - 1) - 1;
        b[i] = i % 2 ? noise : -noise;
        for (int j = 0; j < n; j++) {
            A[i + j * m] = pow(t, j);
            b[i] += cubic[j] * A[i + j * m];
        }
    }

    magma_queue_t queue;
    magmaDouble_ptr dA, db;
    check(magma_queue_create(0, &queue));
    check(magma_dmalloc(&dA, (size_t)m * n));
    check(magma_dmalloc(&db, m));
    check(magma_dsetmatrix(m, n, A, m, dA, m, queue));
    check(magma_dsetvector(m, b, 1, db, 1, queue));

    double work[2 * n], x[n]; /* LAPACK's least workspace is all that Basalt ever asks for */
    magma_int_t info;
    check(magma_dgels_gpu(MagmaNoTrans, m, n, 1, dA, m, db, m, work, 2 * n, &info));

    /* The solution is the top of b, and the rest has the norm of the residual. */
    check(magma_dgetvector(n, db, 1, x, 1, queue));
    const double misfit = magma_dnrm2(m - n, db + n, 1, queue) / sqrt(m);

    magma_free(dA);
    magma_free(db);
    magma_queue_destroy(queue);
    magma_finalize();

    double error = fabs(misfit - noise);
    for (int j = 0; j < n; j++)
        error = worse(error, fabs(x[j] - cubic[j]));
    printf("y = %.4f %+.4f t %+.4f t^2 %+.4f t^3, with an rms misfit of %.4f\n", x[0], x[1], x[2], x[3],
           misfit);
    return error < noise / 100 ? 0 : 1;
}
