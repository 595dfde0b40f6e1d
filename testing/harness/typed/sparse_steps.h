/* This precision's steps, for a file of sparse routines. */
#ifndef TESTING_SPARSE_STEPS_H
#define TESTING_SPARSE_STEPS_H

#include "routine.h"
#include "testing/harness/sparse.h"

static inline int set_values(routine_form form, magma_sparse_t solver, const void *values)
{
    return (form == FORM_HOST  ? MAGMA(sparse_set_values)
            : form == FORM_GPU ? MAGMA(sparse_set_values_gpu)
                               : MAGMA(sparse_set_values_async))(solver, values);
}

static inline int solve(routine_form form, magma_sparse_t solver, int nrhs, const void *B, int ldb, void *X,
                        int ldx, void *reports)
{
    if (form == FORM_ASYNC)
        return MAGMA(sparse_solve_async)(solver, nrhs, B, ldb, X, ldx, reports);
    return (form == FORM_HOST ? MAGMA(sparse_solve) : MAGMA(sparse_solve_gpu))(solver, nrhs, B, ldb, X, ldx,
                                                                               reports);
}

static inline int precondition(routine_form form, magma_sparse_t solver, const void *r, void *z)
{
    return (form == FORM_HOST ? MAGMA(sparse_precondition) : MAGMA(sparse_precondition_async))(solver, r, z);
}

static const sparse_steps steps = {MAGMA(sparse_create), set_values, solve, precondition};

#endif
