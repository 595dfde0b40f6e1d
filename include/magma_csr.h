/* Sparse matrices in compressed rows. The view below is the pattern, and the values go beside it, so that one
 * pattern can serve many sets of them. Basalt never writes either. */
#ifndef MAGMA_CSR_H
#define MAGMA_CSR_H

#include "magma_types.h"

BASALT_BEGIN_API

/* A view of the caller's arrays, both on the host or both on the device. Row i has the entries from
 * row_starts[i] up to row_starts[i + 1], in any order, and those with the same column add up. base is 0 or 1,
 * and is where the numbers in both arrays count from.
 *
 * Each routine validates the arrays first, unless `checked` is nonzero. If they are bad it does nothing else,
 * and its info is the first bad row, counting from 1. */
typedef struct {
    magma_int_t rows, cols, entries, base;
    const magma_index_t *row_starts, *columns;
    magma_int_t checked;
} magma_csr_t;

/* Validates a view and sets `checked` accordingly. Returns info. Device arrays need a queue, and wait for it.
 */
magma_int_t magma_csr_check(magma_csr_t *A, magma_queue_t queue);

/* csrmv: y = alpha A x + beta y, where y is not read if beta is 0. On host arrays the CPU does it, and info
 * is returned. */
magma_int_t magma_scsrmv(float alpha, const magma_csr_t *A, const float *values, const float *x, float beta,
                         float *y);
magma_int_t magma_dcsrmv(double alpha, const magma_csr_t *A, const double *values, const double *x,
                         double beta, double *y);
magma_int_t magma_ccsrmv(magmaFloatComplex alpha, const magma_csr_t *A, const magmaFloatComplex *values,
                         const magmaFloatComplex *x, magmaFloatComplex beta, magmaFloatComplex *y);
magma_int_t magma_zcsrmv(magmaDoubleComplex alpha, const magma_csr_t *A, const magmaDoubleComplex *values,
                         const magmaDoubleComplex *x, magmaDoubleComplex beta, magmaDoubleComplex *y);

magma_int_t magma_scsrmv_async(float alpha, const magma_csr_t *A, magmaFloat_const_ptr dvalues,
                               magmaFloat_const_ptr dx, float beta, magmaFloat_ptr dy, magmaInt_ptr dinfo,
                               magma_queue_t queue);
magma_int_t magma_dcsrmv_async(double alpha, const magma_csr_t *A, magmaDouble_const_ptr dvalues,
                               magmaDouble_const_ptr dx, double beta, magmaDouble_ptr dy, magmaInt_ptr dinfo,
                               magma_queue_t queue);
magma_int_t magma_ccsrmv_async(magmaFloatComplex alpha, const magma_csr_t *A,
                               magmaFloatComplex_const_ptr dvalues, magmaFloatComplex_const_ptr dx,
                               magmaFloatComplex beta, magmaFloatComplex_ptr dy, magmaInt_ptr dinfo,
                               magma_queue_t queue);
magma_int_t magma_zcsrmv_async(magmaDoubleComplex alpha, const magma_csr_t *A,
                               magmaDoubleComplex_const_ptr dvalues, magmaDoubleComplex_const_ptr dx,
                               magmaDoubleComplex beta, magmaDoubleComplex_ptr dy, magmaInt_ptr dinfo,
                               magma_queue_t queue);

/* coo_to_csr: sorts so many entries (i, j, value) of an m by n matrix by row and column, and adds up those in
 * one place, in the order given. It fills m + 1 row starts and at most `entries` columns and values, which
 * must not overlap the input, and makes *A their view. Returns 0, a negative code, or the first entry that is
 * outside the matrix, counting from 1. The _gpu form runs in the queue, and waits for it. */
magma_int_t magma_scoo_to_csr(magma_int_t m, magma_int_t n, magma_int_t entries, magma_int_t base,
                              const magma_int_t *coo_rows, const magma_int_t *coo_columns,
                              const float *coo_values, magma_int_t *row_starts, magma_int_t *columns,
                              float *values, magma_csr_t *A);
magma_int_t magma_dcoo_to_csr(magma_int_t m, magma_int_t n, magma_int_t entries, magma_int_t base,
                              const magma_int_t *coo_rows, const magma_int_t *coo_columns,
                              const double *coo_values, magma_int_t *row_starts, magma_int_t *columns,
                              double *values, magma_csr_t *A);
magma_int_t magma_ccoo_to_csr(magma_int_t m, magma_int_t n, magma_int_t entries, magma_int_t base,
                              const magma_int_t *coo_rows, const magma_int_t *coo_columns,
                              const magmaFloatComplex *coo_values, magma_int_t *row_starts,
                              magma_int_t *columns, magmaFloatComplex *values, magma_csr_t *A);
magma_int_t magma_zcoo_to_csr(magma_int_t m, magma_int_t n, magma_int_t entries, magma_int_t base,
                              const magma_int_t *coo_rows, const magma_int_t *coo_columns,
                              const magmaDoubleComplex *coo_values, magma_int_t *row_starts,
                              magma_int_t *columns, magmaDoubleComplex *values, magma_csr_t *A);

magma_int_t magma_scoo_to_csr_gpu(magma_int_t m, magma_int_t n, magma_int_t entries, magma_int_t base,
                                  magmaInt_const_ptr dcoo_rows, magmaInt_const_ptr dcoo_columns,
                                  magmaFloat_const_ptr dcoo_values, magmaInt_ptr drow_starts,
                                  magmaInt_ptr dcolumns, magmaFloat_ptr dvalues, magma_csr_t *A,
                                  magma_queue_t queue);
magma_int_t magma_dcoo_to_csr_gpu(magma_int_t m, magma_int_t n, magma_int_t entries, magma_int_t base,
                                  magmaInt_const_ptr dcoo_rows, magmaInt_const_ptr dcoo_columns,
                                  magmaDouble_const_ptr dcoo_values, magmaInt_ptr drow_starts,
                                  magmaInt_ptr dcolumns, magmaDouble_ptr dvalues, magma_csr_t *A,
                                  magma_queue_t queue);
magma_int_t magma_ccoo_to_csr_gpu(magma_int_t m, magma_int_t n, magma_int_t entries, magma_int_t base,
                                  magmaInt_const_ptr dcoo_rows, magmaInt_const_ptr dcoo_columns,
                                  magmaFloatComplex_const_ptr dcoo_values, magmaInt_ptr drow_starts,
                                  magmaInt_ptr dcolumns, magmaFloatComplex_ptr dvalues, magma_csr_t *A,
                                  magma_queue_t queue);
magma_int_t magma_zcoo_to_csr_gpu(magma_int_t m, magma_int_t n, magma_int_t entries, magma_int_t base,
                                  magmaInt_const_ptr dcoo_rows, magmaInt_const_ptr dcoo_columns,
                                  magmaDoubleComplex_const_ptr dcoo_values, magmaInt_ptr drow_starts,
                                  magmaInt_ptr dcolumns, magmaDoubleComplex_ptr dvalues, magma_csr_t *A,
                                  magma_queue_t queue);

BASALT_END_API

#endif
