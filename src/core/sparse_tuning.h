/* The part of the tuning table for sparse matrices. */
#ifndef BASALT_SPARSE_TUNING_H
#define BASALT_SPARSE_TUNING_H

enum {
    LEAST_SPARSE_GPU_ENTRIES = 30000, /* a host matrix with fewer stays on the CPU */
    ENTRIES_PER_BLOCK = 4096,         /* a team has a block for so many, until the GPU is full */
    ROW_PIECE = 256, /* a row of over LONG_ROW entries is shared among warps in such pieces */
    LONG_ROW = 4 * ROW_PIECE,

    /* Beyond these the exact forms are quicker. */
    MOST_SWEEPS = 8,
    MOST_JACOBI_STEPS = 10,

    BOOKMARK_GAIN = 4, /* CG and BiCGStab copy their iterate whenever the residual has fallen so many times */

    DEFAULT_ITERATIONS = 10000,
    LONGEST_HISTORY = 1 << 16,
    LEAST_DEFAULT_RESTART = 30,
    MOST_DEFAULT_RESTART = 512,
    DEFAULT_BASIS_ENTRIES = 1 << 20, /* between those, GMRES takes as many vectors as this holds */
    LEAST_PATIENCE = 100,            /* the iterations that an approximate preconditioner gets, at least */
};

/* Sweeps end when no entry of U changes by more than this part of its row's pivot. */
#define SWEEP_TOLERANCE 0.02

/* Jacobi steps suffice when they leave at most this part of a probe on average, and in its worst row. */
#define STEP_TOLERANCE 0.2
#define STEP_TOLERANCE_IN_ANY_ROW 1.0

/* The shifts that are tried after a breakdown. */
#define FIRST_SHIFT 1e-3
#define SHIFT_GROWTH 4
enum { MOST_SHIFTS = 16 };

/* The direct solvers. */
enum {
    MOST_DIRECT_SIZE =
        500000000, /* of the rows, the columns or the entries, as the orderings count in an int */
    FLOPS_WORTH_DISSECTING = 20000, /* for each entry of A */
    MOST_NORMAL_GROWTH = 64, /* A^H A is formed for dissection if it has at most so many times A's entries */
    DISSECTION_THREADS = 8,
    LEAST_SHARED_DISSECTION = 100000, /* the vertices of a graph that gets them */
    MOST_SCALING_PASSES = 30,
    MOST_WEIGHT_EXPONENT = 24, /* by which a matching may favour a row as a pivot */
    MOST_MULTIPLIER = 1000,    /* of a front whose pivots are not delayed, once LU has proved unstable */
    MOST_DELAYS = 12,
    GEOMETRIC_PASSES = 8,
    MOST_RANK_RETRIES = 8, /* each with four times the tolerance */
    MOST_REFINEMENTS = 20
};

#define DISSECTION_IMBALANCE 0.2
#define LEAST_STRONG_DIAGONAL 0.25 /* of a matrix that needs no matching, once it is scaled */

/* The direct solvers on a GPU. */
enum {
    SMALL_FRONT_CLASSES = 4,
    LEAST_CLASS_TASKS = 1024, /* a class of small fronts with fewer joins the next */
    MOST_MEDIUM_PIVOTS = 320,
    MOST_MEDIUM_QR_ENTRIES = 100000,
    WIDEST_WHOLE_SWEEP = 96,      /* a front that one warp takes through a solve */
    CHILDREN_PER_FRONT_TIME = 30, /* a front takes in its children in turn, and so many double its time */
    SPARE_STACK_BYTES =
        64 << 20, /* a batch's updates may take this, and STACK_SHARE of the factors' memory */
    SPARE_VECTOR_BYTES = 96 << 20, /* and its vectors this, and the same share */
};
#define STACK_SHARE 0.7

/* What decides between the CPU and the GPU. */
#define CPU_FLOP_RATE 5e10
#define CPU_ENTRY_RATE 1e8
#define CPU_FRONT_SECONDS 1e-6
#define GPU_START_SECONDS 5e-4
#define GPU_ROUND_SECONDS 6e-5
#define GPU_GAIN 50

/* The most that a front of each small class takes. */
static inline int small_front_bytes(int class_number)
{
    return 6000 << class_number;
}

/* The part of a front with so many pivots that may be zeros. */
static inline double tolerable_zeros(int pivots)
{
    return pivots <= 4 ? 1 : pivots <= 16 ? 0.6 : pivots <= 48 ? 0.15 : 0.04;
}

#endif
