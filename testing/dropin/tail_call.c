/* A plug-in whose call compiles to a jump, so that the return address points into the program. */
#include "testing/dropin/lapack.h"

__attribute__((visibility("default"))) void factor(const char *uplo, const integer *n, scalar *A,
                                                   const integer *lda, integer *info, size_t length)
{
    FORTRAN(potrf)(uplo, n, A, lda, info, length);
}
