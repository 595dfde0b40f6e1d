/* A stand-in for a LAPACK with suffixed names and 64-bit integers. It records what it is passed. */
#ifndef TESTING_DROPIN_MOCK_HOST_H
#define TESTING_DROPIN_MOCK_HOST_H

#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(default)

extern struct mock_record {
    int calls;
    int64_t lda;
    size_t lengths[3];
} mock_record;

void dtrtrs_64_(const char *uplo, const char *trans, const char *diag, const int64_t *n, const int64_t *nrhs,
                const double *A, const int64_t *lda, double *B, const int64_t *ldb, int64_t *info,
                size_t uplo_length, size_t trans_length, size_t diag_length);

#pragma GCC visibility pop

#endif
