/* Solves A x = b in ordinary memory. Basalt picks the CPU or the GPU. */
#include <magma_v2.h>
#include <math.h>
#include <stdio.h>

int main(void)
{
    enum { n = 500 };
    static double A[n * n], b[n];
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++) {
            A[i + j * n] = i == j ? n : 1.0 / (i + j);
            b[i] += A[i + j * n]; /* so that x = (1, ..., 1) */
        }

    magma_int_t info;
    magma_dposv(MagmaLower, n, 1, A, n, b, n, &info);

    double error = 0;
    for (int i = 0; i < n; i++)
        error += fabs(b[i] - 1) / n;
    printf("%s; path %s; mean error %.1e\n", magma_strerror(info), basalt_last_path(), error);
    return info == 0 && error < 1e-12 ? 0 : 1;
}
