/* Tridiagonal factors and solves on the CPU, with LAPACK's arithmetic in LAPACK's order. */
#ifndef BASALT_TRIDIAGONAL_CPU_H
#define BASALT_TRIDIAGONAL_CPU_H

#include "tridiagonal/operands.h"

/* F's arrays may be A's. Returns info. */
magma_int_t factor_on_cpu(tridiagonal A, tridiagonal F) TYPED(tridiagonal_factor_on_cpu);

/* With threads and vectors across the right-hand sides. */
void substitute_on_cpu(tridiagonal F, magma_trans_t op, vectors B) TYPED(tridiagonal_substitute_on_cpu);

#endif
