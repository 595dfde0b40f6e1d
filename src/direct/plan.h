/* What a factorization can know from the pattern alone: an order for the columns, and a tree of fronts.
 *
 * A front is a dense matrix. Its columns are its pivots, which have consecutive positions in the order, and
 * then the rest, which are later positions. Eliminating the pivots leaves an update on the rest, which goes
 * to the parent. */
#ifndef BASALT_DIRECT_PLAN_H
#define BASALT_DIRECT_PLAN_H

#include "direct/pool.h"
#include "magma_sparse.h"

#include <stdbool.h>

/* The entries of an m by n matrix, with no duplicates. It is planned for QR, and then m >= n, or else for
 * elimination on the diagonal of A + A^T. */
typedef struct {
    int m, n, count;
    const int *rows, *columns;
    bool orthogonal;
} shape;

typedef struct {
    int first, pivots, rest; /* the first pivot's position, and the numbers of columns */
    int parent;              /* or -1 */
    int64_t lists;           /* where its `rest` entries start in the plan's positions and places */
    int64_t panel;           /* where its pivots' columns start in the factor; for QR, all of it does */

    int64_t upper,
        update; /* for elimination: its transposed rows of U in the factor; its update in the stack */

    int height, passed; /* for QR: its rows, and those of its update */
    int64_t slice;      /* where its rows start in a vector that has those of all fronts */
} front;

static inline int width_of(const front *f)
{
    return f->pivots + f->rest;
}

/* Where a front's entries start in an array that has one for each column of each front. */
static inline int64_t columns_at(const front *f)
{
    return f->lists + f->first;
}

typedef struct {
    pool memory;
    bool is_complete;
    magma_ordering_t ordering;
    int *column_at, *row_at; /* each position. QR has no order of rows */

    int front_count, widest;
    front *fronts; /* each after its descendants, and those in one run */
    lists children, entries;
    int *positions, *places; /* of the rest of each front: in the order, and among its parent's columns */
    int *entry_rows, *entry_columns; /* of each entry of A in its front */

    int64_t panel_entries, upper_entries, stack_entries;
    double flops; /* of Cholesky, which are half of LU's, or of QR */

    /* For QR. The rows of a front are sorted by their first column. */
    int64_t total_width, total_height;
    int *stairs;        /* for each column of each front: the rows that start at or before it */
    int *passed_places; /* beside `places`: where the rows of an update go in the parent */
    int64_t *row_slots; /* for each row of A: its place among those of all fronts, or -1 if it is empty */
} plan;

typedef struct {
    magma_ordering_t ordering;

    /* For QR. A column that depends on those before it uses up no row, so its front passes on one more. */
    bool spare_rows;

    /* Both NULL, or an order that is already known, and the positions that must share their parent's front.
     */
    int *column_at;
    const bool *joins_parent;
} plan_request;

void make_plan(plan *p, pool *scratch, shape s, plan_request request);

/* The steps of make_plan. */

/* Eliminating in some order has the fill of a graph with an edge for each entry, between two positions. The
 * lower one's front receives the entry. */
typedef struct {
    int *lower, *higher;
} edges;
edges edges_in_order(pool *memory, shape s, const int *column_at);

typedef struct {
    magma_ordering_t ordering;
    int *column_at;
    int *parent, *postorder; /* of the positions */
    int *counts;             /* the entries in each column of the Cholesky factor */
    double flops;
} tree;
tree tree_in_order(pool *memory, shape s, int *column_at);
tree choose_order(pool *memory, shape s, magma_ordering_t ordering);

void plan_rows(plan *p, shape a, bool spare_rows);

#endif
