/* What the tests of LU, QR and least squares share. */
#ifndef TESTING_LU_QR_CASES_H
#define TESTING_LU_QR_CASES_H

#include "cases.h"

/* The routines by what they do, as lists for FOR_ROWS. */
#define QR_FACTORIZATIONS "geqrf geqrf2 gelqf"
#define PRODUCTS_WITH_Q "ormqr ormqr2 unmqr unmqr2"
#define EXPANSIONS_OF_Q "orgqr orgqr2 ungqr ungqr2"

/* The letters of the operands ipiv and tau. */
enum { PIVOTS = 'p', TAU = 't' };

typedef struct {
    int m, n;
} shape;

/* any_problem with an m by n matrix, or one of order n if the routine has no m. */
problem shaped(const row *r, shape s);

/* The device path in the tuned blocks or in blocks of nb, by turns, with the panels mostly on the GPU. */
void use_blocks_by_turns(int round, int nb);

/* Entry j, from 0, of ipiv after a run. */
int pivot_result(const trial *t, int j);

/* 1, i, -1 or -i, and for a real row 1 or -1. */
double _Complex quarter_turn(const row *r, uint64_t key);

void fill_constant(operand *a, double _Complex value);

/* Random multiples of 1/64 in (-1, 1), which any power of two down to 2^-143 scales exactly. */
void fill_coarse(operand *a);

/* The same, with a diagonal that keeps the condition number below about 4. */
void fill_well_conditioned(operand *a);

/* Multiplies the input by 2^exponent: all of it, or one row or column. TO_ZERO leaves zeros of both signs. */
enum { ALL = -1, TO_ZERO = -2000 };
void scale_input(operand *a, int only_row, int only_column, int exponent);

/* A copy of an operand's result, which outlasts the next run. The caller frees `entries`. */
typedef struct {
    char name;
    int rows, cols;
    double _Complex *entries;
} snapshot;
snapshot take_snapshot(trial *t, char name);

/* The top rows of the result differ from the snapshot by at most `tolerance` eps times its largest entry. */
void expect_near(trial *t, snapshot s, int rows, double tolerance);

/* Basalt and the host LAPACK both succeed, and their outputs agree in that sense. Pivots are equal. */
enum { AGREEMENT = 100 };
void expect_like_lapack(trial *t);

/* Runs the trial on the device path, and expects that info and no write outside the output. */
bool expect_info(trial *t, int expected);

#endif
