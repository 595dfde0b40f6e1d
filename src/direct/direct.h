/* A direct solver: one pattern, the plans that it has needed, and a factorization for each member of a batch.
 */
#ifndef BASALT_DIRECT_H
#define BASALT_DIRECT_H

#include "direct/plan.h"
#include "direct/scaling.h"
#include "sparse/solver.h"

typedef enum { ON_DIAGONAL, ON_MATCHING, ORTHOGONAL, ORTHOGONAL_WITH_SPARES, PLAN_KINDS } plan_kind;

typedef struct {
    pool memory;
    magma_sparse_facts_t facts;
    const char *fault; /* why its outcome is not 0 */
    scaling scales;
    plan own_plan; /* for a matching, or delays, that the others do not share */
    void *factors;
} member;

typedef struct direct {
    escape escape;
    pool memory, scratch; /* the second lasts for a step */
    magma_sparse_options_t options;
    job job; /* for its precision */

    sorted_pattern A;
    int *slots; /* where each of the caller's entries is in A */
    plan plans[PLAN_KINDS];

    member *members;
    void *values; /* of A, for each member in turn */
} direct;

/* Analyses the solver's pattern, which is valid. Returns the status. */
int analyse_directly(solver *s);
void forget_direct(solver *s);

/* The caller's array, or a copy in the scratch pool if it is on the device. NULL if that fails. */
const void *on_this_side(solver *s, const void *array, int64_t count, size_t element);

/* Makes the plan if there is none yet. It is not for ON_MATCHING. */
const plan *plan_of(direct *d, plan_kind kind);

/* These replace a plan. The second is an earlier one, which may be p, with some fronts merged into their
 * parents. */
void plan_matching(direct *d, plan *p, const int *column_of);
void plan_delays(direct *d, plan *p, const plan *earlier, const bool *delayed);

magma_sparse_facts_t facts_of(const direct *d, const plan *p, magma_method_t method);

/* Ends a step, and returns the status. The second is for one that has escaped. */
int leave_direct(solver *s, int status);
int lack_memory(solver *s);

#endif
