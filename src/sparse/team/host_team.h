/* A team of one, and the kernels' arithmetic in C. */
#ifndef BASALT_SPARSE_HOST_TEAM_H
#define BASALT_SPARSE_HOST_TEAM_H

#include "core/arithmetic.h"

#define TEAM_FUNCTION static inline
#define TEAM_STAGE static inline
#define UNROLLED

typedef REAL_OR_COMPLEX(double, double _Complex) wide;

#define widen(x) ((wide)(x))
#define narrow(x) ((scalar)(x))
#define from_real(x) ((wide)(x))
#define real_of(x) REAL_OR_COMPLEX(x, creal(x))
#define imaginary_of(x) REAL_OR_COMPLEX(0.0, cimag(x))
#define from_parts(re, im) REAL_OR_COMPLEX(re, MAGMA_Z_MAKE(re, im))
#define conjugate_of(x) REAL_OR_COMPLEX(x, conj(x))

static inline double largest_part(wide x)
{
    return REAL_OR_COMPLEX(fabs(x), fmax(fabs(creal(x)), fabs(cimag(x))));
}

static inline double size_of(wide x)
{
    return REAL_OR_COMPLEX(fabs(x), fabs(creal(x)) + fabs(cimag(x)));
}

static inline wide multiply_add(wide x, wide y, wide z)
{
    return z + REAL_OR_COMPLEX(x * y, MAGMA_Z_MAKE(creal(x) * creal(y) - cimag(x) * cimag(y),
                                                   creal(x) * cimag(y) + cimag(x) * creal(y)));
}

typedef struct {
    wide dot;
    double squares, largest;
} tally;

#define FOR_EACH(i, count) for (int64_t i = 0; i < (count); i++)
#define FOR_EACH_BY_TEAMS FOR_EACH
#define empty_tally() ((tally){0})
#define meet() ((void)0)
#define issue_loads() ((void)0)
#define is_leader() true
#define pool(t) (t)
#define tell_host(word, value) __atomic_store_n(word, value, __ATOMIC_RELAXED)

static inline void scan(int *counts, int64_t n)
{
    int sum = 0;
    for (int64_t i = 0; i < n; i++) {
        const int count = counts[i];
        counts[i] = sum;
        sum += count;
    }
}

typedef struct {
    int lane;
} crew;

#define crew_for(entries, rows) ((crew){0})
#define independent_crew() ((crew){0})
#define FOR_EACH_BY_CREWS(c, i, count) FOR_EACH (i, count)
#define FOR_LANES(c, k, begin, end) for (int64_t k = (begin) + (c).lane; k < (end); k++)
#define crew_meet(c) ((void)(c))
#define await_row(flag) ((void)(flag))
#define release_row(c, flag) ((void)(flag))

#endif
