#include "testing/dropin/mock_host.h"

struct mock_record mock_record;

void dtrtrs_64_(const char *uplo, const char *trans, const char *diag, const int64_t *n, const int64_t *nrhs,
                const double *A, const int64_t *lda, double *B, const int64_t *ldb, int64_t *info,
                size_t uplo_length, size_t trans_length, size_t diag_length)
{
    (void)uplo, (void)trans, (void)diag, (void)n, (void)nrhs, (void)A, (void)B, (void)ldb;
    mock_record = (struct mock_record){mock_record.calls + 1, *lda, {uplo_length, trans_length, diag_length}};
    *info = 0;
}
