/* Sparse matrices for the tests: on the host, counted from 0, and in double complex whatever the precision.
 */
#ifndef TESTING_SPARSE_MATRIX_H
#define TESTING_SPARSE_MATRIX_H

#include "buffers.h"
#include "problem.h"

struct sparse_matrix {
    int rows, cols, *starts, *columns;
    double _Complex *values;
    buffer memory;
};

typedef struct {
    int row, col;
    double _Complex value;
} triplet;

static inline int entries_of(const sparse_matrix *A)
{
    return A->starts[A->rows];
}

/* sparse_open gives empty rows, and sparse_reserve room for so many entries. */
sparse_matrix sparse_open(int rows, int cols);
void sparse_reserve(sparse_matrix *A, int64_t entries);
void sparse_close(sparse_matrix *A);

/* Sorts the entries, and adds up those in one place in the order given. */
sparse_matrix sparse_assemble(int rows, int cols, const triplet *list, int count);

/* A's entries in order, with room for `spare` more. The caller frees them. */
triplet *sparse_triplets(const sparse_matrix *A, int spare);

/* The problem's m by n matrix, with sorted rows. A random one that must be definite is Hermitian. */
sparse_matrix sparse_generate(const problem *p, bool is_complex, bool definite);

/* A copy of a view's pattern with these values, and the matrix of a Matrix Market file. */
sparse_matrix sparse_copy(magma_csr_t view, const double _Complex *values);
sparse_matrix sparse_read(const char *path, bool is_complex);

/* The directory of the SuiteSparse matrices, or NULL: BASALT_MATRICES, or else shared/matrices beside the
 * source tree that holds the build. The path of one of them, which may be absent, lasts until the next call.
 */
const char *matrix_directory(void);
const char *matrix_path(const char *name);

/* Splits a third of the entries in two or three; shuffles each row. */
void sparse_split_entries(sparse_matrix *A, uint64_t seed);
void sparse_shuffle_rows(sparse_matrix *A, uint64_t seed);

/* Overwrites A with its ILU(0) factors, after adding `shift` times its diagonal. L has a unit diagonal. For a
 * Hermitian A their product is IC(0)'s too. Returns false if a pivot is zero or not finite. */
bool sparse_factor(sparse_matrix *A, double shift);

#endif
