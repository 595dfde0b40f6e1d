/* Loops over all the cores, so that making and checking a large matrix is quick. */
#ifndef TESTING_PARALLEL_H
#define TESTING_PARALLEL_H

#include <stdint.h>

typedef void loop_body(void *context, int64_t begin, int64_t end);

/* Calls body on pieces that cover [0, count). `cost` is the number of entries that one index touches: a
 * cheap loop stays on the calling thread. */
void parallel_for(int64_t count, int64_t cost, loop_body *body, void *context);

static inline int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

#endif
