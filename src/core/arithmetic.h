/* Products and quotients by Fortran's rules, for loops that should vectorise. C's own complex ones go through
 * library calls that rescue infinities. */
#ifndef BASALT_ARITHMETIC_H
#define BASALT_ARITHMETIC_H

#include "core/precision.h"
#include "magma_types.h"

/* A function whose loops are worth a second copy with wider vectors. Both round alike. The loader chooses one
 * before ThreadSanitizer has started, which that cannot take. */
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define WIDE_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define WIDE_VECTORS
#endif

#if IS_COMPLEX
#define COMPLEX(re, im) SINGLE_OR_DOUBLE(MAGMA_C_MAKE, MAGMA_Z_MAKE)(re, im)

static inline __attribute__((always_inline)) scalar times(scalar x, scalar y)
{
    const real a = real_part(x), b = imaginary_part(x), c = real_part(y), d = imaginary_part(y);
    return COMPLEX(a * c - b * d, a * d + b * c);
}

static inline __attribute__((always_inline)) scalar over(scalar x, scalar y)
{
    const real a = real_part(x), b = imaginary_part(x), c = real_part(y), d = imaginary_part(y);
    if (pivot_size(c) >= pivot_size(d))
        return COMPLEX(a + b * (d / c), b - a * (d / c)) / (c + d * (d / c));
    return COMPLEX(a * (c / d) + b, b * (c / d) - a) / (c * (c / d) + d);
}
#else
#define times(x, y) ((x) * (y))
#define over(x, y) ((x) / (y))
#endif

static inline void exchange(scalar *a, scalar *b)
{
    const scalar held = *a;
    *a = *b;
    *b = held;
}

#endif
