/* The tridiagonal kernels' arguments.
 *
 * A fast method checks itself before it writes, and if it fails sets a device word and writes nothing. The
 * next method runs only if that word is set. The last is serial, and cannot fail. */
#ifndef BASALT_TRIDIAGONAL_KERNELS_H
#define BASALT_TRIDIAGONAL_KERNELS_H

#include "blas/kernels.h"
#include "core/tuning.h"
#include "tridiagonal/operands.h"

#include <math.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const int *only_if; /* NULL to run in any case */
    int *failed;
    int *word;     /* for the method's own use; it starts as 0 */
    void *scratch; /* of the size given below */
    tridiagonal_plan plan;
} attempt;

/* Factors A into F, whose arrays may be A's. *info is set as by gttrf or pttrf. */
typedef struct {
    attempt how;
    tridiagonal A, F;
    const int *multipliers_if; /* unless this is NULL or set, nobody needs F's dl and ipiv */
    magma_int_t *info;
} factor_args;
DECLARE_KERNEL(speculate); /* only reads A, and leaves the rest of its method to the next kernel */
DECLARE_KERNEL(write_speculation);
DECLARE_KERNEL(factor_by_scan);
DECLARE_KERNEL(factor_serially);

/* Solves op(A) X = B. For a definite matrix op is MagmaNoTrans, or MagmaTrans if dl belongs to U. */
typedef struct {
    attempt how;
    tridiagonal F;
    magma_trans_t op;
    vectors B;
} substitution_args;
DECLARE_KERNEL(substitute_locally);
DECLARE_KERNEL(substitute_by_scan);
DECLARE_KERNEL(substitute_serially);

/* Solves systems without factors. doubts[s * doubt_stride] becomes n for a system that looks singular, and
 * its right-hand side stays as it was. The second kernel then replaces those doubts with LAPACK's verdict,
 * except in periodic systems. It also solves all systems of order 1, which the first does not take. */
typedef struct {
    systems s;
    magma_int_t *doubts;
    int doubt_stride;
    void *scratch;
    int first;          /* the reduction takes s.B.count systems from this one on */
    bool rank_is_known; /* by other means, so only a tiny pivot need raise a doubt */
} reduction_args;
DECLARE_KERNEL(reduce_cyclically);
DECLARE_KERNEL(settle_doubts);

/* With rows scaled to about 1, a pivot up to this size may be the rounding errors of a zero. */
static inline double doubtful_pivot(int64_t n)
{
    return 0x1p-50 * sqrt((double)n);
}

/* The same for the size of the inverse of so many rows. For a periodic system a doubt is the last word, so it
 * is slower to come. */
static inline double doubtful_inverse(int64_t rows, bool periodic)
{
    return (periodic ? 0x1p42 : 0x1p38) * (double)rows;
}

/* The entries of a scan over so many elements: those, and the totals of each run of SCAN_RUN, level by level.
 */
enum { SCAN_RUN = 256 };
static inline int64_t scan_entries(int64_t count)
{
    int64_t entries = count;
    for (; count > SCAN_RUN; entries += count)
        count = ceil_div(count, SCAN_RUN);
    return entries;
}

/* Scratch, in scalars. */

/* For the scan of pivots, which needs more than speculation does. */
static inline int64_t factor_scratch(int64_t n)
{
    const tridiagonal_plan plan = plan_tridiagonal(sizeof(scalar), false);
    const int64_t tiles = ceil_div(n, (int64_t)plan.segment_rows * plan.tile_segments);
    return n <= plan.short_rows ? 0 : 12 * tiles * plan.tile_segments + 16 * scan_entries(tiles);
}

static inline int64_t scan_scratch(int64_t n, int64_t nrhs, tridiagonal_plan plan)
{
    const int64_t chunks = ceil_div(n, scan_rows(plan, nrhs));
    return (16 * scan_entries(chunks) + chunks) * nrhs;
}

/* For so many right-hand sides or fewer. */
static inline int64_t substitution_scratch(int64_t n, int64_t nrhs, tridiagonal_plan plan)
{
    if (n <= plan.short_rows || nrhs == 0)
        return 0;
    const int64_t scanned = larger(scan_scratch(n, smaller(nrhs, FEW_SCANNED_COLUMNS), plan),
                                   scan_scratch(n, smaller(nrhs, MOST_SCANNED_COLUMNS), plan));
    return larger(scanned, (4 * nrhs + 2) * ceil_div(n, plan.chunk_rows));
}

/* A lane reduces so many rows, and a warp 32 lanes. One system in so many has room to settle a doubt. */
enum { LANE_EQUATIONS = REAL_OR_COMPLEX(8, 4), SYSTEMS_PER_SETTLER = 64 };

/* The higher merges within a block leave most threads idle. One long system has room to pass on more
 * relations and do them in the next level, with all threads at work. */
static inline int log_merged(int64_t items, int64_t systems_count)
{
    return systems_count == 1 && items >= 1 << 17 ? 3 : 5;
}

static inline int64_t reduction_scratch(int64_t n, int64_t count)
{
    int64_t relations = 0;
    for (int64_t level = ceil_div(n, LANE_EQUATIONS); level > 32; relations += level + 1)
        level = ceil_div(level, 1 << log_merged(level, count));
    return relations * count * SINGLE_OR_DOUBLE(32, 16);
}

/* The host's counterpart keeps six numbers in double precision for each row of one system. */
static inline int64_t host_reduction_scratch(int64_t n)
{
    return n * SINGLE_OR_DOUBLE(12, 6);
}

static inline int64_t settling_scratch(int64_t n, int64_t count)
{
    return 5 * n * ceil_div(count, SYSTEMS_PER_SETTLER);
}

#ifdef __cplusplus
}
#endif

#endif
