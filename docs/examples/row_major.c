/* A long positive definite tridiagonal matrix against right-hand sides stored by rows, in one call. Zeros off
 * the diagonal split the matrix into small blocks, which the caller does not have to find.
 * usage: row_major [N [NRHS]] */
#include "example.h"

#include <float.h>

static float diagonal(size_t i)
{
    return 1 + (float)(i % 31) / 31;
}

/* The entry between rows i and i + 1. */
static float coupling(size_t i)
{
    const float r = (float)((i + 2) % 29) / 58;
    return r > 0.1F ? -r : 0;
}

static float right_hand_side(size_t k)
{
    return (float)((k + 1) % 37);
}

/* The largest entry of |B - A X|, relative to the largest of |X|. */
static double residual(size_t rows, size_t columns, const float *X)
{
    double largest = 0, size = 0;
    for (size_t i = 0; i < rows; i++) {
        const double left = coupling(i - 1), middle = diagonal(i), right = coupling(i);
        for (size_t k = i * columns; k < (i + 1) * columns; k++) {
            const double product = (i > 0 ? left * X[k - columns] : 0) + middle * X[k] +
                                   (i + 1 < rows ? right * X[k + columns] : 0);
            largest = worse(largest, fabs(right_hand_side(k) - product));
            size = worse(size, fabsf(X[k]));
        }
    }
    return largest / size;
}

static magmaFloat_ptr new_device_array(size_t count, float entry(size_t), float *staging, magma_queue_t queue)
{
    magmaFloat_ptr array;
    check(magma_smalloc(&array, count));
    for (size_t i = 0; i < count; i++)
        staging[i] = entry(i);
    check(magma_ssetvector((magma_int_t)count, staging, 1, array, 1, queue));
    return array;
}

int main(int argc, char **argv)
{
    const int n = size_argument(argc, argv, 1, 1000000), nrhs = size_argument(argc, argv, 2, 64);
    const size_t rows = (size_t)n, entries = rows * (size_t)nrhs;
    magma_queue_t queue;
    float *B;
    magmaFloat_ptr dB;
    check(magma_queue_create(0, &queue));
    check(magma_smalloc_cpu(&B, entries));
    check(magma_smalloc(&dB, entries));
    magmaFloat_ptr d = new_device_array(rows, diagonal, B, queue);
    magmaFloat_ptr e = new_device_array(rows - 1, coupling, B, queue);

    /* To a copy, B by rows is a matrix of nrhs by n. */
    for (size_t k = 0; k < entries; k++)
        B[k] = right_hand_side(k);
    check(magma_ssetmatrix(nrhs, n, B, nrhs, dB, nrhs, queue));

    /* This leaves the factors in d and e, ready for magma_spttrs_rowmajor_gpu. */
    magma_int_t info;
    check(magma_sptsv_rowmajor_gpu(n, nrhs, d, e, dB, nrhs, &info));

    check(magma_sgetmatrix(nrhs, n, dB, nrhs, B, nrhs, queue));
    const double error = residual(rows, (size_t)nrhs, B);
    printf("relative residual %.1e\n", error);

    magma_free(d);
    magma_free(e);
    magma_free(dB);
    magma_free_cpu(B);
    magma_queue_destroy(queue);
    return error < 10 * FLT_EPSILON ? 0 : 1;
}
