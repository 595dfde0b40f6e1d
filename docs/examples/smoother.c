/* Whittaker's smoother: the z that minimizes |y - z|^2 + lambda |D z|^2, where D takes second differences.
 * It solves (I + lambda D^T D) z = y, which is long, pentadiagonal and positive definite.
 * usage: smoother [N] */
#include "example.h"

#include <float.h>

enum { KD = 2, LDAB = KD + 1 };
static const double lambda = 1e4, noise = 0.3, difference[] = {1, -2, 1};

static double signal(size_t i)
{
    return sin((double)i / 300);
}

/* A fast chirp stands in for the noise. */
static double sample(size_t i)
{
    return signal(i) + noise * sin(2 * (double)i + 100 * signal(i));
}

/* The largest entry of |z + lambda D^T D z - y|. */
static double residual(size_t n, const double *z)
{
    double largest = 0;
    for (size_t i = 0; i < n; i++) {
        double r = z[i] - sample(i);
        for (size_t row = i < KD ? 0 : i - KD; row <= i && row + KD < n; row++)
            r += lambda * difference[i - row] * (z[row] - 2 * z[row + 1] + z[row + 2]);
        largest = worse(largest, fabs(r));
    }
    return largest;
}

int main(int argc, char **argv)
{
    const int length = size_argument(argc, argv, 1, 1000000);
    const size_t n = (size_t)length;
    double *AB, *z;
    check(magma_dmalloc_cpu(&AB, LDAB * n));
    check(magma_dmalloc_cpu(&z, n));

    /* The lower triangle: A(i, j) is AB[i - j + j LDAB]. Each row of D adds a 3 by 3 block to I. */
    for (size_t k = 0; k < LDAB * n; k++)
        AB[k] = k % LDAB == 0;
    for (size_t row = 0; row + KD < n; row++)
        for (size_t j = 0; j <= KD; j++)
            for (size_t i = j; i <= KD; i++)
                AB[i - j + (row + j) * LDAB] += lambda * difference[i] * difference[j];
    for (size_t i = 0; i < n; i++)
        z[i] = sample(i);

    magma_int_t info;
    check(magma_dpbsv(MagmaLower, length, KD, 1, AB, LDAB, z, length, &info));

    double before = 0, after = 0;
    for (size_t i = 0; i < n; i++) {
        before += fabs(sample(i) - signal(i)) / length;
        after += fabs(z[i] - signal(i)) / length;
    }
    const double error = residual(n, z) / (1 + 16 * lambda);
    printf("mean noise %.1e before and %.1e after, relative residual %.1e\n", before, after, error);

    magma_free_cpu(AB);
    magma_free_cpu(z);
    magma_finalize();
    return error < 30 * DBL_EPSILON ? 0 : 1;
}
