/* An array of integers is the one argument that host libraries of the two widths read differently. */
#ifndef BASALT_HOST_PIVOTS_H
#define BASALT_HOST_PIVOTS_H

#include "core/precision.h"
#include "magma_types.h"

#include <stdbool.h>
#include <stdint.h>

/* The pivots as the library wants them, or NULL. */
void *open_pivots(const magma_int_t *pivots, int64_t count, bool read) TYPED(open_pivots);

/* Both end that. The second is for pivots that the library has written. */
void close_pivots(void *opened, const magma_int_t *pivots) TYPED(close_pivots);
void keep_pivots(void *opened, magma_int_t *pivots, int64_t count) TYPED(keep_pivots);

#endif
