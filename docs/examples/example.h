/* What the examples share. */
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <magma_v2.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Ends the program unless a call's result, or its info, is 0. */
static inline void check(magma_int_t status)
{
    if (status != MAGMA_SUCCESS) {
        fprintf(stderr, "%s\n", magma_strerror(status));
        exit(1);
    }
}

/* The same for a step of a sparse solver, which can say more. */
static inline void check_step(magma_sparse_t solver, magma_int_t status)
{
    if (status != MAGMA_SUCCESS) {
        fprintf(stderr, "%s\n", magma_sparse_message(solver));
        exit(1);
    }
}

/* The i-th argument on the command line, if it is there. */
static inline int size_argument(int argc, char **argv, int i, int otherwise)
{
    const long size = i < argc ? strtol(argv[i], NULL, 10) : otherwise;
    check(size >= 1 && size == (int)size ? MAGMA_SUCCESS : MAGMA_ERR_ILLEGAL_VALUE);
    return (int)size;
}

/* Unlike fmax, keeps a NaN. */
static inline double worse(double a, double b)
{
    return isnan(a) || a > b ? a : b;
}

#endif
