/* The rest of the sparse direct solvers' tuning table: what only the CPU reads. */
#ifndef BASALT_DIRECT_CPU_TUNING_H
#define BASALT_DIRECT_CPU_TUNING_H

enum {
    LEAST_ADOPTED = 4, /* the siblings whose updates a front takes in and passes on as one */
    QR_PANEL = 32,     /* the columns of a front that are reflected at a time */
};

/* The search for a rank. Each step has four times the tolerance of the one before. */
enum {
    FIRST_LEVELLED_STEP = 2, /* with less tolerance, rounding is postponed when it could be dropped */
    CLEAR_STEP = 4,          /* where the rank is suspect, a column within this tolerance does not count */
    RANK_PROBES = 4,         /* the random vectors that estimate a column's margin */
    NULL_VECTORS = 2,        /* and those that measure a basis */
    GOOD_BASIS = 16,         /* the size of a null vector that is not worth improving, */
    WORST_BASIS = 4096,      /* and of one that is refused */
    LEVEL_BITS = 4,          /* a column's level rises by one for each so many bits that its margin lacks */
    MOST_POSTPONEMENTS = 40,
    MOST_LEVELLED_GROWTH = 16, /* a plan with levels may have so many times the flops of one without, */
    SPARE_LEVELLED_FLOPS = 1000000000, /* and these */
};

#endif
