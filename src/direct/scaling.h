/* Scaling and matching. They see only the binary exponents of the entries, and scale by powers of two, which
 * is exact. */
#ifndef BASALT_DIRECT_SCALING_H
#define BASALT_DIRECT_SCALING_H

#include "direct/pool.h"

#include <limits.h>
#include <stdbool.h>

/* A pattern with base 0, sorted rows and no duplicates. */
typedef struct {
    int m, n, count;
    int *starts, *rows, *columns;
} sorted_pattern;

enum { EXPONENT_OF_ZERO = INT_MIN };

/* Entry (i, j) is multiplied by 2 to the power of rows[i] + columns[j]. */
typedef struct {
    int *rows, *columns;
} scaling;

scaling no_scaling(pool *memory, const sorted_pattern *A);

/* Brings the largest entry of each row and column near 1. Least squares must leave the rows as they are, and
 * a least norm the columns, so a tall matrix has only its columns scaled, and a wide one its rows. */
scaling equilibrate(pool *memory, const sorted_pattern *A, const int *exponents);

/* Whether every diagonal entry, as scaled, is near the largest of its row. */
bool has_strong_diagonal(const sorted_pattern *A, const int *exponents, scaling s);

/* A column for each row, such that the product of those entries is about the largest. NULL if there is none
 * without a zero, and so A is singular. */
typedef struct {
    int *column_of;
    int *weights; /* exponents for the rows that make those entries the largest of their columns, within
                     limits */
} matching;
matching match_rows(pool *scratch, const sorted_pattern *A, const int *exponents, scaling s);

#endif
