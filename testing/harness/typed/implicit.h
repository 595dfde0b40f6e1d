/* Factors of a residual's terms that are known by what they do to a vector. */
#ifndef TESTING_IMPLICIT_H
#define TESTING_IMPLICIT_H

#include "residual.h"

/* op(P) of order n, for the P of A = P L U. The pivots must lie between 1 and n. Its norm counts as 1. */
view interchanges(magma_trans_t trans, int64_t n, const magma_int_t *pivots, int64_t count)
    TYPED(test_interchanges);

/* The first `columns` columns of Q, or their adjoint, where Q is the product of the reflectors that lie below
 * the diagonal of V. Its norm counts as the square root of their number, as its rounding errors grow so. */
view reflectors(magma_trans_t trans, int64_t columns, view V, const scalar *tau) TYPED(test_reflectors);

/* The inverse of a square triangle with a stored diagonal. It has no norm. */
view inverse(view T) TYPED(test_inverse);

#endif
