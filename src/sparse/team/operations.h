/* The operations that each machine does in its own way. Each meets before it returns.
 *
 *   multiply(A, blend)                   returns the tally of y, if the blend has `against`
 *   project(V, pitch, n, count, w, dots, overlaps)
 *                                        the products of so many vectors with w, and with the last of them
 *   order_rows(T, which, order, work)    an order in which the rows of a triangle can be done
 *   row_in_turn(order, which, n, k)      the k-th of them
 *   substitute(T, which, order, b, x)    solves (I + T) x = b
 */
#ifndef BASALT_SPARSE_OPERATIONS_H
#define BASALT_SPARSE_OPERATIONS_H

#ifdef __CUDACC__
#include "magmablas/sparse/multiply.cuh"
#include "magmablas/sparse/project.cuh"
#include "magmablas/sparse/substitute.cuh"
#else
#include "sparse/team/host_operations.h"
#endif

#endif
