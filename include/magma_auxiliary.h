/* What MAGMA's programs use around their calls: printing, reporting errors, and options as text. */
#ifndef MAGMA_AUXILIARY_H
#define MAGMA_AUXILIARY_H

#include "magma_runtime.h"

BASALT_BEGIN_API

/* print: writes the m by n A on stdout, to four decimals and in MATLAB's syntax. The _gpu form fetches it
 * as getmatrix does. Each returns 0 or a negative code. */
magma_int_t magma_sprint(magma_int_t m, magma_int_t n, const float *A, magma_int_t lda);
magma_int_t magma_dprint(magma_int_t m, magma_int_t n, const double *A, magma_int_t lda);
magma_int_t magma_cprint(magma_int_t m, magma_int_t n, const magmaFloatComplex *A, magma_int_t lda);
magma_int_t magma_zprint(magma_int_t m, magma_int_t n, const magmaDoubleComplex *A, magma_int_t lda);

magma_int_t magma_sprint_gpu(magma_int_t m, magma_int_t n, magmaFloat_const_ptr dA, magma_int_t ldda,
                             magma_queue_t queue);
magma_int_t magma_dprint_gpu(magma_int_t m, magma_int_t n, magmaDouble_const_ptr dA, magma_int_t ldda,
                             magma_queue_t queue);
magma_int_t magma_cprint_gpu(magma_int_t m, magma_int_t n, magmaFloatComplex_const_ptr dA, magma_int_t ldda,
                             magma_queue_t queue);
magma_int_t magma_zprint_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                             magma_queue_t queue);

/* Says on stderr what a routine's info means, given -info. It does not stop the program, and Basalt's own
 * routines do not call it. */
void magma_xerbla(const char *routine, magma_int_t minus_info);

/* The GPUs that a program is asked to use: MAGMA_NUM_GPUS or else 1, and no more than there are or than
 * MagmaMaxGPUs. Each of Basalt's calls uses one, whatever this says. */
#define MagmaMaxGPUs 8
magma_int_t magma_num_gpus(void);

/* Options for the routines of magma_lapack.h. */
#define MagmaNoTransStr "NoTrans"
#define MagmaTransStr "Trans"
#define MagmaConjTransStr "ConjTrans"
#define Magma_ConjTransStr MagmaConjTransStr
#define MagmaUpperStr "Upper"
#define MagmaLowerStr "Lower"
#define MagmaFullStr "Full"
#define MagmaNonUnitStr "NonUnit"
#define MagmaUnitStr "Unit"
#define MagmaLeftStr "Left"
#define MagmaRightStr "Right"
#define MagmaOneNormStr "1"
#define MagmaInfNormStr "Inf"
#define MagmaMaxNormStr "Max"
#define MagmaFrobeniusNormStr "Fro"

/* A constant's letter as a char, for LAPACKE. */
#define lapacke_trans_const(trans) (*lapack_trans_const(trans))
#define lapacke_uplo_const(uplo) (*lapack_uplo_const(uplo))
#define lapacke_diag_const(diag) (*lapack_diag_const(diag))
#define lapacke_side_const(side) (*lapack_side_const(side))

BASALT_END_API

#endif
