/* The part of the tuning table for batches of small matrices. */
#ifndef BASALT_BATCHED_TUNING_H
#define BASALT_BATCHED_TUNING_H

#include <stdlib.h>
#define TUNE(name, value) (getenv(#name) ? atoi(getenv(#name)) : (int)(value))

enum {
    /* A larger matrix passes through shared memory in panels, so that a multiprocessor works on several. */
    MOST_RESIDENT_BYTES = 32 << 10,

    MOST_CHOLESKY_WARPS = 8,
    MOST_SOLVING_WARPS = 8,
    FEW_RIGHT_HAND_SIDES = 4, /* so many get a warp each, and more get a lane each */

    BAND_WINDOW_BYTES = 6 << 10, /* a narrow band's window, */
    LEAST_BAND_ADVANCE = 32,     /* and the fewest columns that any moves at a time */
    BAND_ENTRIES_PER_THREAD = 8, /* in the update after a pivot */
};

#endif
