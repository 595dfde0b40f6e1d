#include "host/pivots.h"

#include "host/fortran.h"

#include <stdatomic.h>
#include <stdlib.h>

static bool has_wide_integers(void)
{
    static _Atomic int64_t answer;
    if (answer == 0) {
        int64_t pivot = -1, info = 0;
        CALL(FORTRAN(getrf), INT(1), INT(1), &(scalar){1}, INT(1), &pivot, &info);
        answer = pivot;
    }
    return answer == 1;
}

void *open_pivots(const magma_int_t *pivots, int64_t count, bool read)
{
    if (!has_wide_integers())
        return (void *)pivots;
    int64_t *wide = calloc((size_t)count, sizeof *wide);
    for (int64_t i = 0; wide && read && i < count; i++)
        wide[i] = pivots[i];
    return wide;
}

void close_pivots(void *opened, const magma_int_t *pivots)
{
    if (opened != pivots)
        free(opened);
}

void keep_pivots(void *opened, magma_int_t *pivots, int64_t count)
{
    for (int64_t i = 0; opened != pivots && i < count; i++)
        pivots[i] = (magma_int_t)((int64_t *)opened)[i];
    close_pivots(opened, pivots);
}
